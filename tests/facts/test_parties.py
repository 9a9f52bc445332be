"""Who a row is about, on stored parses that have names."""

import pytest

from tests.asking.replay import replaying


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Chelsea midfielder Jon Park has joined Ajax.", ("Jon Park", "has joined", "Ajax")),
        ("Chelsea midfielder Jon Park has joined Ajax.", ("Jon Park", "is", "Chelsea midfielder")),
        (
            "National Grid has awarded a contract to Prysmian to supply cable.",
            ("Prysmian", "[planned] to supply", "cable"),
        ),
        ("Roche called on the minister to resign.", ("Roche", "called on", "the minister")),
    ],
)
def test_a_row_has_its_own_party(text, expected):
    triples = replaying(model="roberta").parse(text).triples
    assert expected in [
        (one.subject_entity or one.subject, one.relation, one.object) for one in triples
    ]
