"""`ips errors`: its counts, their agreement with `ips score`, and its two reports."""

import json
import random
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from hypothesis import given

from ips_allennlp import Sentence
from ips_allennlp.analysis import ErrorAnalysis
from ips_allennlp.formats import read, write
from tests.support import FIXTURES, arcs, graph_of, graphs

WORDS = tuple("abcdefghijkl")
GOLD = graph_of(
    *((0, 1, "A"), (1, 2, "A"), (2, 3, "B"), (4, 5, "C"), (6, 7, "D"), (0, 11, "E")), tops=[0]
)
SYSTEM = graph_of(
    *((0, 1, "A"), (1, 2, "B"), (3, 2, "B"), (3, 5, "C"), (6, 8, "D"), (9, 10, "F")), tops=[0]
)


def files(folder, *pairs, words=WORDS, name="s"):
    paths = folder / "gold.sdp", folder / "system.sdp"
    for side, path in enumerate(paths):
        sentences = [
            Sentence(words, graphs={"sdp": pair[side]}, id=f"{name}{number}")
            for number, pair in enumerate(pairs, 1)
        ]
        write(sentences, path, "sdp")
    return paths


def report(ips, command, *arguments):
    status, output, errors = ips(command, *arguments, "--json")
    assert status == 0, errors
    return json.loads(output)


def damaged(source, target, format_name):
    """Relabels some arcs and changes some senses; outside trees it also drops arcs."""
    chance = random.Random(0).random

    def damage(name, graph):
        edges = [edge._replace(label="X") if chance() < 0.2 else edge for edge in graph.edges]
        frames = {word: "x.09" if chance() < 0.3 else own for word, own in graph.frames.items()}
        kept = tuple(edge for edge in edges if name == "syntax" or chance() > 0.2)
        return replace(graph, edges=kept, frames=frames)

    sentences = (
        replace(one, graphs={name: damage(name, graph) for name, graph in one.graphs.items()})
        for one in read(source)
    )
    write(sentences, target, format_name)
    return target


def test_each_kind_of_mistake_is_told_apart(tmp_path, ips):
    found = report(ips, "errors", *files(tmp_path, (GOLD, SYSTEM), (GOLD, GOLD)))["gold"]
    assert [found[key] for key in ("gold", "system", "correct", "LM")] == [14, 14, 9, 0.5]
    assert found["confusions"] == [
        {"kind": "wrong label", "gold": "A", "system": "B", "count": 1, "example": "s1: b → c"}
    ]
    assert {one["kind"]: one["example"] for one in found["other_mistakes"]} == {
        "reversed": "s1: d → c, for c → d",
        "wrong head": "s1: d → f, for e → f",
        "wrong dependent": "s1: g → i, for g → h",
        "missed": "s1: a → l",
        "spurious": "s1: j → k",
    }
    assert found["by_label"]["A"]["LF"] == pytest.approx(6 / 7)
    assert found["by_length"]["10+"]["LR"] == 0.5
    assert list(found["by_sentence_length"]) == ["11-20"]


@given(graphs(6, self_arcs=True), graphs(6, self_arcs=True))
def test_every_differing_arc_is_in_one_mistake(gold, system):
    analysis = ErrorAnalysis()
    analysis.add(Sentence(WORDS), arcs(gold), arcs(system))
    kinds = analysis.summary()["kinds"]
    assert sum(kinds.values()) - kinds["spurious"] == len(arcs(gold) - arcs(system))
    assert sum(kinds.values()) - kinds["missed"] == len(arcs(system) - arcs(gold))


@pytest.mark.parametrize("options", [[], ["--no-tops"], ["--no-punctuation"]])
def test_scores_equal_those_of_ips_score_and_each_table_adds_up(options, tmp_path, ips):
    gold = FIXTURES / "pas.dev.sdp"
    pair = gold, damaged(gold, tmp_path / "system.sdp", "sdp")
    found = report(ips, "errors", *pair, *options)["pas"]
    official = report(ips, "score", *pair, "--by-label", "--by-length", *options)
    assert 0 < found["LF"] < 1
    assert all(found[name] == official[name] for name in ("LP", "LR", "LF", "LM"))
    for table in ("by_label", "by_length"):
        for group, row in official[table].items():
            assert not row["gold"] or row.items() <= found[table][group].items()
    for table in ("by_label", "by_length", "by_sentence_length"):
        for side in ("gold", "system", "correct"):
            assert sum(row[side] for row in found[table].values()) == found[side]


def test_a_conll_file_gives_las_and_semantic_f1(tmp_path, ips):
    gold = next(FIXTURES.glob("*dev.conll09"))
    pair = gold, damaged(gold, tmp_path / "system.conll09", "conll2009")
    syntax, roles = report(ips, "errors", *pair).values()
    official = report(ips, "score", *pair)
    assert syntax["LR"] == pytest.approx(official["LAS"]) and 0 < syntax["LR"] < 1
    assert roles["LF"] == pytest.approx(official["semantic_F1"]) and 0 < roles["LF"] < 1
    assert ": <sense 9>, for <sense 1>" in ips("errors", *pair)[1]


def test_the_worst_sentences_come_first_and_are_drawn_against_gold(tmp_path, ips):
    slightly = replace(GOLD, edges=GOLD.edges[1:])
    pair = files(tmp_path, (GOLD, slightly), (GOLD, GOLD), (GOLD, SYSTEM), (GOLD, slightly))
    worst = report(ips, "errors", *pair, "--worst", 2)["gold"]["worst"]
    assert worst == [{"id": "s3", "missed": 5, "wrong": 5}, {"id": "s1", "missed": 1, "wrong": 0}]
    drawing = ips("errors", *pair, "--worst", 1)[1].split("s3: 5 wrong, 5 missed")[1]
    assert (drawing.count("✗"), drawing.count("?")) == (5, 5)
    assert "Worst" not in ips("errors", *pair, "--worst", 0)[1]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.markup, self.text = set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.markup.update([tag, *dict(attributes)])

    def handle_data(self, data):
        self.text += data


def test_users_text_stays_text(tmp_path, ips):
    text = '"><script>x</script><img/src=x/onerror=x>&amp;'
    gold, system = (graph_of((0, 1, f"{text}\x1b[2J{side}")) for side in "gs")
    pair = files(tmp_path, (gold, system), words=(text, "\x1b[2J"), name=text)
    assert ips("errors", *pair, "-o", tmp_path / "report.html")[0] == 0
    page = Page((tmp_path / "report.html").read_text("utf-8"))
    assert "svg" in page.markup and not page.markup & {"script", "img", "src", "link", "onerror"}
    assert f"{text}1: {text} → " in page.text
    assert "\x1b" not in page.text + ips("errors", *pair)[1]


def test_files_of_other_sentences_and_unknown_kinds_of_report_are_refused(tmp_path, ips):
    gold, system = files(tmp_path, (GOLD, SYSTEM))
    assert "word 1 is" in ips("errors", gold, FIXTURES / "dm.dev.sdp", "-o", tmp_path / "r.html")[2]
    assert ".html" in ips("errors", gold, system, "-o", tmp_path / "r.pdf")[2]
    assert not list(tmp_path.glob("r.*"))
