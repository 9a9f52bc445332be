"""Questions that are worded otherwise than their text."""

import pytest

from ips_allennlp.asking import read_table
from tests.asking.replay import replaying


def cells(answer):
    return sorted(row[name] for row in answer for name in answer.slots if row[name] is not None)


@pytest.mark.parametrize(
    "question, text, expected",
    [
        (
            "When is the sale expected to close?",
            "The sale is expected to close in June.",
            ["in June"],
        ),
        ("When did they die?", "They died and nine were hurt in a fire on Friday.", ["on Friday"]),
        ("When did Keller fall?", "Norvik closed on Friday when Keller fell.", ["on Friday"]),
        ("Where did sales fall?", "Sales in Spain fell.", ["in Spain"]),
        ("Where did Keller sell a boat?", "In addition, Keller sold a boat.", []),
        ("How long did Keller work?", "In May Keller worked for six days.", ["for six days"]),
        ("How long did Keller leave?", "Keller left a year later.", []),
        ("How long is the river?", "The river is 310 km long.", ["310 km long"]),
        ("Why was Keller arrested?", "Keller was arrested after he fled.", ["after he fled"]),
        ("Why did Keller walk?", "The ferry was late, so Keller walked.", ["The ferry was late"]),
        ("Why was the plan rejected?", "The plan was rejected by 12 votes to 9.", []),
    ],
)
def test_circumstances(parser, question, text, expected):
    assert cells(parser.ask(question, [text])) == expected


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("How many were hurt?", "Nine were hurt.", ["Nine"]),
        ("How tall is the tower?", "The tower is 90 metres tall.", [90]),
        ("How far did the convoy travel?", "The convoy travelled 40 miles.", [40]),
        ("How many complaints were there?", "There were three complaints.", [3]),
        ("How many tonnes of steel did Norvik ship?", "Norvik shipped 400 tonnes of steel.", [400]),
        ("How much rent does the tenant pay?", "The tenant pays a rent of $2,400.", [2400]),
    ],
)
def test_amounts(parser, question, text, expected):
    assert cells(parser.ask(question, [text])) == expected


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("How much is the deposit?", "The Tenant shall pay a deposit of $3,000.", [3000]),
        ("What is the deposit?", "The Tenant shall pay a deposit of $3,000.", ["$3,000"]),
        ("How much is the annual fee?", "The annual fee totals $900. The late fee is $80.", [900]),
        ("How much was the fine?", "The court fined Norvik $3m.", [3e6]),
        ("When is the meeting?", "The meeting will take place in Lisbon in June.", ["in June"]),
        ("Where was the fire?", "A fire broke out in Gdansk on Friday.", ["in Gdansk"]),
        ("When did the blast happen?", "A blast on Tuesday injured six workers.", ["on Tuesday"]),
        ("When did the fire happen?", "The fire was investigated on Monday.", []),
        ("What was the storm?", "The storm of 1987 felled trees.", []),
    ],
)
def test_a_question_without_a_telling_verb_is_about_its_noun(parser, question, text, expected):
    assert cells(parser.ask(question, [text])) == expected


def test_such_a_noun_keeps_its_own_status(parser):
    (row,) = parser.ask("How much was the loss?", ["Norvik denied a loss of $5m."])
    assert (row["how_much"], row.status) == (5e6, "denied")


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("Who founded Norvik?", "Keller, the founder of Norvik, spoke.", ["Keller"]),
        ("Who is the founder of Norvik?", "Keller founded Norvik.", ["Keller"]),
        ("Who owns Norvik?", "Keller, the former owner of Norvik, spoke.", []),
        ("Who produces salmon?", "Delmar is the largest producer of salmon.", ["Delmar"]),
        ("What was the cause of the outage?", "A router caused the outage.", ["A router"]),
    ],
)
def test_a_doer_is_told_by_a_verb_or_a_noun(parser, question, text, expected):
    assert cells(parser.ask(question, [text])) == expected
    assert not parser.ask(question, [text], exact=True)


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("Who is the chairman?", "The chairman is Tom Keller.", ["Tom Keller"]),
        ("Who is Tom Keller?", "Tom Keller is the chairman.", ["the chairman"]),
        ("Who is Keller?", "Norvik chairman Tom Keller spoke.", ["Norvik chairman"]),
        ("Who is Keller?", "Chairman Keller spoke.", ["Chairman"]),
        ("Who was the director?", "Keller served as director.", ["Keller"]),
        ("Who became ambassador?", "Keller was appointed ambassador.", ["Keller"]),
        ("Who is liable for damage?", "Norvik is liable for all damage.", ["Norvik"]),
    ],
)
def test_who_is_what(question, text, expected):
    for parser in (replaying(language="en"), replaying("Keller chairman", language="en")):
        assert cells(parser.ask(question, [text])) == expected


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("Who did the court order to pay?", "The court ordered Norvik to pay.", ["Norvik"]),
        ("What did Kim order Lee to do?", "Kim ordered Lee to sell the boat.", ["sell the boat"]),
        ("Who did Kim call on to resign?", "Kim called on Lee to resign.", ["Lee"]),
        ("Who hid the money?", "Police accused Keller of hiding the money.", ["Keller"]),
        ("Who sued Keldra?", "Norvik sued several firms, including Keldra.", ["Norvik"]),
        ("Who did Norvik sue?", "Norvik has filed a $1 billion suit against Keldra.", ["Keldra"]),
        ("Who recalled pesto?", "Norvik recalled 400 jars of pesto.", ["Norvik"]),
        ("Who did Norvik repay?", "Norvik repaid $5m to Keldra.", ["Keldra"]),
        ("Who repaid money?", "Norvik repaid $5m to Keldra.", ["Norvik"]),
        ("Who died?", "The flood killed four farmers.", ["four farmers"]),
        ("Who spoke about the plant?", "Keller spoke about the bank.", []),
        ("Who said something about the plant?", "Keller said the plant would close.", ["Keller"]),
        (
            "What did Kim end?",
            "Kim ended the design and sale of it.",
            ["the design and sale of it"],
        ),
    ],
)
def test_parties_and_things(parser, question, text, expected):
    assert cells(parser.ask(question, [text])) == expected


def test_each_answer_to_a_question_for_a_circumstance_has_its_row(parser):
    text = "Keller worked hard. Keller worked in a mill. Keller worked in a bank."
    answer = parser.ask("Where did Keller work?", [text])
    assert cells(answer) == ["in a bank", "in a mill"]
    assert all(row["where"] in row.evidence[0].text for row in answer)
    assert not parser.ask("Where is Keller?", ["Keller is tall."])


def test_meetings_of_other_days_are_other_rows(parser):
    texts = ["The board will meet on Friday.", "The union will meet next week."]
    assert cells(parser.ask("When is the meeting?", texts)) == ["next week", "on Friday"]


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("How much is the contract worth?", "The contract is worth $5m.", [5e6]),
        ("How much is the contract worth?", "Norvik won a $5m contract.", [5e6]),
        ("What is Keldra worth?", "The offer values Keldra at $5m.", [5e6]),
        ("How much did the stadium cost?", "They opened the $3m stadium.", [3e6]),
        ("What is Keldra's revenue?", "Keldra's revenue rose 9% to $5m.", ["$5m"]),
        ("How much is the debt?", "The debt stood at $4m in June.", [4e6]),
        ("What was the storm?", "The storm hit 400 homes.", []),
        ("How much is the debt?", "The debt rose by $4m.", []),
        ("How much was the purchase?", "Norvik paid a $5m penalty.", []),
        ("How much was the purchase?", "Norvik paid $5m for Keldra.", [5e6]),
        ("Norvik cut {count:quantity} jobs", "Norvik cut 400 jobs, or 8% of its staff.", [400]),
    ],
)
def test_what_a_thing_comes_to(question, text, expected):
    assert cells(replaying(model="roberta").ask(question, [text])) == expected


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("Who did Norvik sue?", "Norvik sued two rivals, Hale and Corvin.", ["Corvin", "Hale"]),
        ("Who founded Orlin?", "Founded in 2022 by Ana Pohl, Orlin makes pumps.", ["Ana Pohl"]),
        ("Who won a contract?", "Norvik awarded a contract to Keldra.", ["Keldra"]),
        ("Norvik paid a fine to {payee}", "Norvik paid a fine to settle the case.", []),
        ("Pohl joined {firm:name}", "Pohl joins from Keldra.", []),
        ("Who bought Keldra?", "Norvik has pulled out of talks to buy Keldra.", ["Norvik"]),
    ],
)
def test_who_is_meant(question, text, expected):
    assert cells(replaying(model="roberta").ask(question, [text])) == expected


@pytest.mark.parametrize(
    "after, price",
    [
        ("The price was not disclosed but is thought to be $9m.", 9e6),
        ("Analysts put the price at $9m.", 9e6),
        ("The price was not $9m.", None),
        ("It is Norvik's third acquisition, following its $9m expansion.", None),
    ],
)
def test_a_later_sum_is_the_price_only_if_it_is_said_of_the_deal(after, price):
    text = f"Norvik bought Keldra. {after}"
    (row,) = replaying(model="roberta").ask(read_table("deals"), [text])
    assert row["price"] == price


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Norvik appointed Ana Pohl chief risk officer.", ("joined", "chief risk officer")),
        ("Norvik hired Ana Pohl as Chief Medical Officer.", ("joined", "Chief Medical Officer")),
        ("Norvik named Ana Pohl chief executive.", ("joined", "chief executive")),
        ("Norvik shares fell. Norvik shut a mill. Ana Pohl resigned, Norvik said.", ("left", None)),
        ("Norvik's head, Ana Pohl, stepped down and was replaced by a lawyer.", ("left", None)),
    ],
)
def test_a_change_of_job_has_one_row_with_its_post(text, expected):
    rows = replaying(model="roberta").ask(read_table("jobs"), [text])
    found = [(one["person"], one["organisation"], one["change"], one["post"]) for one in rows]
    assert found == [("Ana Pohl", "Norvik", *expected)]


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("When is the next meeting?", "The next meeting will be held on Friday.", ["on Friday"]),
        ("What time did Kim start?", "Kim started the race at noon.", ["at noon"]),
        ("How many people fled?", "About 200 residents fled.", [200]),
        ("When is the trial?", "The trial has been set for Friday.", ["for Friday"]),
        ("When was Moore released?", "Moore was freed on Monday.", ["on Monday"]),
        ("How many people fled?", "About 200 horses fled.", []),
        ("Why was Pohl held?", "Pohl was held on suspicion of fraud.", ["on suspicion of fraud"]),
        ("How old is Pohl?", "Police arrested Ana Pohl, 58, on Friday.", [58]),
        ("How old is Pohl?", "After suing Ana Pohl, 58 people left.", []),
        ("What did the storm hit?", "Storm Ingrid hit a ferry.", ["a ferry"]),
        ("Who is the party leader?", "Opposition party leader Yves Roche spoke.", ["Yves Roche"]),
        ("What percentage of Lumio does Orion own?", "Orion owns 40% of Lumio.", [40]),
        (
            "What percentage of Lumio does Orion own?",
            "Orion owns 40% of Hale and sued Lumio.",
            [],
        ),
        ("How much of Lumio does Hale own?", "Hale holds a 25% stake in Lumio.", [25]),
        ("Who works for Keldra?", "Dana Keller is a surveyor at Keldra.", ["Dana Keller"]),
        ("Who works for Keldra?", "Dana Keller is a customer of Keldra.", []),
        ("Where does Keller work?", "Keller is in Paris.", []),
        ("How long is the notice?", "It must give 90 days' written notice.", ["90 days"]),
        ("How long does the lease last?", "The lease continues for a year.", ["for a year"]),
        ("What is the liability?", "The liability is limited to £250,000.", ["£250,000"]),
        ("When must it pay?", "On termination it must pay within 14 days.", ["within 14 days"]),
    ],
)
def test_everyday_questions(question, text, expected):
    assert cells(replaying(model="roberta").ask(question, [text])) == expected


def test_a_term_stands_for_its_party_only_in_its_own_contract():
    def contract(supplier, customer, duty):
        parties = f'{supplier} (the "Supplier") and {customer} (the "Customer")'
        return f"This is between {parties}. The Supplier may bill monthly. It shall {duty}."

    firms = ("Oakridge Ltd", "Pennant Ltd")
    parser = replaying("Supplier It", model="roberta")
    texts = [contract(*firms, "keep backups"), contract(*reversed(firms), "deliver paper")]
    duties = cells(parser.ask("What must the Supplier do?", texts))
    assert duties == ["deliver paper", "keep backups"]
    assert not parser.ask("What must the Customer do?", texts)
    (row,) = parser.ask("Who is the Supplier?", texts[:1])
    assert (row["who"], row.status) == ("Oakridge Ltd", "fact")


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("Who cut jobs?", "Norvik is in the process of cutting 90 jobs.", ("Norvik", "fact")),
        ("Who bought Quillo?", "Norvik is on the verge of buying Quillo.", ("Norvik", "planned")),
        ("Norvik cut {n:quantity} jobs", "Norvik cut its workforce by 900.", ("900", "fact")),
        ("{firm:name} cut jobs", "Jobs at Orion Steel will be cut.", ("Orion Steel", "planned")),
        ("Who was investigated?", "Hale Bank is under investigation.", ("Hale Bank", "fact")),
        (
            "Pernod bought {firm:name}",
            "Allied Foods could be the target of a takeover by Pernod.",
            ("Allied Foods", "possible"),
        ),
    ],
)
def test_a_party_that_hangs_from_another_word(question, text, expected):
    (row,) = answer = replaying(model="roberta").ask(question, [text])
    assert (*cells(answer), row.status) == expected


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("Who was fired?", "Police shot a robber. Norvik sacked Ana Pohl.", ["Ana Pohl"]),
        ("What did Norvik acquire?", "Norvik accepted the blame.", []),
        ("What was terminated?", "Norvik finalized the lease.", []),
        ("Who wrote the book?", "Gyldendal published the book.", []),
        ("Who won a prize?", "Ana Pohl received a prize.", ["Ana Pohl"]),
        ("Who won what?", "Ana Pohl received a letter.", []),
        ("Who is Pohl's husband?", "Ana Pohl married Ivo Marsh.", ["Ivo Marsh"]),
        ("Who founded Orlin?", "Pohl founded Orlin with Ivo Marsh.", ["Ivo Marsh", "Pohl"]),
        ("Who downgraded Keldra?", "Moody's downgraded Keldra on Tuesday.", ["Moody's"]),
    ],
)
def test_other_words_answer_only_where_they_mean_the_same(question, text, expected):
    assert cells(replaying(model="roberta").ask(question, [text])) == expected


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("Valmont cut {n:quantity} jobs", "Le groupe Valmont va supprimer 450 postes.", [450]),
        ("How much is the revenue?", "Der Umsatz stieg um 4 Prozent auf 2 Millionen Euro.", [2e6]),
        ("Which company hired Prats?", "La aseguradora Marenza contrató a Prats.", ["Marenza"]),
    ],
)
def test_an_english_noun_finds_that_of_another_language(question, text, expected):
    assert cells(replaying(model="multilingual").ask(question, [text])) == expected


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("Norvik raised {sum:money}", "Norvik raised its offer to $9m.", []),
        ("Norvik raised {sum:money}", "Norvik secured $9m from investors.", [9e6]),
        ("Norvik reported a profit of {sum:money}", "Norvik posted a profit of $9m.", [9e6]),
        ("Norvik reported a profit of {sum:money}", "Norvik made a $9m profit.", [9e6]),
        ("Norvik reported a profit of {sum:money}", "Norvik reported a loss of $9m.", []),
    ],
)
def test_a_sum_is_that_of_the_question_s_thing(question, text, expected):
    assert cells(replaying(model="roberta").ask(question, [text])) == expected


RULES = "The Tenant shall not keep pets or smoke. The Tenant must pay the rent on Friday."


@pytest.mark.parametrize(
    "question, expected",
    [
        ("When is the rent due?", ["on Friday"]),
        ("What is the tenant not allowed to do?", ["keep pets", "smoke"]),
        ("What is the tenant required to do?", ["pay the rent on Friday"]),
        ("What is required?", ["The Tenant must pay the rent on Friday"]),
        ("What is allowed?", []),
        ("What must I do?", []),
    ],
)
def test_a_rule_is_found_by_its_modal(question, expected):
    assert cells(replaying(model="roberta").ask(question, [RULES])) == expected


@pytest.mark.parametrize(
    "question, verdict",
    [
        ("Are pets allowed?", "no"),
        ("Is smoking permitted?", "no"),
        ("Is the tenant allowed to smoke?", "no"),
        ("Can I keep a pet?", "no"),
        ("Are guests allowed?", "unsettled"),
        ("Will you keep pets?", "unsettled"),
        ("Is the landlord allowed to smoke?", "unsettled"),
    ],
)
def test_leave_is_refused_by_a_ban(question, verdict):
    assert replaying(model="roberta").ask(question, [RULES]).verdict == verdict


def test_what_someone_may_do_is_not_all_that_is_left_open():
    text = "The Landlord may enter after giving notice. The Landlord is allowed to sell."
    answer = replaying(model="roberta").ask("What may the Landlord do?", [text])
    assert cells(answer) == ["enter after giving notice", "sell"]


@pytest.mark.parametrize("party", ["The Tenant", "Norvik Holdings"])
def test_an_item_is_found_by_the_party_of_its_lead_in(party):
    parser, text = replaying(model="roberta"), f"{party} shall not:\n\n- sublet it;\n- keep pets."
    assert parser.ask(f"Can {party.replace('The', 'the')} keep pets?", [text]).verdict == "no"
    assert cells(parser.ask("Who must not keep pets?", [text])) == [party]
    assert not parser.ask("Can Keldra keep pets?", [text, "Keldra is a firm."])


def test_who_someone_is_is_no_adjective():
    assert not replaying(model="roberta").ask("Who is Pohl?", ["Pohl is responsible for gas."])


@pytest.mark.parametrize("verb", ["left", "departed"])
def test_someone_leaves_where_they_go_from_and_not_where_they_go_to(verb):
    parser, text = replaying(model="roberta"), "Ana Pohl departed from Keldra for Norvik."
    assert cells(parser.ask(f"Who {verb} Keldra?", [text])) == ["Ana Pohl"]
    assert not parser.ask(f"Who {verb} Norvik?", [text])


def test_a_pronoun_for_two_names_answers_for_each():
    parser = replaying("and or They", model="roberta")
    text = "Brava Ltd and Ostra plc are partners. They bought Keldra Ltd in 1998."
    assert cells(parser.ask("When did Ostra buy Keldra?", [text])) == ["1998"]
    rows = parser.ask(read_table("deals"), [text])
    assert sorted(row["buyer"] for row in rows) == ["Brava Ltd", "Ostra plc"]
    assert not parser.ask("Did Ostra buy Keldra?", [text.replace(" and ", " or ")])


def test_a_firm_that_is_taken_for_its_product_is_still_bought():
    texts = ["Google bought YouTube.", "Google bought Keldra Ltd."]
    sure, unsure = replaying(model="roberta").ask(read_table("deals"), texts)
    assert (sure["target"], unsure["target"]) == ("Keldra Ltd", "YouTube")
    assert unsure.slots["target"].type == "other"


TERMS = (
    "If the Supplier misses a deadline, the Supplier shall refund the fee. "
    "The Customer may leave if prices rise. Invoices are payable within 30 days. "
    "The Tenant must give one month's notice."
)


@pytest.mark.parametrize(
    "question, expected",
    [
        ("When can the Customer leave?", ["if prices rise"]),
        ("What must the Supplier do if it misses a deadline?", ["refund the fee"]),
        ("What must the Supplier do if it loses a key?", []),
        ("When are invoices due?", ["within 30 days"]),
        ("How much notice must the Tenant give?", [1]),
    ],
)
def test_the_terms_of_a_contract(question, expected):
    assert cells(replaying(model="roberta").ask(question, [TERMS])) == expected


def test_a_condition_is_no_deadline():
    rows = replaying(model="roberta").ask(read_table("duties"), [TERMS])
    assert [row["deadline"] for row in rows if row["action"] == "refund the fee"] == [None]


@pytest.mark.parametrize(
    "question, expected",
    [
        ("Who exports turbines?", ["Norvik"]),
        ("Which company exports turbines?", ["Norvik"]),
        ("Where did Norvik export turbines?", ["in Spain"]),
        ("In which country did Norvik export turbines?", ["Spain"]),
        ("what did norvik export", ["40 turbines"]),
        ("Who sponsors Keldra Energy?", ["Delmar"]),
        ("{sponsor} partners with {other}", ["Delmar", "Orlin"]),
        ("Who borrowed from Orlin?", ["Keller"]),
        ("{firm} shares fell", ["Orlin"]),
    ],
)
def test_a_verb_that_looks_like_a_noun(parser, question, expected):
    texts = [
        "Last year Norvik exported 40 turbines in Spain.",
        "Delmar has sponsored Keldra Energy. Delmar has partnered with Orlin.",
        "Keller has borrowed money from Orlin. Orlin's shares fell.",
    ]
    assert cells(parser.ask(question, texts)) == expected


@pytest.mark.parametrize(
    "question, expected",
    [
        ("Who is responsible for repairing the roof?", ["The Landlord"]),
        ("Who is responsible for roof repairs?", ["The Landlord"]),
        ("Who is responsible for repairing the fence?", []),
        ("What is the Landlord responsible for?", ["repair the roof"]),
        ("Who is required to pay the rent?", ["The Tenant"]),
        ("Who is not allowed to keep pets?", ["The Tenant"]),
        ("Who is allowed to keep pets?", []),
        ("What does the Landlord need to repair?", ["the roof"]),
        ("What is the deadline for paying the rent?", ["within five days"]),
        ("When is the deadline to pay the rent?", ["within five days"]),
        ("What is the payment deadline?", ["within five days"]),
        ("How long does the Tenant have to pay the rent?", ["within five days"]),
    ],
)
def test_a_duty_is_asked_for_without_its_modal(parser, question, expected):
    text = (
        "The Landlord shall repair the roof. The Tenant shall pay the rent within five days. "
        "The Tenant shall not keep pets."
    )
    assert cells(parser.ask(question, [text])) == expected


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("What is the interest rate?", "The loan bears interest at a rate of 6%.", ["6%"]),
        ("What is the interest rate?", "The bank sold its interest at a loss of 6%.", []),
        ("What is the inflation rate?", "Inflation was 3% in May.", ["3%"]),
        ("What is the notice period?", "Keller may leave on 30 days' notice.", ["30 days"]),
        ("How many employees does Norvik have?", "Norvik employs 85 people.", [85]),
        ("How many stores does Norvik have?", "Norvik operates 12 stores.", [12]),
        ("Who invested in Norvik?", "Norvik has raised $14m from Delmar.", ["Delmar"]),
    ],
)
def test_a_figure_is_asked_for_by_another_word(parser, question, text, expected):
    assert cells(parser.ask(question, [text])) == expected


def test_the_parties_are_whoever_has_a_term(parser):
    contract = (
        'This Agreement is between Norvik Ltd (the "Lender") and Keldra Ltd (the "Borrower"). '
        "The Lender shall lend $900. The Borrower shall pay Delmar Ltd."
    )
    answer = parser.ask("Who are the parties to the agreement?", [contract])
    assert cells(answer) == ["Keldra Ltd", "Norvik Ltd"]


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("What must the Supplier do?", "Supplier will repair the pump.", ["repair the pump"]),
        ("What must Keller do?", "Keller will repair the pump.", []),
        ("What must the Supplier not do?", "Supplier will not sell the data.", ["sell the data"]),
        ("Who must not keep cats?", "The Tenant shall not keep dogs or cats.", ["The Tenant"]),
        ("Who must keep cats?", "The Tenant shall keep dogs or cats.", []),
        (
            "What is Personal Data?",
            '"Personal Data" means any name. Keller uses Personal Data.',
            ["any name"],
        ),
        ("Where does Keller work?", "Keller, an analyst at Norvik, spoke.", ["Norvik"]),
    ],
)
def test_a_contracts_own_ways(parser, question, text, expected):
    assert cells(parser.ask(question, [text])) == expected


def test_an_action_ends_with_its_item(parser):
    text = (
        "The Tenant shall (a) heat the flat using at least the same fuel it uses for its own home "
        "and no less than a reasonable amount of gas, (b) not remove signs and (c) pay the rent."
    )
    actions = cells(parser.ask("What must the Tenant do?", [text]))
    assert any(one.endswith("amount of gas") for one in actions)
    assert not any("(" in one for one in actions)


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("What was Norvik's loss?", "Norvik reported a net loss of $3m.", ["$3m"]),
        ("How much did Norvik lose?", "Norvik reported a net loss of $3m.", [3e6]),
        ("How much did Delmar lose?", "Delmar reported a loss of $3m at Norvik.", []),
        ("What was Norvik's profit?", "Norvik posted sales of $9m and a profit of $2m.", ["$2m"]),
        ("What was Norvik's revenue in 2024?", "In 2024 Norvik posted sales of $9m.", ["$9m"]),
        ("What was Norvik's revenue in 2023?", "In 2024 Norvik posted sales of $9m.", []),
        ("What was Norvik's revenue this year?", "Norvik's revenue was $9m last year.", []),
        ("How much debt does Norvik have?", "Norvik collapsed with debts of $4m.", [4e6]),
        ("What was Norvik's profit?", "Norvik posted a 9% rise in profits to $2m.", ["$2m"]),
        ("What was Norvik's profit?", "Norvik posted a $1m rise in profits.", []),
        ("Whose profits rose?", "Norvik posted a 9% rise in profits to $2m.", ["Norvik"]),
        ("What is the value of the contract?", "Norvik won a $420m contract.", ["$420m"]),
    ],
)
def test_a_firms_figures(parser, question, text, expected):
    assert cells(parser.ask(question, [text])) == expected


@pytest.mark.parametrize(
    "question, text, expected",
    [
        ("Who is the new chairman of Norvik?", "Keller was named chairman of Norvik.", ["Keller"]),
        ("What is Keller's job?", "Keller, a surveyor, spoke.", ["a surveyor"]),
        ("Who is Tom Holt's wife?", "Anna Reyes married Tom Holt in 2011.", ["Anna Reyes"]),
        ("At what age did Keller die?", "Keller died at his home.", []),
    ],
)
def test_questions_about_people(parser, question, text, expected):
    assert cells(parser.ask(question, [text])) == expected


@pytest.mark.parametrize(
    "question, text, expected",
    [
        (
            "How much did Norvik pay for Lumio?",
            "Norvik paid $5m for Keldra and $9m for Lumio.",
            [9e6],
        ),
        (
            "Norvik bought Lumio on {day:date}",
            "Norvik bought Keldra in 2019 and Lumio in 2021.",
            ["2021"],
        ),
        (
            "How many cars did Norvik sell in 2021?",
            "Norvik sold 400 cars in 2020 and 900 in 2021.",
            [],
        ),
        ("What was the revenue in 2021?", "Revenue was $5m in 2020 and $9m in 2021.", ["$9m"]),
        ("Who is the CEO of Norvik?", "The former CEO of Norvik, Ann Keller, spoke.", []),
        (
            "Who was the CEO of Norvik?",
            "The former CEO of Norvik, Ann Keller, spoke.",
            ["Ann Keller"],
        ),
    ],
)
def test_an_answer_is_not_taken_from_another_event_or_time(parser, question, text, expected):
    assert cells(parser.ask(question, [text])) == expected


def test_to_own_a_part_is_not_to_own_the_whole(parser):
    answer = parser.ask("Does Norvik own Keldra?", ["Norvik owns 5% of Keldra."])
    assert (len(answer), answer.verdict) == (1, "unsettled")
