"""Negation, modals, context and triples: what a sentence says of each predicate."""

import pytest

from tests.propositions.made import NEVER_PAID, SOLD, made


def triples(sentence):
    return [str(triple) for triple in sentence.triples]


def negations(sentence):
    return [one.negation for one in sentence.propositions]


def test_a_triple_for_each_conjunct():
    assert triples(NEVER_PAID) == ["The insurer | never paid | the claim"]
    assert triples(SOLD) == [
        "Kim | sold | the car | to Sam | on Monday",
        "Lee | sold | the car | to Sam | on Monday",
    ]
    assert SOLD.triples[0].further == (("ARG2", "to Sam"), ("ARGM-TMP", "on Monday"))


@pytest.mark.parametrize(
    ("before", "join", "expected"),
    [
        ("", "or", ["Kim or Lee | left"]),
        ("Both/CC/cc:preconj/Kim", "and", ["Kim | left", "Lee | left"]),
        ("Neither/CC/cc:preconj/Kim", "nor", ["Kim | did not leave", "Lee | did not leave"]),
    ],
)
def test_conjuncts_are_parted_only_where_the_statement_holds_of_each(before, join, expected):
    tree = f"{before} Kim/NNP/nsubj/left {join}/CC/cc/Lee Lee/NNP/conj/Kim left/VBD"
    assert triples(made(tree, "left leave.11 ARG0=Kim")) == expected


def test_each_conjunct_keeps_its_own_preposition():
    sentence = made(
        "It/PRP/nsubj/box is/VBZ/cop/box in/IN/case/box a/DT/det/box box/NN and/CC/cc/bed "
        "under/IN/case/bed the/DT/det/bed bed/NN/conj/box",
        "is be.01 ARG1=It ARG2=box",
    )
    assert triples(sentence) == ["It | is in | a box", "It | is under | the bed"]


@pytest.mark.parametrize(
    ("helpers", "doer", "relation"),
    [
        ("was/VBD/aux:pass", "Kim/NNP", "ate"),
        ("was/VBD/aux:pass n't/RB/advmod", "Kim/NNP", "did not eat"),
        ("was/VBD/aux:pass never/RB/advmod", "Kim/NNP", "never ate"),
        ("is/VBZ/aux:pass", "Kim/NNP", "eats"),
        ("is/VBZ/aux:pass", "goats/NNS", "eat"),
        ("has/VBZ/aux been/VBN/aux:pass", "goats/NNS", "have eaten"),
        ("will/MD/aux be/VB/aux:pass", "Kim/NNP", "will eat"),
    ],
)
def test_a_passive_with_its_doer_becomes_active(helpers, doer, relation):
    name = doer.partition("/")[0]
    helpers = " ".join(f"{helper}/eaten" for helper in helpers.split())
    sentence = made(
        f"Hay/NN/nsubj:pass/eaten {helpers} eaten/VBN by/IN/case/{name} {doer}/obl:agent/eaten",
        f"eaten eat.01 ARG1=Hay ARG0={name}",
    )
    assert triples(sentence) == [f"{name} | {relation} | Hay"]
    assert sentence.to_records()[0]["ARG0"] == name


def test_a_passive_without_its_doer_stays_passive():
    tree = "Hay/NN/nsubj:pass/eaten was/VBD/aux:pass/eaten eaten/VBN"
    assert triples(made(tree, "eaten eat.01 ARG1=Hay")) == ["Hay | was eaten"]


def test_a_phrasal_verb_has_its_particle():
    sentence = made(
        "Kim/NNP/nsubj/picked picked/VBD it/PRP/obj/picked up/RP/compound:prt/picked",
        "picked pick_up.04 ARG0=Kim ARG1=it C-V=up",
    )
    assert (sentence.propositions[0].text, sentence.propositions[0].lemma) == (
        "picked up",
        "pick up",
    )
    assert triples(sentence) == ["Kim | picked up | it"]


def test_a_controlled_verb_is_not_stated_as_a_fact():
    sentence = made(
        "They/PRP/nsubj/refused refused/VBD to/TO/mark/pay pay/VB/xcomp/refused it/PRP/obj/pay",
        *("refused refuse.01 ARG0=They ARG1=pay", "pay pay.01 ARG0=They ARG1=it"),
    )
    assert [one.context for one in sentence.propositions] == [None, "refused"]
    assert triples(sentence) == ["They | refused to pay | it"]


def test_a_condition_and_a_question_are_contexts():
    sentence = made(
        "Will/MD/aux/pay you/PRP/nsubj/pay pay/VB if/IN/mark/leaks it/PRP/nsubj/leaks "
        "leaks/VBZ/advcl/pay ?/./punct/pay",
        *("pay pay.01 ARG0=you", "leaks leak.01 ARG0=it"),
    )
    assert [one.context for one in sentence.propositions] == ["question", "if"]


def test_a_light_verb_takes_the_roles_of_its_noun():
    sentence = made(
        "Kim/NNP/nsubj/made made/VBD no/DT/det/mistake mistake/NN/obj/made",
        *("made make.LV ARGM-PRR=mistake", "mistake mistake.02 ARG0=Kim ARGM-LVB=made ARGM-NEG=no"),
    )
    assert triples(sentence) == ["Kim | [denied] made | no mistake"]
    assert negations(sentence) == ["no", "no"]


@pytest.mark.parametrize(
    ("before", "negation"),
    [
        ("It/PRP/nsubj/works no/RB/advmod/longer longer/RBR/advmod/works", "no longer"),
        ("It/PRP/nsubj/works not/RB/advmod/works only/RB/advmod/works", None),
        ("It/PRP/nsubj/works often/RB/advmod/works", None),
        ("Nothing/NN/nsubj/works", "nothing"),
        ("No/DT/det/It It/NN/nsubj/works", "no"),
    ],
)
def test_negation(before, negation):
    subject = "Nothing" if "Nothing" in before else "It"
    sentence = made(f"{before} works/VBZ", f"works work.09 ARG1={subject}")
    assert negations(sentence) == [negation]
    assert sentence.propositions[0].negated is (negation is not None)


@pytest.mark.parametrize(
    ("before", "first", "join", "second", "expected"),
    [
        ("did/VBD/aux n't/RB/advmod", "call/VB", "or", "write/VB", ["not", "not"]),
        ("never/RB/advmod", "called/VBD", "or", "wrote/VBD", ["never", "never"]),
        ("neither/CC/cc:preconj", "called/VBD", "nor", "wrote/VBD", ["neither", "neither"]),
        ("did/VBD/aux n't/RB/advmod", "call/VB", "but", "wrote/VBD", ["not", None]),
        ("did/VBD/aux n't/RB/advmod", "call/VB", "and", "wrote/VBD", ["not", None]),
        ("never/RB/advmod", "called/VBD", "and", "wrote/VBD", ["never", None]),
    ],
)
def test_negation_over_conjuncts(before, first, join, second, expected):
    one, other = first.partition("/")[0], second.partition("/")[0]
    before = " ".join(f"{word}/{one}" for word in before.split())
    sentence = made(
        f"They/PRP/nsubj/{one} {before} {first} {join}/CC/cc/{other} {second}/conj/{one}",
        *(f"{one} call.02 ARG0=They", f"{other} write.01 ARG0=They"),
    )
    assert negations(sentence) == expected


def test_modals_are_in_full_and_shared_by_conjuncts():
    sentence = made(
        "We/PRP/nsubj/eat ca/MD/aux/eat n't/RB/advmod/eat eat/VB or/CC/cc/sleep sleep/VB/conj/eat",
        *("eat eat.01 ARG0=We ARGM-MOD=ca ARGM-NEG=n't", "sleep sleep.01 ARG0=We"),
    )
    assert [(one.modal, one.negated) for one in sentence.propositions] == [("can", True)] * 2
    assert triples(sentence) == ["We | cannot eat", "We | cannot sleep"]


def test_have_to_is_a_modal():
    sentence = made(
        "We/PRP/nsubj/had had/VBD to/TO/mark/wait wait/VB/xcomp/had",
        *("had have.02", "wait wait.01 ARG1=We"),
    )
    assert (sentence.propositions[1].modal, sentence.propositions[1].context) == ("have to", None)
    assert triples(sentence) == ["We | had to wait"]


def test_an_adverb_that_weakens_the_verb_is_part_of_the_relation():
    sentence = made(
        "We/PRP/nsubj/used hardly/RB/advmod/used used/VBD it/PRP/obj/used",
        "used use.01 ARG0=We ARGM-ADV=hardly ARG1=it",
    )
    assert triples(sentence) == ["We | hardly used | it"]


def test_a_clause_between_commas_is_a_triple_of_its_own():
    sentence = made(
        "We/PRP/nsubj/bought bought/VBD Acme/NNP/obj/bought ,/,/punct/makes which/WDT/nsubj/makes "
        "makes/VBZ/acl:relcl/Acme pumps/NNS/obj/makes",
        *("bought buy.01 ARG0=We ARG1=Acme", "makes make.01 ARG0=which ARG1=pumps"),
    )
    assert triples(sentence) == ["We | bought | Acme", "Acme | makes | pumps"]


def test_the_tree_supplies_a_subject_and_an_object_that_the_roles_lack():
    sentence = made(
        "They/PRP/nsubj/plan plan/VBP to/TO/mark/cut cut/VB/xcomp/plan jobs/NNS/obj/cut",
        *("plan plan.01 ARG0=They ARG1=cut", "cut cut.02"),
    )
    assert str(sentence.propositions[1]) == "cut.02(ARG0: They, ARG1: jobs)"
    assert [one.confidence for one in sentence.propositions] == [1, 0.36]


@pytest.mark.parametrize(
    ("tree", "predicate", "expected"),
    [
        (
            "Ola/NNP/nsubj/sang ,/,/punct/sang sang/VBD",
            "sang sing.01 ARG0=Ola ARG1=,",
            ["Ola | sang"],
        ),
        ("There/EX/expl/seems seems/VBZ", "seems seem.01 ARG1=There", []),
        (
            "and/CC/cc/crews crews/NNS/nsubj/left left/VBD",
            "left leave.11 ARG0=crews",
            ["crews | left"],
        ),
        (
            "oil/NN -/HYPH/punct/oil bearing/VBG/acl/oil rock/NN/obj/bearing",
            "bearing bear.01 ARG0=oil ARG1=rock",
            [],
        ),
    ],
)
def test_a_stray_word_of_a_wrong_parse_gets_into_no_triple(tree, predicate, expected):
    assert triples(made(tree, predicate)) == expected


@pytest.mark.parametrize(("size", "rows"), [(10, 100), (11, 1)])
def test_past_a_hundred_pairs_the_lists_stay_whole(size, rows):
    def names(letter, label):
        others = (f"{letter}{number}/NNP/conj/{letter}0" for number in range(1, size))
        *others, last = others
        join = f"{letter}&/CC/cc/{letter}{size - 1}"
        return " ".join([f"{letter}0/NNP/{label}/sued", *others, join, last])

    tree = f"{names('A', 'nsubj')} sued/VBD {names('B', 'obj')}"
    found = made(tree, "sued sue.01 ARG0=A0 ARG1=B0").triples
    assert len(found) == rows and found[-1].object.endswith(f"B{size - 1}")


def test_a_phrase_without_a_role_is_not_lost():
    tree = (
        "Kim/NNP/nsubj/paid paid/VBD everyone/NN/obj/paid except/IN/case/Lee Lee/NNP/obl/paid "
        "in/IN/case/2019 2019/CD/obl/paid"
    )
    sentence = made(tree, "paid pay.01 ARG0=Kim ARG2=everyone")
    assert triples(sentence) == ["Kim | paid | everyone | except Lee | in 2019"]
    assert sentence.triples[0].time == "in 2019"
