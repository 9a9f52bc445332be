"""How well questions and tables are answered, on the dev files of four corpora.

python -m benchmarks.asking CORPORA --model roberta --only events duties
"""

import argparse
import pickle
import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import ips_allennlp
from ips_allennlp import InputError
from ips_allennlp.asking import Cell, Row, read_table
from ips_allennlp.documents import Document
from ips_allennlp.entities.names import name_key
from ips_allennlp.index import TemporaryIndex
from recipes.json_lines import read_records

Record = dict[str, Any]

# These were written before any of their rows was seen, and are not to be tuned.
_JOB_CUTS = [
    "{company:organisation} cut {jobs:quantity} jobs",
    "{company:organisation} laid off {jobs:quantity} workers",
    "{jobs:quantity} jobs will be lost at {company:organisation}",
]
_RELATIONS = {
    "acquired_by": "{b} bought {a}|{a} was sold to {b}|{a} is owned by {b}|{a} became part of {b}|"
    "{b} completed the takeover of {a}",
    "merged_with": "{a} merged with {b}|{a} combined with {b}|{a} merged into {b}|"
    "{a} joined forces with {b}|{a} amalgamated with {b}",
    "subsidiary_of": "{a} is a subsidiary of {b}|{a} is a division of {b}|{b} owns {a}|"
    "{a} is part of {b}|{b} is the parent of {a}",
    "competitor_of": "{a} competes with {b}|{a} is a competitor of {b}|{a} competes against {b}|"
    "{b}'s competitors include {a}|{a} is an alternative to {b}",
    "collaboration": "{a} partnered with {b}|{a} worked with {b}|{a} is a partner of {b}|"
    "{a} signed an agreement with {b}|{a} formed a venture with {b}",
    "shareholder_of": "{a} invested in {b}|{a} owns shares in {b}|{a} is a shareholder of {b}|"
    "{a} holds a stake in {b}|{b} raised money from {a}",
    "traded_on": "{a} is listed on {b}|{a} trades on {b}|{a} went public on {b}|"
    "{a} was floated on {b}|{a}'s shares are traded on {b}",
    "regulated_by": "{b} regulates {a}|{b} supervises {a}|{b} licensed {a}|{b} authorised {a}|"
    "{b} fined {a}",
    "client_of": "{a} is a customer of {b}|{b} supplies {a}|{a} uses {b}|"
    "{b}'s customers include {a}|{a} hired {b}",
    "brand_of": "{a} is a brand of {b}|{b} owns {a}|{a} is a trademark of {b}|{b} markets {a}|"
    "{b}'s brands include {a}",
    "product_or_service_of": "{b} makes {a}|{b} launched {a}|{b} sells {a}|{b} offers {a}|"
    "{a} is a product of {b}",
    "work_for": "{a} works for {b}|{a} is {post:post} of {b}|{a} leads {b}|{a} joined {b}|"
    "{a} is a member of {b}",
    "kill": "{a} killed {b}|{a} shot {b}|{a} is the assassin of {b}|{a} is the killer of {b}|"
    "{a} was convicted of killing {b}",
    "live_in": "{a} lives in {b}|{a} was born in {b}|{a} is {post:post} of {b}|{a} comes from {b}|"
    "{a} moved to {b}",
    "orgbased_in": "{a} is based in {b}|{a} has offices in {b}|{a} is a company in {b}|"
    "{a} operates in {b}|{a} is in {b}",
    "located_in": "{a} is located in {b}|{a} is in {b}|{a} is a city in {b}|{a} lies in {b}|"
    "{a} is the capital of {b}",
}


class Counts(Counter[str]):
    def share(self, part: str, whole: str) -> str:
        return f"{100 * self[part] / max(1, self[whole]):.1f} ({self[part]} of {self[whole]})"

    def __str__(self) -> str:
        f1 = 200 * self["right"] / max(1, self["rows"] + self["gold"])
        return f"F1 {f1:.1f}, P {self.share('right', 'rows')}, R {self.share('right', 'gold')}"


class Benchmark:
    """As `ips ask` does with an index, it has the starter parse the questions."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._options, self._asker = options, ips_allennlp.load(threads=options.threads)
        self._show: Callable[..., None] = print if options.verbose else lambda *_, **__: None

    def _parsed(self, file: str, text: Callable[[Record], Any]) -> list[tuple[Record, Document]]:
        options = self._options
        records = list(read_records(options.corpora / f"{file}.dev.jsonl.gz"))[:: options.every]
        name = f"{Path(options.model).name}.{file.replace('/', '.')}.{options.every}.pickle"
        if options.store and (options.store / name).exists():
            return pickle.loads((options.store / name).read_bytes())
        parser = ips_allennlp.load(options.model, threads=options.threads, language="en")
        pairs = list(zip(records, parser.pipe(map(text, records), facts=True), strict=True))
        if options.store:
            options.store.mkdir(parents=True, exist_ok=True)
            (options.store / name).write_bytes(pickle.dumps(pairs))
        return pairs

    def events(self) -> None:
        articles = self._parsed("events/news", lambda one: one["text"])
        asked = {"deals": read_table("deals"), "jobs": read_table("jobs"), "cuts": _JOB_CUTS}
        indexes = [TemporaryIndex([document]) for _, document in articles]
        for name, table in asked.items():
            query, counts = self._asker.understand(table), Counts()  # type: ignore[arg-type]
            for (article, _), index in zip(articles, indexes, strict=True):
                self._count_events(name, article, self._asker.ask(query, index), counts)
            print(f"{name}: {counts}")
            print(f"  right amount {counts.share('amount', 'with amount')}", end="; ")
            print(f"right about whether it happened {counts.share('status', 'right')}")

    def _count_events(self, table: str, article: Record, rows: list[Row], counts: Counts) -> None:
        kinds = {"deals": ("deal",), "jobs": ("joins", "leaves"), "cuts": ("cuts",)}[table]
        missed = [one for one in article["events"] if one["kind"] in kinds]
        mergers = [one for one in article["events"] if one["kind"] == "merger"]
        neutral = [one for one in article["doubtful"] if one["kind"] in kinds]
        counts["gold"] += len(missed)
        for row in rows:
            kind, first, second, amount = _event_of(table, row)
            own = [
                one for one in missed if one["kind"] == kind and _are_parties(one, first, second)
            ]
            gold = max(own, key=lambda one: _has_amount(one, amount), default=None)
            if gold is None and (
                any(_are_parties(one, first, second) for one in neutral + mergers)
                or any(_are_parties(one, second, first) for one in mergers)
            ):
                continue
            counts["rows"] += 1
            if gold is None:
                self._show(
                    "WRONG",
                    article["id"],
                    kind,
                    first,
                    second,
                    amount,
                    row.status,
                    row.confidence,
                    [e.text for e in row.evidence[:1]],
                )
                continue
            missed.remove(gold)
            has_happened = (row.status in ("fact", "claimed")) == (gold["status"] == "done")
            counts.update(right=1, status=has_happened)
            counts["with amount"] += bool(gold["amount"])
            counts["amount"] += _has_amount(gold, amount)
            if not has_happened or (gold["amount"] and not _has_amount(gold, amount)):
                self._show("DETAIL", article["id"], gold, amount, row.status, row.evidence[0].text)
        for one in missed:
            self._show("MISSED", article["id"], one)

    def duties(self) -> None:
        query, counts = self._asker.understand(read_table("duties")), Counts()
        for contract, document in self._parsed("duties/contracts", lambda one: one["text"]):
            labels = {one["start_char"]: one for one in contract["duties"]}
            missed = {at for at, one in labels.items() if one["status"] != "permitted"}
            counts["gold"] += len(missed)
            for row in self._asker.ask(query, document):
                for evidence in row.evidence:
                    gold = labels.get(evidence.start_char, {"status": None, "party": []})
                    party = row.slots["party"]
                    is_party = _is_called(party, gold["party"]) or not (party or gold["party"])
                    is_right = is_party and gold["status"] == row.status
                    is_right &= evidence.start_char in missed
                    counts.update(rows=1, right=is_right)
                    counts["reversed"] += {gold["status"], row.status} == {"required", "forbidden"}
                    missed -= {evidence.start_char} if is_right else set()
                    if not is_right:
                        self._show(
                            "WRONG",
                            row["party"],
                            row.status,
                            row["action"][:80],
                            gold,
                            evidence.text[:150],
                        )
            for at in sorted(missed):
                self._show("MISSED", labels[at], repr(contract["text"][at - 120 : at + 40]))
        print(f"duties: {counts}; reversed {counts['reversed']}")

    def questions(self) -> None:
        counts, chances = Counts(), list[tuple[float, bool]]()
        for record, document in self._parsed("questions/qasrl", lambda one: [one["tokens"]]):
            index, offsets = TemporaryIndex([document]), document[0].offsets or ()
            for one in record["questions"]:
                try:
                    rows = self._asker.ask(one["question"], index)
                except InputError as error:
                    self._show("REFUSED", error)
                    counts.update(refused=1)
                    rows = None
                cell = next((own for row in rows or () for own in row.slots.values() if own), None)
                is_right = bool(cell and _overlaps(cell, offsets, one["answers"]))
                word = one["question"].split()[0]
                counts.update({"gold": 1, word: 1, "right": is_right, f"right {word}": is_right})
                if rows and cell:
                    chances.append((rows[0].confidence, is_right))
                if rows is not None and not is_right:
                    gold = [" ".join(record["tokens"][slice(*span)]) for span in one["answers"]]
                    self._show(
                        "WRONG",
                        one["question"],
                        rows.understood[0].split(" (")[0],
                        cell and cell.text,
                        gold,
                        document.text,
                        sep=" | ",
                    )
        print(f"questions: right first answers {counts.share('right', 'gold')}")
        for word in ("Who", "What", "When", "Where", "Why", "How"):
            print(f"  {word} {counts.share(f'right {word}', word)}")
        print(f"  answered {len(chances)}, refused {counts['refused']}")
        for low, high in ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.1)):
            own = [is_right for chance, is_right in chances if low <= chance < high]
            print(f"  confidence from {low}: {sum(own)} of {len(own)} right")

    def relations(self) -> None:
        """Only a labelled pair is judged in `companies`, which is silent on the others."""
        for file in ("companies", "news"):
            passages = self._parsed(f"relations/{file}", lambda one: [one["tokens"]])
            labels = [one.get("relations", [one]) for one, _ in passages]
            names = {one["relation"] for own in labels for one in own}.intersection(_RELATIONS)
            typed = {name: re.sub(r"\{([ab])\}", r"{\1:name}", _RELATIONS[name]) for name in names}
            queries = {
                name: self._asker.understand(typed[name].split("|")) for name in sorted(names)
            }
            counts = {name: Counts() for name in queries}
            for own, (_, document) in zip(labels, passages, strict=True):
                index, offsets = TemporaryIndex([document]), document[0].offsets or ()
                for name, query in queries.items():
                    rows = self._asker.ask(query, index)
                    found = [one for one in own if any(_is_pair(row, one, offsets) for row in rows)]
                    right = sum(one["relation"] == name for one in found)
                    counts[name].update(right=right, rows=len(rows if file == "news" else found))
                    counts[name]["gold"] += sum(one["relation"] == name for one in own)
            print(f"relations/{file}: {Counts(sum(counts.values(), Counter()))}")
            print(*(f"  {name}: {own}" for name, own in counts.items()), sep="\n")


def _event_of(table: str, row: Row) -> tuple[str, Cell | None, Cell | None, Cell | None]:
    cells = row.slots
    if table == "deals":
        return "deal", cells["buyer"], cells["target"], cells["price"]
    if table == "cuts":
        return "cuts", cells["company"], None, cells["jobs"]
    kind = "joins" if row["change"] == "joined" else "leaves"
    return kind, cells["person"], cells["organisation"], None


def _is_called(cell: Cell | None, forms: Iterable[str]) -> bool:
    own = {name_key(text) for text in (cell.name, cell.text) if text} if cell else set()
    return not own.isdisjoint(map(name_key, forms))


def _are_parties(gold: Record, first: Cell | None, second: Cell | None) -> bool:
    is_second = _is_called(second, gold["second"]) or not gold["second"]
    return is_second and _is_called(first, gold["first"])


def _has_amount(gold: Record, cell: Cell | None) -> bool:
    if cell is None or not isinstance(cell.value, int | float):
        return False
    return not {f"{cell.value:.0f}", f"{cell.value:.0f} {cell.unit}"}.isdisjoint(gold["amount"])


def _tokens(cell: Cell, offsets: Iterable[tuple[int, int]]) -> set[int]:
    start, end = cell.start_char or 0, cell.end_char or 0
    return {at for at, (own, _) in enumerate(offsets) if start <= own < end}


def _is_pair(row: Row, label: Record, offsets: Iterable[tuple[int, int]]) -> bool:
    ends = (row.slots["a"], label["first"]), (row.slots["b"], label["second"])
    return all(cell and _tokens(cell, offsets) & {*range(*span)} for cell, span in ends)


def _overlaps(cell: Cell, offsets: Iterable[tuple[int, int]], spans: list[list[int]]) -> bool:
    own, golds = _tokens(cell, offsets), (set(range(*span)) for span in spans)
    return any(2 * len(own & gold) >= len(own | gold) for gold in golds)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parts = ("events", "duties", "questions", "relations")
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="starter")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth record")
    parser.add_argument("--store", type=Path, help="a folder that keeps the parses for another run")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--verbose", action="store_true", help="show each mistake")
    options = parser.parse_args()
    benchmark = Benchmark(options)
    for part in options.only:
        getattr(benchmark, part)()


if __name__ == "__main__":
    main()
