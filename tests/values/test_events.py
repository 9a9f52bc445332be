"""An event's own date and amount, through the starter."""

import pytest

import ips_allennlp
from ips_allennlp.documents import Document


@pytest.fixture(scope="module")
def parser():
    return ips_allennlp.load(entities=False)


@pytest.mark.parametrize(
    "text, verb, expected",
    [
        ("Norvik bought Keldra on Monday for €1.2bn.", "bought", ("2027-01-04", 1.2e9, "EUR")),
        ("Norvik bought 300 trucks for $9 million.", "bought", (None, 9e6, "USD")),
        ("Sales rose 2.8% last year.", "rose", ("2026", 2.8, "%")),
        ("Sales rose from 5% to 7%.", "rose", (None, None, None)),
        ("Norvik repaid half of its $8 million debt.", "repaid", (None, None, None)),
        ("Norvik bought a firm with debts of $4 million.", "bought", (None, None, None)),
        ("Norvik paid a fine of $4 million.", "paid", (None, 4e6, "USD")),
        ("Norvik shut 12 of its 90 shops.", "shut", (None, None, None)),
        ("Kim and Lee died in 1931 and 1940 respectively.", "died", (None, None, None)),
        ("The mill closed in 1931 or 1932.", "closed", (None, None, None)),
        ("Following the fire in 1930, Lee rebuilt the mill.", "rebuilt", (None, None, None)),
        ("Tom Hale married Ana Ruiz (4 May 1899 – 2 June 1955).", "married", (None, None, None)),
        ("Shares fell 4% to $31.", "fell", (None, 4, "%")),
        ("Shares fell to $31.", "fell", (None, 31, "USD")),
        ("Norvik cut 400 jobs, or 8% of its staff.", "cut", (None, 400, "job")),
        ("Profits fell 4% from last year.", "fell", (None, 4, "%")),
        ("Despite a $5 million loss, the firm hired staff.", "hired", (None, None, None)),
        ("The firm hired staff despite a $5 million loss.", "hired", (None, None, None)),
        ("Sales rose 4% in spite of a $5 million fine.", "rose", (None, 4, "%")),
        ("The firm is in talks, according to two people.", "is", (None, None, None)),
        ("It will cut 300 jobs by March.", "cut", (None, 300, "job")),
        ("The man who bought it in 1990 for $80,000 sold the house.", "sold", (None, None, None)),
        ("He left after the firm lost $5 million in 2019.", "left", (None, None, None)),
    ],
)
def test_an_event_has_only_its_own(parser, text, verb, expected):
    (document,) = parser.pipe([Document(text, date="2027-01-06")])
    (event,) = [one for one in document.propositions if one.text == verb]
    assert (event.date, event.amount, event.unit) == expected


@pytest.mark.parametrize(
    "text, status",
    [
        ("The mill closes in 2031.", "planned"),
        ("The mill closes on 30 April.", "planned"),
        ("The mill closes in the third quarter of 2027.", "planned"),
        ("The mill closes in the third quarter of 2026.", "fact"),
        ("In 1931 the mill closes.", "fact"),
        ("The mill closes at the end of January.", "planned"),
        ("The mill closes later this year.", "planned"),
        ("The mill closed at the end of January.", "fact"),
        ("The mill runs until 2031.", "fact"),
    ],
)
def test_what_is_dated_after_its_document_is_no_fact(parser, text, status):
    (document,) = parser.pipe([Document(text, date="2027-01-06")])
    (triple,) = document.triples
    assert triple.status == status and ("[planned]" in triple.relation) == (status == "planned")
