"""Duties, the conditions that they stand under, and the lead-ins of their lists."""

import pytest


def rows(parser, text):
    return [
        (f"{one.subject} | {one.relation}", one.status, one.condition)
        for one in parser.parse(text).triples
    ]


@pytest.mark.parametrize(
    ("text", "row", "status", "condition"),
    [
        (
            "If the roof leaks, Ines must mend it.",
            "Ines | must mend",
            "required",
            "If the roof leaks",
        ),
        (
            "Ines must not smoke unless Omar agrees.",
            "Ines | must not smoke",
            "forbidden",
            "unless Omar agrees",
        ),
        ("If Orion wins, it will close the mill.", "it | will close", "planned", "If Orion wins"),
        (
            "If it fails, the alarm sounds.",
            "the alarm | [conditional] sounds",
            "conditional",
            "If it fails",
        ),
        ("If it fails, the alarm sounds.", "it | [conditional] fails", "conditional", None),
        (
            "If it had won, we would have left.",
            "we | [conditional] would have left",
            "conditional",
            "If it had won",
        ),
        (
            "If it fails, we do not pay.",
            "we | [conditional] do not pay",
            "conditional",
            "If it fails",
        ),
        (
            "Except as the law allows, Ines must not resell it.",
            "Ines | must not resell",
            "forbidden",
            "Except as the law allows",
        ),
        ("All shops closed, except the bakery.", "All shops | closed", "fact", "except the bakery"),
        (
            "If it fails, Ines must:\n(a) close the valve.",
            "Ines | must close",
            "required",
            "If it fails",
        ),
        (
            "The lease ends if:\n(a) the tenant dies.",
            "The lease | [conditional] ends",
            "conditional",
            None,
        ),
        (
            "The lease ends if:\n(a) the tenant dies.",
            "the tenant | [conditional] dies",
            "conditional",
            None,
        ),
    ],
)
def test_a_condition_and_a_status_are_two_things(parser, text, row, status, condition):
    assert (row, status, condition) in rows(parser, text)


@pytest.mark.parametrize("between", ["\n", " "])
@pytest.mark.parametrize(
    ("lead_in", "words", "status"),
    [
        ("The Tenant must not, without the consent of the Landlord:", "must not", "forbidden"),
        ("The Tenant shall not (and shall not allow a guest to):", "shall not", "forbidden"),
        ("The Tenant shall (at its own cost):", "shall", "required"),
        ("The Tenant agrees not to:", "agrees not to", "denied"),
    ],
)
def test_a_lead_in_reaches_its_items_past_brackets_and_asides(
    parser, lead_in, between, words, status
):
    found = rows(parser, between.join([lead_in, "(a) paint the flat;", "(b) remove the fence."]))
    assert [
        (f"The Tenant | {words} {verb}", status, None) for verb in ("paint", "remove")
    ] == found[-2:]


def test_a_verb_has_only_its_own_modal(parser):
    text = "Ines shall, on request, deliver the goods and shall not, at any time, enter the site."
    assert [row[:2] for row in rows(parser, text)] == [
        ("Ines | shall deliver", "required"),
        ("Ines | shall not enter", "forbidden"),
    ]


@pytest.mark.parametrize(
    ("text", "verbs", "status"),
    [
        (
            "Users must not (and must not help anyone to): (i) reverse engineer, alter, or "
            "attempt to read the code; (ii) lend, rent, or otherwise share the Tool; "
            "or (iii) copy it.",
            "alter attempt lend rent copy",
            "forbidden",
        ),
        ("Users must not (and must not allow a guest to) upload viruses.", "upload", "forbidden"),
        (
            "Staff must: (a) wear a badge; (b) lock the door; and (c) not smoke.",
            "smoke",
            "forbidden",
        ),
        ("A notice must be in writing and sent by post.", "sent", "required"),
        ("Neither party is allowed to sell the goods.", "sell", "forbidden"),
    ],
)
def test_a_duty_reaches_every_verb_that_it_is_about(parser, text, verbs, status):
    found = {one.text: one.status for one in parser.parse(text).propositions}
    assert [found[verb] for verb in verbs.split()] == [status] * len(verbs.split())
