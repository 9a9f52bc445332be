"""F1 of dates with their values, and of money and percentages, from raw text.

A date counts if it is a day, month, quarter or year, and is right if it overlaps a gold date with
that value. One on a gold time of another kind counts neither way. An amount counts if it is in
dollars, euros, pounds or percent, and is right by its number and unit. Each end of a range is an
amount, on both sides.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import ips_allennlp
from benchmarks.measuring import print_table
from ips_allennlp.core.values import DATE, Value
from ips_allennlp.documents import Document
from ips_allennlp.runtime import Parser
from recipes.json_lines import Record, read_records

Outcome = tuple[str, str]
RIGHT, WRONG, MISSED = "right", "wrong", "missed"
UNITS = {
    **dict.fromkeys(("dollar", "united states dollar", "us dollar"), "USD"),
    **{"euro": "EUR", "pound sterling": "GBP", "percentage": "%"},
}
_NUMBERS = re.compile(r"(?<![\d.])-?[\d.]+(?:e[-+]?\d+)?")


def date_outcomes(gold: Record, values: Iterable[Value]) -> Iterator[Outcome]:
    text, left = gold["text"], list(gold["dates"])

    def overlaps(value: Value, one: Record) -> bool:
        return one["start_char"] < value.end_char and value.start_char < one["end_char"]

    def shown(start: int, end: int) -> str:
        around = f"{text[max(0, start - 45) : start]}[{text[start:end]}]{text[end : end + 25]}"
        return f"{gold['date']} {' '.join(around.split())}"

    for value in values:
        if value.kind != DATE or value.value is None or "W" in str(value.value):
            continue
        near = [one for one in gold["dates"] if overlaps(value, one)]
        same = [one for one in near if one["value"] == value.value and one in left]
        if same:
            left.remove(same[0])
            yield RIGHT, ""
        elif near or not any(overlaps(value, one) for one in gold["other_times"]):
            wanted = [one["value"] for one in near]
            yield WRONG, f"{shown(value.start_char, value.end_char)}: {value.value}, not {wanted}"
    for one in left:
        yield MISSED, f"{shown(one['start_char'], one['end_char'])}: {one['value']}"


def amount_outcomes(gold: Record, found: Iterable[tuple[float, str | None]]) -> Iterator[Outcome]:
    """A price for each of something, such as dollars a barrel, is an amount of its currency."""
    wanted = Counter(
        (round(float(number), 4), UNITS[unit])
        for one in gold["amounts"]
        if (unit := one["unit"].partition(" per ")[0]) in UNITS
        for number in _NUMBERS.findall(one["value"])
    )
    given = Counter((round(number, 4), unit) for number, unit in found if unit in UNITS.values())
    for outcome, own in (
        (RIGHT, wanted & given),
        (WRONG, given - wanted),
        (MISSED, wanted - given),
    ):
        yield from ((outcome, f"{gold['text']}: {one}") for one in own.elements())


def numbers_of(values: Iterable[Value]) -> Iterator[tuple[float, str | None]]:
    for value in values:
        ends = (value.value, value.upper)
        yield from ((end, value.unit) for end in ends if isinstance(end, (int, float)))


def figures(outcomes: Sequence[Outcome]) -> list[float]:
    counts = Counter(outcome for outcome, _ in outcomes)
    found, wanted = counts[RIGHT] + counts[WRONG], counts[RIGHT] + counts[MISSED]
    return [100 * counts[RIGHT] / max(1, size) for size in (found, wanted, (found + wanted) / 2)]


def found_in(parser: Parser, golds: Sequence[Record]) -> Iterator[tuple[Record, Sequence[Value]]]:
    documents = (Document(gold["text"], date=gold.get("date")) for gold in golds)
    parses = parser.pipe(documents, facts=True)
    return ((gold, parse.values) for gold, parse in zip(golds, parses, strict=True))


def outcomes_of(corpora: Path, model: str | None) -> Iterator[tuple[str, list[Outcome]]]:
    def load(name: str | None, language: str) -> Parser:
        return ips_allennlp.load(name, language=language, entities=False)

    def dates(parser: Parser, golds: Sequence[Record]) -> list[Outcome]:
        return [one for pair in found_in(parser, golds) for one in date_outcomes(*pair)]

    english = load(model, "en")
    for name in ("news", "wars"):
        yield (
            f"dates/{name}",
            dates(english, list(read_records(corpora / f"dates/{name}.dev.jsonl.gz"))),
        )
    golds, outcomes = list(read_records(corpora / "dates/languages.dev.jsonl.gz")), []
    for code in dict.fromkeys(gold["language"] for gold in golds):
        parser = english if code == "en" else load("multilingual", code)
        outcomes += dates(parser, [gold for gold in golds if gold["language"] == code])
    yield "dates/languages", outcomes
    pairs = found_in(english, list(read_records(corpora / "amounts/news.dev.jsonl.gz")))
    yield (
        "amounts/news",
        [one for gold, own in pairs for one in amount_outcomes(gold, numbers_of(own))],
    )


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("--model", help="for English; the other languages have `multilingual`")
    arguments.add_argument("--mistakes", action="store_true", help="list them")
    options = arguments.parse_args()
    results = dict(outcomes_of(options.corpora, options.model))
    rows = ([name, *figures(outcomes)] for name, outcomes in results.items())
    print_table(["data", "precision", "recall", "F1"], rows)
    for outcomes in results.values() if options.mistakes else ():
        print(*(": ".join(one) for one in outcomes if one[0] != RIGHT), sep="\n")


if __name__ == "__main__":
    main()
