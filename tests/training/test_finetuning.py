import shutil
from dataclasses import replace

import pytest
from allennlp.common.checks import ConfigurationError

import ips_allennlp
from ips_allennlp import ArchiveError
from ips_allennlp.formats import read, write
from ips_allennlp.plugin.archives import load_model
from ips_allennlp.plugin.readers.namespaces import entries
from tests.runs import config, evaluate, metrics, train
from tests.support import FIXTURES, ROOT

SOURCE = ROOT / "tests/stored/ips-v1.tar.gz"
TASKS = ["dm", "pas", "psd"]


def finetune(folder, task, epochs, archive=SOURCE, **changes):
    """PAS, under the name `task`, with new labels, frames and words."""
    for split in ("train", "dev"):
        sentences = []
        for sentence in read(FIXTURES / f"pas.{split}.sdp"):
            graph = sentence.graph()
            edges = tuple(edge._replace(label=edge.label.upper()) for edge in graph.edges)
            graph = replace(graph, edges=edges, frames=dict.fromkeys(graph.tops, "main"))
            words = tuple(word.replace("dog", "døg") for word in sentence.tokens)
            sentences.append(replace(sentence, tokens=words, graphs={task: graph}))
        write(sentences, folder / f"{task}.{split}.sdp", "sdp")
    overrides = {
        "model.archive_file": str(archive),
        "train_data_path": str(folder / f"{task}.train.sdp"),
        "validation_data_path": str(folder / f"{task}.dev.sdp"),
        "trainer.num_epochs": epochs,
        "trainer.optimizer.parameter_groups.0.1.lr": 0.02,
    }
    return config("ips_finetune.jsonnet", overrides | changes)


def arcs(archive):
    parses = ips_allennlp.load(archive).parse_sentences(read(FIXTURES / "dm.dev.sdp"), TASKS)
    return [
        ([edge[:3] for edge in graph.edges], graph.tops)
        for parse in parses
        for graph in parse.graphs.values()
    ]


def test_a_new_task_is_learnt_and_the_others_are_kept(tmp_path, capfd):
    source = shutil.copy(SOURCE, tmp_path / "source.tar.gz")
    run = train(finetune(tmp_path, "mine", 4, source), tmp_path / "run")
    shown = capfd.readouterr()
    source.unlink()
    assert "mine is a new task. Its arcs start from those of pas." in shown.out
    assert [line.split()[1] for line in shown.out.splitlines() if "  LF  mine " in line] == [
        *("first", "0", "1", "2", "3")
    ]
    assert len(shown.out.splitlines()) < 12 and not shown.err
    assert "Beginning training." in (run / "out.log").read_text()

    found = evaluate(run / "model.tar.gz", tmp_path / "mine.dev.sdp", tmp_path)
    assert found["LF"] == metrics(run)["best_validation_mine_LF"] > 0.7
    before, after = (
        evaluate(archive, "fixtures/*.dev.sdp", tmp_path)
        for archive in (SOURCE, run / "model.tar.gz")
    )
    assert all(after[f"{task}_LF"] > before[f"{task}_LF"] - 0.05 for task in TASKS)
    old, new = (load_model(archive)[0] for archive in (SOURCE, run))
    for part, is_kept in ((lambda one: one.head("dm"), True), (lambda one: one.encoder, False)):
        pairs = zip(part(old).parameters(), part(new).parameters(), strict=True)
        assert all(one.allclose(other, atol=1e-5) for one, other in pairs) == is_kept


def test_a_known_task_grows_and_nothing_changes_before_training(tmp_path):
    still = {"trainer.optimizer.lr": 0, "trainer.optimizer.parameter_groups.0.1.lr": 0}
    settings = finetune(tmp_path, "pas", 1, **still)
    run = train(settings, tmp_path / "run")
    old, new = (load_model(archive)[0].vocab for archive in (SOURCE, run))
    for namespace, addition in [
        *(("words", "døg"), ("characters", "ø")),
        *(("pas_arc_labels", "VERB_ARG1"), ("pas_frame_labels", "main")),
    ]:
        known = entries(old, namespace)
        assert entries(new, namespace)[: len(known)] == known
        assert addition in entries(new, namespace)[len(known) :]
    assert arcs(run) == arcs(SOURCE)


def test_a_finished_run_is_recovered_with_its_own_weights_and_tuned_again(tmp_path):
    settings = finetune(tmp_path, "mine", 1)
    run = train(settings, tmp_path / "run")
    first = arcs(run), metrics(run)["best_validation_LF"]
    train(settings, run, recover=True)
    assert (arcs(run), metrics(run)["best_validation_LF"]) == first
    again = finetune(tmp_path, "other", 1, run / "model.tar.gz")
    with pytest.raises(ConfigurationError, match="holds the archive that it starts from"):
        train(again, run, force=True)
    assert load_model(train(again, tmp_path / "again"))[0].tasks[-2:] == ["mine", "other"]


@pytest.mark.parametrize(
    ("archive", "error", "cause"),
    [
        (SOURCE.with_name("joint-v1.tar.gz"), ConfigurationError, "holds the joint parser"),
        ("nowhere.tar.gz", ArchiveError, "nowhere.tar.gz: no such archive"),
    ],
)
def test_a_wrong_archive_is_refused_at_the_start(tmp_path, archive, error, cause):
    with pytest.raises(error, match=cause):
        train(finetune(tmp_path, "mine", 1, archive), tmp_path / "run")
    assert not (tmp_path / "run").exists()
