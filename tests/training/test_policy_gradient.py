import pytest
import torch
from allennlp.common.checks import ConfigurationError

from ips_allennlp.plugin.archives import load_model
from tests.runs import evaluate, metrics, small_ips, train

TASKS = ("dm", "pas", "psd")


def weights(path):
    return load_model(path)[0].state_dict()


def moved(before, after):
    """The calibration is no parameter, and is fitted again at each validation."""
    changed = {name for name in before if not before[name].equal(after[name])}
    return {name for name in changed if not name.endswith(".calibration")}


def from_archive(run, **callback):
    archive = str(run / "supervised.tar.gz")
    config = small_ips(9, archive=archive, **callback)
    config["vocabulary"] = {"type": "from_files", "directory": archive}
    return config


def test_the_run_reports_both_phases(ips_run):
    scores = metrics(ips_run)
    assert scores["phase"] == "policy_gradient" and scores["supervised_LF"] > 0.6
    assert scores["epoch"] == scores["policy_gradient_start_epoch"] + 1
    assert [0 < reward <= 1 for reward in scores["policy_gradient_mean_rewards"]] == [True, True]
    log = (ips_run / "out.log").read_text()
    assert all(
        part in log for part in ("Phase: policy gradient", "mean reward", "before policy gradient")
    )


def test_the_archives_score_as_reported(ips_run, tmp_path):
    scores = metrics(ips_run)
    for archive, phase in (
        ("supervised", "supervised"),
        ("model", "final"),
        ("model", "best_validation"),
    ):
        found = evaluate(ips_run / f"{archive}.tar.gz", "fixtures/*.dev.sdp", tmp_path)
        for name in ("LF", "dm_LF", "pas_LF", "psd_LF"):
            assert found[name] == scores[f"{phase}_{name}"]
    history = [
        metrics(ips_run, f"metrics_epoch_{epoch}.json") for epoch in range(scores["epoch"] + 1)
    ]
    assert scores["supervised_LF"] == max(epoch["validation_LF"] for epoch in history[:-2])


def test_frozen_parameters_do_not_move(ips_run):
    (last,) = ips_run.glob("model_state_*")
    changed = moved(weights(ips_run / "supervised.tar.gz"), torch.load(last))
    assert {name.partition(".selector.")[0] for name in changed} == {
        "heads.0",
        "heads.1",
        "heads.2",
    }


def test_each_task_keeps_its_own_best_epoch(tmp_path):
    # A short run leaves something to gain, whatever the seed.
    start = train(small_ips(10), tmp_path / "start")
    run = train(from_archive(start, epochs=5, learning_rate=0.01), tmp_path / "run")
    scores, found = metrics(run), evaluate(run / "model.tar.gz", "fixtures/*.dev.sdp", tmp_path)
    assert (scores["policy_gradient_start_epoch"], scores["epoch"]) == (0, 4)
    assert scores["supervised_LF"] == metrics(start)["supervised_LF"] < scores["final_LF"]
    for task in TASKS:
        history = [
            metrics(run, f"metrics_epoch_{epoch}.json")[f"validation_{task}_LF"]
            for epoch in range(5)
        ]
        assert found[f"{task}_LF"] == max(scores[f"supervised_{task}_LF"], *history)


def test_harmful_fine_tuning_leaves_the_supervised_weights(ips_run, tmp_path):
    run = train(from_archive(ips_run, epochs=1, learning_rate=3.0), tmp_path)
    assert metrics(run)["validation_LF"] < metrics(run)["supervised_LF"]
    before, after = weights(run / "supervised.tar.gz"), weights(run / "model.tar.gz")
    assert not moved(weights(ips_run / "supervised.tar.gz"), after)
    assert all(before[name].equal(after[name]) for name in before if "calibration" in name)


def test_the_switch_comes_at_a_set_epoch_or_when_lf_stops_rising(tmp_path):
    assert (
        metrics(train(small_ips(9, start_epoch=2), tmp_path / "set"))["policy_gradient_start_epoch"]
        == 2
    )
    stalled = small_ips(30)
    stalled["trainer"]["patience"], stalled["trainer"]["optimizer"]["lr"] = 2, 0.0
    scores = metrics(train(stalled, tmp_path / "stalled"))
    assert (scores["policy_gradient_start_epoch"], scores["epoch"]) == (3, 4)


def test_an_archive_needs_its_own_vocabulary(ips_run, tmp_path):
    config = small_ips(archive=str(ips_run / "model.tar.gz"))
    config["vocabulary"]["min_count"]["words"] = 1
    with pytest.raises(ConfigurationError, match="from_files"):
        train(config, tmp_path)


def test_the_control_trains_the_same_parameters_without_rewards(ips_run, tmp_path):
    run = train(from_archive(ips_run, epochs=1, control=True), tmp_path)
    changed = moved(weights(run / "supervised.tar.gz"), torch.load(run / "model_state_e1_b0.th"))
    assert changed and all(".selector." in name for name in changed)
    assert (metrics(run)["phase"], metrics(run)["policy_gradient_mean_rewards"]) == ("control", [])


def test_epochs_without_validation_choose_nothing(tmp_path):
    settings = small_ips(12, epochs=2)
    skipping = {"type": "should_validate_callback", "validation_start": 1, "validation_interval": 4}
    settings["trainer"]["callbacks"].append(skipping)
    run = train(settings, tmp_path / "run")
    for archive, phase in (("supervised", "supervised"), ("model", "final")):
        found = evaluate(run / f"{archive}.tar.gz", "fixtures/*.dev.sdp", tmp_path)
        assert found["LF"] == metrics(run)[f"{phase}_LF"] > 0
