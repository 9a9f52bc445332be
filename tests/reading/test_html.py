import pytest

from ips_allennlp import Limits
from tests.reading.support import blocks, documents, seen, sentences, texts


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("We met on May 4<sup>th</sup> at noon.", ["We met on May 4th at noon."]),
        ("It has 10<sup>6</sup> cells on 5 m<sup>2</sup>.", ["It has 10^6 cells on 5 m²."]),
        (
            "Kim paid.<sup>1</sup> Lee<sup><a href=#n>[2]</a></sup> left.",
            ["Kim paid.", "Lee left."],
        ),
        ("Kim never pressed <button>Pay</button> twice.", ["Kim never pressed Pay twice."]),
        ("Kim <a href=/it's title='a > b'>paid</a> &pound5.", ["Kim paid £5."]),
        ("<p><![if !supportLists]>1.<![endif]> Kim paid.<o:p></o:p>", ["1. Kim paid."]),
        ("<p hidden>Acme lied.<p>Kim paid.", ["Kim paid."]),
        ("<head><noscript>It is off.</noscript><title>A</title></head>Kim paid.", ["Kim paid."]),
        ("<b style='color:red; DISPLAY: none'>Not </b>Kim paid.", ["Kim paid."]),
        (
            "<style>.a{text-decoration:line-through}</style><i class=a>Not</i> Kim paid.",
            ["Kim paid."],
        ),
        ("<table><tr><td>Acme<td>Kim paid</tr>Lee left</table>", ["Acme", "Kim paid", "Lee left"]),
        (
            "<li><input type=checkbox> Lee paid<li><input type=checkbox checked> Kim paid",
            ["Kim paid"],
        ),
        ("Kim said <q>we <b>paid</b></q> today.", ["Kim said “we paid” today."]),
        ("<b><3</b> and a &lt; b &amp;amp; c&#x2019;s", ["<3 and a < b &amp; c’s"]),
    ],
)
def test_a_page_is_read_as_a_browser_shows_it(html, expected):
    assert seen(html, "html") == expected


def test_offsets_lead_into_the_page():
    html = "<p class='Kim'>\r\n  Kim <a href='paid'>paid</a>\r\n&pound;5.</p>"
    (sentence,) = sentences(html, "html")
    assert [start for start, _ in sentence.offsets[:2]] == [html.rindex("Kim"), html.rindex("paid")]
    assert [html[slice(*span)] for span in sentence.offsets[2:]] == ["&pound;", "5", "."]


@pytest.mark.parametrize(
    ("html", "source"),
    [
        ("<p>It rained. Dr. Kim Lee said on Monday:</p><blockquote>{}</blockquote>", "Dr. Kim Lee"),
        ("<p>According to the mayor:</p><blockquote>{}</blockquote>", "the mayor"),
        ("<blockquote><p>{}</p><footer>— Kim Lee, mayor</footer></blockquote>", "Kim Lee"),
        ("<figure><blockquote>{}</blockquote><figcaption>Kim</figcaption></figure>", "Kim"),
        ("<p>Lee disputes it.</p><blockquote><ul><li>{}</ul></blockquote>", None),
        ("<p>She said:</p><blockquote>{}</blockquote>", None),
    ],
)
def test_a_quotation_has_its_source_if_one_is_named(html, source):
    found = blocks(sentences(html.format("Acme lied."), "html"), "quoted", "quoted_from")
    assert ("Acme lied.", True, source) in found


STORY = [
    f"The council approved plan {number} after a long debate about its cost." for number in range(9)
]
PAGE = (
    "<!doctype html><html><head><title>Plans pass</title>"
    '<meta property="article:published_time" content="2025-03-04T10:00:00Z"></head><body>'
    "<nav><a href=/>Home</a> <a href=/s>Subscribe now</a></nav>"
    f"<article><p>{'</p><p>'.join(STORY)}</p></article>"
    "<footer>We use cookies and sell your data to others.</footer></body></html>"
)


def test_a_whole_page_gives_its_article_unless_all_is_asked_for():
    (document,) = documents("saved", PAGE)
    assert blocks(document, "title", "date") == [(one, "Plans pass", "2025-03-04") for one in STORY]
    assert all(PAGE.startswith(one.text, one.text_start) for one in document)
    (document,) = documents("saved.html", PAGE, markup="html")
    assert texts(document)[0] == "Home Subscribe now" and "cookies" in texts(document)[-1]


@pytest.mark.parametrize(
    ("declaration", "encoding"),
    [
        ('<meta charset="windows-1252">', "cp1252"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">', "cp1252"),
        ('<meta charset="windows-1252">', "utf-8"),
        ('<meta charset="windows-1252">', "utf-16"),
    ],
)
def test_a_page_is_read_in_its_charset(declaration, encoding):
    (document,) = documents("a.htm", f"{declaration}<p>José didn’t pay.".encode(encoding))
    assert texts(document) == ["José didn’t pay."]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.html", "<div>" * 200_000), ("a.html", "<span>" * 1100), ("a.md", "> " * 5000 + "a")],
    ids=["blocks", "spans", "quotations"],
)
def test_nesting_past_the_limit_is_refused(name, text):
    (document,) = documents(name, text, limits=Limits())
    assert str(document.error).startswith(f"{name}:1: the document is nested past the limit")


def test_saved_pages_give_their_articles(shared):
    from benchmarks import pages

    own = pages.read_pages(shared / "corpora/pages/articles.dev.jsonl.gz")[::4]
    assert pages.scores(own, pages.READERS["the default"])[2] > 94
