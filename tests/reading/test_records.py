"""Tables and JSON as documents."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ips_allennlp import InputError, Limits
from ips_allennlp.documents import Reading, read_documents
from ips_allennlp.formats import read

ROWS = [
    ["id", "stars", "text"],
    ["17", "4", 'The room was "small", but; clean.'],
    ["18", "1", "Nobody came.\nWe left."],
    ["19", "", ""],
]
EXPECTED = [(name, text) for name, _, text in ROWS[1:]]
OBJECTS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


def table(rows=ROWS, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return stream.getvalue()


def json_lines(objects=OBJECTS):
    return "".join(json.dumps(one) + "\n" for one in objects)


@pytest.fixture(scope="module")
def documents(tmp_path_factory):
    path = tmp_path_factory.mktemp("documents") / "file"

    def run(content, field="text", name=None, on_error=None, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        found = list(read_documents(path, Reading(field, name, **options)))
        for error in filter(None, (one.error for one in found)):
            if on_error is None:
                raise error
            on_error(error)
        return [(one.name.removeprefix(str(path)), one.text) for one in found]

    return run


SAVED = {
    "commas": table(),
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "crlf": table(lineterminator="\r\n"),
    "quoted": table(quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "utf-16": table(delimiter="\t").encode("utf-16"),
    "spaced": table(quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "capitals": table([["ID ", "Stars", " Text"], *ROWS[1:]]),
    "title": "Reviews of May\n\n" + table(),
    "index": table([["", *ROWS[0]], *([n, *row] for n, row in enumerate(ROWS[1:]))]),
    "old mac": table(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "sep": "sep=;\n" + table(delimiter=";"),
    "empty rows": table([ROWS[0], [], ROWS[1], ["  "], *ROWS[2:], ["", "", ""]]),
    "empty column": table([[*row, ""] for row in ROWS]),
    "joined": table(ROWS[:2]) + "\ufeff" + table([ROWS[0], *ROWS[2:]]),
    "json lines": json_lines(),
    "array": json.dumps(OBJECTS),
    "indented array": "\ufeff" + json.dumps(OBJECTS, indent=2),
    "indented objects": "\n".join(json.dumps(one, indent=2) for one in OBJECTS),
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(documents, name):
    assert documents(SAVED[name]) == EXPECTED


@pytest.mark.parametrize(
    "name", ["commas", "semicolons", "tabs", "spaced", "title", "sep", "array"]
)
def test_without_a_field_the_message_names_the_flag(tmp_path, name):
    (tmp_path / "file").write_text(SAVED[name])
    with pytest.raises(InputError, match="--text-field"):
        list(read(tmp_path / "file"))


@given(
    st.lists(st.text(' a,;\t"\r\n|é'), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
)
def test_cells_are_those_that_the_csv_module_wrote(documents, texts, separator):
    rows = [["id", "text"], *enumerate(texts)]
    content = table(rows, delimiter=separator, lineterminator="\r\n")
    assert documents(content) == [(str(name), text) for name, text in rows[1:]]


@given(st.lists(st.text('a "\\]é😀\n'), min_size=1, max_size=9), st.integers(150, 200))
def test_an_array_on_one_line_may_be_longer_than_a_line(documents, texts, limit):
    texts = [text[:10] for text in texts] * 9
    found = documents(json.dumps(texts), limits=Limits(max_line_bytes=limit))
    assert [text for _, text in found] == texts


@pytest.mark.parametrize(
    ("content", "fields", "expected"),
    [
        ('["A.", null]', ["text"], [("#1", "A."), ("#2", "")]),
        ("text\nWell, no; yes\n", ["text"], [("#1", "Well, no; yes")]),
        (
            'n\ttext\n1\t"Hi," I said\n2\t"No\n',
            ["text", "n"],
            [("1", '"Hi," I said'), ("2", '"No')],
        ),
        ("7\tA, b.\t2\n8\tC.\t3\n", ["2", "1"], [("7", "A, b."), ("8", "C.")]),
        ('{"a": {"b": "C."}, "n": 4}\n', ["a.b", "n"], [("4", "C.")]),
        ('{"all": [{"id": 3, "t": "A."}, {"t": "B."}]}', ["all.t"], [("3", "A."), ("#2", "B.")]),
        ("id,text\n,A.\n", ["text"], [("#1", "A.")]),
        ('id,text,"Q1\nmore"\n1,A.,yes\n', ["text"], [("1", "A.")]),
        ("id,kind,text\n1,text,A.\n", ["text"], [("1", "A.")]),
        (
            'text\nA.\n\n""\nText\ntext\n',
            ["text"],
            [("#1", "A."), ("#3", ""), ("#4", "Text"), ("#5", "text")],
        ),
        ('n\ttext\n1\t"Hi"\n2\tA 5" nail\n', ["text", "n"], [("1", '"Hi"'), ("2", 'A 5" nail')]),
        (
            '{"id":1.10,"t":"A."}\n{"id":1.1,"t":"B."}\n{"id":1e3,"t":NaN}\n{"id":{"o":"x"},"t":"C."}\n',
            ["t"],
            [("1.10", "A."), ("1.1", "B."), ("1e3", ""), ('{"o":"x"}', "C.")],
        ),
        (
            '{"id":"P","r":[{"b":"A."},{"b":"B."}]}\n{"id":"Q","r":[]}\n{"id":"R","r":null}\n',
            ["r.b", "id"],
            [("P", "A."), ("P", "B."), ("Q", ""), ("R", "")],
        ),
        (
            '{"a":[{"n":1,"b":[{"t":"A."},{"t":"B."}]}]}',
            ["a.b.t", "a.n"],
            [("1", "A."), ("1", "B.")],
        ),
    ],
)
def test_other_shapes(documents, content, fields, expected):
    assert documents(content, *fields) == expected


@pytest.mark.parametrize(
    ("content", "fields", "line", "cause"),
    [
        (table(), ["body"], 1, "no field 'body'; the fields are 'id', 'stars', 'text'"),
        (table(delimiter=";"), ["text", "n"], 1, "no field 'n'; the fields are 'id', 'stars'"),
        (json_lines(), ["body"], 1, "no field 'body'; the fields are 'id', 'stars', 'text'"),
        ('{"all": [{"id": 3, "t": "A."}]}', ["t"], 1, "the fields are 'all.id', 'all.t'"),
        ("text,text\na,b\n", ["text"], 1, "columns 1 and 2 are each called 'text'"),
        ("id,text,id\n1,A.,9\n", ["text"], 1, "columns 1 and 3 are each called 'id'"),
        (
            "Who,,Text,\nid,name,title,text\n1,Al,Bad,A.\n",
            ["text"],
            1,
            "line 2 could be the header",
        ),
        ("Text\n\nid,text\n1,A.\n", ["text"], 1, "line 3 could be the header"),
        ("id,text,\n1,A.,\n2,B, but C.\n", ["text"], 3, "column 3 has text under no name"),
        ("id,text\n1,A.\ntext,id\nB.,2\n", ["text"], 3, "looks like another header"),
        (
            "1,A; B; C.\n2,D; E; F.\n",
            ["2", "1"],
            1,
            "parted by ',' or ';'; say which with --separator",
        ),
        ("Well, no.\nOh, yes.\n", ["1"], 1, "or the line could be one cell"),
        ('id\ttext\n1\t"Best TV\n2\tB.\n3\tThe 55"\n4\tD.\n', ["text"], 2, "quoting is ambiguous"),
        ("id,text\n1,A\0B\n", ["text"], 2, "a null byte"),
        ('{"text": "A.", "text": "B."}\n', ["text"], 1, "more than one field is called 'text'"),
        ('{"Text": "A.", "TEXT": "B."}\n', ["text"], 1, "more than one field is called 'text'"),
        ("id,text\n1,Yes, sir\n", ["text"], 2, "found 3, but the columns are 'id', 'text'"),
        ("id,text\n1,One\nline more\n", ["text"], 3, "wrong cell count: found 1"),
        ('id,text\n1,"Open\n2,Next\n', ["text"], 2, "not closed"),
        (b"id,text\n1,caf\xe9\n", ["text"], 2, "--encoding cp1252"),
        ("id,text\n", ["text"], 1, "holds no record"),
        ('[\n"a",\n"b"\n"c"]', ["text"], 4, "expected , or ]"),
        ('[\n"a",\n{"text": b, "more": 1}]', ["text"], 3, "not valid JSON"),
        ('["a",', ["text"], 1, "not valid JSON"),
        ('{"text": ["a"]}\n', ["text"], 1, "must be a string, but is a list"),
        (b"PK\x03\x04\x14\0", ["text"], None, "zip archive is damaged"),
    ],
)
def test_faults_name_their_line_and_cause(documents, content, fields, line, cause):
    with pytest.raises(InputError) as caught:
        documents(content, *fields)
    assert caught.value.line == line and cause in caught.value.cause


def test_a_stray_quote_costs_one_row(documents):
    errors = []
    found = documents('id,text\n1,"Open\n2,Next\n', on_error=errors.append)
    assert found == [("#1", ""), ("2", "Next")] and [error.line for error in errors] == [2]


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("Who,,Text,\nid,name,title,text\n1,Al,Bad,A.\n", {"header_row": 2}, [("1", "A.")]),
        ("id,text,id\n1,A.,9\n", {"name": "3", "header_row": 1}, [("9", "A.")]),
        (
            "1,A; B.\n2,C; D.\n",
            {"field": "2", "separator": ","},
            [("#1", "A; B."), ("#2", "C; D.")],
        ),
        ("Well, no.\n", {"field": "1", "separator": "\t"}, [("#1", "Well, no.")]),
        ('id\ttext\n1\t"A\n2\tB"\n', {"quoting": "none"}, [("1", '"A'), ("2", 'B"')]),
        ('id\ttext\n1\t"A\n2\tB"\n', {"quoting": "double"}, [("1", "A\n2\tB")]),
    ],
)
def test_what_is_ambiguous_can_be_said(documents, content, options, expected):
    assert documents(content, **options) == expected


@given(st.lists(st.text(' a,"', min_size=1), min_size=1, max_size=5))
def test_tabs_written_without_quoting_lose_no_row(documents, texts):
    content = "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    try:
        found = documents(content)
    except InputError as error:
        assert "quoting is ambiguous" in error.cause
    else:
        assert [name for name, _ in found] == [str(n) for n in range(len(texts))]


def test_a_treebank_s_text_as_a_table_is_read_whole(documents, shared):
    texts = [one.text for one in read(shared / "corpora/ud-ewt/en_ewt-ud-train.conllu.gz")]
    rows = [(str(number), text) for number, text in enumerate(texts)]
    assert documents("id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in rows)) == rows
