from dataclasses import replace

import pytest

import ips_allennlp
from ips_allennlp import Edge, Graph, Sentence
from ips_allennlp.core.names import Name
from recipes.labelling import labelled
from recipes.names import checked_by_tags
from recipes.restyling import in_style, lettered, restyled

TREE = Graph((Edge(0, 2, "obj"), Edge(0, 3, "punct"), Edge(2, 1, "det")), (0,))
DM = Graph((Edge(0, 2, "ARG2"), Edge(1, 2, "BV")), (0,), {0: "v", 1: "q", 2: "n"})
COMMAND = Sentence(
    ("Pin", "the", "Notes", "."),
    ("pin", "the", "note", "."),
    ("VB", "DT", "NNS", "."),
    {"syntax": TREE, "dm": DM},
    columns={"upos": ("VERB", "DET", "NOUN", "PUNCT")},
)


def test_a_terse_copy_keeps_the_arcs_and_tags_of_its_words():
    assert in_style(COMMAND, str.lower, is_terse=True) == Sentence(
        ("pin", "notes"),
        ("pin", "note"),
        ("VB", "NNS"),
        {
            "syntax": Graph((Edge(0, 1, "obj"),), (0,)),
            "dm": Graph((Edge(0, 1, "ARG2"),), (0,), {0: "v", 1: "n"}),
        },
        columns={"upos": ("VERB", "NOUN")},
    )


def test_an_article_that_heads_another_word_stays():
    tree = Graph((Edge(0, 1, "obj"), Edge(1, 2, "nummod")), (0,))
    grade = Sentence(("Got", "A", "1"), graphs={"syntax": tree})
    assert in_style(grade, str, is_terse=True) == grade


def test_every_command_is_copied_in_several_styles():
    copies = [" ".join(copy.tokens) for copy in restyled(200 * [COMMAND])]
    assert len(copies) == 200
    assert set(copies) == {"pin notes", "pin the notes", "Pin Notes", "PIN NOTES", "PIN THE NOTES"}


def test_only_a_name_of_two_words_becomes_a_label():
    words = tuple("Ann Lee paid Bo Van Dam".split())
    arcs = (0, 1, "flat"), (2, 0, "nsubj"), (2, 3, "obj"), (3, 4, "flat"), (3, 5, "flat")
    graphs = {"syntax": Graph(tuple(Edge(*arc) for arc in arcs), (2,))}
    sentence = Sentence(words, words, ("NNP", "NNP", "VBD", "NNP", "NNP", "NNP"), graphs)
    copies = list(lettered(200 * [sentence, COMMAND]))
    assert {copy.tokens[2:] for copy in copies} == {words[2:]}
    assert all(copy.graphs == graphs and copy.lemmas == copy.tokens for copy in copies)
    assert {"A", "B"} <= {copy.tokens[1] for copy in copies} <= set("ABCDEX")


def test_a_teacher_adds_only_what_people_did_not_label():
    given = replace(COMMAND, columns={**COMMAND.columns, "happened": ("yes", "_", "_", "_")})
    (taught,) = labelled(ips_allennlp.load(), [given])
    assert (taught.graphs["syntax"], taught.graphs["dm"]) == (TREE, DM)
    assert taught.columns == given.columns and taught.pos == given.pos
    assert taught.graphs["srl"].edges == (Edge(0, 2, "ARG1"),)


@pytest.mark.parametrize(
    "tagged, found, kept",
    [
        ("die/DET Firma/NOUN", (1, 2, "organisation"), ()),
        ("die/DET CDU/NOUN", (1, 2, "organisation"), ((1, 2, "organisation"),)),
        ("der/DET Münchner/ADJ Zoo/NOUN", (1, 2, "place"), ((1, 2, "other"),)),
        ("Ligue/NOUN arabe/ADJ", (0, 2, "organisation"), ((0, 2, "organisation"),)),
        ("Sun/PROPN Yat-Sen/PROPN", (0, 1, "person"), None),
    ],
)
def test_a_treebanks_tags_correct_the_names_that_a_model_gave_it(tagged, found, kept):
    tokens, tags = zip(*(word.split("/") for word in tagged.split()), strict=True)
    sentence = Sentence(tokens, columns={"upos": tags}, names=(Name(*found),))
    assert checked_by_tags(sentence).names == (kept and tuple(Name(*one) for one in kept))
