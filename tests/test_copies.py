"""The notes, headlines, questions and light verbs that the recipes make from treebanks."""

from dataclasses import replace

from ips_allennlp import Edge, Graph, Sentence
from ips_allennlp.core.names import Name
from recipes.fragments import fragments
from recipes.light_verbs import with_plain_objects
from recipes.questions import questions
from recipes.rewording import kept


def sentence(rows, roles, frames, names=None):
    """Each row is a word, its lemma, its two tags, its head and its relation."""
    words, lemmas, pos, upos, heads, labels = zip(*map(str.split, rows.split(",")), strict=True)
    arcs = [Edge(int(head), word, labels[word]) for word, head in enumerate(heads)]
    tree = Graph(tuple(arc for arc in arcs if arc.source >= 0), (heads.index("-1"),))
    edges = tuple(Edge(*role[:3]) for role in roles)
    srl = Graph(edges, frames=frames, phrases={role[:2]: role[3] for role in roles})
    return Sentence(
        words, lemmas, pos, {"syntax": tree, "srl": srl}, columns={"upos": upos}, names=names
    )


SALE = sentence(
    "Ada Ada NNP PROPN 1 nsubj, sold sell VBD VERB -1 root, the the DT DET 3 det,"
    "mill mill NN NOUN 1 obj, to to IN ADP 5 case, Norvik Norvik NNP PROPN 1 obl,"
    ". . . PUNCT 1 punct",
    [(1, 0, "ARG0", (0, 1)), (1, 3, "ARG1", (2, 4)), (1, 5, "ARG2", (4, 6))],
    {1: "sell.01"},
    (Name(0, 1, "person"), Name(5, 6, "organisation")),
)
PRESENT = sentence("sells sell VBZ VERB -1 root", [], {})


def by_text(copies):
    return {" ".join(one.tokens): one for one in copies}


def arcs(one, task):
    return {
        f"{one.tokens[arc.source]} {arc.label} {one.tokens[arc.target]}"
        for arc in one.graph(task).edges
    }


def test_a_clause_becomes_a_headline_and_a_note():
    copies = by_text(fragments([PRESENT, *50 * [SALE]]))
    headline, note = copies["Ada sells mill to Norvik"], copies["sell mill to norvik"]
    assert arcs(headline, "srl") == {"sells ARG0 Ada", "sells ARG1 mill", "sells ARG2 Norvik"}
    assert (headline.pos[1], headline.graph("srl").frames) == ("VBZ", {1: "sell.01"})
    assert note.graph("srl").phrases == {(0, 1): (1, 2), (0, 3): (2, 4)}
    assert (note.pos[0], note.names) == ("VB", (Name(3, 4, "organisation"),))


def test_a_clause_becomes_a_question_about_each_part():
    copies = by_text(questions(200 * [SALE]))
    assert set(copies) >= {
        "Did Ada sell the mill to Norvik ?",
        "Who sold the mill to Norvik ?",
        "Who sold what to Norvik ?",
        "What did Ada sell to Norvik ?",
        "Which mill did Ada sell to Norvik ?",
    }
    stranded = copies["Who did Ada sell the mill to ?"]
    assert arcs(stranded, "srl") == {"sell ARG0 Ada", "sell ARG1 mill", "sell ARG2 Who"}
    assert arcs(stranded, "syntax") >= {"sell aux did", "sell obl Who", "Who case to"}
    assert stranded.names == (Name(2, 3, "person"),)
    # "Who" and "to" stand apart, so they are no phrase.
    assert (3, 0) not in stranded.graph("srl").phrases
    for one in copies.values():
        tree = one.graph("syntax")
        assert sorted([*tree.tops, *(arc.target for arc in tree.edges)]) == [
            *range(len(one.tokens))
        ]


def test_a_name_moves_with_its_words():
    assert kept(SALE, [1, 4, 5]).names == (Name(2, 3, "organisation"),)
    assert kept(replace(SALE, names=None), [1]).names is None


def test_a_verb_that_is_seldom_light_gets_other_verbs_nouns_as_plain_objects():
    def use(verb, noun, role):
        rows = f"{verb} {verb} VB VERB -1 root, {noun} {noun} NN NOUN 0 obj"
        return sentence(rows, [(0, 1, role, (1, 2))], {0: f"{verb}.01"})

    light = [use("pay", "visit", "ARGM-PRR"), use("make", "claim", "ARGM-PRR")]
    plain = [use("make", "cake", "ARG1"), *(use("pay", f"bill{n}", "ARG1") for n in range(7))]
    (copy,) = by_text(with_plain_objects([*light, *plain], copies=2)).values()
    assert arcs(copy, "srl") == {"pay ARG1 claim"} and (1, 1) in copy.graph("srl").unknown
    recipients = [use("pay", f"plumber{n}", "ARG2") for n in range(20)]
    assert not list(with_plain_objects([*light, *recipients], copies=2))
