"""A row says whose, and which, where the text leaves that to its reader."""

from dataclasses import replace

import pytest

from tests.entities.test_firms import FIRM, ORWIN, VELMAR, the
from tests.entities.test_whole_entities import resolved, subject, typed
from tests.propositions.made import made

JAPAN = typed(subject("Japan", "grew"), Japan="place")
CHINA = typed(subject("China", "grew"), China="place")


def last_name(sentences, word):
    last = resolved(sentences)[-1]
    return next((one.name for one in last.mentions if last.tokens[one.head] == word), None)


def last_row(sentences, *groups):
    *_, last = resolved(sentences, *groups)[-1].triples
    return last.subject_entity, last.object_entity, *(text for _, text in last.further_resolved)


@pytest.mark.parametrize(
    ("before", "name"), [([JAPAN, JAPAN], "Japan's exports"), ([JAPAN, JAPAN, CHINA], None)]
)
def test_exports_are_those_of_the_only_country(before, name):
    assert last_name([*before, subject("Exports", "fell", "NNS")], "Exports") == name


def test_another_nations_exports_keep_their_words():
    tree = "Chinese/JJ/amod/exports exports/NNS/nsubj/fell fell/VBD"
    assert last_name([JAPAN, JAPAN, tree], "exports") is None


@pytest.mark.parametrize(("before", "name"), [([ORWIN], "Orwin's board"), ([VELMAR, ORWIN], None)])
def test_the_board_is_that_of_the_only_firm(before, name):
    assert last_name([*before, the("board")], "board") == name


@pytest.mark.parametrize(
    ("before", "post"), [([ORWIN], "Orwin's chairman"), ([VELMAR, ORWIN], "Chairman")]
)
def test_a_title_says_whose_post_it_is(before, post):
    tree = "Chairman/NN/nmod:desc/Pohl Pohl/NNP/nsubj/left left/VBD"
    assert last_row([*before, typed(tree, Pohl="person")]) == ("Pohl", post)


@pytest.mark.parametrize(("third", "name"), [("person", "Orwin and Velmar"), (FIRM, None)])
def test_the_firms_are_the_only_two(third, name):
    tree = "Orwin/NNP/nsubj/sold sold/VBD Velmar/NNP/iobj/sold Keldra/NNP/obj/sold"
    before = typed(tree, Orwin=FIRM, Velmar=FIRM, Keldra=third)
    firms = replace(made(the("firms", tag="NNS")), lemmas=("the", "firm", "fall"))
    assert last_name([before, firms], "firms") == name


def test_the_company_is_named_within_a_phrase_that_only_the_tree_has():
    tree = (
        "Pohl/NNP/nsubj/left left/VBD Bern/NNP/obj/left for/IN/case/company "
        "the/DT/det/company company/NN/obl/left"
    )
    sentence = made(tree, "left leave.01 ARG0=Pohl ARG1=Bern")
    sentence = replace(sentence, names=typed(tree, Pohl="person", Bern="place").names)
    assert last_row([ORWIN, sentence]) == ("Pohl", "Bern", "for Orwin")


def test_the_firm_is_not_the_it_above_it():
    tree = (
        "It/PRP/nsubj/rejects rejects/VBZ offers/NNS/obj/rejects the/DT/det/firm "
        "firm/NN/nsubj/made made/VBD/acl:relcl/offers"
    )
    last = resolved([ORWIN, tree], "Orwin It")[-1]
    assert [one.text for one in last.mentions if one.name == "Orwin"] == ["It"]


def test_a_business_with_a_trade_is_only_a_part_of_the_firm():
    assert last_name([ORWIN, the("business")], "business") == "Orwin"
    assert last_name([ORWIN, the("business", "frozen")], "business") is None


def test_it_is_neither_of_two_who_speak():
    tree = (
        "Orwin/NNP/nsubj/said and/CC/cc/Velmar Velmar/NNP/conj/Orwin said/VBD "
        "it/PRP/nsubj/failed failed/VBD/ccomp/said"
    )
    (last,) = resolved([typed(tree, Orwin=FIRM, Velmar=FIRM)], "Orwin it")
    assert [one.name for one in last.mentions if one.text == "it"] == []


def test_for_its_part_names_nobody():
    tree = "For/IN/case/part its/PRP$/nmod:poss/part part/NN/obl/fell sales/NNS/nsubj/fell fell/VBD"
    assert "its" not in [one.text for one in resolved([ORWIN, tree], "Orwin its")[-1].mentions]


def test_the_newspaper_is_the_one_that_spoke_of_the_firm():
    said = "/nsubj/said said/VBD sales/NNS/nsubj/fell fell/VBD/ccomp/said"
    first = replace(
        typed(f"Herald/NNP{said}", Herald=FIRM), lemmas=("Herald", "say", "sale", "fall")
    )
    second = made(f"The/DT/det/newspaper newspaper/NN{said}")
    second = replace(second, lemmas=("the", "newspaper", "say", "sale", "fall"))
    assert last_name([ORWIN, ORWIN, first, second], "newspaper") == "Herald"
