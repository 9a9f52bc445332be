import json
from dataclasses import replace
from statistics import fmean

import pytest

import ips_allennlp
from ips_allennlp import Sentence
from ips_allennlp.formats import read
from ips_allennlp.plugin.readers.conll2009 import Conll2009Reader
from tests.runs import allennlp, evaluate, metrics, small_joint, train
from tests.support import FIXTURES, ROOT, arcs, dumps, graph_of

DEV = FIXTURES / "dev.conll09"
CZECH = """\
1\tŽena\tžena\tžena\tN\tN\tCas=1\tCas=1\t2\t2\tSb\tSb\tY\tžena\t_\tACT|PAT
2\tčte\tčíst\tčíst\tV\tV\t_\t_\t0\t0\tPred\tPred\tY\tv-w373f1\t_\t_
3\t.\t.\t.\tZ\tZ\t_\t_\t0\t0\tAuxK\tAuxK\t_\t_\t_\t_

"""
CHINESE = """\
1\t我们\t我们\t我们\tPN\tPN\t-\t-\t2\t2\tSBJ\tSBJ\t_\t-\tA0
2\t喜欢\t喜欢\t喜欢\tVV\tVV\t-\t-\t0\t0\tROOT\tROOT\tY\t喜欢.01\t-
3\t北京\t北京\t北京\tNR\tNR\t-\t-\t2\t2\tCOMP\tCOMP\t_\t-\tA1

"""


def test_evaluate_equals_scoring_the_predictions(joint_run, tmp_path, ips):
    archive, output = joint_run / "model.tar.gz", tmp_path / "out.conll09"
    scores = evaluate(archive, DEV, tmp_path)
    assert scores["LAS"] > 0.7 and scores["semantic_F1"] > 0.6
    assert scores["macro_F1"] == metrics(joint_run)["best_validation_macro_F1"]
    options = ("--use-dataset-reader", "--predictor-args", '{"output_format": "conll2009"}')
    allennlp("predict", archive, DEV, "--output-file", output, *options)
    scored = json.loads(ips("score", DEV, output, "--json")[1])
    assert scored == {name: scores[name] for name in scored}


def test_confidence_is_calibrated_by_training(joint_run):
    golds = list(read(DEV))
    parses = list(ips_allennlp.load(joint_run / "model.tar.gz").parse_sentences(golds))
    for task in ("syntax", "srl"):
        found = {True: [], False: []}
        for gold, parse in zip(golds, parses, strict=True):
            for edge in parse.graphs[task].edges:
                found[edge[:3] in arcs(gold.graphs[task])].append(edge.confidence)
        every = found[True] + found[False]
        assert all(0 <= confidence <= 1 for confidence in every)
        assert fmean(every) == pytest.approx(len(found[True]) / len(every), abs=0.1)
        assert not found[False] or fmean(found[False]) < fmean(found[True])


def test_an_old_archive_has_no_confidence():
    parser = ips_allennlp.load(ROOT / "tests/stored/joint-v1.tar.gz")
    graphs = [graph for one in parser.parse_sentences(read(DEV)) for graph in one.graphs.values()]
    assert {edge.confidence for graph in graphs for edge in graph.edges} == {None}


def test_no_answer_reaches_the_model(joint_run, tmp_path, ips):
    rows = [line.split("\t") for line in DEV.read_text().split("\n")]
    blind = ["\t".join([*row[:8], *"____", row[12]]) if row[0] else "" for row in rows]
    (tmp_path / "blind.txt").write_text("\n".join(blind))
    outputs = [
        ips("parse", path, "--model", joint_run, "--to", "conll2009")[1]
        for path in (DEV, tmp_path / "blind.txt")
    ]
    assert outputs[0] == outputs[1]
    parsed = [line.split("\t") for line in outputs[0].split("\n")]
    assert [row[:8] + row[12:13] for row in parsed] == [row[:8] + row[12:13] for row in rows]
    assert all(row[8] == row[9] != "_" and row[10] == row[11] for row in parsed if row[0])


def test_unmarked_predicates_are_found(joint_run, tmp_path, ips):
    (tmp_path / "in.txt").write_text(dumps(read(DEV), "conll2008"))
    ips("parse", tmp_path / "in.txt", "--model", joint_run, "-o", tmp_path / "out.conll08")
    assert json.loads(ips("score", DEV, tmp_path / "out.conll08", "--json")[1])["semantic_F1"] > 0.4
    assert next(Conll2009Reader().read(tmp_path / "in.txt"))["inputs"].metadata.marks is None


def test_an_unseen_lemma_gets_sense_01(joint_run):
    words = ("They", "zorbed")
    sentence = Sentence(
        words, ("they", "zorb"), ("PRP", "VBD"), columns={"is_predicate": ("_", "Y")}
    )
    (parse,) = ips_allennlp.load(joint_run).parse_sentences([sentence])
    assert parse.graphs["srl"].frames == {1: "zorb.01"}


@pytest.mark.parametrize(("columns", "expected"), [("gold", ("g", "G")), ("predicted", ("p", "P"))])
def test_the_columns_setting(tmp_path, columns, expected):
    (tmp_path / "in.txt").write_text("1\tx\tg\tp\tG\tP\t_\t_\t0\t0\tROOT\tROOT\t_\t_\n")
    (token,) = next(Conll2009Reader(columns=columns).read(tmp_path / "in.txt"))["words"]
    assert (token.lemma_, token.tag_) == expected


def test_what_is_not_derivable_is_reported(tmp_path, caplog):
    knot = graph_of(
        (0, 3, "A"),
        (0, 5, "A"),
        (1, 4, "A"),
        (2, 5, "A"),
        frames=dict.fromkeys(range(3), "x.01"),
    )
    tree = graph_of(*((0, word, "a") for word in range(1, 6)), tops=[0])
    sentence = Sentence(tuple("abcdef"), graphs={"syntax": tree, "srl": knot})
    (tmp_path / "in.txt").write_text(
        dumps([sentence, replace(sentence, graphs={"syntax": tree})], "conll2009")
    )
    list(Conll2009Reader().read(tmp_path / "in.txt"))
    assert "derive 1 of 2 sentences whole, 12 of 12 heads and 3 of 4 roles" in caplog.text


@pytest.mark.parametrize("text", [CZECH, CHINESE], ids=["czech", "chinese"])
def test_other_languages(tmp_path, ips, text):
    data = tmp_path / "data.txt"
    data.write_text(text * 20, "utf-8")
    assert dumps(read(data), "conll2009") == text * 20
    config = {
        **small_joint(epochs=30),
        "train_data_path": str(data),
        "validation_data_path": str(data),
    }
    output = ips("parse", data, "--model", train(config, tmp_path / "run"), "--to", "conll2009")[1]
    # A second root comes out under the first.
    assert output == (text * 20).replace("0\t0\tAuxK", "2\t2\tAuxK")


@pytest.mark.parametrize(
    ("mode", "has", "lacks"),
    [("syntax", "LAS", "semantic_F1"), ("semantics", "semantic_F1", "LAS")],
)
def test_single_task_modes(tmp_path, mode, has, lacks):
    scores = metrics(train(small_joint(epochs=14, mode=mode), tmp_path))
    assert scores[f"best_validation_{has}"] > 0.4 and scores[f"best_validation_{lacks}"] == 0
