"""Whether the rows say yes or no depends on what the question asks."""

import pytest

from tests.asking.replay import replaying


def ask(question, *texts):
    return replaying(model="roberta").ask(question, list(texts))


@pytest.mark.parametrize(
    "text, did, can, must, will",
    [
        ("The Tenant painted the door.", "yes", "yes", None, "yes"),
        ("The Tenant did not paint the door.", "no", None, None, "no"),
        ("The Tenant may paint the door.", None, "yes", None, None),
        ("The Tenant is entitled to paint the door.", None, "yes", None, None),
        ("The Tenant has the right to paint the door.", None, "yes", None, None),
        ("The Tenant wants permission to paint the door.", None, None, None, None),
        ("The Tenant may have painted the door.", None, None, None, None),
        ("The Tenant hopes to paint the door.", None, None, None, None),
        ("The Tenant must paint the door.", None, "yes", "yes", None),
        ("The Tenant need not paint the door.", None, None, "no", None),
        ("The Tenant is not required to paint the door.", None, None, "no", None),
        ("The Tenant shall not paint the door.", "no", "no", "no", "no"),
        ("The Tenant is not entitled to paint the door.", "no", "no", "no", "no"),
        ("The Tenant cannot paint the door.", "no", "no", None, "no"),
        ("The Tenant will paint the door.", None, "yes", "yes", "yes"),
        ("The Tenant is expected to paint the door.", None, None, None, None),
    ],
)
def test_each_modal_has_its_own_yes_and_no(text, did, can, must, will):
    answers = [
        ask(f"{one} the Tenant paint the door?", text) for one in "Did Can Must Will".split()
    ]
    assert all(answers)
    assert [one.verdict for one in answers] == [
        one or "unsettled" for one in (did, can, must, will)
    ]


@pytest.mark.parametrize(
    "text, is_allowed",
    [
        ("The Tenant may keep pets.", True),
        ("Pets are permitted.", True),
        ("The Tenant shall not keep pets.", False),
        ("Guests cannot bring pets.", False),
        ("Pets are not allowed.", False),
        ("Pets are prohibited.", False),
    ],
)
def test_banned_is_the_contrary_of_allowed(text, is_allowed):
    verdicts = [ask(f"Are pets {one}?", text).verdict for one in ("allowed", "banned")]
    assert verdicts == (["yes", "no"] if is_allowed else ["no", "yes"])


@pytest.mark.parametrize("text", ["The Landlord may remove pets.", "Pets must not have fleas."])
def test_another_rule_about_a_thing_neither_allows_nor_bans_it(text):
    assert not ask("Are pets allowed?", text)


@pytest.mark.parametrize(
    "question, verdict",
    [
        ("Is smoking banned?", "yes"),
        ("Is smoking allowed in the flat?", "no"),
        ("Is smoking allowed in the garden?", "unsettled"),
        ("Is the Tenant prohibited from smoking?", "yes"),
        ("Is the Tenant required to pay the rent?", "yes"),
        ("Does the Tenant need to pay the rent?", "yes"),
        ("Do I need to pay the rent?", "yes"),
        ("Am I allowed to smoke?", "no"),
        ("Is the Tenant entitled to keep a cat?", "yes"),
        ("Is the Tenant entitled to keep a dog?", "unsettled"),
    ],
)
def test_a_rule_is_asked_for_in_other_words(question, verdict):
    rules = "shall not smoke in the flat", "must pay the rent", "may keep a cat"
    assert ask(question, " ".join(f"The Tenant {one}." for one in rules)).verdict == verdict


@pytest.mark.parametrize(
    "other, verdict",
    [("Smoking is banned.", "no"), ("Guests may smoke in the garden.", "disputed")],
)
def test_rows_are_disputed_by_what_they_say_and_not_by_their_statuses(other, verdict):
    answer = ask("Is smoking allowed?", f"Guests must not smoke. {other}")
    assert answer.verdict == verdict
    assert [row.disputed for row in answer] == [verdict == "disputed"] * 2


@pytest.mark.parametrize(
    "limit, asked, verdict",
    [
        ("after midnight", "", "unsettled"),
        ("after midnight", " after midnight", "no"),
        ("in the garden", "", "unsettled"),
        ("in the garden", " in the garden", "no"),
        ("in the garden on Sundays", " in the garden", "unsettled"),
        ("if a neighbour complains", "", "unsettled"),
        ("at any time", "", "no"),
        ("on the Premises", "", "no"),
        ("during the Term", "", "no"),
        ("without the consent of the Landlord", "", "no"),
        ("unless the Landlord agrees", "", "no"),
    ],
)
def test_a_ban_within_limits_says_no_only_within_them(limit, asked, verdict):
    answer = ask(f"Can the Tenant play music{asked}?", f"The Tenant must not play music {limit}.")
    assert [row.status for row in answer] == ["forbidden"]
    assert answer.verdict == verdict


@pytest.mark.parametrize(
    "text, verdict",
    [
        ("Guests must not smoke in the kitchen. Guests may smoke in the garden.", "yes"),
        ("Smoking is not allowed in the kitchen.", "unsettled"),
        ("Smoking is banned in the kitchen.", "unsettled"),
        ("Smoking is banned on the premises.", "no"),
    ],
)
def test_a_ban_in_one_place_leaves_the_others_open(text, verdict):
    answer = ask("Is smoking allowed?", text)
    assert answer and answer.verdict == verdict
    assert not any(row.disputed for row in answer)


def test_a_plan_ends_in_its_denial():
    text = "Norvik will buy Keldra. In the end, Norvik did not buy Keldra."
    assert ask("Will Norvik buy Keldra?", text).verdict == "no"


@pytest.mark.parametrize(
    "question, text, verdict",
    [
        ("Will Norvik shut the mill?", "Norvik said that it would shut the mill.", "yes"),
        ("Will Norvik shut the mill?", "Norvik denied that it would shut the mill.", "no"),
        ("Can guests vote?", "Guests are not eligible to vote.", "no"),
        ("Can staff take leave?", "Staff can take unpaid leave.", "yes"),
        ("Is a helmet required?", "A helmet is mandatory.", "yes"),
        ("Is a helmet required?", "A helmet is optional.", "no"),
    ],
)
def test_other_ways_to_say_yes_and_no(question, text, verdict):
    assert ask(question, text).verdict == verdict


@pytest.mark.parametrize("when, verdict", [("in 2019", "yes"), ("in 2020", "disputed")])
def test_a_denial_for_another_time_disputes_nothing(when, verdict):
    texts = "Norvik sued Keldra in May 2020.", f"Norvik did not sue Keldra {when}."
    answer = ask("Did Norvik sue Keldra?", *texts)
    assert answer.verdict == verdict
    assert [row.disputed for row in answer] == [verdict == "disputed"] * 2


def test_a_yes_that_is_only_claimed_says_so():
    claim, fact = "Analysts believe that Norvik overpaid.", "Norvik overpaid."
    notes = [ask("Did Norvik overpay?", *texts).notes for texts in ([claim], [claim, fact])]
    assert notes == [["It is only claimed."], []]


def test_what_either_party_may_do_each_of_its_contract_may():
    text = "The Supplier shall deliver the goods. Either party may end this agreement."
    assert ask("Can the Supplier end this agreement?", text).verdict == "yes"
    assert not ask("Can the Tenant end this agreement?", text)


@pytest.mark.parametrize(
    "modal, text, verdict",
    [
        ("Can", "Norvik darf Keldra im nächsten Jahr verkaufen.", "yes"),
        ("Can", "Norvik könnte Keldra im nächsten Jahr verkaufen.", "unsettled"),
        ("Can", "La empresa Norvik puede vender Keldra el año que viene.", "yes"),
        ("Can", "La société Norvik pourrait vendre Keldra dans un an.", "unsettled"),
        ("Must", "Norvik moet Keldra volgend jaar verkopen.", "yes"),
        ("Will", "La société Norvik vendra Keldra dans un an.", "yes"),
    ],
)
def test_the_modals_of_other_languages_say_as_much(modal, text, verdict):
    answer = replaying(model="multilingual").ask(f"{modal} Norvik sell Keldra?", [text])
    assert answer and answer.verdict == verdict
