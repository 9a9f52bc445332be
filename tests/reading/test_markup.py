"""Text is read as a reader sees it, with offsets into the text as given."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ips_allennlp.core.limits import DEFAULT_LIMITS
from ips_allennlp.documents import Document
from ips_allennlp.reading.markup import shown
from tests.reading.support import PARSER, blocks, seen, sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It doesn&#39;t leak &amp; can&rsquo;t rust.", ["It doesn't leak & can’t rust."]),
        ("It doesn&amp;#x27;t leak.", ["It doesn't leak."]),
        ("The <i>hose</i> leaks.<br>I returned it.", ["The hose leaks.", "I returned it."]),
        ('<p class="a">Good</p><p>See <a href="x?a=1&b=2">this</a>.</p>', ["Good", "See this."]),
        ("A<!-- no --> lid<script>if (a<b) go()</script> cracked.", ["A lid cracked."]),
        ("It holds 10<sup>6</sup> cells.", ["It holds 10^6 cells."]),
        ("It cost <del>$9</del> $4, ~~not~~ really.", ["It cost $4, really."]),
        ("The **lid** is _not_ ***very*** `good`.", ["The lid is not very good."]),
        ("See [the guide](https://a.example/b_(c)) ![logo](x.png) now.", ["See the guide now."]),
        (
            "# Results\nIt works\n\n---\n> Kim left\n> early.",
            ["Results", "It works", "Kim left early."],
        ),
        ("```sh\nmake it\n```\nUse `<br>` or \\*this\\*.", ["Use <br> or *this*."]),
        ("The job \x1b[1;31mfailed\x1b[0m twice.", ["The job failed twice."]),
        ("<html><body>Kim\n  sold *two*\nhats</body></html>", ["Kim sold *two* hats"]),
    ],
)
def test_markup_is_read_past(text, expected):
    assert seen(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The test showed <5 mg and >3 g.",
        "> 5 mg is too much.",
        "It holds if a<b and c>d.",
        "Write to <kim@example.com> or set <name> first.",
        "AT&T bought R&D; it cost 2 * 3 * 4 or 2*3*4.",
        "Set max_line_bytes and _private in a[i](x).",
        "I don`t know, and can`t say f**k or s**t.",
        "# of items is 5.",
        "The <style> tag is never closed.",
        "We removed the <script> tag.\n\nAcme paid.\n\nThen we added </script> again.",
        "Kim wrapped it in <h1> and left.",
        "It opens with <!-- and Acme paid.\n\nIt ends with --> there.",
        "<html> is the first tag.",
        "Chapter 1\n\n    It was dark.\n\n1. We left.\n\n[Kim]: yes",
        "We saw pre-\nand post-war Berlin.",
    ],
)
def test_what_only_looks_like_markup_is_text(text):
    assert shown(text, "auto", DEFAULT_LIMITS).text == text


def test_offsets_lead_to_the_words_as_given():
    text = "<b>It</b> doesn&#39;t **leak**."
    (sentence,) = sentences(text)
    assert sentence.tokens == ("It", "does", "n't", "leak", ".")
    assert [text[a:b] for a, b in sentence.offsets] == ["It", "does", "n&#39;t", "leak", "."]
    assert text[sentence.text_start :] == sentence.text


PIECES = [
    "Kim ",
    "left",
    ". ",
    "\n",
    "\r\n\r\n",
    "<b>",
    "</p>",
    "&amp;",
    "**",
    "<!--",
    "-->",
    "# ",
    "`",
    *(
        "> ",
        "- ",
        "1. ",
        "[a]",
        "(b/c)",
        "|",
        "---",
        "    ",
        "\t",
        "\\",
        "<q>",
        "<sup>",
        "2",
        "<td>",
    ),
    *("ne-\nver", "\f", "[^1]", ": ", "<http://a.b/%20>", "<table>", "</sup>", "</q>", "<br>", "!"),
]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(["auto", "html", "markdown"])
)
def test_offsets_rise_and_lie_in_their_sentence(pieces, markup):
    text, end = "".join(pieces), 0
    for sentence in sentences(text, markup):
        assert text.startswith(sentence.text, sentence.text_start)
        for token, (start, stop) in zip(sentence.tokens, sentence.offsets, strict=True):
            assert end <= start < stop and token in sentence.readable_text
            end = stop


@pytest.mark.parametrize("size", [1, 997, 70_000])
def test_a_long_page_is_read_alike_however_it_arrives(size):
    script = "<script>" + "x = 1;\n\n" * 9000 + "</script>"
    picture = '<img src="data:' + "AAAA " * 9000 + '">'
    text = "<html>" + ("<p>Kim <b>sold</b>\nhats. Lee left.</p>" * 400 + script + picture) * 2
    size = max(size, 50)
    parts = [
        Document(text[start : start + size], is_continued=start + size < len(text))
        for start in range(0, len(text), size)
    ]
    found = [sentence for part in PARSER.split(parts) for sentence in part]
    assert [one.readable_text for one in found] == ["Kim sold hats.", "Lee left."] * 800
    assert all(text.startswith(one.text, one.text_start) for one in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The bank ne-\r\n  ver paid the well-\nknown firm.",
            "The bank never paid the well-known firm.",
        ),
        ("It was un\xad\nable, and NE-\nVER re-\nelected.", "It was unable, and NEVER re-elected."),
        ("The Paris-\nbased firm met Khodor-\nkovsky.", "The Paris-based firm met Khodorkovsky."),
        ("We e-\nmail it, as all e-mail.", "We e-mail it, as all e-mail."),
        ("The pre-\ntax sum was pre-\nsented.", "The pre-tax sum was presented."),
        ("It had COVID-\n19 in mid-\nMarch.", "It had COVID-19 in mid-March."),
        ("Kim did not\n\n- 1 -\n\npay the fine.", "Kim did not pay the fine."),
        ("Kim did not\n\nPage 1 of 2\n\fAnnual Report\n\npay it.", "Kim did not pay it."),
        ("Kim ne-\n\n7\n\f8 Report\n\nver paid.\n\n8\n\f9 Report\n", "Kim never paid."),
    ],
)
def test_no_line_s_or_page_s_end_cuts_a_word_or_a_sentence(text, expected):
    assert seen(text) == [expected]


def test_short_pages_lose_no_sentence():
    text = "Kim paid 2 fines.\n\nLee left.\n\fKim paid 3 fines.\n\nLee left."
    assert blocks(sentences(text), "page") == [
        *(("Kim paid 2 fines.", 1), ("Lee left.", 1), ("Kim paid 3 fines.", 2), ("Lee left.", 2))
    ]


@pytest.mark.parametrize(
    "line",
    [
        "By Jane Smith, BBC News",
        "By Jane Smith, science editor",
        "Reporting by Li Wei in Hong Kong",
    ],
)
def test_a_byline_is_a_sentence_of_its_own(line):
    assert seen(f"{line}\nPolice arrested two men.") == [line, "Police arrested two men."]


def test_a_line_that_only_begins_as_a_byline_does_goes_on():
    assert len(seen("By New Year, the chief of the Boston\nPolice had arrested two men.")) == 1


@pytest.mark.parametrize("markup", ["markdown", "auto"])
def test_markdown_s_blocks_and_front_matter(markup):
    text = (
        "---\r\ntitle: 'No'\r\ndate: March 4, 2025\r\n---\r\nNews\r\n====\r\n\r\n"
        "| Acme | Acme won \\| lost |\r\n|-|-|\r\n\r\n1. Kim [paid](a/paid.md) the `fine`.[^1]\r\n"
        "   - [ ] Lee signed\r\n\r\n~~~\r\nrun jobs\r\n~~~\r\n\r\nWe cut the <script> tag.\r\n\r\n"
        "<div hidden>It failed.</div>\r\n\r\nSee [it][g].\r\n\r\n[^1]: It was late.\r\n[g]: ./g.md"
    )
    document = sentences(text, markup)
    assert blocks(document, "kind") == [
        *(("News", "heading"), ("Acme", "cell"), ("Acme won | lost", "cell")),
        *(("1. Kim paid the fine.", "item"), ("We cut the <script> tag.", "paragraph")),
        *(("See it.", "paragraph"), ("It was late.", "note")),
    ]
    assert {(one.block.title, one.block.date) for one in document} == {("No", "2025-03-04")}
    for one in document:
        assert [text[slice(*span)] for span in one.offsets] == list(one.tokens)


@pytest.mark.parametrize("line", ["~~~~~~~~", "~~~", "```"])
def test_a_line_that_opens_no_code_takes_no_text_with_it(line):
    assert "Lee left." in seen(f"Kim *never* paid.\n\n{line}\n\nLee left.")


def test_prose_between_two_rules_is_no_front_matter():
    assert seen("---\nKim paid.\n\n---\nLee left.", "markdown") == ["Kim paid.", "Lee left."]


def test_a_long_text_with_some_markup_keeps_its_offsets():
    line = "{} sold" + " " * 90 + "hats.\n\n"
    text = line.format("Kim") * 400 + "Lee *never* paid.\n\n" + line.format("Acme") * 1200
    document = sentences(text)
    assert len(document) == 1601 and document.text == text
    assert document[400].plain_text == "Lee never paid."
    assert all(text.startswith(one.text, one.text_start) for one in document)
