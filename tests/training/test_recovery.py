import json
import signal

import pytest
import torch

from ips_allennlp.plugin.archives import load_model
from tests.runs import evaluate, metrics, small_ips, small_joint
from tests.training.processes import run_process
from tests.training.saboteur import notes

SWITCH, EPOCHS = 3, 6


def kill_and_recover(settings, folder, epoch, moment):
    settings["trainer"].setdefault("callbacks", []).append({"type": "saboteur"})
    (folder / "kill.json").write_text(json.dumps({"epoch": epoch, "moment": moment}))
    assert run_process(settings, folder / "run") == -signal.SIGKILL
    (folder / "kill.json").unlink()
    before = len(notes(folder / "run"))
    assert run_process(settings, folder / "run", recover=True) == 0
    return folder / "run", notes(folder / "run")[before:]


@pytest.mark.parametrize(
    ("epoch", "moment", "resumes_at"),
    [
        (0, "batch", 0),
        (1, "batch", 1),
        (1, "best.th", 2),
        (SWITCH - 1, "supervised.th", SWITCH - 1),
        (SWITCH - 1, "model_state", SWITCH - 1),
        (SWITCH, "batch", SWITCH),
        (SWITCH + 1, "training_state", SWITCH + 1),
        (SWITCH + 2, "best.th", SWITCH + 2),
    ],
)
def test_ips(tmp_path, epoch, moment, resumes_at):
    settings = small_ips(20)
    settings["trainer"]["callbacks"][0].update(start_epoch=SWITCH, epochs=EPOCHS - SWITCH)
    settings["trainer"]["learning_rate_scheduler"] = {"type": "reduce_on_plateau", "mode": "max"}
    run, resumed = kill_and_recover(settings, tmp_path, epoch, moment)

    assert {(note["epoch"], note["frozen"], note["rate"]) for note in resumed} == {
        (epoch, epoch >= SWITCH, 0.003 if epoch >= SWITCH else 0.01)
        for epoch in range(resumes_at, EPOCHS)
    }
    history = [metrics(run, f"metrics_epoch_{epoch}.json") for epoch in range(EPOCHS)]
    scores, found = metrics(run), evaluate(run / "model.tar.gz", "fixtures/*.dev.sdp", tmp_path)
    assert scores["supervised_LF"] == max(epoch["validation_LF"] for epoch in history[:SWITCH])
    assert len(scores["policy_gradient_mean_rewards"]) == EPOCHS - SWITCH
    for name in ("dm_LF", "pas_LF", "psd_LF"):
        tuned = [epoch[f"validation_{name}"] for epoch in history[SWITCH:]]
        assert found[name] == max(scores[f"supervised_{name}"], *tuned)
    supervised = load_model(run / "supervised.tar.gz")[0].state_dict()
    last = torch.load(run / f"model_state_e{EPOCHS}_b0.th")
    assert all(last[name].equal(supervised[name]) for name in last if ".selector." not in name)


@pytest.mark.parametrize("moment", ["batch", "model_state"])
def test_joint(tmp_path, moment):
    run, resumed = kill_and_recover(small_joint(12), tmp_path, 1, moment)
    assert resumed[0]["epoch"] == 1
    history = [
        metrics(run, f"metrics_epoch_{epoch}.json")["validation_macro_F1"] for epoch in range(12)
    ]
    # It rises only if the moving average still follows the model after recovery.
    assert max(history) > history[0] + 0.2
    assert evaluate(run / "model.tar.gz", "fixtures/dev.conll09", tmp_path)["macro_F1"] == max(
        history
    )


def test_the_last_best_weights_are_cut_short(tmp_path):
    run, resumed = kill_and_recover(small_joint(1), tmp_path, 0, "best.th")
    found = evaluate(run / "model.tar.gz", "fixtures/dev.conll09", tmp_path)
    assert not resumed and found["macro_F1"] == metrics(run)["best_validation_macro_F1"] > 0
