"""Does a task gain from sharing its encoder? The compact IPS, from words and their characters.

`dm` is `erg-dm`, beside the three tasks of `ewt-graphs`. PAS and PSD are those of the official
trial data, each beside the other two formalisms of the same sentences. A part of the task's own
training data chooses the epoch of both runs, and the seeds' counts are added up.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from joblib import Parallel, delayed

from benchmarks import training
from benchmarks.corpus import Corpus
from benchmarks.measuring import print_table
from benchmarks.training import SEEDS, Counts, gain, labelled_f, pooled

MODEL = "ips.compact(['words', 'characters']) + ips.graph_rules"
# For each task: its corpus, and that of the tasks beside it.
CORPORA = {
    "dm": ("erg-dm", "ewt-graphs"),
    "pas": ("sdp2015-trial", "sdp2015-trial"),
    "psd": ("sdp2015-trial", "sdp2015-trial"),
}


def _counts(
    options: argparse.Namespace, task: str, corpora: list[Corpus], is_shared: bool, seed: int
) -> Counts:
    own, other = corpora
    settings = training.supervised(training.config(MODEL, own, [task]))
    settings["trainer"]["num_epochs"] = options.epochs
    settings["data_loader"]["batch_words"] = options.batch_words
    if is_shared:
        settings["train_data_path"] |= {name: str(other.path(name, "fit")) for name in other.tasks}
    folder = options.work / f"{task}-{'shared' if is_shared else 'alone'}{seed}"
    archive = training.train(settings | dict.fromkeys(SEEDS, seed), folder)
    return training.counts(archive, own.read(task, "dev"), task, "dev")


def _rows(options: argparse.Namespace) -> Iterator[list[object]]:
    for task in options.tasks:
        corpora = [
            Corpus.split(options.corpora / name, options.work / name) for name in CORPORA[task]
        ]
        runs = Parallel(options.jobs)(
            delayed(_counts)(options, task, corpora, is_shared, seed)
            for is_shared in (False, True)
            for seed in options.seeds
        )
        alone, shared = pooled(runs[: len(options.seeds)]), pooled(runs[len(options.seeds) :])
        yield [task, labelled_f(alone), labelled_f(shared), gain(alone, shared)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("work", type=Path, help="for the runs, which are reused")
    parser.add_argument("--tasks", nargs="+", choices=CORPORA, default=list(CORPORA))
    parser.add_argument("--epochs", type=int, default=40, help="at most; patience may end a run")
    parser.add_argument("--batch-words", type=int, default=2000)
    parser.add_argument("--jobs", type=int, default=1, help="runs at a time")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    print_table(["task", "LF alone", "with the others", "gain"], _rows(parser.parse_args()))


if __name__ == "__main__":
    main()
