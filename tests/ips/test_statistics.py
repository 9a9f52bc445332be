"""Graph rules and confidence, as a training run leaves them in its archive."""

import pytest
import torch

import ips_allennlp
from ips_allennlp import Edge, Graph, Sentence
from ips_allennlp.formats import read
from ips_allennlp.plugin.archives import load_model
from ips_allennlp.plugin.ips._metrics import IpsMetrics
from ips_allennlp.runtime import Parser
from tests.models import tensors, untrained
from tests.runs import small_ips
from tests.support import FIXTURES, ROOT

DEV = list(read(FIXTURES / "dm.dev.sdp"))


def test_a_new_archive_has_confidence_and_an_old_one_has_none(ips_run):
    def confidences(archive):
        parses = ips_allennlp.load(archive).parse_sentences(DEV, "dm")
        return [edge.confidence for parse in parses for edge in parse.graph().edges]

    assert set(confidences(ROOT / "tests/stored/ips-v1.tar.gz")) == {None}
    assert all(0 <= confidence <= 1 for confidence in confidences(ips_run / "model.tar.gz"))
    assert isinstance(ips_allennlp.load(), Parser)


def test_evaluation_leaves_the_calibration_alone(ips_run):
    model, reader = load_model(ips_run / "model.tar.gz")
    before = model.head("dm").calibration.clone()
    with torch.no_grad():
        model(**tensors(model, list(reader.read(FIXTURES / "dm.train.sdp"))))
    model.get_metrics(reset=True)
    assert model.head("dm").calibration.equal(before)


def test_only_training_graphs_make_rules():
    settings = small_ips()
    settings["model"]["graph_rules"] = True
    model, reader = untrained(settings)
    batch = tensors(model, list(reader.read(FIXTURES / "dm.train.sdp")))

    def most_tops():
        with torch.no_grad():
            return max(len(parse.graph().tops) for parse in model.eval()(**batch)["predictions"])

    assert most_tops() != 1 and most_tops() != 1
    model.train()(**batch)
    assert most_tops() == 1


def test_the_overall_score_falls_with_frames_and_tags_although_lf_does_not():
    def scores(frame, tags_right):
        def sentence(own):
            return Sentence(("a", "b"), graphs={"dm": Graph((Edge(0, 1, "x"),), (0,), {0: own})})

        metrics = IpsMetrics(["dm"])
        metrics.add_parse("dm", sentence("v"), sentence(frame))
        metrics.add_tags("pos", tags_right, 2)
        found = metrics.get(reset=True)
        return found["LF"], found["overall"]

    assert scores("v", 2) == (1, 1)
    assert scores("n", 2) == (1, pytest.approx(5 / 6))
    assert scores("v", 1) == (1, pytest.approx(11 / 12))
