"""Scores `ips extract` against PropBank's phrases, and times it against `ips parse`.

    python -m benchmarks.propositions CORPORA/ewt-spans/dev.jsonl.gz [--model ARCHIVE]

The command is given each sentence's words and nothing else, and its JSON is scored as it comes.
An argument is right if its predicate's position, its role, its start and its end all equal a gold
argument's. Every role counts, and a pronoun (R-) or a continuation (C-) is an argument of its
own. A sense is right if its position and its whole name, such as sell.01, equal a gold one's.
"""

import argparse
import json
import resource
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks.measuring import ips, print_table
from recipes.json_lines import Record, read_records
from recipes.measures import calibration_error, is_right, numbered_spans, senses, spans

Items = Callable[[Record], Iterator[tuple[object, ...]]]

_CONFIDENCE_BANDS = ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.01))


def negations(proposition: Record) -> Iterator[tuple[object, ...]]:
    """Gold has only the role, so "nobody came" counts against precision."""
    roles = {argument["role"] for argument in proposition["arguments"]}
    if proposition.get("negated", "ARGM-NEG" in roles):
        yield (proposition["predicate"],)


def scores(gold: Sequence[Record], found: Sequence[Record], items: Items) -> list[float]:
    """Precision, recall and F1, in percent."""
    wanted, given = (
        {
            (number, *item)
            for number, sentence in enumerate(sentences)
            for proposition in sentence["propositions"]
            for item in items(proposition)
        }
        for sentences in (gold, found)
    )
    sizes = (len(given), len(wanted), (len(given) + len(wanted)) / 2)
    return [100 * len(wanted & given) / size if size else 0.0 for size in sizes]


def verb_outcomes(gold: Sequence[Record], found: Sequence[Record]) -> list[tuple[float, bool]]:
    return [
        (one["confidence"], is_right(one, wanted))
        for wanted, given in zip(gold, found, strict=True)
        for one in given["propositions"]
        if one["kind"] == "verb"
    ]


def calibration(outcomes: Sequence[tuple[float, bool]]) -> Iterator[list[object]]:
    for low, high in _CONFIDENCE_BANDS:
        if band := [outcome for outcome in outcomes if low <= outcome[0] < high]:
            means = (sum(column) / len(band) for column in zip(*band, strict=True))
            yield [f"{low} to {min(high, 1)}", len(band), *means]


def cpu_seconds(*arguments: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    ips(*arguments)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def times(words: Path, model: Sequence[str], rounds: int) -> Iterator[list[object]]:
    """The least of several runs of each command, which take turns, with start-up included."""
    commands = ("parse", "extract", "extract --to csv", "extract --to triples")
    runs = [
        [cpu_seconds(*command.split(), words, "--threads", 1, *model) for command in commands]
        for _ in range(rounds)
    ]
    least = [min(column) for column in zip(*runs, strict=True)]
    for command, seconds in zip(commands, least, strict=True):
        yield [f"`ips {command}`", seconds, seconds / least[0]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, help="ewt-spans/dev.jsonl.gz")
    parser.add_argument("--model", metavar="ARCHIVE", help="default: the starter model")
    parser.add_argument("--rounds", type=int, default=3, help="of timing; 0 for none; default: 3")
    parser.add_argument("--copies", type=int, default=4, help="of the text to time; default: 4")
    options = parser.parse_args()
    model = ["--model", options.model] if options.model else []
    gold = list(read_records(options.gold))

    with tempfile.TemporaryDirectory() as folder:
        words, output = Path(folder, "words.jsonl"), Path(folder, "found.jsonl")
        given = "".join(json.dumps({"tokens": sentence["tokens"]}) + "\n" for sentence in gold)
        words.write_text(given)
        ips("extract", words, "-o", output, "--language", "en", *model)
        found = list(map(json.loads, output.read_bytes().splitlines()))
        measures = {
            "labelled spans": spans,
            "labelled spans of ARG0 to ARG5": numbered_spans,
            "senses": senses,
            "negated predicates": negations,
        }
        rows = ([name, *scores(gold, found, items)] for name, items in measures.items())
        print_table(["", "precision", "recall", "F1"], rows)
        print()
        header = ["confidence", "verbs", "mean confidence", "share right"]
        print_table(header, calibration(outcomes := verb_outcomes(gold, found)))
        print(f"\nCalibration error: {calibration_error(outcomes):.3f}")
        if options.rounds:
            words.write_text(given * options.copies)
            print()
            header = ["command", "CPU seconds", "against parse"]
            print_table(header, times(words, model, options.rounds))


if __name__ == "__main__":
    main()
