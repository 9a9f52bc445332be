"""Scores statuses and triples: against people's judgements, CaRB, and our own examples.

    python -m benchmarks.facts CORPORA [--carb SCORER] [--model MODEL] [--mistakes]

Factuality is of the events of `ewt-factuality` that we take for verbs, and whose votes agree with
a confidence of 3 or more. CaRB's SCORER is a Python file with `read_gold`, `key` and `scores`; it
gets triples without their bracketed status. The examples in data/ are model-labelled. Each is
right if it gives all the triples that it must and none that it must not, and every third one was
held aside while the rules were written.
"""

import argparse
import gzip
import json
import re
import runpy
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import ips_allennlp
from benchmarks.measuring import print_table
from ips_allennlp import Sentence
from ips_allennlp.propositions import Triple
from ips_allennlp.runtime import Parser

DATA = Path(__file__).parent / "data"
_BRACKETS = re.compile(r"^\[\w+\] ")


class Example(NamedTuple):
    """A pattern is subject, relation and object; or subject, relation, status and source."""

    text: str
    wanted: list[list[str]]
    unwanted: list[list[str]]

    def is_met_by(self, triples: Sequence[Triple]) -> bool:
        def is_given(pattern: list[str]) -> bool:
            return any(_matches(pattern, triple) for triple in triples)

        return all(map(is_given, self.wanted)) and not any(map(is_given, self.unwanted))


def examples(path: Path) -> list[Example]:
    def patterns(cell: str) -> list[list[str]]:
        return [
            [part.strip() for part in one.split("|")] for one in cell.split(" ; ") if one != "-"
        ]

    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    rows = (line.split("\t") for line in lines)
    return [Example(text.replace("\\n", "\n"), *map(patterns, cells)) for text, *cells in rows]


def _matches(pattern: list[str], triple: Triple) -> bool:
    last = [triple.object] if len(pattern) == 3 else [triple.status, triple.source or ""]
    cells = [triple.subject, _BRACKETS.sub("", triple.relation), *last]
    return all(
        re.fullmatch(".*".join(map(re.escape, own.split("*"))), cell, re.IGNORECASE)
        for own, cell in zip(pattern, cells, strict=True)
    )


def missed(parser: Parser, given: Sequence[Example]) -> Iterator[str]:
    for example, document in zip(given, parser.pipe(one.text for one in given), strict=True):
        if not example.is_met_by(document.triples):
            found = (f"{one} <{one.status} {one.source or ''}>" for one in document.triples)
            yield f"{example.text!r}: {' ; '.join(found)}"


def judged(parser: Parser, path: Path) -> Iterator[tuple[bool, str, int, Sequence[str]]]:
    """Whether each event happened, our status, its position and its sentence."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        records = list(map(json.loads, lines))
    sentences = (Sentence(tuple(record["tokens"])) for record in records)
    for record, parse in zip(records, parser.parse_sentences(sentences, facts=True), strict=True):
        statuses = {one.predicate: one.status for one in parse.propositions if one.kind == "verb"}
        for event in record["events"]:
            answers, sureness = zip(*event["votes"], strict=True)
            if len(set(answers)) == 1 and min(sureness) >= 3 and event["predicate"] in statuses:
                yield answers[0], statuses[event["predicate"]], event["predicate"], parse.tokens


def factuality(parser: Parser, path: Path) -> Iterator[list[object]]:
    events = [event[:2] for event in judged(parser, path)]
    facts = [happened for happened, status in events if status == "fact"]
    found = [status in ("fact", "claimed") for happened, status in events if happened]
    yield ["of our facts, those that happened", len(facts), 100 * sum(facts) / len(facts)]
    yield ["of what happened, our facts and claims", len(found), 100 * sum(found) / len(found)]


def carb(parser: Parser, folder: Path, scorer_path: Path) -> list[object]:
    scorer = runpy.run_path(str(scorer_path))
    gold, text = (
        gzip.decompress((folder / name).read_bytes()).decode()
        for name in ("dev.tsv.gz", "dev.txt.gz")
    )
    lines = text.splitlines()
    sentences = (Sentence(tuple(line.split())) for line in lines)
    system = defaultdict(list)
    for line, parse in zip(lines, parser.parse_sentences(sentences, facts=True), strict=True):
        for one in parse.triples:
            arguments = [one.subject, one.object, *(phrase for _, phrase in one.further)]
            own = _BRACKETS.sub("", one.relation), list(filter(None, arguments))
            system[scorer["key"](line)].append((one.proposition.confidence, *own))
    return ["CaRB dev F1", len(lines), 100 * scorer["scores"](scorer["read_gold"](gold), system)[2]]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("--model")
    arguments.add_argument("--carb", type=Path, metavar="SCORER")
    arguments.add_argument("--examples", type=Path, nargs="*", default=[], help="further files")
    arguments.add_argument("--mistakes", action="store_true", help="list those not held aside")
    options = arguments.parse_args()
    parser = ips_allennlp.load(options.model, language="en")
    rows = list(factuality(parser, options.corpora / "ewt-factuality/dev.jsonl.gz"))
    if options.carb:
        rows.append(carb(parser, options.corpora / "carb", options.carb))
    sets = {str(path): examples(path) for path in options.examples}
    for name in ("statuses.tsv", "triples.tsv"):
        own = examples(DATA / name)
        sets[name], sets[f"{name}, held aside"] = own[0::3] + own[1::3], own[2::3]
    for name, given in sets.items():
        mistakes = list(missed(parser, given))
        rows.append([name, len(given), 100 - 100 * len(mistakes) / len(given)])
        if options.mistakes and "held aside" not in name:
            print(*mistakes, sep="\n")
    print_table(["", "cases", "percent"], rows)


if __name__ == "__main__":
    main()
