"""`ips curves`, on made-up run folders and on real ones."""

import json
import sys

import pytest

from ips_allennlp.analysis import read_curves


def run_folder(folder, epochs=12, switch=10):
    for epoch in range(epochs):
        score = 0.5 + epoch / 100
        metrics = {"epoch": epoch, "best_epoch": epoch, "training_loss": 2 - score}
        metrics |= {"validation_LF": score, "validation_$dm$_LF": score, "validation_UF": 1.0}
        if epoch >= switch:
            metrics["training_mean_reward"] = 0.25
        (folder / f"metrics_epoch_{epoch}.json").write_text(json.dumps(metrics))
    return folder


def test_the_table_and_the_plot_mark_the_switch(tmp_path, ips):
    status, table, _ = ips("curves", run_folder(tmp_path), "-o", tmp_path / "plot.svg")
    header, *rows = (line.split() for line in table.splitlines())
    assert status == 0 and " ".join(header) == "epoch $dm$ LF training loss mean reward"
    assert rows[9:] == [
        ["9", "59.00", "1.4100"],
        ["10", "60.00", "0.2500", "policy", "gradient"],
        ["11", "61.00", "0.2500", "best"],
    ]
    assert "policy gradient" in (tmp_path / "plot.svg").read_text("utf-8")


def test_a_supervised_run_of_one_epoch_is_plotted_in_its_folder(tmp_path, ips):
    status, table, _ = ips("curves", run_folder(tmp_path, epochs=1))
    assert status == 0 and "policy" not in table
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")


def test_a_real_runs_curves_agree_with_its_final_metrics(ips_run):
    curves, final = read_curves(ips_run), json.loads((ips_run / "metrics.json").read_text())
    assert curves.switch == final["policy_gradient_start_epoch"] == min(curves.rewards)
    assert list(curves.rewards.values()) == final["policy_gradient_mean_rewards"]
    assert {"dm LF", "pas LF", "psd LF", "LF"} == set(curves.scores)
    assert curves.scores["dm LF"][final["epoch"]] == final["validation_dm_LF"]
    assert curves.best is None


@pytest.mark.parametrize(
    "content, cause", [(None, "no epoch has ended"), ('{"a": ', "cut short"), ("[]", "object")]
)
def test_a_folder_without_whole_metrics_is_refused(content, cause, tmp_path, ips):
    if content:
        (tmp_path / "metrics_epoch_0.json").write_text(content)
    status, _, error = ips("curves", tmp_path)
    assert status == 1 and cause in error


def test_without_matplotlib_there_is_the_table_and_what_to_install(tmp_path, ips, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, table, error = ips("curves", run_folder(tmp_path))
    assert status == 1 and "61.00" in table and "pip install matplotlib" in error
    assert ips("curves", tmp_path, "--no-plot")[0] == 0
