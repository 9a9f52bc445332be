import json

import pytest
from allennlp.predictors import Predictor

from ips_allennlp import InputError
from ips_allennlp.formats import read
from tests.runs import allennlp, evaluate
from tests.support import FIXTURES

RECORD = json.loads((FIXTURES / "input.jsonl").read_text())


@pytest.fixture(scope="module")
def predictor(ips_run):
    return Predictor.from_path(ips_run / "model.tar.gz")


def test_a_prediction(predictor):
    output = predictor.predict_json(RECORD)
    assert (output["id"], output["tokens"]) == ("example", RECORD["tokens"])
    assert set(output["graphs"]) == {"dm", "pas", "psd"}
    graph = output["graphs"]["dm"]
    (determiner,) = (edge for edge in graph["edges"] if edge["source"] == 0)
    assert (determiner["target"], determiner["label"]) == (1, "BV")
    assert 0 < determiner["probability"] <= 1 and determiner["step"] >= 1
    assert graph["tops"] == [2] and graph["frames"][0] == "q:i-h-h"


def test_a_batch_with_chosen_tasks_and_an_empty_sentence(predictor):
    outputs = predictor.predict_batch_json([RECORD | {"tasks": ["psd"]}, {"tokens": []}, RECORD])
    assert [list(output["graphs"]) for output in outputs[::2]] == [["psd"], predictor._parser.tasks]
    assert outputs[1]["graphs"]["dm"] == {"tops": [], "edges": [], "frames": []}
    with pytest.raises(InputError, match="unknown task 'amr'; this model has dm"):
        predictor.predict_json(RECORD | {"tasks": ["amr"]})


def test_missing_tags_are_explained(ips_run, monkeypatch):
    monkeypatch.setattr("ips_allennlp.text._splitter._DEFAULT_TAGGER", "absent_pipeline")
    predictor = Predictor.from_path(ips_run / "model.tar.gz")
    with pytest.raises(
        InputError, match=r"reads lemmas and pos.*Pass them.*python -m spacy download"
    ):
        predictor.predict("Dogs bark.")


def test_raw_text_is_tagged_by_a_spacy_pipeline(ips_run, predictor, tmp_path):
    import spacy

    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("attribute_ruler")
    for word, lemma, tag in zip(RECORD["tokens"], RECORD["lemmas"], RECORD["pos"], strict=True):
        ruler.add([[{"ORTH": word}]], {"LEMMA": lemma, "TAG": tag})
    nlp.to_disk(tmp_path)
    tagging = Predictor.from_path(ips_run / "model.tar.gz", spacy_model=str(tmp_path))
    output = tagging.predict("The nurse wants to fix the lamp.")
    assert output["graphs"] == predictor.predict_json(RECORD)["graphs"]
    assert output["offsets"][-2:] == [[27, 31], [31, 32]]


def test_the_command_on_json_lines(ips_run, predictor, tmp_path):
    allennlp(
        "predict",
        ips_run / "model.tar.gz",
        FIXTURES / "input.jsonl",
        "--output-file",
        tmp_path / "out",
    )
    assert json.loads((tmp_path / "out").read_text()) == predictor.predict_json(RECORD)


@pytest.mark.parametrize("batch_size", [1, 5])
def test_evaluate_equals_scoring_the_predicted_file(ips_run, tmp_path, ips, batch_size):
    gold, output, archive = tmp_path / "psd.dev.sdp", tmp_path / "out.sdp", ips_run / "model.tar.gz"
    gold.write_text(
        (FIXTURES / gold.name).read_text().replace("TWHEN", "NEVER-SEEN") + "#empty\n\n"
    )
    options = ["--batch-size", batch_size, "--predictor-args", '{"output_format": "sdp"}']
    allennlp("predict", archive, gold, "--use-dataset-reader", "--output-file", output, *options)
    assert output.read_text().count("#SDP 2015") == 1
    assert [one.id for one in read(output)] == [one.id for one in read(gold)]
    scored, evaluated = (
        json.loads(ips("score", gold, output, "--json")[1]),
        evaluate(archive, gold, tmp_path, *options[:2]),
    )
    assert scored == {name: evaluated[name] for name in scored} and 0 < scored["LF"] < 1


def test_evaluate_shows_its_metrics_without_an_output_file(ips_run, caplog):
    with caplog.at_level("INFO"):
        allennlp("evaluate", ips_run / "model.tar.gz", FIXTURES / "dm.dev.sdp")
    assert '"dm_LF":' in caplog.text
