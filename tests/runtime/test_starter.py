"""What the model in the package gives, and the API around it."""

import re
import unicodedata
from collections import Counter

import networkx
import pytest

import ips_allennlp
from benchmarks.starter import everyday_mistakes
from ips_allennlp import InputError, Sentence, lexicon
from ips_allennlp.formats import read
from ips_allennlp.scoring import SdpScorer
from recipes.scores import Parses, graph_figures
from tests.support import ROOT, arcs


@pytest.fixture(scope="module")
def parser():
    return ips_allennlp.load()


@pytest.fixture(scope="module")
def web_text(parser, shared):
    gold = list(read(shared / "corpora/ewt-graphs/srl.dev.sdp"))[::3]
    return list(parser.parse_sentences(Sentence(one.tokens) for one in gold))


@pytest.mark.parametrize(("name", "least"), [("everyday", 0.97), ("fragments", 0.88)])
def test_plain_sentences_are_right(parser, name, least):
    count, mistakes = everyday_mistakes(parser, name)
    assert 1 - len(mistakes) / count >= least


@pytest.mark.parametrize(("one", "other"), [("Company A", "Company B"), ("Team A", "Group C")])
def test_the_letter_of_a_label_is_no_article(parser, one, other):
    (triple,) = parser.parse(f"{one} acquired {other} in 2019.").triples
    assert (triple.subject, triple.relation, triple.object) == (one, "acquired", other)


def test_a_command_without_a_capital_or_an_article(parser):
    roles = parser.parse("pin notes to the top")[0].graphs["srl"]
    assert roles.frames[0] == "pin.01" and (0, 1, "ARG1") in [edge[:3] for edge in roles.edges]


@pytest.mark.parametrize(
    ("text", "sense"),
    [
        ("We ate the soup.", "eat.01"),
        ("The hunter shot a deer.", "shoot.02"),
        ("The cat chased a mouse.", "chase.01"),
        ("They gave up the plan.", "give_up.07"),
        ("She florbled the lamp.", "florble.01"),
    ],
)
def test_senses(parser, text, sense):
    assert next(iter(parser.parse(text)[0].graphs["srl"].frames.values())) == sense


def test_senses_are_listed_for_their_words(web_text):
    for parse in web_text:
        graph, words = parse.graphs["srl"], {word.lower() for word in parse.tokens}
        assert set(graph.predicates) <= set(graph.frames)
        for word, sense in graph.frames.items():
            lemma = parse.lemmas[word].lower()
            assert sense in (lexicon.senses_of(lemma, parse.upos[word], words) or [f"{lemma}.01"])


def test_graphs_obey_their_formalism(web_text):
    once = {"dm": "ARG1 ARG2 BV", "srl": "ARG0 ARG2", "syntax": "nsubj obj"}
    for parse in web_text:
        tree = networkx.DiGraph(edge[:2] for edge in parse.graphs["syntax"].rooted_edges())
        assert networkx.is_arborescence(tree) and len(tree) == 1 + len(parse.tokens)
        tops = {task: len(graph.tops) for task, graph in parse.graphs.items()}
        assert tops == {"dm": 1, "enhanced": 1, "srl": 0, "syntax": 1}
        assert parse.graphs["dm"].is_acyclic()
        for task, labels in once.items():
            roles = Counter(edge[:3:2] for edge in parse.graphs[task].edges)
            assert all(count == 1 for (_, label), count in roles.items() if label in labels.split())


def test_the_model_cards_score_and_confidence_on_unseen_text(parser, shared):
    gold, scorer = list(read(shared / "corpora/sdp2015-trial/dm.sdp")), SdpScorer()
    for pair in zip(
        gold, parser.parse_sentences((Sentence(one.tokens) for one in gold), "dm"), strict=True
    ):
        scorer.add(*pair)
    card = (ROOT / "ips_allennlp/models/starter/README.md").read_text("utf-8")
    stated = re.search(r"\| `dm` \| official DM[^|]*\| ([\d.]+)", card)[1]
    assert 100 * scorer.scores()["LF"] == pytest.approx(float(stated), abs=0.1)

    gold = list(read(shared / "corpora/deepbank-dm/dm.dev.sdp.gz"))[::5]
    assert dict(graph_figures(gold, Parses(parser), "dm"))["dm_calibration_error"] <= 0.04


def test_min_confidence_leaves_out_just_the_doubtful_edges(parser):
    text = "Time flies like an arrow, and fruit flies like a banana, so buffalo buffalo buffalo."
    every, sure = parser.parse(text)[0], ips_allennlp.load(min_confidence=0.8).parse(text)[0]
    for task, graph in every.graphs.items():
        assert sure.graphs[task].edges == tuple(one for one in graph.edges if one.confidence >= 0.8)
    assert 0 < len(sure.graphs["dm"].edges) < len(every.graphs["dm"].edges)
    with pytest.raises(InputError, match="from 0 to 1"):
        ips_allennlp.load(min_confidence=80)
    with pytest.raises(InputError, match="gives no confidence"):
        ips_allennlp.load(ROOT / "tests/stored/ips-exported-v1.tar.gz", min_confidence=0.5)


def test_typography_gives_the_graphs_of_the_plain_spelling(parser):
    plain = "The officer filed the café report."
    typeset = unicodedata.normalize("NFD", "The of\xadﬁcer ﬁled the\u200b café re\u200dport.")
    (expected,), (found,) = parser.pipe([plain, typeset])
    assert (found.graphs, found.lemmas) == (expected.graphs, expected.lemmas)
    assert tuple(typeset[start:end] for start, end in found.offsets) == found.tokens


def test_sentences_that_are_split_already(parser):
    document = parser.parse([["Dogs", "bark", "."], [], ("New York", "sleeps")])
    assert [one.tokens for one in document] == [("Dogs", "bark", "."), (), ("New York", "sleeps")]
    assert arcs(document[0].graphs["dm"]) == arcs(parser.parse("Dogs bark.")[0].graphs["dm"])
    assert [document.text[slice(*span)] for span in document[2].offsets] == ["New York", "sleeps"]
    for bad in (["Dogs", "bark"], [["Dogs", 1]], b"Dogs", None):
        with pytest.raises(TypeError, match="a text must be a str, or sentences of words"):
            parser.parse(bad)


def test_a_bad_text_need_not_end_the_pipe(parser):
    errors, texts = [], ["Dogs bark.", "Fine. " + "word, " * 501, float("nan"), "x" * 10_001, "Go."]
    documents = list(parser.pipe(texts, on_error=errors.append))
    assert [len(document) for document in documents] == [1, 2, 0, 0, 1]
    assert [bool(document.error) for document in documents] == [False, True, True, True, False]
    assert [str(error)[:7] for error in errors] == ["text 2:", "text 3:", "text 4:"]
    assert documents[1].text == texts[1]


def test_a_lone_surrogate_is_parsed(parser):
    (sentence,) = parser.parse("She \ud800ed the \udfff lamp.")
    assert "".join(sentence.tokens) == "She\ud800edthe\udffflamp."
    assert len(sentence.graphs["syntax"].edges) == len(sentence.tokens) - 1
