"""Learning curves, from the metrics that AllenNLP writes after each epoch."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.files import replacing
from ips_allennlp.core.installing import require

# A value for each epoch that has one.
Series = dict[int, float]

_EPOCH_FILE = re.compile(r"metrics_epoch_(\d+)\.json")
_SCORE = re.compile(r"validation_((?:.+_)?LF|LAS|semantic_F1|macro_F1)")
_IMAGE_TYPES = (".png", ".svg", ".pdf")


@dataclass(frozen=True)
class Curves:
    """Epochs count from 0, as in AllenNLP's files. `switch` is the first of policy gradient."""

    name: str
    epochs: list[int]
    scores: dict[str, Series]
    losses: dict[str, Series]
    rewards: Series
    switch: int | None
    best: int | None


def read_curves(folder: str | os.PathLike[str]) -> Curves:
    """Reads a run's folder, whether the run has ended or not."""
    run = Path(folder)
    if not run.is_dir():
        cause = "is not a folder" if run.exists() else "no such folder"
        raise InputError(f"{cause}; name the folder that `allennlp train -s` wrote", str(run))
    matches = ((_EPOCH_FILE.fullmatch(path.name), path) for path in run.iterdir())
    files = sorted((int(match[1]), path) for match, path in matches if match)
    if not files:
        cause = "there is no metrics_epoch_N.json: this is no training run, or no epoch has ended"
        raise InputError(cause, str(run))
    by_epoch = {epoch: _read_metrics(path) for epoch, path in files}
    # An epoch's file is written before policy gradient has chosen among the epochs.
    final = run / "metrics.json"
    latest = _read_metrics(final) if final.exists() else {}
    if latest.get("epoch") != max(by_epoch):
        latest = by_epoch[max(by_epoch)]

    def series(key: str) -> Series:
        return {epoch: float(own[key]) for epoch, own in by_epoch.items() if key in own}

    rewards = series("training_mean_reward")
    switch = latest.get("policy_gradient_start_epoch", min(rewards, default=None))
    keys = dict.fromkeys(key for metrics in by_epoch.values() for key in metrics)
    names = [match[1] for key in keys if (match := _SCORE.fullmatch(key))]
    if len(names) == 2 and "LF" in names:
        # The average over one task would hide that task's curve.
        names.remove("LF")
    losses = {f"{part} loss": series(f"{part}_loss") for part in ("training", "validation")}
    if switch is not None:
        # Policy gradient's objective is not comparable with the supervised loss.
        supervised = losses["training loss"].items()
        losses["training loss"] = {epoch: loss for epoch, loss in supervised if epoch < switch}
    # After the switch each task keeps an epoch of its own, so several have no one best epoch.
    best = latest.get("best_epoch") if names and (switch is None or len(names) == 1) else None
    return Curves(
        run.resolve().name,
        list(by_epoch),
        {name.replace("_LF", " LF"): series(f"validation_{name}") for name in names},
        {name: values for name, values in losses.items() if values},
        rewards,
        None if switch is None else int(switch),
        None if best is None else int(best),
    )


def _read_metrics(path: Path) -> dict[str, float]:
    try:
        metrics = json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"is not valid JSON, and may be cut short: {error}", str(path)) from None
    if not isinstance(metrics, dict):
        raise InputError("does not hold a JSON object of metrics", str(path))
    return {key: value for key, value in metrics.items() if isinstance(value, (int, float))}


def plot_curves(curves: Curves, path: str | os.PathLike[str]) -> None:
    """Draws validation scores, losses and rewards, one above the other."""
    image_type = Path(path).suffix.lower()
    if image_type not in _IMAGE_TYPES:
        raise InputError("a plot's name must end in .png, .svg or .pdf", os.fspath(path))
    require("matplotlib")
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    percentages = {
        name: {epoch: 100 * score for epoch, score in scores.items()}
        for name, scores in curves.scores.items()
    }
    panels = {
        "validation score, %": percentages,
        "loss": curves.losses,
        "mean reward": {"training": curves.rewards} if curves.rewards else {},
    }
    panels = {label: lines for label, lines in panels.items() if lines}
    if not panels:
        raise InputError("its metrics hold no score and no loss to plot", curves.name)
    # The names of a run and its tasks are not formulas, whatever signs they hold.
    with rc_context({"text.parse_math": False}):
        heights = [3.4, 2.2, 1.6][: len(panels)]
        figure = Figure((9, sum(heights)), layout="constrained")
        rows = figure.subplots(len(panels), sharex=True, squeeze=False, height_ratios=heights)[:, 0]
        for axes, (label, lines) in zip(rows, panels.items(), strict=True):
            _draw(axes, label, lines, curves, explains_marks=axes is rows[0])
        rows[0].set_title(curves.name, loc="left")
        rows[-1].set_xlabel("epoch")
        rows[-1].locator_params("x", integer=True, min_n_ticks=1)
        with replacing(path) as temporary:
            figure.savefig(temporary, format=image_type[1:], dpi=110)


def _draw(
    axes: Any, label: str, lines: dict[str, Series], curves: Curves, explains_marks: bool
) -> None:
    legend = {
        name: axes.plot(list(values), list(values.values()), marker="o", markersize=3)[0]
        for name, values in lines.items()
    }
    marks = {}
    if curves.switch is not None:
        marks["policy gradient"] = axes.axvspan(
            curves.switch - 0.5, max(*curves.epochs, curves.switch) + 0.5, color="#fbeccd"
        )
    if curves.best is not None:
        marks["best epoch"] = axes.axvline(curves.best, color="#555", linestyle=":")
    legend.update(marks if explains_marks else {})
    axes.legend(legend.values(), legend.keys(), loc="upper left", bbox_to_anchor=(1, 1))
    axes.set_ylabel(label)
    axes.grid(alpha=0.3)
