"""`ips redwoods`, on hand-made profiles and on real ones."""

import gzip
import sys

import pytest

from ips_allennlp.formats import read
from tests.support import arcs

pytest.importorskip("delphin")

SCHEMA = """\
item:
  i-id :integer :key
  i-wf :integer

parse:
  parse-id :integer :key
  i-id :integer :key
  p-input :string

result:
  parse-id :integer :key
  mrs :string
"""
TEXT = "The farm dog and Kim sleep ."
SEMANTICS = """[ LTOP: h0 INDEX: e2 RELS: <
  [ udef_q<0:20> LBL: h20 ARG0: x3 RSTR: h21 BODY: h22 ]
  [ _the_q<0:3> LBL: h4 ARG0: x5 RSTR: h6 BODY: h7 ]
  [ compound<4:12> LBL: h8 ARG0: e9 ARG1: x5 ARG2: x10 ]
  [ udef_q<4:8> LBL: h11 ARG0: x10 RSTR: h12 BODY: h13 ]
  [ _farm_n_1<4:8> LBL: h14 ARG0: x10 ]
  [ _dog_n_1<9:12> LBL: h8 ARG0: x5 ]
  [ _and_c<13:16> LBL: h15 ARG0: x3 ARG1: x5 ARG2: x16 ]
  [ proper_q<17:20> LBL: h17 ARG0: x16 RSTR: h18 BODY: h19 ]
  [ named<17:20> LBL: h23 CARG: "Kim" ARG0: x16 ]
  [ _sleep_v_1<21:26> LBL: h1 ARG0: e2 ARG1: x3 ] >
  HCONS: < h0 qeq h1 h6 qeq h8 h12 qeq h14 h18 qeq h23 h21 qeq h15 > ]""".replace("\n", "")
LATTICE = " ".join(
    f"({place}, {place}, {place + 1}, <{TEXT.index(word)}:{TEXT.index(word) + len(word)}>, 1, "
    f'"{word}", 0, "null", "NN" 1.0)'
    for place, word in enumerate(TEXT.split())
)


def profile(checkout, name, *ids, ungrammatical=(), broken=()):
    folder = checkout / "tsdb/gold" / name
    folder.mkdir(parents=True)
    tables = {
        "relations": [SCHEMA],
        "item": [f"{item}@{int(item not in ungrammatical)}\n" for item in ids],
        "parse": [f"{item}@{item}@{LATTICE}\n" for item in ids],
        "result": [f"{item}@{SEMANTICS[: 40 if item in broken else None]}\n" for item in ids],
    }
    for table, rows in tables.items():
        (folder / table).write_text("".join(rows))
    return folder


def test_constructions_become_arcs_and_the_first_conjunct_is_the_head(tmp_path, ips):
    folder = profile(tmp_path, "own", 7)
    assert ips("redwoods", folder, "--profile", "own", "-o", tmp_path)[0] == 0
    (sentence,) = read(tmp_path / "own.sdp.gz")
    graph = sentence.graph()
    assert (sentence.id, sentence.tokens, graph.tops) == ("7", tuple(TEXT.split()), (5,))
    assert arcs(graph) == {(0, 2, "BV"), (1, 2, "compound"), (2, 4, "_and_c"), (5, 2, "ARG1")}
    assert graph.frames == {0: "q", 1: "n_1", 2: "n_1", 3: "c", 4: "named", 5: "v_1"}


def test_each_sentence_goes_to_its_split_and_closed_text_to_no_open_corpus(tmp_path, ips):
    profile(tmp_path, "wsj00a", 20020001, 20021001)
    profile(tmp_path, "wsj19", 21999001)
    profile(tmp_path, "wsj20", 22000001)
    profile(tmp_path, "wsj21", 22100001)
    profile(tmp_path, "wsj23", 22300001)
    profile(tmp_path, "bcs", 40504001)
    profile(tmp_path, "vm6", 1, 2, ungrammatical=[2])
    for name in ("ws201", "ws211", "ws212", "ws213", "ws214", "scm", "pest", "cb", "sh-spec"):
        profile(tmp_path, name, 1)
    status, _, warnings = ips("redwoods", tmp_path, "-o", tmp_path / "data")
    found = {
        f"{path.parent.name} {path.name.split('.')[1]}": [int(one.id) for one in read(path)]
        for path in tmp_path.glob("data/*/*")
    }
    assert found == {
        "deepbank-dm train": [20021001, 21999001],
        "deepbank-dm dev": [22000001],
        "deepbank-dm id": [22100001],
        "deepbank-dm ood": [40504001],
        "redwoods-dm train": [29200000, 29200001, 29200002],
        "redwoods-dm dev": [29000001],
        "erg-dm train": [29003367, 29003368],
        "erg-dm dev": [29000001],
    }
    assert status == 0 and "has 33209 sentences at the treebank's commit" in warnings


def test_nothing_is_left_out_in_silence(tmp_path, ips):
    profile(tmp_path, "ws201", 1, 2, 3, broken=[2])
    status, output, warnings = ips("redwoods", tmp_path, "--corpus", "erg-dm", "-o", tmp_path)
    assert status == 0 and "dm.train.sdp.gz: 2 sentences" in output
    assert "item 2 is left out" in warnings and "dm.dev.sdp.gz is not written" in warnings


@pytest.mark.parametrize(
    "table, content, cause",
    [
        ("relations", None, "no treebank profile is here"),
        ("result", None, "cannot be read"),
        ("parse", b"", "do not fit together"),
        ("item", b"1\n", "cannot be read"),
        ("result.gz", gzip.compress(b"1@x\n" * 99, mtime=0)[:20], "cannot be read"),
    ],
    ids=["no profile", "no table", "no row", "short row", "cut short"],
)
def test_a_damaged_checkout_is_refused_with_the_cause(table, content, cause, tmp_path, ips):
    path = profile(tmp_path, "ws201", 1) / table
    path.with_suffix("").unlink()
    if content is not None:
        path.write_bytes(content)
    status, _, error = ips("redwoods", tmp_path, "-o", tmp_path / "data")
    assert status == 1 and cause in error and not (tmp_path / "data").exists()


def test_without_pydelphin_the_error_says_what_to_install(tmp_path, ips, monkeypatch):
    monkeypatch.setitem(sys.modules, "delphin", None)
    assert "pip install pydelphin" in ips("redwoods", tmp_path)[2]


@pytest.mark.parametrize("name", ["mrs", "vm32", "ws201", "wsj08"])
def test_real_profiles_give_the_reference_conversion(name, shared, tmp_path, ips):
    samples = shared / "corpora/samples/erg"
    assert ips("redwoods", samples, "--profile", name, "-o", tmp_path)[::2] == (0, "")
    found, expected = tmp_path / f"{name}.sdp.gz", samples / f"{name}.expected.sdp.gz"
    assert gzip.decompress(found.read_bytes()) == gzip.decompress(expected.read_bytes())
