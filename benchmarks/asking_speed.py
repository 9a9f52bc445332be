"""How long a question takes on a small and on a large index, both of which WORK keeps.

    python -m benchmarks.asking_speed TEXTS.jsonl.gz WORK

TEXTS has a record with a `text` on each line. The small index has 100,000 words of it. The
large one has those, and copies of them in which every proper name is another, since parsing ten
million words would add nothing but time. So a question about a name has the same answer in both,
and any other has a hundred times the matches.
"""

import argparse
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import ips_allennlp
from benchmarks.measuring import ips, print_table
from benchmarks.workers import write_texts
from ips_allennlp.asking import Answer, read_table

# The columns that a copy changes: ids by a multiple of the largest, and names by a suffix.
_IDS = {"document_id": "documents", "sentence_id": "sentences", "proposition_id": "propositions"}
_NAMES = {"documents": ("key",), "entities": ("name",), "names": ("word", "form", "name")}
_TABLES = "documents sentences entities names mentions propositions arguments typed_values".split()


def _enlarge(small: Path, large: Path, copies: int) -> None:
    shutil.copy(small, large)
    with closing(sqlite3.connect(large)) as database:
        database.execute("ATTACH ? AS small", [str(small)])
        database.execute("PRAGMA journal_mode = OFF")
        database.execute("PRAGMA cache_size = -1000000")
        last = {
            table: database.execute(f"SELECT max(id) FROM small.{table}").fetchone()[0]
            for table in _IDS.values()
        }
        for copy, table in ((copy, table) for copy in range(1, copies) for table in _TABLES):
            cells = []
            for _, name, *_ in database.execute(f"PRAGMA table_info({table})").fetchall():
                if owner := table if name == "id" else _IDS.get(name):
                    cells.append(f"{name} + {copy * last[owner]}")
                elif name in _NAMES.get(table, ()):
                    cells.append(f"{name} || 'x{copy}'")
                elif (table, name) == ("arguments", "lemma"):
                    cells.append(f"iif(text GLOB '*[A-Z]*', lemma || 'x{copy}', lemma)")
                else:
                    cells.append(name)
            database.execute(
                f"INSERT INTO main.{table} SELECT {', '.join(cells)} FROM small.{table}"
            )
        database.commit()


def _fastest(ask: Callable[[], Answer], rounds: int) -> tuple[int, float]:
    """The number of tellings that it finds, and its CPU time."""
    times = []
    for _ in range(rounds):
        start = time.process_time()
        answer = ask()
        times.append(time.process_time() - start)
    return sum(len(row.evidence) for row in answer), min(times)


def _questions(small: Path, large: Path) -> Iterator[list[object]]:
    parser, indexes = (
        ips_allennlp.load(threads=1),
        list(map(ips_allennlp.open_index, (small, large))),
    )
    with indexes[0].opened() as database:
        query = "SELECT name FROM entities WHERE is_named GROUP BY 1 ORDER BY sum(mentions) DESC"
        names = [name for (name,) in database.execute(query)]
    asked = [f"What did {names[0]} say?", f"What did {names[20]} do?", f"Who sued {names[200]}?"]
    for question in (*asked, "Who fined whom?", "Who left which company?", read_table("deals")):
        query = parser.understand(question)
        rounds = 5 if question in asked else 1
        found = (_fastest(partial(parser.ask, query, one), rounds) for one in indexes)
        counts, seconds = zip(*found, strict=True)
        shown = question if isinstance(question, str) else f"--table {question.name}"
        yield [shown, *counts, *(f"{1000 * one:.1f}" for one in seconds), seconds[1] / seconds[0]]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ("texts", "work"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--copies", type=int, default=100)
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    texts, small, large = (options.work / name for name in ("texts.jsonl", "small.db", "large.db"))
    if not small.exists():
        write_texts(options.texts, texts, options.words)
        ips("index", texts, "--text-field", "text", "-o", small)
    if not large.exists():
        _enlarge(small, large, options.copies)
    print(f"The small index has {small.stat().st_size / 2**20:.1f} MB.\n")
    header = ["question", "matches, small", "large", "CPU ms, small", "large", "ratio"]
    print_table(header, _questions(small, large))


if __name__ == "__main__":
    main()
