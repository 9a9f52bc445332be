"""Dates and amounts, on sentences whose words and tags are given, so that no model has a say."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ips_allennlp import Edge, Graph, Sentence
from ips_allennlp.core.blocks import Block
from ips_allennlp.propositions import Tree
from ips_allennlp.values import ValueFinder

# A Wednesday.
TODAY = "2027-01-06"
_WORD = re.compile(r"(\w+(?:[.,]\d+)*\w*|[^\s|])(?:\|(\w+))?")
_UPOS = {"VB": "VERB", "MD": "AUX", "NN": "NOUN", "CD": "NUM"}


def sentence(marked, language, date):
    """A word may have its tag after a bar. A number counts the next noun, and all else hangs from
    the verb."""
    text = re.sub(r"\|\w+", "", marked)
    words, tags = zip(*_WORD.findall(marked), strict=True)
    offsets = tuple(match.span() for match in _WORD.finditer(text))
    verb = next((word for word, tag in enumerate(tags) if tag.startswith("VB")), None)
    edges = []
    for word, tag in enumerate(tags):
        noun = next((one for one in range(word, len(tags)) if tags[one] == "NNS"), None)
        if noun is not None and (tag == "CD" or words[word][0].isdigit()):
            edges.append(Edge(noun, word, "nummod"))
        elif verb not in (None, word):
            edges.append(Edge(verb, word, "aux" if tag == "MD" else "obl"))
    return Sentence(
        words,
        tuple(
            word.removesuffix("s") if tag == "NNS" else word
            for word, tag in zip(words, tags, strict=True)
        ),
        tags,
        {"syntax": Graph(tuple(edges))},
        text=text,
        offsets=offsets,
        columns={"upos": tuple(_UPOS.get(tag[:2], "X") for tag in tags)},
        block=Block(date=date, language=language),
    )


def values(*texts, language="en", date=TODAY):
    sentences, find = [sentence(text, language, date) for text in texts], ValueFinder()
    find.foresee(sentences, language)
    return [value for one in sentences for value in find(Tree(one))]


def dates(*texts, **options):
    return [one.value for one in values(*texts, **options) if one.kind == "date"]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("on 4 March 2019", ["2019-03-04"]),
        ("on Monday, March 4th, 2019", ["2019-03-04"]),
        ("the twenty-first of Sept. 1998", ["1998-09-21"]),
        ("2019-03-04", ["2019-03-04"]),
        ("on 2 June '21", ["2021-06-02"]),
        ("on the 2nd day of April, 2021", ["2021-04-02"]),
        ("on the last day of February 2024", ["2024-02-29"]),
        ("on the second Friday in May 2026", ["2026-05-08"]),
        ("on the last Monday of May 2026", ["2026-05-25"]),
        ("on the fifth Monday of May 2026", [None]),
        ("from November 2023 to March", ["2023-11", "2024-03"]),
        ("a week from Monday", ["2027-01-11"]),
        ("every Tuesday", []),
        ("He gave|VBD them until 9:30 am on Friday", ["2027-01-08"]),
        ("He left|VBD at 9:30 am on Friday", ["2027-01-01"]),
        ("She was|VBD named chair , effective May 1", ["2027-05-01"]),
        ("on the first Friday of each month", []),
        ("in 1450 BC", []),
        ("under article 1901", []),
        ("dial 020 555 1987", []),
        ("on Nov. 17, 1989", ["1989-11-17"]),
        ("in March 2019", ["2019-03"]),
        ("in Q2 2027", ["2027-Q2"]),
        ("in the second quarter of last year", ["2026-Q2"]),
        ("from 1914 to 1918", ["1914", "1918"]),
        ("in 1955–63", ["1955", "1963"]),
        ("on 3–5 June 1944", ["1944-06-03", "1944-06-05"]),
        ("in June and July 1944", ["1944-06", "1944-07"]),
        ("yesterday", ["2027-01-05"]),
        ("last week", ["2026-W53"]),
        ("next month", ["2027-02"]),
        ("last June", ["2026-06"]),
        ("three years ago", ["2024"]),
        ("two weeks after 25 December 2026", ["2027-01-08"]),
        ("It closed|VBD on Friday", ["2027-01-01"]),
        ("It will|MD close|VB on Friday", ["2027-01-08"]),
        ("It closed|VBD in November", ["2026-11"]),
        ("It will|MD close|VB in November", ["2027-11"]),
        ("It will|MD close|VB in two days", ["2027-01-08"]),
        ("It closed|VBD in two days", []),
        ("All 20 may|MD go|VB", []),
        ("the last year of the war", []),
        ("in the 1990s", []),
        ("version 1.2.10", []),
        ("call 555-12-10-2020-7", []),
        ("on 30 February 2019", [None]),
        ("in the third quarter", [None]),
    ],
)
def test_english_dates(text, expected):
    assert dates(text) == expected


@pytest.mark.parametrize(
    "language, texts",
    [
        ("de", ["am 4. März 2019", "am 04.03.2019", "gestern", "letztes Jahr", "vor zwei Tagen"]),
        ("es", ["el 4 de marzo de 2019", "el 4/3/2019", "ayer", "el año pasado", "hace dos días"]),
        ("fr", ["le 4 mars 2019", "le 04/03/2019", "hier", "l'an dernier", "il y a deux jours"]),
        ("nl", ["op 4 maart 2019", "op 4-3-2019", "gisteren", "vorig jaar", "twee dagen geleden"]),
        ("pt", ["em 4 de março de 2019", "em 04/03/2019", "ontem", "ano passado", "há dois dias"]),
    ],
)
def test_dates_of_the_other_languages(language, texts):
    expected = ["2019-03-04", "2019-03-04", "2027-01-05", "2026", "2027-01-04"]
    assert dates(*texts, language=language) == expected


@pytest.mark.parametrize(
    "language, text, expected",
    [
        ("en", "in May of the year 2011", "2011-05"),
        ("de", "im Mai des Jahres 2011", "2011-05"),
        ("es", "en mayo de el año 2011", "2011-05"),
        ("es", "en junio de el 92", "1992-06"),
        ("es", "el 2 de mayo de 1.987", "1987-05-02"),
        ("es", "el martes día 12", "2027-01-12"),
        ("fr", "en mai de l' année 2011", "2011-05"),
        ("nl", "in mei van het jaar 2011", "2011-05"),
        ("pt", "em maio de o ano de 2011", "2011-05"),
    ],
)
def test_a_year_or_a_day_may_be_called_one(language, text, expected):
    assert dates(text, language=language) == [expected]


def test_without_the_documents_date_a_relative_one_has_no_value():
    texts = "yesterday", "last week", "on Friday", "in March", "two years ago"
    assert dates(*texts, date=None) == [None] * 5


def test_a_history_counts_from_the_last_date_that_it_told_of():
    texts = [
        "In November 1943 she left|VBD",
        "It had stood since 1901",
        "In January she came|VBD back",
        "Two years later it ended|VBD",
        "the following year",
    ]
    later = "In 1950, 1951 and 1952"
    assert dates(*texts, later, date=None)[:5] == ["1943-11", "1901", "1944-01", "1946", "1947"]


def test_a_date_does_not_follow_one_that_was_named_long_before():
    assert dates("In 2016", *["She left|VBD"] * 5, "the following year") == ["2016", None]


def test_one_year_makes_no_history():
    assert dates("in 2004 " * 9, "in January", date=None)[-1] is None
    assert dates("Founded in 1990, it closed|VBD in March", date=None) == ["1990", None]


def test_other_dates_settle_the_order_of_day_and_month():
    assert dates("03/04/2025") == [None]
    assert dates("03/04/2025", "25/12/2024")[0] == "2025-04-03"
    assert dates("03/04/2025", "12/25/2024")[0] == "2025-03-04"
    assert dates("03/04/2025", "12/25/2024", "25/12/2024") == [None, "2024-12-25", "2024-12-25"]


@pytest.mark.parametrize(
    "language, text, expected",
    [
        ("en", "$5.4bn", ("money", 5_400_000_000, "USD")),
        ("en", "HK$1,200.50", ("money", 1200.5, "HKD")),
        ("en", "EUR 3m", ("money", 3_000_000, "EUR")),
        ("en", "two|CD and a half million dollars", ("money", 2_500_000, "USD")),
        ("en", "90p", ("money", 0.9, "GBP")),
        ("en", "70 euro cents", ("money", 0.7, "EUR")),
        ("en", "5 US cents", ("money", 0.05, "USD")),
        ("en", "500 pesos", ("money", 500, None)),
        ("en", "-2.8%", ("percent", -2.8, "%")),
        ("en", "twenty-five|CD per cent", ("percent", 25, "%")),
        ("en", "1,5%", ("percent", None, "%")),
        ("en", "30 business days", ("duration", 30, "business day")),
        ("en", "12 km", ("quantity", 12, "km")),
        ("en", "500 pounds", ("quantity", 500, "pound")),
        ("en", "1,200 skilled jobs|NNS", ("quantity", 1200, "job")),
        ("de", "1.234,5 Mio. Euro", ("money", 1_234_500_000, "EUR")),
        ("de", "zwei Billionen Dollar", ("money", 2 * 10**12, "USD")),
        ("fr", "1 200 000 €", ("money", 1_200_000, "EUR")),
        ("fr", "3,5 milliards d'euros", ("money", 3_500_000_000, "EUR")),
        ("es", "2.500 millones de dólares", ("money", 2_500_000_000, "USD")),
        ("es", "$300", ("money", 300, None)),
        ("nl", "anderhalf miljoen euro", ("money", 1_500_000, "EUR")),
        ("pt", "R$ 452,7 milhões", ("money", 452_700_000, "BRL")),
        ("de", "dreieinhalb Milliarden Euro", ("money", 3_500_000_000, "EUR")),
        ("de", "Millionen Euro", ("money", None, "EUR")),
        ("de", "40,- Euro", ("money", 40, "EUR")),
        ("de", "CHF 2'400", ("money", 2400, "CHF")),
        ("es", "3'5 millones de euros", ("money", 3_500_000, "EUR")),
        ("es", "dos millones y medio de euros", ("money", 2_500_000, "EUR")),
        ("es", "4 M€", ("money", 4_000_000, "EUR")),
        ("en", "a month and a half", ("duration", 1.5, "month")),
        ("en", "half a year", ("duration", 0.5, "year")),
        ("fr", "deux ans et demi", ("duration", 2.5, "year")),
        ("en", "a quarter of a million dollars", ("money", 250_000, "USD")),
        ("en", "6 1/4%", ("percent", 6.25, "%")),
        ("en", "ten (10) business days", ("duration", 10, "business day")),
        ("en", "7m viewers|NNS", ("quantity", 7_000_000, "viewer")),
        ("pt", "22,8%", ("percent", 22.8, "%")),
    ],
)
def test_amounts(language, text, expected):
    (value,) = values(text, language=language)
    assert (value.kind, value.value, value.unit) == expected
    assert value.text == re.sub(r"\|\w+", "", text)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("about $5 to $7 million", [(5_000_000, 7_000_000, "USD", "about")]),
        ("between 5 and 7 percent", [(5, 7, "%", None)]),
        ("a $30-a-share bid", [(30, None, "USD", None)]),
        ("from 5% to 7%", [(5, None, "%", None), (7, None, "%", None)]),
        ("up to €300", [(300, None, "EUR", "up to")]),
        ("A $5 fee", [(5, None, "USD", None)]),
        ("$2 a year", [(2, None, "USD", None)]),
        ("at 2 p.m.", []),
        ("a half million|CD people|NNS", [(500_000, None, "people", None)]),
        ("several thousand|CD dollars", [(None, None, "USD", None)]),
        ("a 3/4 inch pipe", [(None, None, "inch", None)]),
        ("the 1998 elections|NNS", [("1998", None, None, None)]),
    ],
)
def test_ranges_bounds_and_what_only_looks_like_an_amount(text, expected):
    assert [(one.value, one.upper, one.unit, one.bound) for one in values(text)] == expected


PIECES = "1 31 0 99 2019 1.5 1,000 ² ٣ 9e9 - / . , % $ a of to and may March ago last year days "
PIECES += "first million half between from Q 4 Friday p pounds jobs|NNS x|VBD " + "9" * 40


@given(
    st.lists(
        st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", ""])), min_size=1
    ),
    st.sampled_from(["en", "de", "fr", "xx"]),
    st.sampled_from([TODAY, None, "0001-01-01", "9999-12-31"]),
)
def test_any_text_gives_values_that_lie_in_it_and_do_not_overlap(pieces, language, date):
    marked = "".join(word + (" " if "|" in word else gap) for word, gap in pieces)
    text, end = re.sub(r"\|\w+", "", marked), 0
    for value in values(marked, language=language, date=date):
        assert text[value.start_char : value.end_char] == value.text != ""
        assert value.start_char >= end
        end = value.end_char


@pytest.mark.parametrize(
    "text, expected",
    [
        ("on Good Friday 2024", "2024-03-29"),
        ("last Easter", "2026-04-05"),
        ("next Easter", "2027-03-28"),
        ("this coming Friday", "2027-01-08"),
        ("on Tuesday the 12th", "2027-01-12"),
        ("on Tuesday the 13th", None),
        ("last Tuesday", "2026-12-29"),
        ("last Monday", "2027-01-04"),
        ("It will|MD close|VB in two weeks from tomorrow", "2027-01-21"),
        ("on Monday two weeks from now", "2027-01-18"),
        ("in next year's first quarter", "2028-Q1"),
        ("in the third month of 2021", "2021-03"),
        ("In February it closed|VBD", "2026-02"),
        ("It closes|VBZ on Friday", "2027-01-08"),
        ("It is|VBZ up since Friday", "2027-01-01"),
        ("Until Friday it stood|VBD", "2027-01-01"),
        ("It could|MD close|VB on Friday", "2027-01-08"),
    ],
)
def test_holidays_and_days_that_lie_ahead(text, expected):
    assert dates(text) == [expected]


@pytest.mark.parametrize(
    "language, text",
    [
        ("de", "um 9 Uhr|NNS"),
        ("es", "a las 9 horas|NNS"),
        ("fr", "à 9 heures|NNS"),
        ("fr", "9 h|NNS 30"),
        ("nl", "om 9 uur|NNS"),
        ("pt", "a as 9 horas|NNS"),
    ],
)
def test_a_time_of_day_is_neither_a_duration_nor_a_count(language, text):
    assert values(text, language=language) == []


def test_a_date_leaves_out_its_sentences_full_stop():
    texts = "on 4 March.", "on 4 Sept.", "on May. 4"
    assert [one.text for one in values(*texts)] == ["4 March", "4 Sept.", "May. 4"]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("2/3 of a billion dollars", [None]),
        ("a couple of thousand dollars", [None]),
        ("one and a quarter billion dollars", [None]),
        ("two|CD thirds|NNS", []),
    ],
)
def test_a_part_of_a_number_is_never_given_for_the_whole(text, expected):
    assert [one.value for one in values(text)] == expected


@pytest.mark.parametrize(
    "text, expected",
    [
        ("by $3m to $9m", [(3e6, None), (9e6, None)]),
        ("They fall|VBP $3 to $9", [(3, None), (9, None)]),
        ("by $3-9m", [(3e6, 9e6)]),
    ],
)
def test_a_change_and_its_result_are_no_range(text, expected):
    assert [(one.value, one.upper) for one in values(text)] == expected


def test_a_day_long_ago_begins_a_history():
    assert dates("It began|VBD on 6 July 1967", "It fell|VBD on 14 July")[1] == "1967-07-14"
    news = "It began|VBD on 6 July 1967", "It closed|VBD on 14 December", "He spoke|VBD yesterday"
    assert dates(*news)[1] == "2026-12-14"
