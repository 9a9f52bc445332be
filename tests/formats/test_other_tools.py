"""Output that other tools must accept."""

import json
from dataclasses import replace
from datetime import date

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ips_allennlp import Sentence
from ips_allennlp.formats import read
from tests.formats.test_round_trips import UD
from tests.support import FIXTURES, arcs, dumps, graph_of, trees

AWKWARD_TEXT = """\
See https://example.com/a?b=1|2#c, or write to kim@example.com (it's free)!
Cafe\u0301s\u00a0in  Zu\u0308rich\tdon't
close\u2003at 10:30.\u2028The co\u00adop ﬁled\u200b it. # _ | a=b

\u0301 " ... 😀 北京\x0c\x85 ok

Hi
"""


@pytest.fixture(scope="module")
def validate(tmp_path_factory):
    """The errors that Universal Dependencies' own validator finds at level 2."""
    from udtools import Validator

    path = tmp_path_factory.mktemp("validated") / "file.conllu"
    validator = Validator(lang="en", level=2, output=None)

    def run(text):
        path.write_bytes(text.encode())
        state = validator.validate_files([str(path)])
        return [str(incident) for incident in state.error_tracker if incident.is_error()]

    return run


def test_the_validator_finds_faults(validate):
    assert validate(UD.replace("0\troot", "1\troot"))


@pytest.mark.parametrize("flags", [[], ["--lines"]])
def test_parses_of_awkward_text_are_valid_conllu(tmp_path, ips, validate, flags):
    (tmp_path / "in").write_text(AWKWARD_TEXT, "utf-8")
    output = ips("parse", tmp_path / "in", "--to", "conllu", *flags)[1]
    assert validate(output) == []
    rows = [line.split("\t") for line in output.split("\n") if line[:1].isdigit()]
    assert {len(row) for row in rows} == {10} and "SpaceAfter=No" in output
    assert all("_" not in (row[3], row[6], row[7], row[8]) for row in rows)


def test_a_parse_of_bare_conllu_is_valid(tmp_path, ips, validate):
    words = ("1\tWe", "2-3\tdon't", "2\tdo", "3\tn't", "4\tknow")
    (tmp_path / "in").write_text("".join(word + "\t_" * 8 + "\n" for word in words))
    output = ips("parse", tmp_path / "in", "--to", "conllu")[1]
    assert validate(output) == [] and "# text = We don't know\n" in output


@st.composite
def parses(draw):
    word = st.sampled_from(
        ["a", "e\u0301", "\u0301", "\u212b", "#", "_", "New York", "\u1100", "\u1161"]
    )
    gap = st.sampled_from(["", " ", "\n", " \t", "\u00a0", "\u2028", "\u200b"])
    words = tuple(draw(st.lists(word, min_size=1, max_size=6)))
    place = st.integers(0, len(words) - 1)
    tree = draw(trees(len(words)))
    edges = draw(st.lists(st.tuples(place, place, st.sampled_from(["obj", "nmod:in"])), max_size=8))
    graphs = {
        "syntax": replace(
            tree, edges=tuple(edge._replace(label="dep", probability=1.0) for edge in tree.edges)
        ),
        "enhanced": graph_of(*edges, tops=draw(st.sets(place, max_size=2))),
    }
    text = "".join(word + draw(gap) for word in words)
    return Sentence(
        words, words, None, graphs, "a/b c", text, columns={"upos": ("X",) * len(words)}
    )


@settings(max_examples=60)
@given(parses())
def test_any_text_and_any_enhanced_graph_are_written_validly(validate, sentence):
    text = dumps([sentence, Sentence()], "conllu")
    assert validate(text) == []
    (words,) = conllu.parse(text)
    written = {(head - 1, word["id"] - 1, label) for word in words for label, head in word["deps"]}
    assert {arc for arc in arcs(sentence.graph("enhanced")) if arc[0] != arc[1]} <= written


@pytest.mark.parametrize(("probability", "deps"), [(1.0, "1:obj|3:nsubj"), (None, "3:nsubj")])
def test_an_unconnected_cycle_gets_an_arc_from_a_parsed_tree_alone(probability, deps):
    tree = graph_of((0, 1, "obj", probability), (1, 2, "acl", probability), tops=[0])
    graphs = {"syntax": tree, "enhanced": graph_of((2, 1, "nsubj"), (1, 2, "acl"), tops=[0])}
    rows = dumps([Sentence(("a", "b", "c"), graphs=graphs)], "conllu").splitlines()[2:5]
    assert [row.split("\t")[8] for row in rows] == ["0:root", deps, "2:acl"]


@pytest.mark.parametrize(
    ("task", "framework"), [("enhanced", "ud"), ("syntax", "ud"), ("erg-dm", "dm"), ("srl", "srl")]
)
def test_mrp_has_a_time_and_a_known_framework(tmp_path, task, framework):
    text = dumps([Sentence(("a",), graphs={task: graph_of(tops=[0])})], "mrp")
    record = json.loads(text)
    assert record["framework"] == framework and date.fromisoformat(record["time"]).year > 2019
    (tmp_path / "out").write_text(text)
    assert list(next(read(tmp_path / "out")).graphs) == [task]


def test_an_sdp_file_gives_its_name_to_the_framework():
    first = dumps(read(FIXTURES / "psd.dev.sdp"), "mrp").splitlines()[0]
    assert json.loads(first)["framework"] == "psd"
