"""From whole files to their rows, with the starter."""

import csv
import json
import os
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

import ips_allennlp
from ips_allennlp.documents import Document, Reading, read_documents
from tests.reading.made import SCAN, column, docx, paragraph, pdf

FAULTS = Path(__file__).parent / "faults"


@pytest.fixture(scope="module")
def parser():
    return ips_allennlp.load(entities=False)


NEVER_APPROVED = "The bank | has never approved | the loan"


@pytest.mark.parametrize(
    ("name", "expected", "facts"),
    [
        ("hyphen.txt", [NEVER_APPROVED, "The board | disapproved | the merger"], None),
        ("pagebreak.txt", ["The insurer | did not pay | the claim"], []),
        ("cue.srt", [], []),
        ("qp.eml", [NEVER_APPROVED], []),
        ("script.txt", ["Acme | bought | Lumio", "Kim | sued | Orion"], None),
        ("unseen.html", [], []),
        ("meta1252.html", ["José | did not pay | the café"], []),
        ("banner.html", ["The insurer | never paid | the claim"], ["Acme"]),
        ("table.md", ["Acme | bought | Lumio"], ["Acme"]),
        ("mixed.txt", ["The insurer | never paid | the claim"], ["Kim", "They"]),
    ],
)
def test_a_file_s_triples(parser, name, expected, facts):
    """`facts` are all the subjects of facts."""
    (document,) = parser.pipe(read_documents(FAULTS / name))
    found = {f"{one.subject} | {one.relation} | {one.object}" for one in document.triples}
    assert found >= set(expected)
    subjects = {one.subject for one in document.triples if one.status == "fact"}
    assert facts is None or subjects == set(facts)


def test_only_the_blocks_of_another_language_are_left_out(parser, caplog):
    texts = [
        *read_documents(FAULTS / "mixed.txt"),
        *read_documents(FAULTS / "langid.csv", Reading("review")),
        "Kein Kunde hat bezahlt",
        "Acme sold the plant to a firm in the north.\nDie Firma hat nie bezahlt. Kim sued it.",
    ]
    found = list(parser.pipe(texts))
    assert [(one.language, one.left_out) for one in found] == [
        *(("en", {"de": 1}), ("en", {}), ("de", {"de": 1}), ("en", {"de": 1}))
    ]
    assert [(one.block.language, bool(one.triples)) for one in found[3]] == [
        *(("en", True), ("de", False), ("en", True))
    ]
    (warning,) = caplog.messages
    assert "3 in German, from the documents " in warning and "mixed.txt, text 3, text 4" in warning


def test_a_folder_is_read_past_what_is_no_document(ips, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "a.pdf": pdf([("Acme sold pumps.", 50, 100, 10)], column(["Kim sued Acme."])),
        "b.docx": docx(paragraph("Orion bought Lumio.")),
        "c.html": b"<p>Lee paid the fine.",
        "c_files/frame.html": b"<p>Adverts sell shoes.",
        "logo.png": b"\x89PNG\r\n",
        "program": b"\x7fELF\0\0",
        "scan.pdf": pdf(SCAN),
        "tool.js": b"Scripts run jobs.",
    }
    for name, content in files.items():
        Path("in", name).parent.mkdir(exist_ok=True)
        Path("in", name).write_bytes(content)
    shutil.copy(FAULTS / "chat.txt", "in")
    os.symlink(tmp_path, "in/link")
    assert ips("extract", "in", "--no-entities", "-o", "in/facts.jsonl")[0] == 0
    status, output, errors = ips("extract", "in", "--no-entities", "--to", "triples")
    rows = csv.DictReader(output.splitlines(), delimiter="\t")
    names = ("document", "subject", "page", "speaker", "document_date")
    assert status == 0 and [tuple(map(row.get, names)) for row in rows] == [
        ("in/a.pdf", "Acme", "1", "", ""),
        ("in/a.pdf", "Kim", "2", "", ""),
        ("in/b.docx", "Orion", "", "", ""),
        ("in/c.html", "Lee", "", "", ""),
        ("in/chat.txt", "i", "", "Dana Keller", "2025-03-03T10:01:22"),
        ("in/chat.txt", "you", "", "Lee Park", "2025-03-03T10:01:40"),
    ]
    passed_over, scan = errors.splitlines()
    others = "in/c_files, in/facts.jsonl, in/link, in/logo.png, in/program, in/tool.js"
    assert passed_over.endswith(others) and "in/scan.pdf: this PDF is a scan" in scan

    lines = map(json.loads, ips("text", "in", "--to", "json")[1].splitlines())
    texts = {one["document"]: one["text"] for one in lines}
    assert ips("text", "in/a.pdf")[1] == texts["in/a.pdf"]
    for one in map(json.loads, Path("in/facts.jsonl").read_text().splitlines()):
        words = [texts[one["document"]][slice(*span)] for span in one.get("offsets", ())]
        assert words == one["tokens"]


def test_yesterday_counts_from_the_document_s_date(parser):
    document = parser.parse(Document("Kim paid yesterday.", date="2027-01-05"))
    assert [one.value for one in document.values] == ["2027-01-04"]
    assert document[0].values == document.values
    with pytest.raises(ips_allennlp.InputError, match="no date in ISO 8601"):
        Document("Kim paid.", date="2027-02-30")


def test_a_record_s_or_a_message_s_date_comes_before_the_command_s(ips, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("text,day\nHi,2027-01-05 10:00\nHi,\n")
    Path("b.jsonl").write_text('{"text": "Hi", "day": "2027-01-06"}\n{"text": "Hi", "day": "5/1"}')
    Path("c.md").write_text("---\ndate: 2020-01-01\n---\nHi")
    Path("d.txt").write_text("[3/3/25, 10:01] Kim: Hi")
    options = ("parse", ".", "--text-field", "text", "--date-field", "day", "--date", "2027-02-01")
    _, output, errors = ips(*options, "--on-error", "skip")
    assert [json.loads(line).get("date") for line in output.splitlines()] == [
        *("2027-01-05T10:00", "2027-02-01", "2027-01-06", None, "2027-02-01", "2025-03-03T10:01:00")
    ]
    assert "b.jsonl:2: '5/1' is no date in ISO 8601" in errors
    assert "'Monday' is no date" in ips("parse", "d.txt", "--date", "Monday")[2]


def test_plain_text_loads_no_reader_s_library():
    script = """
import sys, ips_allennlp
ips_allennlp.load().parse("Kim said: AT&T paid 2*3 fines - or so - at 10:30 [sic].\\n\\nLee left.")
print(*{name.partition(".")[0] for name in sys.modules})
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    libraries = b"lxml mammoth markdown_it oxmsg py3langid pypdfium2 selectolax trafilatura w3lib"
    assert b"onnxruntime" in loaded and set(libraries.split()).isdisjoint(loaded.split())


@pytest.mark.parametrize("code", ["es", "fr", "pt"])
def test_a_denying_word_is_known_without_its_accents(code):
    lexicon = Path(ips_allennlp.__file__).parent / "languages" / code / "lexicon.tsv"
    rows = (line.split("\t") for line in lexicon.read_text("utf-8").splitlines())
    for words in (row[1] for row in rows if row[0].startswith(("negations", "negative_"))):
        bare = unicodedata.normalize("NFD", words).encode("ascii", "ignore").decode()
        assert set(bare.split()) <= set(words.split())
