"""Policy gradient's settings on a corpus's first task, and how much there is for it to mend."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

import ips_allennlp
from benchmarks import tables, training
from benchmarks.corpus import Corpus
from benchmarks.measuring import print_table
from benchmarks.training import Config, gain, labelled_f, pooled
from ips_allennlp import Sentence, formats
from ips_allennlp.scoring import SdpScorer

PAPER_RULE = {"learning_rate": 1e-4, "baseline": False, "null_reward": 1, "early_null_reward": 0}
SETTINGS = {
    "paper": {},
    "small_rate": {"learning_rate": 2e-5},
    "large_rate": {"learning_rate": 5e-4},
    "baseline": {"baseline": True},
    "weak_null": {"null_reward": 0.3},
    "baseline_large_rate": {"baseline": True, "learning_rate": 5e-4},
    "all_three": {"baseline": True, "learning_rate": 5e-4, "null_reward": 0.3},
    "unfitted": {"epochs": 10},
}


def without_later_errors(gold: Sentence, parse: Sentence) -> Sentence:
    """Drops each wrong arc that a word selected after an earlier wrong one."""
    right = {edge[:2] for edge in gold.graph().edges}
    wrong = defaultdict(list)
    for edge in sorted(parse.graph().edges, key=lambda edge: edge.step):
        if edge[:2] not in right:
            wrong[edge.target].append(edge)
    later = {edge for edges in wrong.values() for edge in edges[1:]}
    kept = tuple(edge for edge in parse.graph().edges if edge not in later)
    return replace(parse, graphs={parse.graph_name(): replace(parse.graph(), edges=kept)})


def _diagnosis(archive: Path, corpus: Corpus) -> Iterator[list[object]]:
    def scores(golds: Sequence[Sentence], parses: Sequence[Sentence]) -> list[float]:
        scorer = SdpScorer()
        for pair in zip(golds, parses, strict=True):
            scorer.add(*pair)
        return [100 * scorer.scores()[name] for name in ("LP", "LR", "LF")]

    parser, task = ips_allennlp.load(archive), corpus.tasks[0]
    fit, dev = corpus.read(task, "fit"), corpus.read(task, "dev")
    fit = fit[:: max(1, len(fit) // len(dev))]
    yield ["training sentences", *scores(fit, list(parser.parse_sentences(fit)))]
    parses = list(parser.parse_sentences(dev))
    yield ["dev", *scores(dev, parses)]
    mended = list(map(without_later_errors, dev, parses))
    yield ["dev, less wrong arcs after a word's first", *scores(dev, mended)]


def _on_unfitted(settings: Config, corpus: Corpus) -> Config:
    """Half of the held-out sentences are rolled out on, and the other half choose the epoch."""
    task, settings = corpus.tasks[0], dict(settings)
    for half, key in enumerate(("train_data_path", "validation_data_path")):
        path = corpus.path(task, f"held_out_{half}")
        formats.write(corpus.read(task, "held_out")[half::2], path, "sdp")
        settings[key] = {task: str(path)}
    return settings


def _rows(
    settings: Config, archive: Path, corpus: Corpus, arguments: argparse.Namespace
) -> Iterator[list[object]]:
    task = corpus.tasks[0]
    before = training.dev_counts(archive, corpus, task)
    for name in arguments.settings:
        own = _on_unfitted(settings, corpus) if name == "unfitted" else settings
        changes = {**PAPER_RULE, "epochs": arguments.rl_epochs, **SETTINGS[name]}
        archives = [
            training.train(
                training.fine_tuning(own, archive, seed, **changes),
                arguments.work / f"{archive.parent.name}-{name}{seed}",
            )
            for seed in arguments.seeds
        ]
        # Of the last epoch, since the best one cannot be below the supervised weights.
        held_out = mean(
            100 * (metrics["validation_LF"] - metrics["supervised_LF"])
            for metrics in map(training.metrics, archives)
        )
        seeds = [training.dev_counts(tuned, corpus, task) for tuned in archives]
        each = " ".join(f"{labelled_f(counts):.2f}" for counts in seeds)
        yield [name, f"{held_out:+.2f}", each, gain(before, pooled(seeds))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    tables.add_arguments(parser)
    parser.add_argument("--settings", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    arguments = parser.parse_args()
    corpus = Corpus.split(arguments.corpus, arguments.work)
    name, settings = next(iter(tables.runs("ips", corpus, arguments.epochs).items()))
    archive = training.train(training.supervised(settings), arguments.work / name)
    print_table(["supervised model on", "LP", "LR", "LF"], _diagnosis(archive, corpus))
    print()
    header = ["setting", "held-out gain", "dev LF by seed", "dev gain (95% interval)"]
    print_table(header, _rows(settings, archive, corpus, arguments))


if __name__ == "__main__":
    main()
