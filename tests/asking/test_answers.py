"""Which rows a question gets."""

import pickle

import pytest

from ips_allennlp import InputError
from ips_allennlp.asking import read_table
from ips_allennlp.asking._meanings import _families
from ips_allennlp.documents import Document
from ips_allennlp.lexicon import roleset
from tests.asking.replay import replaying
from tests.entities.test_whole_entities import resolved
from tests.propositions.made import made
from tests.support import ROOT

DEAL = "{buyer:name} bought {target:name} for {price:money}"


def table(answer, *more):
    return [tuple(row[name] for name in (*answer.slots, *more)) for row in answer]


@pytest.mark.parametrize(
    "text, price, status",
    [
        ("Norvik bought Keldra for $5m.", 5e6, "fact"),
        ("Keldra was acquired by Norvik.", None, "fact"),
        ("Orion sold Keldra to Norvik for $5m.", 5e6, "fact"),
        ("Norvik paid $5m for Keldra.", 5e6, "fact"),
        ("Norvik completed its purchase of Keldra.", None, "fact"),
        ("Norvik agreed to buy Keldra for $5m.", 5e6, "planned"),
        ("Norvik bought a 20% stake in Keldra.", None, "fact"),
        ("Norvik bought its rival Keldra in a deal worth $5m.", 5e6, "fact"),
        ("Norvik never bought Keldra.", None, "denied"),
    ],
)
def test_one_template_finds_many_wordings(text, price, status):
    answer = replaying("Norvik its", language="en").ask(DEAL, [text])
    assert table(answer, "status") == [("Norvik", "Keldra", price, status)]
    for cell in filter(None, answer[0].slots.values()):
        assert text[cell.start_char : cell.end_char] == cell.text


@pytest.mark.parametrize(
    "question, text, rows",
    [
        ("Who bought what?", "Kim and Lee bought a boat.", [("Kim", "a boat"), ("Lee", "a boat")]),
        ("Who bought what?", "Kim or Lee bought a boat.", [("Kim or Lee", "a boat")]),
        ("What did Keldra buy?", "Norvik bought Keldra.", []),
        ("What did Keldra buy?", "Keldra sold a ship to Norvik.", []),
        ("What rose?", "Profits fell, but sales climbed.", [("sales",)]),
        (
            "Who bought Keldra in 2019?",
            "Kim bought Keldra in 2018. Lee bought Keldra in May 2019.",
            [("Lee",)],
        ),
        ("Who was fined how much?", "The court fined Norvik $3m.", [("Norvik", 3e6)]),
        ("How many jobs did Norvik cut?", "Norvik will cut 400 posts and its costs.", [(400,)]),
        (
            "Who is the CEO of Norvik?",
            "Dana Keller, the chief executive of Norvik, spoke.",
            [("Dana Keller",)],
        ),
        ("Who is Keller?", "Keller, the new chairman, spoke.", [("the new chairman",)]),
        (
            "{who} is {job:post} of Norvik",
            "Keller, a director of Norvik, spoke.",
            [("Keller", "a director")],
        ),
        (
            "{what:name} is in {where:name}",
            "Keldra is Norvik. Lumio is in Oslo.",
            [("Lumio", "Oslo")],
        ),
        ("Who did Norvik merge with?", "Keldra merged with Norvik.", [("Keldra",)]),
        ("Who did Norvik merge with?", "Norvik and Keldra merged.", [("Keldra",)]),
        (
            "Who left which company?",
            "Keller resigned as chairman of Norvik.",
            [("Keller", "Norvik")],
        ),
        ("When did Keller leave?", "Keller left on 3 May 2020.", [("2020-05-03",)]),
        (
            "Why did Keller leave?",
            "Keller left because of the losses.",
            [("because of the losses",)],
        ),
        ("Where does Keller live?", "Keller lives in Oslo.", [("in Oslo",)]),
        ("Who must pay?", "Kim paid. Lee must pay. Ana must not pay.", [("Lee",)]),
        ("Who did not pay?", "Kim paid. Lee did not pay.", [("Lee",)]),
        ("What did Keller do?", "Keller opened the door.", [("opened the door",)]),
        (
            "Who agreed to buy what?",
            "Kim agreed to buy a boat. Lee bought a car.",
            [("Kim", "a boat")],
        ),
        ("What did GM buy?", "General Motors bought Keldra. Ford bought Lumio.", [("Keldra",)]),
        ("What did Dana Keller buy?", "Tom Keller bought a boat.", []),
        ("What did Keldra buy?", "Keldra rival Lumio bought a ship.", []),
    ],
)
def test_rows(parser, question, text, rows):
    assert sorted(table(parser.ask(question, [text]))) == rows


def test_a_price_for_each_share_is_no_total(parser):
    (row,) = parser.ask(DEAL, ["Norvik bought Keldra for $7 a share."])
    assert (row["price"], row["price_unit"], row.slots["price"].text) == (
        7,
        "USD/share",
        "$7 a share",
    )
    (row,) = parser.ask(DEAL, ["Norvik bought Keldra for $7 a share, or $5 million."])
    assert row["price"] == 5e6


def test_exact_keeps_to_the_words(parser):
    texts = ["Norvik acquired Keldra. Orion bought Lumio."]
    assert table(parser.ask("Who bought what?", texts, exact=True)) == [("Orion", "Lumio")]


def test_a_pronoun_gives_its_name_and_keeps_its_words():
    text = "Dana Keller spoke. She bought a boat."
    (row,) = replaying("Dana Keller She").ask("Who bought what?", [text])
    assert (row["who"], row.slots["who"].text) == ("Dana Keller", "She")


def test_a_cell_says_whose():
    (row,) = replaying("Norvik Its").ask("What rose?", ["Norvik made a loss. Its shares rose."])
    assert (row["what"], row.slots["what"].text) == ("Norvik's shares", "Its shares")


def test_a_known_place_is_no_company(parser):
    texts = ["Keller left Norvik. Lee left Portugal."]
    assert table(parser.ask("Who left which company?", texts)) == [("Keller", "Norvik")]


def test_a_name_that_stands_for_several_says_so(parser):
    answer = parser.ask(
        "What did Keller buy?", ["Tom Keller bought a boat.", "Dana Keller bought a car."]
    )
    assert len(answer) == 2 and answer.notes == [
        "'Keller' stands for each of: Dana Keller; Tom Keller."
    ]


def test_an_event_that_is_told_twice_is_one_row_and_its_end_outranks_its_plan(parser):
    texts = [
        "In January 2020 Norvik Holdings agreed to buy Keldra for $5m.",
        "Norvik bought Keldra in March 2020.",
    ]
    (row,) = parser.ask(DEAL, texts)
    assert (row["buyer"], row["price"], row["price_unit"]) == ("Norvik Holdings", 5e6, "USD")
    assert (row.status, row.date) == ("fact", "2020-03")
    assert [one.status for one in row.evidence] == ["fact", "planned"]


@pytest.mark.parametrize(
    "texts",
    [
        ["Norvik bought Keldra for $5m.", "Norvik bought Keldra for $9m."],
        ["Norvik bought Keldra in March 2020.", "Norvik bought Keldra in 2011."],
        [
            "Norvik bought Keldra in 2011.",
            "In January 2020 Norvik Holdings agreed to buy Keldra for $5m.",
        ],
        ["Norvik bought a boat.", "Norvik bought a boat."],
    ],
)
def test_other_sums_dates_or_things_are_other_events(parser, texts):
    assert len(parser.ask("{buyer} bought {target} for {price:money}", texts)) == 2


def test_a_denial_stands_beside_its_assertion(parser):
    texts = ["Norvik bought Keldra for $5m.", "Norvik never bought Keldra."]
    answer = parser.ask("Did Norvik buy Keldra?", texts)
    assert sorted(table(answer, "status", "disputed")) == [("denied", True), ("fact", True)]
    assert table(parser.ask(DEAL, texts, status="fact"), "disputed")[0][-1] is True
    plan = "Norvik agreed to buy Keldra for $5m."
    verdicts = [
        parser.ask("Did Norvik buy Keldra?", one).verdict for one in (texts[:1], texts[1:], [plan])
    ]
    assert [answer.verdict, *verdicts] == ["disputed", "yes", "no", "unsettled"]


def test_a_party_that_is_left_unsaid_is_marked_as_implied(parser):
    text = "Norvik made a loss. Norvik blamed the weather. Norvik will cut 400 posts and its costs."
    (row,) = parser.ask(read_table("jobs"), [f"{text} Chairman Tomas Ruiz resigned."])
    assert (row["person"], row["change"], row["organisation"]) == ("Tomas Ruiz", "left", "Norvik")
    assert row["implied"] == "organisation" and row.confidence < 0.6
    assert not parser.ask(read_table("jobs"), [f"{text} Tomas Ruiz left."])


def test_duties_with_their_clauses(parser):
    answer = parser.ask(read_table("duties"), [(ROOT / "examples/lease.md").read_text("utf-8")])
    assert [
        (row["party"], row["action"].split()[0], row.status, row["clause"]) for row in answer
    ] == [
        ("The Tenant", "pay", "required", "1"),
        ("The Tenant", "sublet", "forbidden", "2(a)"),
        ("The Tenant", "store", "forbidden", "2(b)"),
        ("The Landlord", "repair", "required", "3"),
        ("The Landlord", "enter", "forbidden", "3"),
    ]
    assert answer[3]["deadline"] == "within 30 days of a written notice"


def test_filters_say_what_they_left_out(parser):
    texts = ["Kim bought Keldra in 2018. Lee bought Keldra in May 2019. Orion bought Lumio."]
    texts.append(Document("Norvik bought a boat.", date="2019-07-01"))
    answer = parser.ask("Who bought what?", texts, since="2019", until="2019-Q3")
    assert sorted(row["who"] for row in answer) == ["Lee", "Norvik"]
    assert sorted(answer.notes) == [
        "Left out 1 row with another date.",
        "Left out 1 row with no date.",
    ]
    assert not parser.ask("Who bought what?", texts, min_confidence=1)
    with pytest.raises(InputError, match="'2019-13' is no date"):
        parser.ask("Who bought what?", texts, since="2019-13")


def test_no_rows_come_with_what_is_near(parser):
    texts = ["Norvik bought Keldra."]
    assert parser.ask("What did Norvk buy?", texts).notes == [
        "No name 'Norvk' is in the documents. The nearest are Norvik."
    ]
    assert "The commonest verbs of 'Norvik' are buy." in parser.ask("Who sued Norvik?", texts).notes


def test_an_english_question_finds_a_german_sentence():
    text = "Norvik hat die Firma Keldra im Jahr 2019 für 5 Millionen Euro gekauft."
    answer = replaying(model="multilingual").ask(DEAL, [text])
    assert table(answer, "price_unit", "status") == [("Norvik", "Keldra", 5e6, "EUR", "fact")]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Der Käufer muss den Preis zahlen.", [("Der Käufer", "den Preis zahlen", "required")]),
        ("De koper zal de kosten dragen.", [("De koper", "de kosten dragen", "required")]),
        (
            "El comprador pagará los impuestos.",
            [("El comprador", "pagará los impuestos", "required")],
        ),
        (
            "El comprador no podrá ceder el contrato.",
            [("El comprador", "ceder el contrato", "forbidden")],
        ),
        (
            "O vendedor obriga-se a entregar o carro.",
            [("O vendedor", "entregar o carro", "required")],
        ),
        ("El comprador no pagó los impuestos.", []),
    ],
)
def test_duties_in_other_languages(text, expected):
    answer = replaying(model="multilingual").ask(read_table("duties"), [text])
    assert [(row["party"], row["action"], row.status) for row in answer] == expected


def test_a_sum_that_describes_what_was_bought_is_not_its_price():
    (row,) = replaying().ask(DEAL, ["Norvik bought Keldra, a firm with debts of $4m."])
    assert (row["target"], row["price"]) == ("Keldra", None)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("The Tenant shall not wilfully damage the roof.", [("wilfully damage", "forbidden")]),
        ("The Tenant undertakes to paint the doors.", [("paint the", "required")]),
        ("The Landlord shall not require the Tenant to work.", [("require the", "forbidden")]),
    ],
)
def test_a_duty_is_no_wider_than_its_words(parser, text, expected):
    answer = parser.ask(read_table("duties"), [text])
    assert [(" ".join(row["action"].split()[:2]), row.status) for row in answer] == expected


@pytest.mark.parametrize("question", ["Who owns Keldra?", "{who:name} owns Keldra"])
@pytest.mark.parametrize(
    "text, expected",
    [
        ("Norvik, not Orion, owns Keldra.", ["Norvik"]),
        ("Norvik rather than Orion owns Keldra.", ["Norvik"]),
        ("Norvik owns not only Keldra but also Lumio.", ["Norvik"]),
        ("Norvik owns every firm but Keldra.", []),
        ("Norvik owns Lumio but not Keldra.", []),
        ("Norvik formerly owned Keldra.", []),
        ("Norvik owned Keldra until 2011.", []),
        ("Norvik owns Keldra until 2031.", ["Norvik"]),
    ],
)
def test_what_is_excluded_or_over_is_no_answer(parser, question, text, expected):
    assert sorted(row["who"] for row in parser.ask(question, [text])) == expected


def test_a_question_about_the_past_finds_what_is_over(parser):
    (row,) = parser.ask("Who owned Keldra?", ["Norvik formerly owned Keldra."])
    assert row["who"] == "Norvik"


@pytest.mark.parametrize(
    "text, question, expected",
    [
        (
            "Norvik and Orion bought Keldra and Lumio for $4m and $6m respectively.",
            DEAL,
            [("Norvik", "Keldra", 4e6), ("Orion", "Lumio", 6e6)],
        ),
        ("Norvik sold Keldra to Orion at a loss of $4m.", DEAL, [("Orion", "Keldra", None)]),
        ("Norvik reported a loss of $4m.", "{firm} reported {sum:money}", [("Norvik", 4e6)]),
        ("Norvik shut 12 of its 90 shops.", "{firm} shut {n:quantity} shops", [("Norvik", "12")]),
        ("Lee Park is the vice president of Norvik.", "Who is the president of Norvik?", []),
        ("Norvik paid less than $4m.", "Who paid $4m?", []),
    ],
)
def test_a_cell_takes_no_value_that_is_anothers(parser, text, question, expected):
    assert sorted(table(parser.ask(question, [text]))) == expected


def test_a_goal_is_no_object(parser):
    texts = ["Dana Keller left for Norvik.", "Lee Park left Norvik."]
    assert [row["who"] for row in parser.ask("Who left Norvik?", texts)] == ["Lee Park"]


def test_a_dropped_subject_fills_its_slot():
    text = "Marta Ruiz llegó a Madrid en 2019. Compró una casa en el centro de la ciudad."
    (row,) = replaying(model="multilingual").ask("Who bought what?", [text])
    assert (row["who"], row.slots["who"].text) == ("Marta Ruiz", "Compró")


def test_parsed_documents_are_not_parsed_again_and_rows_go_into_pandas(parser):
    pandas = pytest.importorskip("pandas")
    documents = list(parser.pipe(["Norvik bought Keldra for $5m."]))
    query = parser.understand(DEAL)
    parser._backend.parsed.clear()
    answer = pickle.loads(pickle.dumps(parser.ask(query, documents)))
    frame = pandas.DataFrame(answer)
    assert not parser._backend.parsed and list(frame.columns) == answer.columns
    assert frame.price.sum() == answer[0].slots["price"].value == 5e6


def test_the_families_have_only_senses_and_roles_that_exist():
    for sense, families in _families().items():
        written = {roles for one in families for own, roles, _ in one.members if own == sense}
        numbers = set("".join(written - {"012345"})) - {"-"}
        # A light verb's noun is taken for its ARG1.
        implied = {"ARG0", "ARG1"} if sense.endswith(".LV") else {"ARG0"}
        assert {f"ARG{one}" for one in numbers} - implied <= set(roleset(sense).roles), sense


@pytest.mark.parametrize(
    "name, word",
    [
        ("Delmar/NNP/nsubj/left Bryg/NNP/flat/Delmar", "Bryg"),
        ("Delmar/NNP/compound/Bryg Bryg/NNP/nsubj/left", "Delmar"),
    ],
)
def test_a_role_that_ends_within_a_name_gives_all_of_it(parser, name, word):
    parsed = resolved([made(f"{name} left/VBD", f"left leave.01 ARG0={word}")])
    assert table(parser.ask("{who:name} left", [Document(parsed[0].text, parsed)])) == [
        ("Delmar Bryg",)
    ]


@pytest.mark.parametrize(
    "text, price",
    [
        ("Norvik offered to buy Keldra for $7 a share, or about $5m, raising the stakes.", 5e6),
        ("Norvik bought Keldra without paying the $5m fee.", None),
        ("Norvik raised its bid for Keldra from $5m.", None),
        ("Norvik bought two-thirds of Keldra.", None),
        ("Investors oppose Norvik's Keldra bid.", None),
        ("Norvik made a bid for Keldra that values it at $9m.", 9e6),
        ("Norvik completed a takeover of Keldra that brings its debt to $9m.", None),
    ],
)
def test_a_price_is_the_whole_present_one_of_this_deal(parser, text, price):
    (row,) = parser.ask(read_table("deals"), [text])
    assert (row["buyer"], row["target"], row["price"]) == ("Norvik", "Keldra", price)


@pytest.mark.parametrize(
    "later, price",
    [
        ("The deal was worth $9m.", 9e6),
        ("The purchase price was $9m.", 9e6),
        ("The $9m purchase doubles its size.", 9e6),
        ("The transaction, valued at about $9m, will close in May.", 9e6),
        ("The Lumio deal was worth $9m.", None),
        ("The earlier deal was worth $9m.", None),
        ("The deal was not worth $9m.", None),
        ("The deal gives it sales of $9m.", None),
        ("The price of oil was $90.", None),
        ("Orion bought Lumio, and the deal was worth $9m.", None),
        ("Orion signed a contract with Lumio. The deal was worth $9m.", None),
    ],
)
def test_the_next_sentence_may_give_the_price_which_is_then_marked(parser, later, price):
    text = f"Norvik bought Keldra on Monday. {later}"
    (row,) = (one for one in parser.ask(DEAL, [text]) if one["target"] == "Keldra")
    assert (row["price"], row.status) == (price, "fact")
    if cell := row.slots["price"]:
        assert cell.implied and text[cell.start_char : cell.end_char] == cell.text


def test_a_later_sum_is_not_shared_out_nor_taken_from_another_document(parser):
    texts = ["Norvik bought Keldra and Lumio on Monday. The deal was worth $9m."]
    texts += ["Orion bought Hale.", "The deal was worth $9m."]
    assert [row["price"] for row in parser.ask(DEAL, texts)] == [None] * 3


def test_a_price_for_each_is_a_rate(parser):
    (row,) = parser.ask(DEAL, ["Norvik will pay $7 for each Keldra share."])
    assert row["price_unit"] == "USD/share"


def test_an_unsaid_target_is_that_of_the_open_bid(parser):
    text = "Norvik bought Lumio. Norvik plans to buy Keldra. Norvik made a $5m bid."
    rows = parser.ask(read_table("deals"), [text])
    assert {row["target"]: row["price"] for row in rows} == {"Lumio": None, "Keldra": 5e6}


def test_a_dividend_is_no_price(parser):
    text = "Norvik plans to buy Keldra. Norvik's dividend payment of $5m surprised us."
    assert [row["price"] for row in parser.ask(read_table("deals"), [text])] == [None]


def test_the_topic_is_not_guessed_where_the_sentence_names_another_firm():
    opening = "Keldra made a loss. Keldra blamed the weather. Keldra will cut costs."
    parser, deals = replaying(language="en"), read_table("deals")
    (row,) = parser.ask(deals, [f"{opening} Norvik made a $5m bid."])
    assert (row["target"], row.slots["target"].implied) == ("Keldra", True)
    assert not parser.ask(deals, [f"{opening} Lumio fell after Norvik made a $5m bid."])


def test_a_party_has_its_term_only_in_the_contract_that_defines_it(parser):
    contracts = [
        'Norvik Ltd ("Licensee") signed it. Licensee shall pay the fee.',
        'Norvik Ltd ("Licensor") signed it. Licensor shall pay the tax.',
    ]
    assert [row["what"] for row in parser.ask("What must Licensee pay?", contracts)] == ["the fee"]
    assert len(parser.ask("What must Norvik pay?", contracts)) == 2
