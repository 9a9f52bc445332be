"""A row has all that it needs to be read alone, and a mere part of another row is none."""

import pytest

from ips_allennlp.facts import FactFinder
from ips_allennlp.propositions import Tree
from tests.propositions.made import made


def rows(parser, text):
    return [str(one) for one in parser.parse(text).triples]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("Ines and Omar have left the board.", "Omar | has left | the board"),
        ("Ines and Omar were arrested in Bern.", "Ines | was arrested in | Bern"),
        ("Orion and its rivals sell pumps.", "its rivals | sell | pumps"),
        ("Orion and Quillo shut down the line.", "Orion | shut down | the line"),
        ("The firm for which Kim works grew.", "Kim | works for | The firm"),
        ("Jobs are scarce in Wales, where the rate is 18%.", "the rate | is | 18% | in Wales"),
        ("Profits rose thanks to the sale.", "Profits | rose |  | thanks to the sale"),
        (
            "Prosecutors accused the banker of hiding assets.",
            "the banker | [claimed] hiding | assets",
        ),
        ("Unions called on Orion to reopen the mill.", "Orion | [required] to reopen | the mill"),
        (
            "Some analysts maintain the firm is happy.",
            "Some analysts | maintain | the firm is happy",
        ),
        ("Marsh, a lawyer, and Ana Pohl have left.", "Ana Pohl | has left"),
        (
            "The club has faced calls to hire a coach.",
            "The club | has faced | calls to hire a coach",
        ),
        (
            "Tom Reyl, the mayor, whose ward includes Elm Road, left.",
            "Tom Reyl's ward | includes | Elm Road",
        ),
        (
            "The dollar rose on the news before falling back to a new record low against the euro.",
            "The dollar | falling back |  | to a new record low against the euro",
        ),
        (
            '"Growth remains our goal," Orion said, adding it believes it can achieve this.',
            "Orion | adding | it believes it can achieve this",
        ),
        ("Sales were $6bn, up 13% from $5bn.", "Sales | were | $6bn | up 13% from $5bn"),
        ("A truck carrying timber blocked the road.", "A truck | carrying | timber"),
        ("The fuel that Orion uses is untaxed.", "Orion | uses | The fuel"),
    ],
)
def test_a_row_is_whole(parser, text, row):
    assert row in rows(parser, text)


@pytest.mark.parametrize(
    "text",
    [
        "The fuel used by airlines is untaxed.",
        "A tax increases the amount that managers steal.",
        "The study showed what analysts knew.",
        "Ms Hale is to be replaced by Ana Pohl.",
        "The result, the authors say, is a loss.",
        "Other carmakers, notably Velmar, have grown.",
        "Orion was unavailable when contacted by reporters.",
        "Tourism gives 5% of gross domestic product (GDP).",
        "As far as most analysts are concerned, the state is pursuing Orion.",
        "Orion is merging with Velmar, a surprising move.",
        "The reform was paid for by cutting benefits.",
    ],
)
def test_a_part_of_another_row_is_no_row(parser, text):
    assert len(rows(parser, text)) == 1


@pytest.mark.parametrize(("chance", "count"), [(0.6, 0), (0.8, 1)])
def test_an_apposition_of_two_nouns_needs_a_sure_parse(chance, count):
    tree = Tree(
        made(
            "the/DT/det/pump pump/NN/nsubj/failed ,/,/punct/relic a/DT/det/relic "
            "relic/NN/appos/pump failed/VBD",
            "failed fail.01 ARG1=pump",
        )
    )
    tree.confidences[4] = chance
    assert [one.relation for one in FactFinder()(tree).triples].count("is") == count


def test_a_new_thing_in_a_plan_has_not_been_done(parser):
    text = (
        "The deal will be financed with shares as well as a special dividend paid to shareholders."
    )
    assert "fact" not in [one.status for one in parser.parse(text).triples]


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("Orion said on Monday it had bought Lumio.", ["on Monday", None]),
        ("Orion said Tuesday it will sell the mill.", ["Tuesday", None]),
        ("Orion said that on Monday it had bought Lumio.", [None, "on Monday"]),
    ],
)
def test_a_day_right_after_a_report_is_when_it_was_made(parser, text, times):
    assert [one.time for one in parser.parse(text).triples] == times


def test_what_no_other_row_holds_is_kept(parser):
    assert rows(parser, "The fuel used by airlines.") == ["airlines | used | The fuel"]


def test_a_tag_after_the_subject_makes_a_claim_of_the_clause(parser):
    (row,) = parser.parse("The result, the authors say, is a loss.").triples
    assert (row.status, row.source) == ("claimed", "the authors")


def test_a_participle_with_a_time_to_come_is_no_fact(parser):
    found = parser.parse("The report forecast growth of 3%, slipping to 2% next year.").triples
    assert [one.status for one in found] == ["fact", "planned"]
