import json
from xml.etree import ElementTree

from hypothesis import given

from ips_allennlp import Sentence
from ips_allennlp.analysis.arc_order import ArcOrder
from ips_allennlp.drawing import html_page, svg_page, to_svg, to_text
from ips_allennlp.formats import write
from tests.support import AWKWARD_WORDS, FIXTURES, ROOT, graph_of, joint_sentences

WORDS = ("Dogs", "chase", "cats")
GOLD = Sentence(WORDS, graphs={"dm": graph_of((1, 0, "ARG1"), (1, 2, "ARG2"), tops=[1])})
SYSTEM = Sentence(
    WORDS, graphs={"dm": graph_of((1, 0, "ARG1", 0.9, 2), (0, 2, "poss", 0.5, 1), tops=[1])}
)


def texts(svg):
    return [
        node.text or ""
        for node in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    ]


def test_terminal_text():
    assert to_text(GOLD).splitlines() == [
        "[dm]",
        "     top",
        "╭ARG1╮│╭ARG2╮",
        "▼    │▼│    ▼",
        "Dogs chase  cats",
        "",
    ]
    assert max(map(len, to_text(GOLD, width=13).splitlines())) <= 13


def test_a_label_at_a_cut_leaves_the_strips_aligned():
    sentence = Sentence(WORDS, graphs={"g": graph_of((0, 2, "compound"))})
    assert to_text(sentence, width=11).split("\n\n")[:2] == [
        "[g]\n╭─compound─\n│\nDogs chase",
        "╮\n▼\ncats",
    ]
    assert to_text(sentence, width=6).split("\n\n")[:3] == [
        "[g]\n╭─com\n│\nDogs",
        "pound─\nchase",
        "╮\n▼\ncats",
    ]


def test_one_svg_of_many_sentences_holds_them_all():
    page = "".join(svg_page([(GOLD, None)] * 950))
    assert len(page) > 2**20 and texts(page).count("chase") == 950


def test_steps_and_errors_are_marked():
    assert {"ARG1 (2)", "✗poss (1)", "?ARG2", "top"} <= set(texts(to_svg(SYSTEM, GOLD, steps=True)))
    assert all(mark in to_text(SYSTEM, GOLD) for mark in ("✗poss", "?ARG2"))


@given(joint_sentences(AWKWARD_WORDS))
def test_every_word_and_label_is_drawn(sentence):
    labels = [edge.label for graph in sentence.graphs.values() for edge in graph.edges]
    assert sorted(texts(to_svg(sentence))) == sorted(
        [*sentence.graphs, *sentence.tokens * 2, *labels, "top"]
    )
    assert all(to_text(sentence).count(label) >= labels.count(label) for label in labels)


def test_words_stay_text():
    nasty = "<script>&\x1b"
    sentence = Sentence((nasty, "b"), graphs={nasty: graph_of((0, 1, nasty))}, id=nasty)
    assert texts(to_svg(sentence)).count("<script>&\ufffd") == 3
    assert "<script" not in "".join(html_page([(sentence, None)]))
    assert "\x1b" not in to_text(sentence)


def test_the_command_stacks_files_and_marks_errors(tmp_path, ips):
    assert ips("draw", FIXTURES / "*.dev.sdp", "--id", "22001054", "-o", tmp_path / "a.svg")[0] == 0
    drawn = texts((tmp_path / "a.svg").read_text())
    assert {"dm", "pas", "psd"} <= set(drawn) and drawn.count("pilot") == 3
    write([GOLD], tmp_path / "gold", "sdp")
    write([SYSTEM], tmp_path / "system", "json")
    page = ips("draw", tmp_path / "system", "--gold", tmp_path / "gold", "--to", "html")[1]
    assert page.count('class="wrong"') == page.count('class="missed"') == 1
    assert "no sentence has the id 7" in ips("draw", tmp_path / "gold", "--id", "7")[2]


def test_arc_order_worked_by_hand():
    order = ArcOrder(min_heads=2)
    tree = graph_of((3, 1, "a"), (1, 0, "a"), (1, 2, "a"), tops=[3])
    order.add(graph_of((0, 1, "x", 1, 1), (3, 1, "x", 1, 2), (3, 2, "alone", 1, 1)), tree)
    order.add_unrepaired(graph_of((0, 1, "x"), (1, 0, "x")))
    order.add_unrepaired(tree)
    summary = order.summary()
    steps = [
        (step["arcs"], step["mean_length"], step["mean_tree_distance"]) for step in summary["steps"]
    ]
    assert steps[:3] == [(1, 1, -1), (1, 2, 1), (0, None, None)] and summary["cyclic"] == 0.5


def test_the_order_command(tmp_path, ips):
    model = ROOT / "tests/stored/ips-v1.tar.gz"
    options = ["--model", model, "--trees", FIXTURES / "dev.conll09", "--min-heads", 1]
    summary = json.loads(
        ips("order", FIXTURES / "dm.dev.sdp", *options, "--json", "--plot", tmp_path / "a.png")[1]
    )
    parses = (ROOT / "tests/stored/ips-v1.jsonl").read_text().splitlines()
    edges = [edge for line in parses for edge in json.loads(line)["graphs"]["dm"]["edges"]]
    assert summary[f"{model}: dm"]["steps"][0]["arcs"] == sum(edge["step"] == 1 for edge in edges)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "cyclic without repair" in ips("order", FIXTURES / "dm.dev.sdp", *options)[1]
