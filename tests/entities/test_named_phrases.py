"""A name replaces a phrase of a row only if the phrase says no more than that name."""

from dataclasses import replace

import pytest

from tests.entities.test_whole_entities import named, resolved, typed
from tests.propositions.made import made


def rows(tree, *predicates, **types):
    sentence = replace(made(tree, *predicates), names=typed(tree, **types).names)
    return [(one.subject_entity, one.object_entity) for one in resolved([sentence])[0].triples]


def test_a_clause_is_not_the_name_at_its_head():
    tree = (
        "Kim/NNP/nsubj/denied denied/VBD the/DT/det/buyer buyer/NN/nsubj/Orwin "
        "was/VBD/cop/Orwin Orwin/NNP/ccomp/denied"
    )
    assert rows(tree, "denied deny.01 ARG0=Kim ARG1=Orwin") == [("Kim", "the buyer was Orwin")]


@pytest.mark.parametrize(
    ("rest", "phrase"),
    [
        ("with/IN/case/debts debts/NNS/nmod/Orwin", "Orwin with debts"),
        ("owing/VBG/acl/Orwin money/NN/obj/owing", "Orwin owing money"),
        ("of/IN/case/Oslo Oslo/NNP/nmod/Orwin", "Orwin"),
    ],
)
def test_a_name_keeps_what_is_said_of_it_there(rest, phrase):
    tree = f"Kim/NNP/nsubj/left left/VBD Orwin/NNP/obj/left {rest}"
    found = rows(tree, "left leave.12 ARG0=Kim ARG1=Orwin", Orwin="organisation")
    assert found == [("Kim", phrase)]


def test_two_people_who_are_one_thing_are_both_named():
    tree = (
        "Two/CD/nummod/investors investors/NNS/nsubj/left ,/,/punct/Pohl Pohl/NNP/appos/investors "
        "and/CC/cc/Marsh Marsh/NNP/conj/Pohl left/VBD"
    )
    assert rows(tree) == [("Pohl and Marsh", "Two investors")]


@pytest.mark.parametrize(
    ("before", "noun", "is_named"),
    [
        ("40/CD/nummod", "Belgians/NNPS", False),
        ("some/DT/det", "Belgians/NNPS", False),
        ("young/JJ/amod", "Belgians/NNPS", False),
        ("a/DT/det", "Belgian/NNP", False),
        ("the/DT/det", "Belgians/NNPS", True),
    ],
)
def test_some_of_a_people_are_not_all_of_it(before, noun, is_named):
    word = noun.partition("/")[0]
    tree = f"Then/RB/advmod/left {before}/{word} {noun}/nsubj/left left/VBD"
    assert named([typed(tree, **{word: "other"})]) == [(word, word)] * is_named
