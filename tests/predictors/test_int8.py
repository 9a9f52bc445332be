import json
import pickle

import pytest
import torch
from ips_allennlp.predictors.parser import Parser

import ips_allennlp
from ips_allennlp import InputError, Sentence
from ips_allennlp.formats import read
from ips_allennlp.scoring import SdpScorer
from tests.models import untrained
from tests.runs import small_ips
from tests.support import FIXTURES, ROOT

MODELS = {
    "starter": (None, "dm.dev.sdp"),
    "joint": (ROOT / "tests/stored/joint-v1.tar.gz", "dev.conll09"),
}


@pytest.mark.parametrize("name", MODELS)
def test_int8_parses_nearly_alike_and_survives_pickling(name):
    archive, file = MODELS[name]
    corpus = [*read(FIXTURES / file), Sentence()]
    exact = list(ips_allennlp.load(archive).parse_sentences(corpus))
    parser = ips_allennlp.load(archive, int8=True)
    rounded = list(parser.parse_sentences(corpus))
    scorer = SdpScorer()
    for pair in zip(exact, rounded, strict=True):
        for task in parser.tasks:
            scorer.add(*pair, task)
    assert scorer.scores()["LF"] > 0.95
    if archive:
        layers = parser._backend._model.encoder.modules()
        assert not any(isinstance(layer, torch.nn.LSTM) for layer in layers)
    assert list(pickle.loads(pickle.dumps(parser)).parse_sentences(corpus)) == rounded


def test_the_flag_reaches_the_model_and_warns_of_nothing(ips, tmp_path, recwarn):
    (tmp_path / "in").write_text("Time flies like an arrow, and fruit flies like a banana.")
    exact, rounded = (ips("parse", tmp_path / "in", *flag) for flag in ([], ["--int8"]))
    assert (rounded[0], rounded[2]) == (0, "")
    assert not [own for own in recwarn if "quantiz" in str(own.message)]
    assert json.loads(exact[1])["tokens"] == json.loads(rounded[1])["tokens"]
    assert json.loads(exact[1])["graphs"] != json.loads(rounded[1])["graphs"]


@pytest.mark.parametrize(
    "encoder",
    [
        {"type": "lstm", "input_size": 32, "hidden_size": 64, "bidirectional": True},
        {
            "type": "stacked_bidirectional_lstm",
            "input_size": 32,
            "hidden_size": 128,
            "num_layers": 1,
        },
        {"type": "pytorch_transformer", "input_dim": 32, "num_layers": 1},
    ],
    ids=lambda encoder: encoder["type"],
)
def test_int8_takes_allennlps_encoders(encoder):
    settings = small_ips()
    settings["model"]["encoder"] = encoder
    model, reader = untrained(settings)
    corpus = [Sentence(("a",) * size, ("a",) * size, ("DT",) * size) for size in (2, 5)]
    parses = Parser(model.float(), reader, int8=True).parse_sentences(corpus)
    assert [list(parse.graphs) for parse in parses] == [model.tasks] * 2


def test_int8_is_refused_off_the_cpu():
    with pytest.raises(InputError, match="CPU only"):
        ips_allennlp.load(MODELS["joint"][0], device="meta", int8=True)
