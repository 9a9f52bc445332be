import pytest

from ips_allennlp import InputError, Limits
from tests.reading.made import SCAN, column, pdf
from tests.reading.support import blocks, documents, texts

LEFT = [
    "The firm made pumps for many years",
    "and sold them in the north. It has",
    "grown since then. Kim never said",
]
RIGHT = [
    "Acme bought Lumio. The bank has ne-",
    "ver approved the loan to the well-",
    "known firm.",
]
SENTENCES = [
    "The firm made pumps for many years and sold them in the north.",
    "It has grown since then.",
    "Kim never said Acme bought Lumio.",
    "The bank has never approved the loan to the well-known firm.",
]


def read(*pages, **settings):
    (document,) = documents("a.pdf", pdf(*pages), **settings)
    return document


@pytest.mark.parametrize("order", ["by columns", "right first", "by rows"])
def test_columns_are_read_in_turn_however_they_were_drawn(order):
    left, right = column(LEFT), column(RIGHT, left=290)
    lines = {
        "by columns": left + right,
        "right first": right + left,
        "by rows": sorted(left + right, key=lambda line: line[2]),
    }[order]
    title = column(["A Title That Runs Across Both Columns"], top=60, size=16)
    found = blocks(read(title + lines), "kind")
    assert found == [(title[0][0], "heading"), *((one, "paragraph") for one in SENTENCES)]


def test_a_column_that_is_longer_than_the_next_is_read_to_its_end():
    left = column(["The audit found nothing at all here."]) + column(LEFT, top=200)
    assert texts(read(left + column(RIGHT, left=290)))[1:] == SENTENCES


def test_a_heading_under_two_columns_follows_both():
    wide = "The audit of the firm and of all its many plants found nothing."
    below = column(["Audit"], top=170, size=14) + column([wide], top=190)
    assert texts(read(column(LEFT) + column(RIGHT, left=290) + below)) == [
        *SENTENCES,
        "Audit",
        wide,
    ]


def test_a_sentence_goes_on_past_notes_footers_and_headers():
    def around(number):
        return column(["Acme wins prizes"], top=40) + column([f"Page {number} of 2"], top=770)

    note = column(["The audit found nothing."], top=740, size=8)
    document = read(around(1) + column(LEFT) + note, around(2) + column(RIGHT))
    assert blocks(document, "page") == [
        *zip(SENTENCES, (1, 1, 1, 2), strict=True),
        ("The audit found nothing.", 1),
    ]
    for sentence in document:
        assert [document.text[slice(*span)] for span in sentence.offsets] == list(sentence.tokens)


def test_a_header_that_only_one_page_has_cuts_no_sentence():
    document = read(column(LEFT), column(["Annual Report"], top=40) + column(RIGHT))
    assert texts(document) == [*SENTENCES, "Annual Report"]


def test_short_pages_keep_lines_that_differ_only_in_a_number():
    pages = [
        column([f"Kim paid {number} fines.", "", f"Lee sold {number} cars."]) for number in (2, 3)
    ]
    assert len(read(*pages)) == 4


def test_cells_and_items_stay_apart():
    table = column(["Company", "Acme", "Orion"]) + column(
        ["News", "Bought Lumio", "Left"], left=200
    )
    items = column(["1. Kim paid the invoice", "2. Lee signed the lease"], top=160)
    assert blocks(read(table + items), "kind") == [
        *((one, "cell") for one in ("Company", "News", "Acme", "Bought Lumio", "Orion", "Left")),
        ("1. Kim paid the invoice", "item"),
        ("2. Lee signed the lease", "item"),
    ]


def test_a_cell_s_text_may_be_wrapped():
    news = column(["Acme never said that it had bought", "Lumio", "", "Orion left"], left=150)
    found = texts(read(column(["Acme"], top=106) + column(["Orion"], top=136) + news))
    assert sorted(found) == [
        "Acme",
        "Acme never said that it had bought Lumio",
        "Orion",
        "Orion left",
    ]


def test_a_few_short_lines_are_not_taken_for_wrapped_ones():
    lines = ["Kim paid the first invoice", "Lee signed the lease", "Acme bought the old plant"]
    assert texts(read(column(lines))) == lines


def test_what_is_struck_out_is_not_read_and_what_is_underlined_is():
    drawing = "74 702.5 30 0.5 re f 50 698.5 18 0.5 re f"
    (document,) = documents("a.pdf", pdf(column(["Kim never paid the fine."]), drawing=drawing))
    assert texts(document) == ["Kim paid the fine."]


def test_scanned_pages_among_others_are_named():
    document = read(column(["Kim paid."]), SCAN, SCAN)
    assert texts(document) == ["Kim paid."]
    assert document.passed_over == ("pages that are scans or pictures: 2, 3",)


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(SCAN, SCAN), "is a scan"),
        (pdf([]), "has no text"),
        (pdf(column(LEFT), trailer=LOCK), "is locked"),
        (b"%PDF-1.4\n", "is damaged"),
        (pdf(*[column(LEFT)] * 4), "4 pages are over the limit of 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(content, cause):
    with pytest.raises(InputError, match=f"^a.pdf: .*{cause}"):
        documents("a.pdf", content, limits=Limits(max_pages=3))


def test_a_real_paper_s_sentences_cross_its_columns(shared):
    path = shared / "corpora/samples/documents/multi-column-2p.pdf"
    (document,) = documents("paper", path.read_bytes())
    found = dict(blocks(document, "page"))
    assert found["1 Introduction"] == 1 and found["3.1 Overview"] == 2
    assert "TF-IDF or BM25 (Robertson and Zaragoza, 2009), which matches" in document.text
