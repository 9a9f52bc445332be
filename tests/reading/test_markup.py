"""Text is read as a reader sees it, with offsets into the text as given."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ips_allennlp.core.limits import DEFAULT_LIMITS
from ips_allennlp.documents import Document
from ips_allennlp.reading.markup import shown
from tests.reading.support import PARSER, seen, sentences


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
]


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
