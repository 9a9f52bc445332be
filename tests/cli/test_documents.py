"""Several files, tables and JSON through `ips parse`."""

import json

import pytest

REVIEWS = (
    'id,stars,text\n17,4,"The room was small, but it was clean."\n'
    "18,1,Nobody answered the phone.  We left.\n19,3,\n"
)


@pytest.fixture
def parse(ips, tmp_path, monkeypatch):
    """Writes the files, and gives the status, records and errors of `ips parse`."""
    monkeypatch.chdir(tmp_path)

    def run(files, *arguments):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        status, output, errors = ips("parse", "--task", "dm", *arguments)
        return status, [json.loads(line) for line in output.splitlines()], errors

    return run


def places(records):
    keys = ("id", "document", "sentence_number", "document_offset")
    return [tuple(map(one.get, keys)) for one in records]


def test_a_table_needs_its_field(parse):
    status, _, errors = parse({"r.csv": REVIEWS}, "r.csv")
    assert status == 1 and "--text-field" in errors and "'id', 'stars', 'text'" in errors
    _, records, errors = parse({}, "r.csv", "--text-field", "text")
    assert places(records) == [
        *(("1", "17", 1, 0), ("2", "18", 1, 0), ("3", "18", 2, 28), ("4", "19", 1, None))
    ]
    assert (records[2]["offsets"][0], records[3]["tokens"], errors) == ([28, 30], [], "")


def test_an_array_needs_the_flag_too(parse):
    status, _, errors = parse({"a.json": '["It leaked.", "We mended it."]'}, "a.json")
    assert status == 1 and "add --text-field text" in errors
    records = parse({}, "a.json", "--text-field", "text")[1]
    assert [(one["document"], one["text"]) for one in records] == [
        ("a.json#1", "It leaked."),
        ("a.json#2", "We mended it."),
    ]


def test_a_line_of_json_is_one_sentence_unless_its_field_is_named(parse):
    line = '{"id": "a", "text": "The valve leaked. A fitter replaced it.", "document": [1]}\n'
    _, records, errors = parse({"d": line * 2}, "d")
    assert [(one["id"], one["document"]) for one in records] == [("a", [1])] * 2
    assert errors.count("add --text-field text") == 1
    _, records, errors = parse({"d": line}, "d", "--text-field", "text")
    assert (places(records), errors) == ([("1", "a", 1, 0), ("2", "a", 2, 18)], "")


@pytest.mark.parametrize("flags", [[], ["--lines"]])
def test_offsets_find_each_word_in_its_file(parse, tmp_path, flags):
    text = "  We left. We left. We\r\n left. We left.\r\n\r\n\r\nCafés shut.\tWe left.\r\n"
    records = parse({"t": text}, "t", *flags)[1]
    document = text
    found = [
        (one["document_offset"] + start - one.get("text_start", 0), word)
        for one in records
        for (start, _), word in zip(one.get("offsets", []), one["tokens"], strict=True)
    ]
    assert all(document.startswith(word, start) for start, word in found)
    assert len({start for start, _ in found}) == 18


FOLDER = {
    "in/b.txt": "Dogs bark. Cats sleep.",
    "in/a/r.csv": REVIEWS,
    "in/.hidden": "No.",
    "in/c.txt": "",
    "in/d.txt": "Birds sing.",
}


def test_a_folder_is_read_in_order(parse, tmp_path):
    status, _, errors = parse(FOLDER, "in", "--text-field", "text", "-o", "in/out.jsonl")
    assert status == 0 and "in/c.txt:1: the file is empty" in errors
    records = map(json.loads, (tmp_path / "in/out.jsonl").read_text().splitlines())
    assert [(one["document"], one.get("file")) for one in records] == [
        *((name, "in/a/r.csv") for name in ("17", "18", "18", "19")),
        *((f"in/{name}.txt", None) for name in "bbcd"),
    ]


def test_shards_of_a_folder_join_up(parse):
    arguments = ("in", "--text-field", "text")
    whole = places(parse(FOLDER, *arguments)[1])
    shards = [places(parse({}, *arguments, "--shard", f"{part}/3")[1]) for part in (1, 2, 3)]
    assert all(shards) and [place for shard in shards for place in shard] == whole


def test_a_bad_file_or_row_can_be_skipped(parse):
    files = {"a.pdf": "%PDF-1.4", "b.csv": "id,text\n1,a,b\n2,w w w\n3,Hi\n"}
    arguments = (*files, "--text-field", "text", "--max-words", 2)
    assert parse(files, *arguments)[0] == 1
    status, records, errors = parse({}, *arguments, "--on-error", "skip")
    assert (status, errors.count("skipped")) == (0, 3)
    assert [(one["document"], one["tokens"]) for one in records] == [
        *(("a.pdf", []), ("b.csv#1", []), ("2", []), ("3", ["Hi"]))
    ]


def test_messages_name_the_likely_cause(parse):
    assert "pipe it in" in parse({}, "Dogs bark.")[2]
    assert "add --lines" in parse({"list": "and the\n" * 3}, "list", "--max-words", 4)[2]


def test_files_may_follow_options(parse):
    records = parse({"a": "Hi", "b": "Ho"}, "a", "--lines", "b")[1]
    assert [one["document"] for one in records] == ["a", "b"]


def test_another_encoding_is_named(parse):
    status, _, errors = parse({"w": "The café didn’t open.".encode("cp1252")}, "w")
    assert status == 1 and "--encoding cp1252" in errors
    assert parse({}, "w", "--encoding", "cp1252")[1][0]["text"] == "The café didn’t open."
    assert "unknown encoding 'klingon'" in parse({}, "w", "--encoding", "klingon")[2]
