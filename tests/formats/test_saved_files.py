"""Files as people save them, and files that are broken."""

import gzip
import itertools
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ips_allennlp import InputError, Limits
from ips_allennlp.formats import FORMATS, read
from ips_allennlp.formats._blocks import read_blocks
from tests.support import FIXTURES, dumps

TABLES = ["sdp", "sdp2014", "tt", "conllu", "conll2009", "conll2008"]
ANY_FILE = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "extra blank lines": lambda text: ("\n\n" + text.replace("\n", "\n\n")).encode(),
    "whitespace lines": lambda text: text.replace("\n\n", "\n \t\n\n").encode(),
    "trailing tabs": lambda text: text.replace("\n", "\t\t\n").encode(),
    "spaces": lambda text: text.replace("\t", "  ").encode(),
    "some spaces": lambda text: re.sub(r"(?m)^2\t", "2 ", text).encode(),
    "no header": lambda text: text.replace("#SDP 2015\n", "").encode(),
}
ROW = "1\tHi\thi\tUH\t-\t-\t_\n"
HEAD = "#SDP 2015\n#s1\n"


def clean(name):
    source = "dev.conll09" if name.startswith("conll2") else "dm.dev.sdp"
    return dumps(list(read(FIXTURES / source))[:4], name)


def read_bytes(folder, content, **options):
    (folder / "FILE.SDP").write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read(folder / "FILE.SDP", **options))


@pytest.mark.parametrize("name", [*TABLES, "mrp", "json"])
@pytest.mark.parametrize("variant", ANY_FILE)
def test_saved_files_read_as_clean_ones(tmp_path, name, variant):
    corpus = read_bytes(tmp_path, ANY_FILE[variant](clean(name)))
    assert corpus[0].origin.format == name
    assert corpus == read_bytes(tmp_path, clean(name))


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("joint", ["\n\n", "\n", "\n\n\ufeff"])
def test_files_joined_with_cat(tmp_path, name, joint):
    text = clean(name)
    assert read_bytes(tmp_path, text.rstrip() + joint + text) == 2 * read_bytes(tmp_path, text)


def test_a_header_glued_to_the_last_row(tmp_path):
    assert len(read_bytes(tmp_path, clean("sdp").rstrip() + clean("sdp"))) == 8


def test_missing_ids_are_numbered_on_output(tmp_path):
    assert (
        dumps(read_bytes(tmp_path, ROW + "\n" + ROW), "sdp") == f"#SDP 2015\n#1\n{ROW}\n#2\n{ROW}\n"
    )


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (HEAD + ROW + "2\tyou\tyou\tPRP\t-\n", 4, "wrong column count: found 5"),
        (HEAD + "1\tHi\thi\tUH\t-\t+\t_\n", 3, "argument columns disagree with PRED"),
        (HEAD + ROW + ROW.replace("1", "3"), 4, "ids out of order: expected 2, found '3'"),
        (HEAD + ROW + ROW, 4, "ids out of order"),
        (HEAD + ROW.replace("-", "yes", 1), 3, "TOP must be + or -"),
        (HEAD + ROW.replace("hi", ""), 3, "column 3 is empty"),
        ("1\tHi\thi\tINTJ\tUH\t_\t9\troot\t_\t_\n", 1, "head 9 is outside the sentence"),
        ("1\tHi\thi\tINTJ\tUH\t_\t0\troot\t7:x\t_\n", 1, "head 7 is outside the sentence"),
        ((HEAD + ROW).encode() + b"2\t\xe9\t_\tX\t-\t-\t_\n", 4, "undecodable bytes"),
        (b"caf\xe9\n", 1, "undecodable bytes"),
        (b"", 1, "the file is empty"),
        (" \n\n", 1, "the file is empty"),
        ("#SDP 2015\n", 1, "the file is empty"),
        (gzip.compress(b"Hello\n", mtime=0)[:-6], 2, "damaged gzip data"),
        ('{"tokens": ["a"]}\n{"tokens": \n', 2, "not valid JSON"),
        ('[{"tokens": ["a"]}]\n', 1, "a JSON array of objects"),
        ('{"tokens": ["a"]}\n[]\n', 2, "each line must be an object"),
        ('# mine\n{"tokens": ["a"]}\n', 1, "not valid JSON"),
        ('{"tokens": "a b"}\n', 1, '"tokens" must be a list'),
        ('{"tokens": ["a"], "pos": []}\n', 1, '"pos" has 0 items for 1 tokens'),
        ('{"tokens": ["\\ud800"]}\n', 1, "lone surrogate"),
        ('{"words": ["a"]}\n', 1, 'expected "sentence"'),
        ('{"tokens": ["a"], "graphs": {"g": {"tops": [1]}}}\n', 1, "outside the sentence"),
        ('{"input": "a", "nodes": [{"id": 0}]}\n', 1, "has 0 anchors"),
    ],
)
def test_a_fault_is_one_line_with_its_place(tmp_path, ips, content, line, cause):
    path = tmp_path / "bad"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    status, _, errors = ips("convert", path, "--to", "json")
    assert status == 1 and errors.count("\n") == 1
    assert f"{path}:{line}: " in errors and cause in errors


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        (Limits(max_words=7), ":2: sentence 22001053: longer than the limit of 7 words"),
        (Limits(max_word_length=5), ":2: sentence 22001053: a word of 6 characters"),
        (
            Limits(max_line_bytes=20),
            ":3: sentence 22001053: the line is over the limit of 20 bytes",
        ),
    ],
)
def test_limits(limits, cause):
    with pytest.raises(InputError, match=cause):
        list(read(FIXTURES / "dm.dev.sdp", "sdp", limits=limits))


def test_an_endless_sentence_is_refused_at_once():
    rows = ((number, ROW.strip().replace("1", str(number))) for number in itertools.count(1))
    assert "longer than the limit" in str(next(read_blocks(rows, "file", Limits())).fault)


def test_reading_goes_on_after_a_bad_record_if_asked(tmp_path):
    errors = []
    content = f"{HEAD}{ROW}\n#s2\n1\tbroken\n\n#s3\n1\t{'x' * 99}\n\n#s4\n{ROW}"
    corpus = read_bytes(tmp_path, content, on_error=errors.append, limits=Limits(max_line_bytes=50))
    assert [(one.id, one.tokens) for one in corpus] == [
        ("s1", ("Hi",)),
        ("s2", ()),
        ("s3", ()),
        ("s4", ("Hi",)),
    ]
    assert [error.line for error in errors] == [6, 9]


@pytest.mark.parametrize("name", [*TABLES, "mrp", "json"])
@settings(max_examples=150)
@given(st.data())
def test_a_mutated_file_is_read_or_refused_with_its_line(tmp_path, name, data):
    content = clean(name).encode()
    pieces = st.sampled_from(
        [
            b"",
            b"\t",
            b"\n",
            b"\n\n",
            b" ",
            b"_",
            b"+",
            b"#",
            b"0",
            b"99",
            b"-1",
            b":",
            b"|",
            b'"',
            b"\xff",
            b"null",
            b"[]",
            "²".encode(),
        ]
    )
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(content)))
        content = (
            content[:start] + data.draw(pieces) + content[start + data.draw(st.integers(0, 6)) :]
        )
    try:
        corpus = read_bytes(tmp_path, content)
    except InputError as error:
        assert error.path.endswith("FILE.SDP") and 1 <= error.line <= content.count(b"\n") + 1
    else:
        assert all(dumps(corpus, target).encode() for target in FORMATS)
