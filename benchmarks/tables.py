"""Tables 3 and 5 of Kurita and Søgaard (2019) at compact size, and the two state encoders."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from benchmarks import training
from benchmarks.corpus import Corpus
from benchmarks.measuring import print_table
from benchmarks.training import Config, Counts, gain, labelled_f, pooled

VARIANTS = {
    "ips": "ips.compact()",
    "ml": "ips.compact()",
    "no_lemma": "ips.compact(['words', 'pos', 'characters'])",
    "row_lstm": "ips.compact() {model+: {state_encoder: {type: 'row_lstm', hidden_size: 32}}}",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, help="a corpus folder")
    parser.add_argument("work", type=Path, help="for the runs, which are reused")
    parser.add_argument("--epochs", type=int, default=15, help="of supervised training")
    parser.add_argument("--rl-epochs", type=int, default=2, help="of policy gradient")
    parser.add_argument("--seeds", nargs="*", type=int, default=[1, 2, 3], help="likewise")


def runs(variant: str, corpus: Corpus, epochs: int) -> dict[str, Config]:
    """`ips` is a run for each task. The other variants train all tasks together."""
    expression = f"{VARIANTS[variant]} + ips.scheduled({epochs})"
    groups = [[task] for task in corpus.tasks] if variant == "ips" else [corpus.tasks]
    return {
        "-".join([variant, *tasks]): training.config(expression, corpus, tasks) for tasks in groups
    }


def _counts(
    variant: str, corpus: Corpus, arguments: argparse.Namespace, seed: int | None
) -> dict[str, Counts]:
    """By task. Without a seed there is no policy gradient."""
    counts = {}
    for name, settings in runs(variant, corpus, arguments.epochs).items():
        archive = training.train(training.supervised(settings), arguments.work / name)
        if seed is not None:
            tuning = training.fine_tuning(settings, archive, seed, epochs=arguments.rl_epochs)
            archive = training.train(tuning, arguments.work / f"{name}-rl{seed}")
        for task in settings["train_data_path"]:
            counts[task] = training.dev_counts(archive, corpus, task)
    return counts


def _rows(corpus: Corpus, arguments: argparse.Namespace) -> Iterator[list[object]]:
    several = len(corpus.tasks) > 1
    base = "IPS + ML" if several else "IPS"
    # Each variant's title, and the variant that it differs from in one thing.
    plan = {
        "ips": ("IPS", None),
        "ml": ("IPS + ML", "ips"),
        "no_lemma": (f"{base}, no lemmas", "ml" if several else "ips"),
        "row_lstm": (f"{base}, row BiLSTM", "ml" if several else "ips"),
    }

    def scores(by_task: dict[str, Counts]) -> list[float]:
        columns = [*by_task.values(), *([pooled(list(by_task.values()))] if several else [])]
        return [labelled_f(counts) for counts in columns]

    def overall(by_task: dict[str, Counts]) -> Counts:
        return pooled(list(by_task.values()))

    for variant in arguments.variants:
        if variant == "ml" and not several:
            continue
        title, other = plan[variant]
        before, change = _counts(variant, corpus, arguments, None), ""
        if other is not None:
            change = gain(overall(_counts(other, corpus, arguments, None)), overall(before))
        yield [title, *scores(before), "", change]
        if arguments.seeds:
            seeds = [_counts(variant, corpus, arguments, seed) for seed in arguments.seeds]
            after = {task: pooled([seed[task] for seed in seeds]) for task in before}
            each = " ".join(f"{labelled_f(overall(seed)):.2f}" for seed in seeds)
            yield ["… + RL", *scores(after), each, gain(overall(before), overall(after))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    arguments = parser.parse_args()
    corpus = Corpus.split(arguments.corpus, arguments.work)
    average = ["all"] if len(corpus.tasks) > 1 else []
    header = ["model", *corpus.tasks, *average, "by seed", "gain (95% interval)"]
    print_table(header, _rows(corpus, arguments))


if __name__ == "__main__":
    main()
