"""The experiments, shrunk to the fixtures."""

import re
import sys
from importlib import import_module
from unittest import mock

import pytest
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from benchmarks import policy_control, training
from benchmarks.corpus import Corpus
from benchmarks.peers import __main__ as race
from benchmarks.peers.model import NO_ARC, Charts, PairScorer
from benchmarks.peers.scores import keep_counts, print_scores
from ips_allennlp.formats import read, write
from ips_allennlp.plugin.archives import load_model
from tests.support import FIXTURES

TINY = "ips.compact(['words', 'pos'], 16, 1, 0, 0) {data_loader+: {min_batches: 40}}"


def table(capfd, module, *arguments):
    capfd.readouterr()
    with mock.patch.object(sys, "argv", [module, *map(str, arguments)]):
        import_module(f"benchmarks.{module}").main()
    return rows_of(capfd.readouterr().out)


def rows_of(output):
    lines = [line for line in output.splitlines() if line]
    return {row[0]: row[1:] for row in (line[2:-2].split(" | ") for line in lines)}


@pytest.fixture
def two_tasks(tmp_path):
    """Whole files, as in the trial data."""
    (tmp_path / "corpus").mkdir()
    for task in ("dm", "pas"):
        write(read(FIXTURES / f"{task}.train.sdp"), tmp_path / f"corpus/{task}.sdp", "sdp")
    return tmp_path / "corpus"


@pytest.mark.parametrize("is_split", [True, False])
def test_no_sentence_is_lost_or_in_two_parts(is_split, two_tasks, tmp_path):
    source = FIXTURES if is_split else two_tasks
    corpus = Corpus.split(source, tmp_path / "work")
    parts = [[one.id for one in corpus.read("dm", part)] for part in ("fit", "held_out", "dev")]
    given = [one.id for file in source.glob("dm*.sdp") for one in read(file)]
    assert all(parts) and sorted(one for part in parts for one in part) == sorted(given)


def test_a_gzipped_corpus_gives_the_same_parts(tmp_path):
    for part in ("train", "dev"):
        write(read(FIXTURES / f"dm.{part}.sdp"), tmp_path / f"dm.{part}.sdp.gz", "sdp")
    packed, plain = Corpus.split(tmp_path, tmp_path / "a"), Corpus.split(FIXTURES, tmp_path / "b")
    assert packed.tasks == ("dm",)
    for part in ("fit", "held_out", "dev"):
        assert packed.read("dm", part) == plain.read("dm", part)


def test_work_is_not_reused_for_another_corpus(two_tasks, tmp_path):
    Corpus.split(FIXTURES, tmp_path / "work")
    with pytest.raises(SystemExit, match="other settings"):
        Corpus.split(two_tasks, tmp_path / "work")


def test_the_rule_and_its_control_move_the_selectors_of_each_start(tmp_path, capfd):
    options = [FIXTURES, tmp_path, "--epochs", 3, "--batches", 5, "--seeds", 1, "--parts", "dev"]
    with mock.patch.object(policy_control, "MODEL", TINY):
        rows = table(capfd, "policy_control", *options)
    assert list(rows)[2:] == ["last weights", "averaged weights"]

    def differences(*archives):
        first, second = (load_model(tmp_path / f"{one}.tar.gz")[0] for one in archives)
        pairs = zip(first.named_parameters(), second.parameters(), strict=True)
        return {".selector." in name for (name, one), other in pairs if not one.equal(other)}

    assert differences("supervised/last", "supervised/averaged") == {True, False}
    for start in ("last", "averaged"):
        rule, control = f"{start}-rule1/last", f"{start}-control1/last"
        assert differences(f"supervised/{start}", rule) == differences(rule, control) == {True}


@PairScorer.register("bilinear")
class Bilinear(PairScorer):
    """The simplest of peers, which needs no other package."""

    def __init__(self, input_dim: int, labels: int):
        super().__init__()
        self.weights = torch.nn.Parameter(torch.zeros(1 + labels, input_dim, input_dim))

    def charts(self, nodes, mask):
        scores = torch.einsum("bxi,oij,byj->bxyo", nodes, self.weights, nodes)
        return Charts(scores[..., 0], scores[..., 1:])

    def loss(self, nodes, mask, gold):
        (arcs, labels), is_arc = self.charts(nodes, mask), gold != NO_ARC
        pairs = mask.unsqueeze(1) & mask.unsqueeze(2)
        loss = binary_cross_entropy_with_logits(arcs, 1.0 * is_arc, 1.0 * pairs, reduction="sum")
        return loss + cross_entropy(labels[is_arc], gold[is_arc], reduction="sum")


def test_the_race_trains_scores_and_times_ips_and_a_peer(tmp_path, capfd):
    (tmp_path / "vectors.txt").write_text("the 0.5 0.25\na 1 1\n")
    small = """ + {{
      model+: {{input_dropout: 0, encoder_dropout: 0,
        encoder+: {{hidden_size: 32, num_layers: 1}}}},
      trainer+: {{num_epochs: 10, patience: null, optimizer+: {{lr: 0.005}}}},
    }}"""
    options = [FIXTURES, tmp_path / "vectors.txt", tmp_path, "--parts", "dev", "--repeats", 1]
    with (
        mock.patch.multiple(race, MODEL=race.MODEL + small, import_peers=mock.DEFAULT),
        mock.patch.dict(race.PEERS, {"peer": {"scorer": {"type": "bilinear"}}}, clear=True),
        mock.patch.object(sys, "argv", ["peers", *map(str, options)]),
    ):
        race.main()
    scores, costs = map(rows_of, capfd.readouterr().out.split("\n\n"))
    ours, theirs, lead = (float(scores[row][0].split()[0]) for row in list(scores)[2:])
    assert min(ours, theirs) > 60 and lead == pytest.approx(ours - theirs, abs=0.011)
    best = {name: training.metrics(tmp_path / name / "model.tar.gz") for name in ("ips", "peer")}
    assert ours == pytest.approx(100 * best["ips"]["best_validation_LF"], abs=0.006)
    assert theirs >= round(100 * best["peer"]["best_validation_LF"], 2)
    assert best["ips"]["phase"] == "policy_gradient" and "phase" not in best["peer"]
    assert len(best["ips"]["policy_gradient_mean_rewards"]) == 2
    assert all(int(row[2]) > 0 for row in list(costs.values())[2:])
    assert list(costs)[2:] == ["ips", "peer", "ips, exported"] and costs["peer"][0] == "10"


def test_systems_scored_apart_are_compared_on_the_parts_that_they_share(tmp_path, capfd):
    right, half = 20 * [(2, 2, 2)], 20 * [(2, 2, 1)]
    keep_counts(tmp_path, "ips", {"dev": right, "/here/trial/dm.sdp": half})
    keep_counts(tmp_path, "peer", {"there/trial/dm.sdp": right, "ood": half})
    print_scores(tmp_path)
    rows = rows_of(capfd.readouterr().out)
    firsts = {name: [cell.partition(" ")[0] for cell in row] for name, row in rows.items()}
    assert firsts["LF"] == ["dev", "trial/dm.sdp", "ood"]
    assert firsts["ips"] == ["100.00", "50.00", ""]
    assert firsts["peer"] == ["", "100.00", "50.00"]
    assert firsts["ips less peer"] == ["", "-50.00", ""]


def test_counts_of_other_sentences_are_not_compared(tmp_path):
    with pytest.raises(SystemExit, match=r"there is no SYSTEM\.json"):
        print_scores(tmp_path)
    keep_counts(tmp_path, "ips", {"dev": [(2, 2, 2), (3, 3, 3)]})
    keep_counts(tmp_path, "peer", {"dev": [(3, 3, 3), (2, 2, 2)]})
    with pytest.raises(SystemExit, match=r"peer\.json: its dev is not the other systems'"):
        print_scores(tmp_path)


def test_an_interval_is_that_of_lf_itself():
    # Half the sentences are right, so LF's standard error is 100 * 0.5 / 20.
    counts = 200 * [(1, 1, 1), (1, 1, 0)]
    score, low, high = map(float, re.findall(r"[\d.]+", training.interval(counts)))
    assert (score, low, high) == pytest.approx((50, 50 - 1.96 * 2.5, 50 + 1.96 * 2.5), abs=0.4)
