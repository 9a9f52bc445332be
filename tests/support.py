"""Sentences for tests: by hand, and from Hypothesis."""

from pathlib import Path

from hypothesis import strategies as st

from ips_allennlp import Edge, Graph, Sentence
from ips_allennlp.formats import Writer

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "fixtures"

AWKWARD_WORDS = [
    "#",
    "_",
    '"',
    "'",
    "New York",
    "a  b",
    "北京",
    "žluťoučký",
    "1",
    "+",
    "-",
    "<b>",
    "{",
    "#x",
]
PLAIN_WORDS = ["the", "dog", "barks", "and", "runs", "."]


def dumps(sentences, format_name, task=None):
    writer = Writer(format_name, task)
    return "".join(map(writer.dumps, sentences))


def arcs(graph):
    return {edge[:3] for edge in graph.edges}


def graph_of(*edges, tops=(), frames=None):
    return Graph(tuple(Edge(*edge) for edge in edges), tuple(tops), frames or {})


@st.composite
def graphs(draw, length, self_arcs=False):
    word = st.integers(0, length - 1)
    pairs = draw(st.sets(st.tuples(word, word), max_size=2 * length))
    edges = [
        (*pair, draw(st.sampled_from(["ARG1", "ARG2", "_and_c", "nmod:in"])))
        for pair in sorted(pairs)
        if self_arcs or pair[0] != pair[1]
    ]
    return graph_of(*edges, tops=sorted(draw(st.sets(word, max_size=2))))


@st.composite
def trees(draw, length):
    order = draw(st.permutations(range(length)))
    edges = [
        (order[draw(st.integers(0, place - 1))], word, draw(st.sampled_from(["a", "b", "c"])))
        for place, word in enumerate(order)
        if place
    ]
    return graph_of(*sorted(edges, key=lambda edge: edge[1]), tops=order[:1])


@st.composite
def sentences(draw, words=PLAIN_WORDS, max_length=7):
    tokens = tuple(draw(st.lists(st.sampled_from(words), min_size=1, max_size=max_length)))
    tags = tuple(draw(st.sampled_from(["NN", "VBZ", "."])) for _ in tokens)
    name = str(draw(st.integers(20000001, 20000999)))
    return Sentence(tokens, tokens, tags, {"sdp": draw(graphs(len(tokens)))}, name)


@st.composite
def joint_sentences(draw, words=PLAIN_WORDS, max_length=8):
    base = draw(sentences(words, max_length))
    length = len(base.tokens)
    roles = draw(graphs(length, self_arcs=True))
    senses = {word: f"{base.tokens[word]}.0{draw(st.integers(1, 2))}" for word in roles.predicates}
    both = {"syntax": draw(trees(length)), "srl": Graph(roles.edges, frames=senses)}
    return Sentence(base.tokens, base.lemmas, base.pos, both)
