import csv
import datetime
import decimal
import gzip
import io
import pickle
import subprocess
import sys

import pyarrow
import pytest
from pyarrow import parquet

import ips_allennlp
from ips_allennlp import InputError, Limits
from ips_allennlp.documents import (
    FactWriter,
    Reading,
    _parquet,
    exact_cell,
    holds_results,
    read_bytes,
    read_documents,
    write_parquet,
)

REVIEWS = {
    "id": [17, 18, 19],
    "Review": ["Orion bought Quillo for $5 million. It never paid.", None, "=Wow"],
    "stars": [4, None, -1],
}
FIELDS = ("--text-field", "review", "--keep-field", "stars")


@pytest.fixture(scope="module")
def starter():
    return ips_allennlp.load(threads=1)


@pytest.fixture
def saved(tmp_path, monkeypatch, starter):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(ips_allennlp, "load", lambda *arguments, **options: starter)

    def save(columns, name="in.parquet", **options):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        parquet.write_table(pyarrow.table(columns), name, **options)
        return name

    return save


def test_a_file_gives_what_the_same_table_gives_as_csv(ips, saved, tmp_path):
    with open("in.csv", "w", newline="") as file:
        csv.writer(file).writerows([REVIEWS, *zip(*REVIEWS.values(), strict=True)])
    saved(REVIEWS, row_group_size=2)
    (tmp_path / "in.gz").write_bytes(gzip.compress((tmp_path / "in.parquet").read_bytes()))
    expected = ips("extract", "in.csv", *FIELDS)
    assert expected[0] == 0 and "buy.01" in expected[1]
    assert ips("extract", "in.parquet", *FIELDS) == ips("extract", "in.gz", *FIELDS) == expected


def test_cells_of_every_type_are_read_as_they_are_shown(saved):
    cells = {
        "small": (pyarrow.array([4.1], "float32"), "4.1"),
        "nan": ([float("nan")], ""),
        "large": ([2**63 - 1], "9223372036854775807"),
        "truth": ([True], "true"),
        "price": ([decimal.Decimal("1.50")], "1.50"),
        "day": ([datetime.date(2027, 1, 31)], "2027-01-31"),
        "time": (pyarrow.array([10**9], pyarrow.timestamp("ns", "UTC")), "1970-01-01T00:00:01Z"),
        "tags": ([["a", "b"]], '["a","b"]'),
        "category": (pyarrow.array(["a"]).dictionary_encode(), "a"),
    }
    path = saved({"text": ["Café.".encode()], **{name: own[0] for name, own in cells.items()}})
    (one,) = read_documents(path, Reading("text", keep_fields=tuple(cells), date_field="day"))
    assert (one.text, one.name, one.date) == ("Café.", "in.parquet#1", "2027-01-31")
    assert one.fields == {name: own[1] for name, own in cells.items()}


def test_a_dotted_name_looks_inside_objects(saved):
    path = saved({"posts": [[{"id": 1, "body": "A."}, {"id": 2, "body": "B."}]]})
    found = read_documents(path, Reading("posts.body"))
    assert [(one.name, one.text) for one in found] == [("1", "A."), ("2", "B.")]


@pytest.mark.parametrize(
    "columns, options, message",
    [
        (REVIEWS, (), "in.parquet: this is a table, with the columns 'id', 'Review', 'stars'"),
        (REVIEWS, ("--text-field", "body"), "in.parquet: there is no field 'body'; the fields"),
        ({"review": ["A."]}, FIELDS, "in.parquet: there is no field 'stars'"),
        (REVIEWS, ("--text-field", "id"), "in.parquet:1: the field 'id' must be a string"),
        (REVIEWS, (*FIELDS, "--date-field", "id"), "in.parquet:1: '17' is no date"),
        (REVIEWS, (*FIELDS, "--max-line-bytes", 9), "in.parquet:1: the text is over the limit"),
        ({"REVIEW": ["A."], "Review": ["B."]}, FIELDS, "more than one field is called 'review'"),
        ({"review": [b"A.", b"\xff"], "stars": [1, 2]}, FIELDS, "in.parquet:2: the record holds"),
        ({"review": [], "stars": []}, FIELDS, "the file is empty"),
    ],
)
def test_a_fault_is_named_and_leaves_no_file(ips, saved, tmp_path, columns, options, message):
    status, _, errors = ips("extract", saved(columns), *options, "-o", "out.parquet")
    assert status == 1 and message in errors
    assert [one.name for one in tmp_path.iterdir()] == ["in.parquet"]


def test_a_damaged_or_overlarge_upload_is_refused(saved, tmp_path):
    content = (tmp_path / saved({"text": ["a" * 50_000]})).read_bytes()
    assert len(next(read_bytes("a", content, Reading("text"))).text) == 50_000
    with pytest.raises(InputError, match=r"^a: cannot be read as Parquet"):
        list(read_bytes("a", content[:-9], Reading("text")))
    with pytest.raises(InputError, match=r"^a: unpacked, the document is over the limit"):
        list(read_bytes("a", content, Reading("text", limits=Limits(max_unpacked_bytes=40_000))))


@pytest.mark.parametrize("to", ["csv", "triples"])
def test_the_rows_are_those_of_the_table_with_types(ips, saved, to):
    command = ("extract", saved(REVIEWS), *FIELDS, "--to", to)
    assert ips(*command, "-o", "out.parquet")[0] == ips(*command, "--exact", "-o", "o.csv")[0] == 0
    table = parquet.read_table("out.parquet")
    rows = table.to_pylist()
    names = ("document", "sentence", "negated", "stars", "amount", "context")
    assert [rows[0][name] for name in names] == ["17", 1, False, 4, 5e6, None]
    assert rows[1]["negated"] is True and table.schema.field("amount").type == "double"
    rows[0]["amount"] = 5_000_000
    shown = [{k: "" if v is None else str(exact_cell(v)) for k, v in r.items()} for r in rows]
    with open("o.csv", encoding="utf-8-sig", newline="") as file:
        assert shown == list(csv.DictReader(file))
    saved({"Review": [""], "stars": [1]})
    assert ips(*command, "-o", "out.parquet")[0] == 0
    empty = parquet.read_table("out.parquet")
    assert empty.schema == table.schema and len(empty) == (to == "csv")


def test_an_answer_has_numbers_and_keeps_a_range_in_words(ips, saved):
    texts = ["Orion bought Quillo for $5 million.", "Acme bought Lumio for $2 to $3 million."]
    command = ("ask", saved({"text": texts}), "{who} bought {what} for {price:money}")
    command += ("--text-field", "text", "-o", "out.parquet")
    assert ips(*command)[0] == 0
    table = parquet.read_table("out.parquet")
    names = ("price", "price_unit", "price_text", "disputed", "mentions")
    assert {row["who"]: [row[name] for name in names] for row in table.to_pylist()} == {
        "Orion": [5e6, "USD", "$5 million", False, 1],
        "Acme": [None, None, "$2 to $3 million", False, 1],
    }
    assert ips(*command, "--status", "forbidden")[0] == 0
    assert parquet.read_table("out.parquet") == table.slice(0, 0)


def test_a_folder_from_spark_is_read_without_its_bookkeeping_or_results(ips, saved, tmp_path):
    saved({"review": ["Kim left."], "stars": [1]}, "data/part-0.parquet")
    saved({"review": ["Lee came."], "stars": ["good"]}, "data/part-1.parquet")
    saved({"review": ["Lee came."], "stars": [2]}, "data/_temporary/part-1.parquet")
    (tmp_path / "data/_SUCCESS").touch()
    assert ips("extract", "data", *FIELDS, "-o", "data/out.parquet")[0] == 0
    status, _, errors = ips("extract", "data", *FIELDS, "-o", "data/out.parquet")
    assert status == 0 and errors.endswith("earlier results: data/_temporary\n")
    assert parquet.read_table("data/out.parquet")["stars"].to_pylist() == ["1", "good"]


def test_only_our_own_file_is_replaced(ips, saved):
    command = ("extract", saved(REVIEWS), *FIELDS, "-o")
    assert ips(*command, "out.parquet")[0] == 0 and holds_results("out.parquet")
    ours = parquet.read_table("out.parquet")
    parquet.write_table(ours.append_column("checked", ours["negated"]), "out.parquet")
    for path in ("out.parquet", saved(REVIEWS, "theirs.parquet")):
        assert "something other than earlier results" in ips(*command, path)[2]
    assert "Parquet holds rows" in ips(*command, "new.parquet", "--to", "json")[2]


def test_rows_are_written_in_groups(saved, monkeypatch):
    monkeypatch.setattr(_parquet, "_GROUP_ROWS", 3)
    monkeypatch.setattr(_parquet, "_GROUP_CHARACTERS", 9)
    rows = [["a", 1]] * 3 + [["a" * 9, 10**400], ["\udcff", None]]
    write_parquet({"text": str, "amount": float}, iter(rows), "out.parquet.gz")
    with gzip.open("out.parquet.gz") as stream:
        file = parquet.ParquetFile(io.BytesIO(stream.read()))
    assert [file.metadata.row_group(at).num_rows for at in range(file.num_row_groups)] == [3, 1, 1]
    assert file.read()["text"][-1].as_py() == "\ufffd" and holds_results("out.parquet.gz")


def test_a_writer_and_its_rows_can_pass_between_processes(starter):
    writer = pickle.loads(pickle.dumps(FactWriter("triples")))
    (row,) = pickle.loads(pickle.dumps(writer.rows(starter.parse("Kim left."))))
    assert row[2:4] == ["Kim", "left"] and len(row) == len(writer.columns)


def test_without_pyarrow_the_message_says_what_to_install(ips, saved, monkeypatch):
    path = saved(REVIEWS)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    for arguments in ((path, *FIELDS), ("none.txt", "-o", "out.parquet")):
        status, _, errors = ips("extract", *arguments)
        assert status == 1 and "Parquet needs pyarrow. Install it with: pip install" in errors


def test_nothing_else_imports_pyarrow_or_pandas(tmp_path):
    (tmp_path / "a.txt").write_text("Kim left.")
    script = (
        "import sys, ips_allennlp.frames; from ips_allennlp.cli import main\n"
        f"assert main(['extract', {str(tmp_path)!r}, '--to', 'csv']) == 0\n"
        "assert not {'pyarrow', 'pandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
