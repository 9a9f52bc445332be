"""Does policy gradient raise LF, or would any short, gentle phase of training?

One supervised run at a constant rate gives two starts: its last weights, as in the paper, and
their moving average. From each, the paper's rule is set against a control that trains the same
parameters on the same batches with the supervised loss. Every model is scored as its run ends, so
no score chooses anything. The docs' figures are from `deepbank-dm`, with the default settings.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import torch
from allennlp.models.archival import archive_model

from benchmarks import training
from benchmarks.corpus import Corpus, read_part
from benchmarks.measuring import print_table
from benchmarks.training import Config, Counts, gain, labelled_f, pooled
from ips_allennlp.plugin.training.checkpointer import averaged

PAPER_RULE = {"learning_rate": 1e-4, "baseline": False, "null_reward": 1, "early_null_reward": 0}
MODEL = "ips.compact(['words', 'pos', 'characters']) {model+: {encoder+: {bfloat16: true}}}"


def final_weights(run: Path, is_averaged: bool = False) -> Path:
    """An archive of a finished run's last checkpoint. Its own archive has the best epoch's."""
    archive = run / f"{'averaged' if is_averaged else 'last'}.tar.gz"
    if not archive.exists():
        (model_state,), (state,) = run.glob("model_state_*"), run.glob("training_state_*")
        weights = torch.load(model_state)
        if is_averaged:
            weights = averaged(weights, torch.load(state)["moving_average"]["shadows"])
        torch.save(weights, run / "final.th")
        archive_model(run, "final.th", archive)
    return archive


def _tuned(
    settings: Config, start: Path, options: argparse.Namespace, seed: int, control: bool
) -> Path:
    own = training.fine_tuning(settings, start, seed, **PAPER_RULE, epochs=1, control=control)
    own["data_loader"] = {**own["data_loader"], "batches_per_epoch": options.batches}
    name = f"{start.name.partition('.')[0]}-{'control' if control else 'rule'}{seed}"
    return final_weights(training.train(own, options.work / name).parent)


def _rows(options: argparse.Namespace) -> Iterator[list[object]]:
    corpus = Corpus.split(options.corpus, options.work)
    task = corpus.tasks[0]
    golds = {part: read_part(options.corpus, task, part) for part in options.parts}
    settings = training.config(MODEL, corpus, [task])
    settings["trainer"].update(num_epochs=options.epochs, patience=None)
    run = training.train(training.supervised(settings), options.work / "supervised").parent

    def counts(archives: list[Path], part: str) -> Counts:
        return pooled([training.counts(one, golds[part], task, part) for one in archives])

    for name, is_averaged in (("last weights", False), ("averaged weights", True)):
        start = final_weights(run, is_averaged)
        arms = [
            [_tuned(settings, start, options, seed, control) for seed in options.seeds]
            for control in (False, True)
        ]
        for part in options.parts:
            before, rule, control = (counts(archives, part) for archives in ([start], *arms))
            gains = gain(before, rule), gain(before, control), gain(control, rule)
            yield [name, part, labelled_f(before), *gains]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a corpus folder")
    parser.add_argument("work", type=Path, help="for the runs, which are reused")
    parser.add_argument("--epochs", type=int, default=8, help="of supervised training")
    parser.add_argument("--batches", type=int, default=500, help="of the second phase")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3], help="of that phase")
    parser.add_argument("--parts", nargs="+", default=["dev", "ood"], help="the files to score")
    header = ["start", "data", "LF", "the paper's rule", "the control", "rule less control"]
    print_table(header, _rows(parser.parse_args()))


if __name__ == "__main__":
    main()
