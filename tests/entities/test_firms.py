"""A firm's name goes to "it" or "the company" only where no other firm may as well be meant."""

from dataclasses import replace

import pytest

from ips_allennlp.core.names import Name
from ips_allennlp.entities import Resolver, WindowMaker
from ips_allennlp.propositions import Tree
from tests.entities.scripted import THE_MODELS, Scripted
from tests.entities.test_whole_entities import named, subject, typed
from tests.propositions.made import made

FIRM = "organisation"
ORWIN = typed(subject("Orwin", "grew"), Orwin=FIRM)
VELMAR = typed(subject("Velmar", "grew"), Velmar=FIRM)
LIKELY = 1.5
NAMES = ("Orwin Foods", "Orwin Ltd")


def name_of(word, sentences, *groups, odds=9.0):
    """That of the last such word. At `LIKELY`, the model gives a link a chance of about 0.8."""
    sentences = [made(one) if isinstance(one, str) else one for one in sentences]
    resolver = Resolver(weights=THE_MODELS)
    for window in WindowMaker().windows([Tree(one, "en") for one in sentences]):
        resolver.add(window, Scripted(*groups, odds=odds).scores([window])[0])
    mentions = [resolver.settle() for _ in sentences][-1]
    own = (one for one in mentions if sentences[-1].tokens[one.head] == word)
    return next((one.name for one in own if one.is_named), None)


def the(noun, *adjectives, tag="NN"):
    before = "".join(f"{one}/JJ/amod/{noun} " for one in adjectives)
    return f"The/DT/det/{noun} {before}{noun}/{tag}/nsubj/fell fell/VBD"


@pytest.mark.parametrize(
    ("noun", "name"),
    [("company", "Orwin"), ("smelter", "Orwin"), ("move", None), ("industry", None)],
)
def test_only_a_noun_for_a_firm_takes_its_name(noun, name):
    assert name_of(noun, [ORWIN, the(noun)], f"Orwin {noun}") == name


def test_several_banks_are_not_one():
    assert name_of("banks", [ORWIN, the("banks", tag="NNS")], "Orwin banks") is None


def test_the_new_company_is_another_whatever_the_model_says():
    assert name_of("company", [ORWIN, the("company", "new")], "Orwin company") is None


def test_a_phrase_is_not_the_firm_that_it_names():
    tree = "The/DT/det/club Orwin/NNP/compound/club fan/NN/compound/club club/NN/nsubj/met met/VBD"
    assert name_of("club", [ORWIN, typed(tree, Orwin=FIRM)], "Orwin club") is None


@pytest.mark.parametrize(
    ("nation", "name"), [("Swiss", "Orwin"), ("Danish", "Velmar"), ("Polish", None)]
)
def test_a_nation_tells_firms_apart(nation, name):
    tree = (
        "Then/RB/advmod/met Swiss/JJ/amod/Orwin Orwin/NNP/nsubj/met met/VBD "
        "Danish/JJ/amod/Velmar Velmar/NNP/obj/met"
    )
    sentences = [typed(tree, Orwin=FIRM, Velmar=FIRM), the("firm", nation)]
    assert name_of("firm", sentences, "Orwin firm") == name


@pytest.mark.parametrize(("thing", "name"), [("Velmar", None), ("copper", "Orwin")])
def test_beside_another_firm_the_company_is_not_just_the_subject(thing, name):
    tree = (
        f"Orwin/NNP/nsubj/bought bought/VBD {thing}/{'NN' if name else 'NNP'}/obj/bought "
        "as/IN/mark/rose debts/NNS/nsubj/rose at/IN/case/company the/DT/det/company "
        "company/NN/nmod/debts rose/VBD/advcl/bought"
    )
    kinds = {"Orwin": FIRM} | ({} if name else {thing: FIRM})
    assert name_of("company", [typed(tree, **kinds)]) == name


@pytest.mark.parametrize("tag", ["NNP", "NNPS"])
def test_a_firm_reports_of_itself_unless_the_model_is_sure_of_another(tag):
    tree = f"Orwins/{tag}/nsubj/said said/VBD it/PRP/nsubj/grew grew/VBD/ccomp/said"
    sentences = [VELMAR, typed(tree, Orwins=FIRM)]
    assert name_of("it", sentences, "Velmar it", odds=LIKELY) == "Orwins"
    assert name_of("it", sentences, "Velmar it") == "Velmar"


def test_a_firm_reports_of_itself_in_a_relative_clause():
    tree = (
        "Velmar/NNP/nsubj/owns owns/VBZ Orwin/NNP/obj/owns which/WDT/nsubj/said "
        "said/VBD/acl:relcl/Orwin it/PRP/nsubj/grew grew/VBD/ccomp/said"
    )
    sentences = [typed(tree, Velmar=FIRM, Orwin=FIRM)]
    assert name_of("it", sentences, "Velmar it", odds=LIKELY) == "Orwin"


def test_a_firm_owns_what_it_acts_on_in_a_clause_without_a_subject():
    tree = (
        "After/IN/mark/selling selling/VBG/advcl/grew its/PRP$/nmod:poss/mill "
        "mill/NN/obj/selling Orwin/NNP/nsubj/grew grew/VBD"
    )
    assert name_of("its", [VELMAR, typed(tree, Orwin=FIRM)], "Velmar its") == "Orwin"


@pytest.mark.parametrize(
    "rest",
    [
        "Velmar/NNP/obj/sue",
        "banks/NNS/obj/sue of/IN/case/Velmar Velmar/NNP/nmod/banks",
        "Velmar/NNP/nmod:poss/bank 's/POS/case/Velmar bank/NN/obj/sue",
    ],
)
def test_a_subject_is_not_whom_it_acts_against(rest):
    tree = f"It/PRP/nsubj/plans plans/VBZ to/TO/mark/sue sue/VB/xcomp/plans {rest}"
    assert name_of("It", [VELMAR, typed(tree, Velmar=FIRM)], "Velmar It") is None


@pytest.mark.parametrize("tag", ["NN", "JJ"])
def test_a_known_name_that_opens_a_sentence_is_one_whatever_its_tag(tag):
    later = f"Orwin/{tag}/compound/officials officials/NNS/nsubj/left left/VBD"
    assert name_of("Orwin", [ORWIN, later]) == "Orwin"


def test_a_place_does_not_name_a_company():
    sentences = [the("company"), typed(subject("Keldra"), Keldra="place")]
    assert "Keldra" not in [name for word, name in named(sentences, "company Keldra")[:-1]]


def test_a_thing_does_not_name_an_earlier_one_that_is_nothing_like_it():
    sentences = [the("memorandum"), typed(subject("Lumio"), Lumio="other")]
    assert named(sentences, "memorandum Lumio") == [("Lumio", "Lumio")]


def test_a_country_takes_no_longer_name():
    sentences = [subject("Iraq"), subject("Iraq Jordan")]
    assert [name for _, name in named(sentences, "Iraq")] == ["Iraq", "Iraq Jordan"]


@pytest.mark.parametrize(("odds", "name"), [(LIKELY, "Peter"), (9.0, "Ivo Marsh")])
def test_another_than_the_doer_owns_its_object_only_if_the_model_is_sure(odds, name):
    first = typed(subject("Ivo Marsh"), Ivo_Marsh="person")
    tree = "Peter/NNP/nsubj/sold sold/VBD his/PRP$/nmod:poss/farm farm/NN/obj/sold"
    assert name_of("his", [first, typed(tree, Peter="person")], "Ivo his", odds=odds) == name


def test_nobody_is_you_in_their_own_words():
    tree = (
        "Peter/NNP/nsubj/said said/VBD “/``/punct/won You/PRP/nsubj/won won/VBD/ccomp/said "
        "”/''/punct/won"
    )
    assert name_of("You", [typed(tree, Peter="person")], "Peter You") is None


@pytest.mark.parametrize(("word", "name"), [("it", "Orwin"), ("IT", None)])
def test_an_acronym_is_not_the_pronoun_that_it_spells(word, name):
    tree = f"Jobs/NNS/nsubj/went went/VBD in/IN/case/{word} {word}/PRP/obl/went"
    assert name_of(word, [ORWIN, tree], f"Orwin {word}") == name


@pytest.mark.parametrize(("word", "name"), [("owned", "Ann Orwin"), ("retired", None)])
def test_nobody_is_state_owned(word, name):
    tree = f"Then/RB/advmod/grew {word}/VBN/amod/Ann {subject('Ann Orwin', 'grew')}"
    assert name_of("company", [typed(tree, Ann_Orwin="person"), the("company")]) == name


@pytest.mark.parametrize(("odds", "name"), [(LIKELY, None), (9.0, "Keldra")])
def test_a_new_noun_takes_a_name_only_if_the_model_is_sure(odds, name):
    sentences = [typed(subject("Keldra", "grew"), Keldra="place"), the("city")]
    assert name_of("city", sentences, "Keldra city", odds=odds) == name


def test_a_name_with_a_legal_form_is_not_short_for_its_unit():
    sentences = [typed(subject(one), **{one.replace(" ", "_"): FIRM}) for one in NAMES]
    assert [name for _, name in named(sentences, "Orwin")] == list(NAMES)


@pytest.mark.parametrize(("count", "name"), [(1, "Orwin Resolution"), (3, "Orwin")])
def test_only_an_opening_short_form_takes_a_longer_name_later(count, name):
    later = typed(subject("Orwin Resolution"), Orwin_Resolution=FIRM)
    assert named([*[ORWIN] * count, later], "Orwin")[0] == ("Orwin", name)


def test_a_country_is_not_short_for_a_firm_where_it_is_only_a_place():
    tree = "Sales/NNS/nsubj/rose rose/VBD in/IN/case/Japan Japan/NNP/obl/rose"
    sentences = [typed(subject("Japan Airways"), Japan_Airways=FIRM), typed(tree, Japan=FIRM)]
    assert name_of("Japan", sentences, "Japan") == "Japan"


@pytest.mark.parametrize(("word", "name"), [("Austin", "AP"), ("Alpine", "Alpine")])
def test_an_acronym_in_brackets_has_its_letters_in_the_name(word, name):
    tree = f"{word}/NNP (/-LRB-/punct/AP AP/NNP/appos/{word} )/-RRB-/punct/AP"
    assert name_of("AP", [typed(tree, AP=FIRM, **{word: FIRM})]) == name


@pytest.mark.parametrize(
    "phrase",
    [
        "world/NN/nmod:poss/bank 's/POS/case/world biggest/JJS/amod/bank bank/NN/nsubj/fell",
        "The/DT/det/bank bank/NN/nsubj/fell ,/,/punct/rival a/DT/det/rival rival/NN/appos/bank",
    ],
)
def test_the_firm_may_be_ranked_or_described(phrase):
    assert name_of("bank", [ORWIN, f"{phrase} fell/VBD"]) == "Orwin"


@pytest.mark.parametrize(("verb", "name"), [("said", "Peter"), ("left", None)])
def test_he_said_goes_on_with_the_last_speaker(verb, name):
    def saying(who, word):
        own = made(f"{who}/nsubj/{word} {word}/VBD prices/NNS/nsubj/rose rose/VBD/ccomp/{word}")
        return replace(own, lemmas=tuple(one.replace("said", "say") for one in own.lemmas))

    first = replace(saying("Peter/NNP", verb), names=(Name(0, 1, "person"),))
    assert name_of("He", [first, saying("He/PRP", "said")]) == name
