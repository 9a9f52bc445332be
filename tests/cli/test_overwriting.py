"""No command writes over one of its own inputs, or over other data of the user's."""

import gzip
import io
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest

from ips_allennlp.core.graph import Place
from ips_allennlp.documents import (
    FACT_FORMATS,
    GRAPH_WRITERS,
    Document,
    FactGraph,
    FactWriter,
    holds_results,
)
from ips_allennlp.formats import json_line, read, write, write_text
from tests.entities.scripted import parser_with
from tests.support import FIXTURES, ROOT

TABLE = "id,review\n1,Kim left.\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/r.csv").write_text(TABLE)
    (tmp_path / "soft.csv").symlink_to("in/r.csv")
    (tmp_path / "hard.csv").hardlink_to("in/r.csv")
    for name in ("gold.sdp", "system.sdp"):
        shutil.copy(FIXTURES / "dm.dev.sdp", name)
    shutil.copy(ROOT / "tests/stored/ips-v1.tar.gz", "model")
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "extract in/r.csv --text-field review -o in/r.csv",
        "extract soft.csv --text-field review -o in/r.csv",
        "extract in/r.csv --text-field review -o soft.csv",
        "extract hard.csv --text-field review -o in/r.csv",
        "extract in --text-field review -o in/r.csv",
        "extract in/*.csv --text-field review -o ./in/../in/r.csv",
        "parse gold.sdp -o gold.sdp",
        "parse dm=gold.sdp -o gold.sdp",
        "parse gold.sdp --model model -o model",
        "rank gold.sdp -o gold.sdp",
        "convert gold.sdp -o gold.sdp",
        "draw system.sdp --gold gold.sdp --to text -o gold.sdp",
        "score gold.sdp system.sdp -o system.sdp",
        "compare gold.sdp gold.sdp system.sdp -o system.sdp",
        "errors gold.sdp system.sdp -o gold.sdp",
        "order gold.sdp --trees system.sdp --plot system.sdp",
        "export model -o model",
    ],
)
def test_an_output_that_is_an_input_is_refused(ips, folder, command):
    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    before = contents()
    status, _, errors = ips(*command.split())
    assert status == 1 and "the output is also an input" in errors
    assert contents() == before


def test_a_pattern_does_not_read_the_last_run_s_output(ips, folder):
    command = ("extract", "in/*.csv", "--text-field", "review", "-o", "in/out.csv")
    assert ips(*command)[0] == 0
    assert "remove this file first if it holds earlier results" in ips(*command)[2]


@pytest.mark.parametrize(
    "line",
    [
        "{} < in/r.csv -o in/r.csv",
        "cat in/r.csv | {} -o in/r.csv",
        "{} in/r.csv >> in/r.csv",
    ],
)
def test_nor_by_way_of_the_shell(folder, line):
    command = line.format(f"{sys.executable} -m ips_allennlp extract --text-field review")
    result = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert result.returncode == 1 and "the output is also an input" in result.stderr
    assert (folder / "in/r.csv").read_text() == TABLE


@pytest.fixture
def piped(monkeypatch):
    def pipe(content):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(content))))

    return pipe


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("x.csv.gz", gzip.compress(TABLE.encode())),
        ("x.csv", TABLE.encode("utf-16")),
        ("x.csv", "id,review\n1,Zoë left.\n".encode("cp1252")),
        ("x.csv", b"document,sentence\na,Kim left.\n"),
        ("x.jsonl", b'{"id": 1, "review": "Kim left."}\n'),
        ("x.jsonl", b'{"id": 1, "sentence_number": 1, "propositions": [], "verdict": "right"}\n'),
        ("x.ttl", b"@prefix a: <urn:a:> .\n"),
        ("x.graphml", b'<?xml version="1.0"?>\n<graphml/>\n'),
        ("x.out", b"%PDF-1.7\n"),
    ],
)
def test_a_user_s_data_is_not_replaced_from_a_pipe(ips, folder, piped, name, content):
    (folder / name).write_bytes(content)
    piped(TABLE.encode())
    status, _, errors = ips("extract", "--text-field", "review", "-o", name)
    assert status == 1 and "which writing would destroy" in errors
    assert (folder / name).read_bytes() == content


def test_the_first_file_of_a_pattern_is_replaced_only_by_force(ips, folder):
    (folder / "a.csv").write_text(TABLE)
    command = ("extract", "--text-field", "review", "-o", "a.csv", "in/r.csv")
    assert "add --force" in ips(*command)[2] and (folder / "a.csv").read_text() == TABLE
    assert ips(*command, "--force")[0] == 0 and "leave" in (folder / "a.csv").read_text()
    assert ips(*command)[0] == 0
    (folder / "a.csv").write_text("")
    assert ips(*command)[0] == 0


def test_a_corpus_is_not_replaced_from_its_own_unpacked_pipe(ips, folder, piped):
    (folder / "gold.sdp.gz").write_bytes(gzip.compress(gold := (folder / "gold.sdp").read_bytes()))
    piped(gold)
    assert "also an input" in ips("parse", "-o", "gold.sdp.gz")[2]


@pytest.mark.parametrize("text", ["Kim left.", "Hello"])
def test_results_of_every_kind_are_known_again(tmp_path, text):
    (part,) = parser_with().pipe([Document(text.replace("left.", "sold hats"), name='a,"b')])
    written = [own(FactGraph().of([part])) for own in GRAPH_WRITERS.values()]
    written.append([json_line(part[0].to_json())])
    for name, uses_commas in product(FACT_FORMATS, (False, True)):
        writer = FactWriter(name, uses_commas=uses_commas, fields=["stars"])
        # A later shard has no header.
        written += [[writer.header, rows := writer.dumps(part)], [rows]]
    for content, name in product(map("".join, written), ("out", "out.gz")):
        write_text([content], tmp_path / name)
        assert holds_results(str(tmp_path / name)) == bool(content), content


def test_a_corpus_with_places_is_no_result(tmp_path):
    sentence = replace(next(read(FIXTURES / "dm.dev.sdp")), place=Place("a"))
    write([sentence], tmp_path / "gold.jsonl", "json")
    assert not holds_results(str(tmp_path / "gold.jsonl"))
