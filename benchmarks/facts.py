"""Scores statuses and triples: against people's judgements, CaRB, and our own examples.

    python -m benchmarks.facts CORPORA [--model MODEL] [--store FILE] [--every N] [--mistakes]
    python -m benchmarks.facts CORPORA --store FILE --without-each-rule

`--store` keeps the model's parses, so that a later run needs only the rules. In `factuality`, a
score of 2.5 or more has happened and one of 0.5 or less has not, and every event that has a
proposition counts. In `ewt-factuality`, those count that we take for verbs, and whose votes agree
with a confidence of 3 or more. CaRB gets triples without their bracketed status. A duty is right if
its verb has its status, where a party that "will" or "will not" do something counts as bound.

The examples in data/ are model-labelled. Each is right if it gives all the triples that it must and
none that it must not.
"""

import argparse
import gzip
import json
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import ips_allennlp
from benchmarks.measuring import print_table
from benchmarks.stored import StoredParses
from ips_allennlp.facts.status import TABLES, Rule
from ips_allennlp.propositions import Triple
from ips_allennlp.runtime import Parser
from ips_allennlp.scoring import CarbScorer, Extraction, read_carb

DATA = Path(__file__).parent / "data"
# What the parts of each file's patterns are. Only a `relation` has its status in brackets.
EXAMPLES = {
    "statuses.tsv": ("subject", "words", "status", "source"),
    "triples.tsv": ("subject", "words", "object"),
    "meanings.tsv": ("subject", "words", "object", "status"),
}
OTHER_LANGUAGES = {"plain/meanings.tsv": ("subject", "relation", "object")}
_JUDGED = {
    "news": "factuality/news.dev.jsonl.gz",
    "wikinews": "factuality/wikinews.dev.jsonl.gz",
    "embedded": "factuality/embedded.dev.jsonl.gz",
    "ewt-factuality": "ewt-factuality/dev.jsonl.gz",
}
_BRACKETS = re.compile(r"^\[\w+\] ")


class Example(NamedTuple):
    text: str
    wanted: list[list[str]]
    unwanted: list[list[str]]
    parts: Sequence[str]

    def is_met_by(self, triples: Sequence[Triple]) -> bool:
        rows = [[_part(triple, name).lower() for name in self.parts] for triple in triples]

        def is_given(pattern: list[str]) -> bool:
            return any(all(map(fnmatchcase, row, pattern)) for row in rows)

        return all(map(is_given, self.wanted)) and not any(map(is_given, self.unwanted))


def _part(triple: Triple, name: str) -> str:
    return _BRACKETS.sub("", triple.relation) if name == "words" else getattr(triple, name) or ""


def examples(name: str | Path, parts: Sequence[str] = ()) -> list[Example]:
    def patterns(cell: str) -> list[list[str]]:
        own = [one for one in cell.lower().split(" ; ") if one != "-"]
        return [[part.strip() for part in one.split("|")] for one in own]

    parts = parts or (EXAMPLES | OTHER_LANGUAGES)[str(name)]
    lines = (DATA / name).read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [
        Example(text.replace("\\n", "\n"), *map(patterns, cells), parts) for text, *cells in rows
    ]


def missed(parser: Parser | StoredParses, given: Sequence[Example]) -> Iterator[str]:
    for example, document in zip(given, parser.pipe([one.text for one in given]), strict=True):
        if not example.is_met_by(document.triples):
            found = (f"{one} <{one.status} {one.source or ''}>" for one in document.triples)
            yield f"{example.text!r}: {' ; '.join(found)}"


def _records(path: Path) -> list[dict[str, Any]]:
    return list(map(json.loads, gzip.decompress(path.read_bytes()).splitlines()))


def _happened(event: dict[str, Any]) -> bool | None:
    if "score" in event:
        return True if event["score"] >= 2.5 else False if event["score"] <= 0.5 else None
    answers, sureness = zip(*event["votes"], strict=True)
    return answers[0] if len(set(answers)) == 1 and min(sureness) >= 3 else None


def judged(parses: StoredParses, records: list[dict[str, Any]]) -> Iterator[tuple[bool, str]]:
    """Whether each event happened, and our status."""
    documents = parses.pipe([record["tokens"] for record in records])
    for record, document in zip(records, documents, strict=True):
        found = {one.predicate: one for one in document.propositions}
        for event in record["events"]:
            own, happened = found.get(event["predicate"]), _happened(event)
            if own and happened is not None and ("score" in event or own.kind == "verb"):
                yield happened, own.status


def factuality(name: str, events: Sequence[tuple[bool, str]]) -> Iterator[list[object]]:
    facts = [happened for happened, status in events if status == "fact"]
    found = [status in ("fact", "claimed") for happened, status in events if happened]
    yield [f"{name}: our facts that happened", len(facts), 100 * sum(facts) / len(facts)]
    yield [
        f"{name}: what happened that is fact or claimed",
        len(found),
        100 * sum(found) / len(found),
    ]


def carb(parses: StoredParses, folder: Path) -> list[object]:
    gold = read_carb(gzip.decompress((folder / "dev.tsv.gz").read_bytes()).decode().splitlines())
    scorer = CarbScorer()
    for line, document in zip(gold, parses.pipe([line.split() for line in gold]), strict=True):
        scorer.add(gold[line], map(_extraction, document.triples))
    return ["CaRB dev F1", len(gold), 100 * scorer.scores()["F1"]]


def _extraction(triple: Triple) -> Extraction:
    arguments = [triple.subject, triple.object, *(phrase for _, phrase in triple.further)]
    return Extraction(
        _part(triple, "words"), list(filter(None, arguments)), triple.proposition.confidence
    )


def duties(parses: StoredParses, path: Path) -> Iterator[list[object]]:
    records, statuses, conditions = _records(path), [], []
    for record, document in zip(
        records, parses.pipe([one["text"] for one in records]), strict=True
    ):
        found = {one.start_char: one for one in document.propositions}
        for duty in (one for one in record["duties"] if one["status"] != "permitted"):
            own = found.get(duty["start_char"])
            promised = (
                {"planned": "required", "denied": "forbidden"}
                if own and own.modal == "will"
                else {}
            )
            statuses.append(bool(own) and promised.get(own.status, own.status) == duty["status"])
            conditions.append(bool(own and own.condition) == duty["conditional"])
    yield ["duties and bans with their status", len(statuses), 100 * sum(statuses) / len(statuses)]
    yield [
        "those with a condition just if they should",
        len(statuses),
        100 * sum(conditions) / len(statuses),
    ]


def speed(parses: StoredParses, records: list[dict[str, Any]]) -> list[object]:
    """The best of three runs, from graphs to triples."""
    texts, seconds = [record["tokens"] for record in records], []
    for _ in range(3):
        start = time.process_time()
        parses.pipe(texts)
        seconds.append(time.process_time() - start)
    words = sum(map(len, texts))
    return ["CPU milliseconds for 1,000 words", words, 1e6 * min(seconds) / words]


@contextmanager
def _changed(change: Callable[[Rule], Rule | None]) -> Iterator[None]:
    kept = [table.rules for table in TABLES]
    for table in TABLES:
        table.rules = tuple(filter(None, map(change, table.rules)))
    yield
    for table, rules in zip(TABLES, kept, strict=True):
        table.rules = rules


def without_each_rule(
    parses: StoredParses, records: list[dict[str, Any]]
) -> Iterator[list[object]]:
    """Only the cases in which a rule fired are tried again without it."""
    cases = [*records, *(one for name in EXAMPLES for one in examples(name))]
    fired: dict[str, set[int]] = {rule.name: set() for table in TABLES for rule in table.rules}

    parses.graphs([one.text if isinstance(one, Example) else one["tokens"] for one in cases])

    def faults(at: int) -> tuple[int, int, int]:
        if isinstance(case := cases[at], Example):
            return 0, 0, len(list(missed(parses, [case])))
        events = [(own, status in ("fact", "claimed")) for own, status in judged(parses, [case])]
        return events.count((True, False)), events.count((False, True)), 0

    def watched(rule: Rule) -> Rule:
        return rule._replace(
            gives=lambda clause: fired[rule.name].add(len(before)) or rule.gives(clause)
        )

    before: list[tuple[int, int, int]] = []
    with _changed(watched):
        for at in range(len(cases)):
            before.append(faults(at))
    for name, own in fired.items():
        with _changed(lambda rule, name=name: None if rule.name == name else rule):
            changes = [
                [now - then for now, then in zip(faults(at), before[at], strict=True)] for at in own
            ]
        yield [name, len(own), *(sum(one[kind] for one in changes) for kind in range(3))]


def scores(
    parses: StoredParses, options: argparse.Namespace, sets: dict[str, list]
) -> Iterator[list[object]]:
    events = {name: list(judged(parses, records)) for name, records in sets.items()}
    yield from factuality("news and wikinews", events["news"] + events["wikinews"])
    for name, own in events.items():
        yield from factuality(name, own)
    yield carb(parses, options.corpora / "carb")
    yield from duties(parses, options.corpora / "duties/contracts.dev.jsonl.gz")
    yield speed(parses, sets["wikinews"])


def example_scores(
    parses: StoredParses, names: Sequence[str], lists: bool
) -> Iterator[list[object]]:
    for name in names:
        mistakes = list(missed(parses, given := examples(name)))
        print(*mistakes * lists, sep="\n", end="\n" * (lists and bool(mistakes)))
        yield [name, len(given), 100 - 100 * len(mistakes) / len(given)]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("--model")
    arguments.add_argument("--store", type=Path, metavar="FILE", help="one for each model")
    arguments.add_argument("--every", type=int, default=1, metavar="N", help="of news' sentences")
    arguments.add_argument("--mistakes", action="store_true", help="list the examples missed")
    arguments.add_argument("--without-each-rule", action="store_true")
    arguments.add_argument("--other-languages", action="store_true", help="only their examples")
    options = arguments.parse_args()
    language = None if options.other_languages else "en"
    parses = StoredParses(
        options.store, cache(lambda: ips_allennlp.load(options.model, language=language))
    )
    if options.other_languages:
        print_table(
            ["", "cases", "percent"],
            list(example_scores(parses, [*OTHER_LANGUAGES], options.mistakes)),
        )
        return
    sets = {name: _records(options.corpora / path) for name, path in _JUDGED.items()}
    sets["news"] = sets["news"][:: options.every]
    if options.without_each_rule:
        header = [
            "without",
            "sentences",
            "more events missed",
            "more false ones",
            "more examples missed",
        ]
        print_table(
            header, without_each_rule(parses, [one for own in sets.values() for one in own])
        )
    else:
        rows = [
            *scores(parses, options, sets),
            *example_scores(parses, [*EXAMPLES], options.mistakes),
        ]
        print_table(["", "cases", "figure"], rows)


if __name__ == "__main__":
    main()
