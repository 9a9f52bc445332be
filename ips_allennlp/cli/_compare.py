"""Test whether two systems differ, by the paired bootstrap."""

import argparse
import json
from dataclasses import asdict

from ips_allennlp.cli import _options, _scoring
from ips_allennlp.core.errors import InputError
from ips_allennlp.scoring import SdpScorer, paired_bootstrap


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name in ("gold", "a", "b"):
        parser.add_argument(name, metavar=name.upper())
    parser.add_argument("--samples", type=_options.positive, default=10_000, help="default: 10000")
    parser.add_argument("--seed", type=int, default=0, help="default: 0")
    parser.add_argument("--confidence", type=float, default=0.95, help="default: 0.95")
    _scoring.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    if not 0 < options.confidence < 1:
        raise InputError("--confidence must lie between 0 and 1, such as 0.95")
    if options.seed < 0:
        raise InputError("--seed must not be negative")
    results = list(
        _scoring.score_tasks(
            options, options.gold, [options.a, options.b], keep_counts=True
        ).values()
    )
    a, b = (
        [counts for task in results for counts in task[system].by_sentence] for system in range(2)
    )
    result = paired_bootstrap(
        a, b, samples=options.samples, seed=options.seed, confidence=options.confidence
    )
    metric = "LF" if isinstance(results[0][0].scorer, SdpScorer) else "semantic_F1"
    if options.json:
        settings = {name: getattr(options, name) for name in ("samples", "seed", "confidence")}
        _options.emit(
            [json.dumps({"metric": metric, **asdict(result), **settings}, indent=1), "\n"], options
        )
        return
    rows = [
        ("A", f"{100 * result.a:.2f}"),
        ("B", f"{100 * result.b:.2f}"),
        ("B - A", f"{100 * result.difference:+.2f}"),
        (
            f"{100 * options.confidence:g}% interval",
            f"{100 * result.low:+.2f} to {100 * result.high:+.2f}",
        ),
        ("p", f"{result.p:.4f}" if result.p else f"< {1 / options.samples:g}"),
    ]
    _options.emit([_options.table(["", metric], rows)], options)
