"""Weighted corpora, stages, rounded weights, and the record of a run."""

import hashlib
import json
import shutil
import subprocess
from collections import Counter

import pytest
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary

from ips_allennlp import Edge, Graph, Sentence, formats
from ips_allennlp.core.errors import InputError
from ips_allennlp.export import export
from ips_allennlp.models.record import read_record
from ips_allennlp.plugin.modules import read_weights
from ips_allennlp.plugin.readers.sdp import SdpReader
from ips_allennlp.plugin.training.mixture import MixtureLoader, Stage
from tests.runs import config, metrics, small_ips, train
from tests.support import FIXTURES, ROOT

SIZES = {"small": 10, "large": 40}


@pytest.fixture
def loader(tmp_path):
    """Makes one over sentences of five words, each of which begins with its own name."""
    for name, size in SIZES.items():
        graphs = {"dm": Graph((Edge(0, 1, "ARG1"),))}
        sentences = [Sentence((f"{name} {n}", *"abcd"), graphs=graphs) for n in range(size)]
        formats.write(sentences, tmp_path / f"{name}.jsonl", "json")

    def make(**options):
        reader = SdpReader(all_graphs=True)
        made = MixtureLoader(reader, str(tmp_path / "*.jsonl"), 25, 150, quiet=True, **options)
        made.index_with(Vocabulary.from_instances(made.iter_instances()))
        return made

    return make


def read(loader, *epochs):
    names = []
    for epoch in epochs:
        loader.begin_epoch(epoch, is_replayed=False)
        names += [one.tokens[0] for batch in loader for one in batch["sentences"]]
    return names


def test_a_corpus_comes_as_often_as_its_weight_says(loader):
    weighted = loader(weights={"*small*": 2})
    counts = Counter(read(weighted, 0, 1))
    assert len(weighted) == 6 and counts.total() == 60
    assert {name: count for name, count in counts.items() if "small" in name} == {
        f"small {number}": 2 for number in range(10)
    }
    assert {count for name, count in counts.items() if "large" in name} == {1}


def test_a_stage_has_its_own_weights_and_the_exactest_pattern_wins(loader):
    staged = loader(weights={"*small*": 0}, stages=[Stage(2, {"*": 0, "*/small.jsonl": 1})])
    corpora = [{name.split()[0] for name in read(staged, epoch)} for epoch in range(4)]
    assert corpora == [{"large"}, {"large"}, {"small"}, {"small"}]


def test_an_epoch_does_not_depend_on_what_was_read_before_it(loader):
    unbroken = loader()
    first, second = read(unbroken, 0), read(unbroken, 1)
    assert read(loader(), 1) == second != first
    assert read(loader(seed=1), 1) != second


@pytest.mark.parametrize(
    "weights, cause",
    [
        ({"smal.jsonl": 2}, "'smal.jsonl' is for none of the training files"),
        ({"*": 0}, "leave nothing to train on"),
        ({"*": -1}, "cannot be below 0"),
    ],
)
def test_weights_that_cannot_be_meant_are_refused(loader, weights, cause):
    with pytest.raises(ConfigurationError, match=cause):
        read(loader(weights=weights), 0)


def with_processes(tmp_path, words, **options):
    """Each sentence's length tells which it is, since a process sends only a batch's tensors."""
    graphs = {"dm": Graph((Edge(0, 1, "ARG1"),))}
    for name, lengths in (("small", range(2, 8)), ("large", range(8, 20))):
        sentences = [Sentence(("a",) * length, graphs=graphs) for length in lengths]
        formats.write(sentences, tmp_path / f"{name}.jsonl", "json")
    data = SdpReader(all_graphs=True), str(tmp_path / "*.jsonl")
    made = MixtureLoader(*data, words // 4, words, num_workers=2, **options)
    made.index_with(Vocabulary.from_instances(made.iter_instances()))
    return made


def lengths(loader, epoch):
    loader.begin_epoch(epoch, is_replayed=False)
    return [length for batch in loader for length in batch["lengths"].tolist()]


def test_processes_share_the_data_and_follow_the_stages_across_a_recovery(tmp_path):
    options = {"weights": {"*small*": 0}, "stages": [Stage(2, {"*large*": 0})]}
    unbroken = with_processes(tmp_path, 168, **options)
    epochs = [lengths(unbroken, epoch) for epoch in range(3)]
    assert set(epochs[0]) == set(epochs[1]) == set(range(8, 20)) and epochs[0] != epochs[1]
    assert set(epochs[2]) == set(range(2, 8))
    assert lengths(with_processes(tmp_path, 168, **options), 1) == epochs[1]


def test_a_process_reports_bad_input_by_its_line(tmp_path):
    loader = with_processes(tmp_path, 168)
    with (tmp_path / "small.jsonl").open("a") as lines:
        lines.write("{\n")
    with pytest.raises(InputError, match=r"^\S*small.jsonl:7: not valid JSON"):
        lengths(loader, 0)


@pytest.mark.parametrize("format", ["json", "sdp"])
def test_the_shares_of_a_file_hold_each_sentence_once(tmp_path, format):
    sentences = list(formats.read(FIXTURES / "dm.dev.sdp"))[:5]
    formats.write(sentences, tmp_path / "data", format)
    source = formats.resolve_one(tmp_path / "data")
    shares = [[one.id for one in source.read(share=(first, 7))] for first in range(7)]
    assert shares == [[one.id] for one in sentences] + [[], []]


def test_a_share_refuses_sections_that_hold_nothing(tmp_path):
    sentence = Sentence(("a",), graphs={"dm": Graph()}, id="20001001")
    formats.write([sentence], tmp_path / "data", "json")
    assert not list(formats.resolve_one(f"{tmp_path}/data@00").read(share=(1, 2)))
    with pytest.raises(InputError, match="no sentence is in sections 05-05"):
        list(formats.resolve_one(f"{tmp_path}/data@05").read(share=(1, 2)))


def staged(**trainer):
    settings = small_ips(4)
    settings["data_loader"] = {"type": "mixture", "batch_words": 100, "epoch_words": 300}
    settings["trainer"].update(moving_average=None, **trainer)
    return settings


def steps_of(matrix):
    return 63 * matrix / matrix.abs().amax(1, keepdim=True)


@pytest.fixture(scope="module")
def rounded(tmp_path_factory, in_checkout):
    callbacks = [
        {"type": "rounded_weights", "start_epoch": 1},
        {"type": "should_validate_callback", "validation_interval": 2, "validation_start": 1},
    ]
    checkpointer = {"type": "atomic", "keep_most_recent_by_count": None}
    return train(
        staged(callbacks=callbacks, checkpointer=checkpointer), tmp_path_factory.mktemp("r")
    )


def test_from_their_epoch_on_the_weights_are_integers_and_still_learn(rounded):
    name = "encoder._forwards.0.weight_hh_l0"
    first, second, last = (
        read_weights(rounded / f"model_state_e{epoch}_b0.th")[name] for epoch in (1, 2, 4)
    )
    assert not torch.allclose(steps_of(first), steps_of(first).round(), atol=0.01)
    for matrix in (second, last):
        assert torch.allclose(steps_of(matrix), steps_of(matrix).round(), atol=0.01)
    assert not torch.equal(steps_of(second).round(), steps_of(last).round())


def test_the_archive_has_the_weights_of_a_validated_epoch_and_the_last_is_one(rounded):
    durations = [metrics(rounded, f"metrics_epoch_{epoch}.json") for epoch in range(4)]
    losses = [own.get("validation_loss") for own in durations]
    assert losses[:2] == [None, None] and losses[2] != losses[3]
    best = metrics(rounded)["best_epoch"]
    kept, own = (
        read_weights(rounded / one) for one in ("best.th", f"model_state_e{best + 1}_b0.th")
    )
    assert best in (2, 3) and all(torch.equal(kept[name], own[name]) for name in own)


def test_a_recovered_run_takes_the_steps_that_are_left(rounded, tmp_path):
    settings = json.loads((rounded / "config.json").read_text())
    late = ("*_e[34]_*", "best.th", "metrics.json", "model.tar.gz")
    run = tmp_path / "run"
    shutil.copytree(rounded, run, ignore=shutil.ignore_patterns(*late))
    train(settings, run, recover=True)
    ends = [
        torch.load(own / "training_state_e4_b0.th", weights_only=False) for own in (rounded, run)
    ]
    assert [end["optimizer"]["state"][0]["step"] for end in ends] == [12, 12]
    assert read_record(run / "model.tar.gz").scores


def test_an_archive_records_what_made_it_and_export_keeps_that(rounded, tmp_path):
    export(rounded / "model.tar.gz", tmp_path / "exported.tar.gz")
    record = read_record(tmp_path / "exported.tar.gz")
    assert record.config == json.loads((rounded / "config.json").read_text())
    assert record.scores["dm_LF"] == round(100 * metrics(rounded)["best_validation_dm_LF"], 2)
    (sitting,) = record.sittings
    assert len(sitting.inputs) == 6
    digest = hashlib.sha256((FIXTURES / "pas.dev.sdp").read_bytes()).hexdigest()
    assert sitting.inputs["fixtures/pas.dev.sdp"] == digest
    git = subprocess.run(["git", "rev-parse", "HEAD"], cwd=ROOT, capture_output=True, text=True)
    assert sitting.commit == (git.stdout.strip() or None)


def test_a_run_from_an_archive_holds_that_archives_record(rounded, tmp_path, ips):
    archive = str(rounded / "model.tar.gz")
    changes = {"model.archive_file": archive, "trainer.num_epochs": 1}
    record = read_record(train(config("ips_finetune.jsonnet", changes), tmp_path / "run"))
    assert record.started_from == {archive: read_record(archive)}
    shown = json.loads(ips("models", tmp_path / "run/model.tar.gz", "--record")[1])
    assert archive in shown["sittings"][0]["inputs"]
