import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from ips_allennlp.formats import read, write
from tests.runs import config, evaluate, metrics, small_ips, small_joint
from tests.support import FIXTURES
from tests.training.processes import run_process
from tests.training.saboteur import notes


def first(count, name, folder, skip=0):
    sentences = list(read(FIXTURES / name))[skip : skip + count]
    write(sentences, folder / name, sentences[0].origin.format)
    return str(folder / name)


def uneven_ips(folder):
    """The tasks share no sentence, and most batches lack one of them."""
    settings = small_ips(4)
    settings["train_data_path"] = {
        "dm": first(15, "dm.train.sdp", folder),
        "pas": first(2, "pas.train.sdp", folder, skip=20),
    }
    settings["validation_data_path"] = {
        "dm": first(8, "dm.dev.sdp", folder),
        "pas": first(1, "pas.dev.sdp", folder, skip=9),
    }
    return settings, str(folder / "*.dev.sdp"), 3


def uneven_joint(folder):
    """One worker has no dev sentence at all."""
    settings = small_joint(4)
    settings["train_data_path"] = first(17, "train.conll09", folder)
    settings["validation_data_path"] = first(1, "dev.conll09", folder)
    return settings, settings["validation_data_path"], 2


@pytest.mark.parametrize("uneven", [uneven_ips, uneven_joint])
def test_two_processes_are_killed_and_recover(tmp_path, monkeypatch, uneven):
    settings, dev, killed_in = uneven(tmp_path)
    settings["trainer"]["learning_rate_scheduler"] = {"type": "polynomial_decay"}
    settings["distributed"] = {"cuda_devices": [-1, -1]}
    settings["data_loader"]["batch_size"] = settings["validation_data_loader"]["batch_size"] = 2
    settings["trainer"].setdefault("callbacks", []).append({"type": "saboteur"})
    (tmp_path / "config.json").write_text(json.dumps(settings))
    run = tmp_path / "run"
    command = [
        Path(sys.executable).with_name("allennlp"),
        "train",
        tmp_path / "config.json",
        "-s",
        run,
    ]
    command += ["--include-package", "ips_allennlp", "--include-package", "tests.training.saboteur"]
    monkeypatch.setenv("OMP_NUM_THREADS", "1")

    (tmp_path / "kill.json").write_text(json.dumps({"epoch": killed_in, "moment": "batch"}))
    assert run_process(settings, run) == 1
    (tmp_path / "kill.json").unlink()
    assert max(note["epoch"] for note in notes(run)) == killed_in
    early = [note for note in notes(run) if note["epoch"] < killed_in]
    for path in run.glob("batches_*"):
        path.unlink()
    if uneven is uneven_ips:
        # Once with the real command, whose workers each have to import AllenNLP.
        shown = subprocess.run([*command, "--recover"], capture_output=True, text=True, timeout=400)
        assert shown.returncode == 0, shown.stdout[-2000:] + shown.stderr[-2000:]
        # A worker logs its seeds before AllenNLP lets it import the plugin.
        assert "epoch 3" in shown.stdout and shown.stdout.count("INFO") <= 8
    else:
        assert run_process(settings, run, recover=True) == 0

    # The workers' shards differ in size, but their rates must not.
    rates = [
        [
            json.loads(line)["rate"]
            for line in (run / f"batches_{rank}.jsonl").read_text().splitlines()
        ]
        for rank in range(2)
    ]
    assert rates[0] == rates[1]
    assert (set(rates[0]) == {0.003}) == (uneven is uneven_ips)

    batches = early + notes(run)
    assert any(not note["sentences"] for note in batches)
    for epoch in range(4):
        own = [note for note in batches if note["epoch"] == epoch]
        assert (
            list(Counter(place for note in own for place in note["sentences"]).values()) == [1] * 17
        )
        assert {note["frozen"] for note in own} == {uneven is uneven_ips and epoch >= 2}
    alone, together = evaluate(run / "model.tar.gz", dev, tmp_path), metrics(run)
    del alone["loss"]
    if uneven is uneven_ips:
        # After policy gradient, each task has the weights of an epoch of its own.
        del alone["overall"]
    assert alone == {name: together[f"best_validation_{name}"] for name in alone}
    assert any(alone.values())


def test_the_multi_gpu_config_is_the_recommended_model():
    settings = config("ips_multi_gpu.jsonnet")
    assert settings["model"] == config("ips_mtl.jsonnet")["model"]
    assert len(settings["distributed"]["cuda_devices"]) > 1
