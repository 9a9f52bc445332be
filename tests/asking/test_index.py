"""`ips index`, and `ips ask` as a command."""

import csv
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

import ips_allennlp
from ips_allennlp.documents import Document
from ips_allennlp.index import StoredSentence, TemporaryIndex, _database, _updating
from ips_allennlp.index._clauses import Clauses
from tests.entities.scripted import parser_with
from tests.support import ROOT

BOUGHT, SOLD = "Norvik bought Keldra.", "Orion bought Lumio."
QUESTION = "Who bought what?"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "news").mkdir()
    (tmp_path / "news/a.txt").write_text(BOUGHT)
    (tmp_path / "news/b.txt").write_text(SOLD)
    return tmp_path / "news"


def sql(query, path="facts.db"):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def texts():
    return sorted(text for (text,) in sql("SELECT text FROM sentences"))


def test_only_what_changed_is_parsed_again(ips, parsed, folder):
    assert ips("index", "news", "-o", "facts.db") == (0, "", "ips: documents: 2 added\n")
    assert ips("index", folder, "-o", "facts.db")[2] == "ips: documents: 2 unchanged\n"
    (folder / "a.txt").write_text("Keller opened the door.")
    assert (
        ips("index", "./news/", "-o", "facts.db")[2] == "ips: documents: 1 replaced, 1 unchanged\n"
    )
    assert parsed == [BOUGHT, SOLD, "Keller opened the door."]
    assert texts() == ["Keller opened the door.", SOLD]
    # Nothing of the old text is left, and the index is one file.
    for table in ("entities", "names", "mentions", "propositions", "arguments"):
        assert "Norvik" not in str(sql(f"SELECT * FROM {table}"))
    assert sorted(os.listdir()) == ["facts.db", "news"]
    assert ips("index", "news", "-o", "facts.db", "--date", "2020-01-01")[2].endswith(
        "2 replaced\n"
    )


def test_a_table_s_records_are_replaced_one_by_one(ips, parsed, folder):
    command = "index", "rows.csv", "--text-field", "text", "-o", "facts.db"
    (folder.parent / "rows.csv").write_text(f"id,text\n7,{BOUGHT}\n7,{SOLD}\n9,Kim paid.\n")
    assert ips(*command)[2] == "ips: documents: 3 added\n"
    (folder.parent / "rows.csv").write_text(f"id,text\n8,Lee must pay.\n7,{BOUGHT}\n7,{SOLD}\n")
    assert ips(*command)[2] == "ips: documents: 1 added, 2 unchanged, 1 removed\n"
    assert texts() == ["Lee must pay.", BOUGHT, SOLD]


def test_a_file_that_is_gone_stays_until_it_is_pruned(ips, parsed, folder):
    ips("index", "news", "-o", "news/facts.db")
    (folder / "a.txt").unlink()
    errors = ips("index", "news", "-o", "news/facts.db")[2]
    assert "1 file that" in errors and "a.txt; --prune" in errors and "passed over" not in errors
    assert len(ips_allennlp.open_index("news/facts.db")) == 2
    assert ips("index", "news", "-o", "news/facts.db", "--prune")[2].endswith("1 removed\n")
    assert sql("SELECT text FROM sentences", "news/facts.db") == [(SOLD,)]


def test_a_file_that_cannot_be_read_keeps_its_rows(ips, parsed, folder):
    ips("index", "news", "-o", "facts.db")
    (folder / "a.txt").write_bytes(b"Caf\xe9 au lait is a drink that people like.")
    for _ in range(2):
        status, _, errors = ips("index", "news", "-o", "facts.db", "--on-error", "skip")
        assert status == 0 and "skipped news/a.txt" in errors
    assert ips("index", "news", "-o", "facts.db")[0] == 1
    assert texts() == [BOUGHT, SOLD]


def test_what_came_through_a_pipe_is_added_and_never_replaced(ips, parsed, folder, monkeypatch):
    for name in ("a.txt", "b.txt", "a.txt"):
        with open(folder / name) as stream:
            monkeypatch.setattr(sys, "stdin", stream)
            ips("index", "-o", "facts.db")
    assert texts() == [BOUGHT, SOLD]


def test_half_a_character_is_replaced():
    parts = parser_with().pipe([Document("Kim left. Lee paid \ud800.", name="\ud800")])
    with TemporaryIndex(parts).opened() as database:
        last = StoredSentence(database, 2)
        assert (last.document, last.tree.text(2, 3)) == ("\ufffd", "\ufffd")


@pytest.mark.parametrize("kind", ["text", "database", "later"])
def test_it_never_overwrites_what_is_no_index(ips, parsed, folder, kind):
    if kind == "text":
        shutil.copy(folder / "a.txt", "facts.db")
    elif kind == "database":
        sql("CREATE TABLE mine (a)")
    else:
        ips("index", "news", "-o", "facts.db")
        sql("PRAGMA user_version = 99")
    before = (folder.parent / "facts.db").read_bytes()
    status, _, errors = ips("index", "news", "-o", "facts.db")
    assert status == 1 and ("format 99" if kind == "later" else "is no index") in errors
    assert (folder.parent / "facts.db").read_bytes() == before


def test_a_reader_sees_whole_documents_while_it_is_written(
    ips, parsed, parser, folder, monkeypatch
):
    seen, add, query = [], _updating.DocumentRows.add, parser.understand(QUESTION)

    def finish(rows, part):
        add(rows, part)
        seen.append([row["who"] for row in parser.ask(query, ips_allennlp.open_index("facts.db"))])

    monkeypatch.setattr(_updating.DocumentRows, "add", finish)
    monkeypatch.setattr(_updating, "_SECONDS_A_COMMIT", -1)
    assert ips("index", "news", "-o", "facts.db")[0] == 0
    assert seen == [[], ["Norvik"]]


def test_on_a_full_disk_it_stays_sound_and_goes_on(ips, parsed, folder, monkeypatch):
    ips("index", "news", "-o", "facts.db")
    (folder / "a.txt").write_text(f"{SOLD} " * 200)
    connect = _database._connect

    def without_room(*arguments):
        database = connect(*arguments)
        database.execute("PRAGMA max_page_count = 1")
        return database

    with monkeypatch.context() as patch:
        patch.setattr(_database, "_connect", without_room)
        status, _, errors = ips("index", "news", "-o", "facts.db")
    assert status == 1 and "facts.db: the disk is full" in errors
    assert texts() == [BOUGHT, SOLD]
    assert ips("index", "news", "-o", "facts.db")[2].endswith("1 replaced, 1 unchanged\n")


def test_killed_it_stays_sound_and_goes_on(ips, folder):
    for number in range(40):
        (folder / f"{number}.txt").write_text(f"Norvik bought {number + 2} ships. " * 10)
    slow = "import time; from ips_allennlp.index import _updating as u; u._SECONDS_A_COMMIT = -1; "
    slow += "add = u.DocumentRows.add; u.DocumentRows.add = lambda *a: (add(*a), time.sleep(0.2)); "
    command = "from ips_allennlp.cli import main; main(['index', 'news', '-o', 'facts.db'])"
    with subprocess.Popen([sys.executable, "-c", slow + command]) as process:
        while not (os.path.exists("facts.db-wal") and sql("SELECT 1 FROM documents")):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGKILL)
    kept = len(ips_allennlp.open_index("facts.db"))
    assert 0 < kept < 42 and len(texts()) == 10 * kept
    assert ips("index", "news", "-o", "facts.db")[2].endswith(
        f"{42 - kept} added, {kept} unchanged\n"
    )
    assert len(texts()) == 402 and sql("PRAGMA integrity_check") == [("ok",)]


def test_an_index_and_its_documents_give_the_same_table(ips, parsed, folder):
    ips("index", "news", "-o", "facts.db")
    status, table, errors = ips("ask", "facts.db", QUESTION)
    assert status == 0 and errors.startswith("Understood as: {who} bought {what} (matching buy, ")
    assert table.split()[:5] == ["who", "what", "status", "confidence", "where"]
    assert "news/b.txt, sentence 1" in table
    assert (
        table
        == ips("ask", "news", QUESTION)[1]
        == ips("ask", "news/a.txt", "news/b.txt", QUESTION)[1]
    )
    assert ips("ask", "facts.db", "Who sued Norvik?")[1] == "No rows.\n"
    assert ips("ask", "facts.db", "Did Norvik buy Keldra?")[1].startswith("Yes.\n")


@pytest.mark.parametrize("name", ["rows.csv", "rows.tsv", "rows.jsonl", "rows.txt"])
def test_it_replaces_its_own_results_and_no_other_file(ips, parsed, folder, name):
    assert [ips("ask", "news", QUESTION, "-o", folder / name)[0] for _ in range(2)] == [0, 0]
    assert (folder / name).read_text("utf-8").count("news/a.txt") in (1, 3)
    (folder.parent / name).write_text("mine")
    assert ips("ask", "news", QUESTION, "-o", name)[0] == 1


def test_a_user_s_text_stays_text(ips, parsed, folder):
    (folder / "a.txt").rename(folder.parent / "=cmd\x1b[2J.txt")
    question = "Who bought Keldra'; DROP TABLE sentences; --"
    assert ips("ask", "news", question)[1] == "No rows.\n"
    assert "\x1b" not in ips("ask", "=cmd\x1b[2J.txt", QUESTION)[1]
    (row,) = csv.DictReader(ips("ask", "=cmd\x1b[2J.txt", QUESTION, "--to", "csv")[1].splitlines())
    assert row["document"].startswith("'=cmd")


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["ask", "news"], "give either a question"),
        (["ask", QUESTION], "name an index or documents first"),
        (["ask", "news", "Who", "bought", "what?"], 'in quotes: "Who bought what?"'),
        (["ask", "gone.db", QUESTION], "gone.db"),
        (["ask", "news", "--table", "deal"], "no such table; give a TOML file, or one of deals"),
        (["index", "news"], "name it with -o"),
    ],
)
def test_a_faulty_command_gets_its_cause(ips, parsed, folder, arguments, cause):
    status, _, errors = ips(*arguments)
    assert status == 1 and cause in errors


def test_clauses_are_numbered_as_a_reader_would(parser):
    labels = {
        "4. Rent": "4",
        "4.2 The Tenant must not:": "4.2",
        "(h) smoke;": "4.2(h)",
        "(i) drink;": "4.2(i)",
        "(j) keep:": "4.2(j)",
        "(i) cats": "4.2(j)(i)",
        "3.5 million people agree.": "4.2(j)(i)",
        "Section 5: Repairs": "5",
    }
    (document,) = parser.split(["\n\n".join(labels)])
    clauses = Clauses()
    assert [clauses(one, "") for one in document] == list(labels.values())


def test_the_stored_index_of_format_1_is_asked_and_updated(ips, parsed, parser, folder):
    shutil.copy(ROOT / "tests/stored/index-v1.db", "facts.db")
    row = parser.ask("When did Keller join Norvik?", ips_allennlp.open_index("facts.db"))[0]
    assert (row["when"], row["document"]) == ("2021", "examples/news/norvik.txt")
    assert ips("index", "news", "-o", "facts.db")[2].startswith("ips: documents: 2 added\n")
