"""One row for one event, with its time; whole idioms, recipients and words."""

from dataclasses import replace

import pytest

from ips_allennlp.facts import FactFinder
from ips_allennlp.propositions import whole_words
from tests.propositions.made import made


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (
            "On Monday Orion agreed to buy Quillo for $4bn.",
            [("Orion | agreed to buy | Quillo | for $4bn | On Monday", "On Monday")],
        ),
        (
            "The sale is expected to close in June.",
            [("The sale | is expected to close in | June", "in June")],
        ),
        ("She's bought a car.", [("She | has bought | a car", None)]),
        ("Looking ahead, Orion sees growth.", [("Orion | sees | growth | Looking ahead", None)]),
        ("The company is to cut 900 jobs.", [("The company | is to cut | 900 jobs", None)]),
        (
            "The meeting took place in Bern on Monday.",
            [("The meeting | took place in | Bern | on Monday", "on Monday")],
        ),
        ("Ten firms took part in the auction.", [("Ten firms | took part in | the auction", None)]),
        ("They took the cost into account.", [("They | took into account | the cost", None)]),
        ("The court awarded Ruiz $2 million.", [("The court | awarded | Ruiz | $2 million", None)]),
        ("She gave Kim a book.", [("She | gave | a book | Kim", None)]),
        ("The insurer didn’t pay the claim.", [("The insurer | did not pay | the claim", None)]),
        (
            "Orion, whose brands include Lumio, grew.",
            [("Orion's brands | include | Lumio", None), ("Orion | grew", None)],
        ),
        ("It ain't true.", [("It | is not | true", None)]),
    ],
)
def test_an_event_has_one_row(parser, text, rows):
    assert [(str(one), one.time) for one in parser.parse(text).triples] == rows


def test_to_deny_something_is_an_event_of_its_own(parser):
    found = parser.parse("Orion denied bribing the minister.").triples
    assert [one.status for one in found] == ["fact", "denied"]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Orion cut jobs after its purchase of Quillo.", "fact"),
        ("Profits rose thanks to Orion's purchase of Quillo last year.", "fact"),
        ("Regulators are examining Orion's purchase of Quillo.", "possible"),
        ("The board opposed Orion's purchase of Quillo.", "possible"),
        ("The court halted Orion's purchase of Quillo.", "possible"),
        ("Orion's purchase of Quillo stalled.", "possible"),
        ("Orion cut jobs after its aborted purchase of Quillo.", "possible"),
        ("Orion's proposed purchase of Quillo", "possible"),
        ("Talks on Orion's purchase of Quillo began.", "possible"),
        ("Orion's proposed purchase of Quillo surprised us.", "possible"),
    ],
)
def test_a_noun_s_event_is_a_fact_only_where_it_is_taken_for_granted(parser, text, status):
    assert [one.status for one in parser.parse(text).propositions if one.text == "purchase"] == [
        status
    ]


def test_half_of_a_contraction_is_a_whole_word_and_a_name_is_not(parser):
    (sentence,) = parser.parse("Ai and Wan WON'T go, and I ain't gonna stay.")
    assert (
        " ".join(whole_words(sentence)) == "Ai and Wan WILL NOT go , and I am not going to stay ."
    )
    go = next(one for one in sentence.propositions if one.text == "go")
    assert {"Ai and Wan", "WILL", "NOT"} <= {one.text for one in go.arguments}


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Orion sells tea as well as coffee.", ["Orion | sells | tea", "Orion | sells | coffee"]),
        ("Ruiz and Lee hold a stake of 28%.", ["Ruiz and Lee | hold | a stake of 28%"]),
        ("The winners are Ruiz and Lee.", ["The winners | are | Ruiz and Lee"]),
        ("Ruiz is a cook and a poet.", ["Ruiz | is | a cook", "Ruiz | is | a poet"]),
    ],
)
def test_a_list_is_parted_only_where_each_row_is_true(parser, text, rows):
    assert list(map(str, parser.parse(text).triples)) == rows


def test_a_row_has_the_date_and_the_amount_of_the_verb_that_it_absorbs(parser):
    document = parser.parse("On 4 March 2019 Orion agreed to buy Quillo for $4bn.")
    (triple,) = document.triples
    own = triple.proposition
    assert (own.date, own.amount, own.unit) == ("2019-03-04", 4e9, "USD")
    assert own in document.propositions


@pytest.mark.parametrize(
    "text, expected",
    [
        ("We sold tea for $2 and cake for $3.", [(None, 2), (None, 3)]),
        ("Revenue was $5m in 2020 and $9m in 2021.", [("2020", 5e6), ("2021", 9e6)]),
    ],
)
def test_each_pair_under_one_verb_has_its_own_date_and_amount(parser, text, expected):
    document = parser.parse(text)
    assert [(one.proposition.date, one.proposition.amount) for one in document.triples] == expected
    assert {(one.date, one.amount) for one in document.propositions} == {(None, None)}


def test_half_of_a_contraction_is_a_whole_word_as_a_subject_too(parser):
    triples = parser.parse("Let's sell Kim's house.").triples
    assert ("us", "Kim's house") in [(one.subject, one.object) for one in triples]


@pytest.mark.parametrize(
    ("text", "word", "status"),
    [
        ("The index slid 40 points to finish at 2,082.", "finish", "fact"),
        ("The firm raised $40 million to finish 2 plants.", "finish", "planned"),
        ("Profits suffered from a drop in exports.", "exports", "fact"),
        ("The minister rejected the allegations.", "allegations", "fact"),
        ("The board rejected the offer.", "offer", "denied"),
        ("Orion has forecast a net loss.", "loss", "possible"),
        ("Orion halted construction.", "construction", "possible"),
    ],
)
def test_what_a_figure_did_and_what_was_said_have_happened(parser, text, word, status):
    assert [one.status for one in parser.parse(text).propositions if one.text == word] == [status]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("The loss was double the forecast.", ["The loss | was | double the forecast"]),
        ("Sales were up 3%.", ["Sales | were | up 3%"]),
        ("Sales were up 3% on last year.", ["Sales | were | up 3% | on last year"]),
        (
            "Shares were down 8.5% to 10.75p in late trading.",
            ["Shares | were | down 8.5% | in late trading | to 10.75p"],
        ),
        ("Revenue fell to $5m from $7m.", ["Revenue | fell to | $5m | from $7m"]),
        ("Orion did away with the bonus.", ["Orion | did away with | the bonus"]),
        (
            "The rupiah lost as much as 0.6% against the dollar.",
            ["The rupiah | lost | as much as 0.6% | against the dollar"],
        ),
        ("Laura Ashley chief stepping down", ["Laura Ashley chief | stepping down"]),
        (
            "Two investors, Ana Pohl and Ivo Marsh, own 29% of Orion.",
            [
                "Ana Pohl and Ivo Marsh | own | 29% of Orion",
                "Ana Pohl and Ivo Marsh | are | Two investors",
            ],
        ),
    ],
)
def test_a_row_loses_no_word_that_makes_it_true(parser, text, rows):
    assert list(map(str, parser.parse(text).triples)) == rows


@pytest.mark.parametrize(
    "text, day",
    [
        ("Please send the report by Friday.", "2027-01-08"),
        ("The meeting is on Friday.", "2027-01-08"),
        ("They agreed to meet on Monday.", "2027-01-11"),
        ("They agreed on Monday to meet.", "2027-01-04"),
        ("He could not be reached on Monday.", "2027-01-04"),
        ("It had been due to expire on Friday.", "2027-01-01"),
        ("The order issued on Monday will stand.", "2027-01-04"),
    ],
)
def test_a_weekday_lies_ahead_if_its_event_does(parser, text, day):
    (sentence,) = parser.graphs([text])[0]
    dated = replace(sentence, block=sentence.block._replace(date="2027-01-06"))
    assert [one.value for one in dated.with_facts(FactFinder(), "en").values] == [day]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("It was Orion that bought the mill.", ["Orion | bought | the mill"]),
        ("Looking forward, Orion sees growth.", ["Orion | sees | growth | Looking forward"]),
        ("Thanks for sending the file.", ["| sending | the file"]),
        ("Orion pulled out of the deal.", ["Orion | pulled out of | the deal"]),
        (
            "The bond market was unmoved by the economic statistics.",
            ["The bond market | was | unmoved by the economic statistics"],
        ),
        (
            "It is an economy that many experts thought was once invincible.",
            [
                "It | is | an economy that many experts thought was once invincible",
                "an economy | [claimed] was | once invincible",
            ],
        ),
    ],
)
def test_no_row_is_a_scrap_of_another(parser, text, rows):
    assert list(map(str, parser.parse(text).triples)) == rows


def test_a_passive_without_an_auxiliary_has_its_subject():
    sentence = made(
        "Kim/NNP/nsubj/fled fled/VBD accused/VBN/advcl/fled of/IN/case/fraud fraud/NN/obl/accused",
        "accused accuse.01 ARG1=Kim ARG2=fraud",
    )
    assert list(map(str, sentence.triples)) == ["Kim | was accused of | fraud"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Founded in 1990, Orion makes pumps.", ["Orion | was founded in | 1990"]),
        ("Dubbed the cost killer, Kim cut costs by 20%.", ["Kim | was dubbed | the cost killer"]),
        ("As expected, Orion cut jobs.", []),
    ],
)
def test_an_opening_passive_is_about_the_subject(parser, text, rows):
    assert list(map(str, parser.parse(text).triples[:-1])) == rows


@pytest.mark.parametrize(("noun", "link", "count"), [("stake", "in", 0), ("bid", "for", 1)])
def test_a_noun_that_only_looks_like_a_verb_gives_no_row(noun, link, count):
    sentence = made(
        f"Orion/NNP/nmod:poss/{noun} 's/POS/case/Orion {noun}/NN {link}/IN/case/Quillo "
        f"Quillo/NNP/nmod/{noun}",
        f"{noun} {noun}.01 ARG0=Orion ARG1=Quillo",
    )
    assert len(sentence.triples) == count


def test_what_was_said_ends_before_the_speakers_next_verb(parser):
    text = "Pernod said it was seeking acquisitions but refused to comment on specifics."
    assert parser.parse(text).triples[0].object == "it was seeking acquisitions"


@pytest.mark.parametrize(
    ("tree", "row"),
    [
        ("Yesterday/NN/obl:unmarked/left {}", "Kim | left | it | Yesterday"),
        ("{} open/JJ/xcomp/left", "Kim | left | it | open"),
    ],
)
def test_a_row_has_what_only_the_tree_gives_its_verb(tree, row):
    clause = "Kim/NNP/nsubj/left left/VBD it/PRP/obj/left"
    assert str(made(tree.format(clause), "left leave.12 ARG0=Kim ARG1=it").triples[0]) == row


def test_a_stranded_preposition_stays_with_its_verb():
    tree = "It/PRP/nsubj:pass/paid was/VBD/aux:pass/paid paid/VBN for/IN/obl/paid"
    assert str(made(tree, "paid pay.01 ARG3=It").triples[0]) == "It | was paid for"


def test_a_verb_with_a_subject_after_a_conjunction_is_active_whatever_its_tag():
    tree = (
        "As/IN/mark/built pressure/NN/nsubj:pass/built built/VBN/advcl/left "
        "Kim/NNP/nsubj/left left/VBD"
    )
    assert str(made(tree, "built build.01 ARG1=pressure").triples[0]) == "pressure | built"


def test_a_second_passive_has_the_first_ones_auxiliary():
    tree = (
        "Two/CD/nsubj:pass/killed were/VBD/aux:pass/killed killed/VBN and/CC/cc/wounded "
        "others/NNS/nsubj:pass/wounded wounded/VBN/conj/killed"
    )
    assert str(made(tree, "wounded wound.01 ARG1=others").triples[0]) == "others | were wounded"


def test_an_initial_is_no_title():
    assert not made("C./NNP/nmod:desc/Pohl Pohl/NNP/nsubj/left left/VBD").triples


def test_a_title_is_whole_however_its_words_hang():
    sentence = made(
        "Attorney/NNP/compound/Pohl General/NNP/nmod:desc/Pohl Pohl/NNP/nsubj/left left/VBD",
        "left leave.11 ARG0=Pohl",
    )
    assert "Pohl | is | Attorney General" in map(str, sentence.triples)


def test_an_acronym_that_spells_a_pronoun_keeps_its_letters():
    sentence = made("HIS/PRP$/nsubj/fell fell/VBD", "fell fall.01 ARG1=HIS")
    assert [one.subject for one in sentence.triples] == ["HIS"]


def test_a_role_that_ends_on_a_title_has_its_names_conjuncts(parser):
    text = (
        "At present, Mr Glazer and his family hold a 28.1% stake, making them "
        "Manchester United's second biggest shareholders."
    )
    row = parser.parse(text).triples[0]
    holders = row.proposition.argument("ARG0")
    assert row.subject == "Mr Glazer and his family"
    assert [one.text for one in holders.conjuncts] == ["Mr Glazer", "his family"]
