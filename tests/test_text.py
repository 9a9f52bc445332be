import pickle
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import boundaries
from ips_allennlp.core.graph import Sentence
from ips_allennlp.text import TextSplitter, plain_spelling

SPLITTER = TextSplitter()
PASSAGES = boundaries.awkward_passages("dev")
INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\u200e"
PIECES = [
    *"Dr. U.S. etc. No. 1. The I it said n't 's www.a.com a@b.c 5 pm :) ... -- Dear".split(),
    *" .?!,:;\"'()[]-*#/\n\r\t\u2029“”…ﬁﬃ•²٣é\u0301\ufe0f\ufeff😀\ud800\0",
    *INVISIBLE,
    *[" "] * 12,
]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def words(text, splitter=SPLITTER):
    return [" ".join(sentence.tokens) for sentence in splitter.sentences(text)]


@pytest.mark.parametrize("passage", PASSAGES, ids=lambda passage: ascii(passage[0][:30]))
def test_an_awkward_passage(passage):
    found = [sentence.text for sentence in SPLITTER.sentences("".join(passage))]
    assert found == [sentence.strip() for sentence in passage]


@pytest.mark.parametrize(
    "marked",
    [
        "I ca|n't|, she wo|n’t|, they|'d|'ve gon|na can|not do|nt",
        "Kim|'s dogs|' o'clock rock 'n' roll in the '90s and 1960's",
        "$|4.5|M and €|3,000.50|, 65|% or 35|mm at 9:30|am on 7/26/08 or 2020-01-05",
        "Pages 3|–|11|, 5|-|10 and 1999|-|2001|; call 555-123-4567",
        "The road|— a narrow one —|runs|--|north",
        "a well|-|known e-mail from a co-worker and|/|or AT&T",
        "(|see https://example.org/a_(b)?x=1|)|, <|jo.b@example.co.uk|> or /usr/bin/env|.",
        "@ann likes #cats|, C++ and notes.txt :-) 👍🏽",
        "Lt. Col. Haines of the U.S. read Sec. 4|, e.g. on p. 7|, etc|.",
        "Wait|... what|?! “|No|.|”",
        "cafe\u0301|, नमस्ते|!",
    ],
)
def test_words_follow_the_english_web_treebank(marked):
    sentence = SPLITTER.with_words(Sentence(text=marked.replace("|", "")))
    assert list(sentence.tokens) == marked.replace("|", " ").split()


@pytest.mark.parametrize(
    ("word", "plain"),
    [
        ("com\u00admit\u00adtee", "committee"),
        ("\ufeffThe\u200b", "The"),
        ("oﬃce", "office"),
        ("n’t", "n't"),
        ("“", '"'),
        ("``", '"'),
        ("cafe\u0301", "café"),
        ("𝐛ｏld", "bold"),
        ("e\u2011mail", "e-mail"),
        ("m²½", "m²½"),
        ("\u200b", "\u200b"),
        ("\ud800", "\ud800"),
    ],
)
def test_plain_spelling(word, plain):
    assert plain_spelling(word) == plain


@pytest.mark.parametrize("name", [None, "blank:en"])
def test_offsets_are_into_the_text_as_given(name):
    text = "\ufeffThe\u200b oﬃce \u200b ﬁled it\u00ad. Ap\u00adproved \ud800"
    first, second = TextSplitter(name).sentences(text)
    assert first.tokens == ("The\u200b", "oﬃce", "ﬁled", "it\u00ad", ".")
    assert first.offsets[:2] == ((1, 5), (6, 10))
    assert second.tokens == ("Ap\u00adproved", "\ud800")


@settings(max_examples=1000)
@given(texts)
def test_every_visible_character_is_in_one_word(text):
    covered = []
    for sentence in SPLITTER.sentences(text):
        assert text[sentence.text_start :].startswith(sentence.text)
        for word, (start, end) in zip(sentence.tokens, sentence.offsets, strict=True):
            assert word == text[start:end] and word.split() == [word]
            covered += range(start, end)
    assert covered == sorted(set(covered))
    left = {text[place] for place in range(len(text)) if place not in covered}
    assert all(one.isspace() or one in INVISIBLE + "\ufe0f\ufeff" for one in left)
    assert len(SPLITTER.with_words(Sentence(text=text)).tokens) >= bool(covered)


@settings(max_examples=200)
@given(st.sampled_from(PASSAGES), st.data())
def test_invisible_characters_change_no_boundary(passage, data):
    plain = text = "".join(passage).replace("\r", "")
    text = text.replace("fi", "ﬁ")
    for _ in range(5):
        place = data.draw(st.integers(0, len(text)))
        text = text[:place] + data.draw(st.sampled_from(INVISIBLE)) + text[place:]
    given_, expected = (
        [list(map(plain_spelling, one.tokens)) for one in SPLITTER.sentences(own)]
        for own in (text, plain)
    )
    assert given_ == expected


def test_windows_are_split_as_the_whole_is(monkeypatch):
    prose = '"Is it far?" Tom asked. Dr. Lee of Acme Inc. knew the way to the old mill. ' * 20
    text = textwrap.fill(prose, 50) + "\n \nThe end"
    whole = list(SPLITTER.sentences(text))
    assert len(whole) == 41
    monkeypatch.setattr("ips_allennlp.text._stream._WINDOW", 60)
    assert list(SPLITTER.sentences(text)) == whole


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I ❤️ New York.", ["I ❤️ New York ."]),
        ("We took the 🚂 Monday.", ["We took the 🚂 Monday ."]),
        ("Loved it 😍 Will come again.", ["Loved it 😍", "Will come again ."]),
        ("Panic! played there.", ["Panic! played there ."]),
        ("They sued Zumba! last year.", ["They sued Zumba! last year ."]),
        ("Joomla! runs the site.", ["Joomla! runs the site ."]),
        ("Great! arrived early.", ["Great !", "arrived early ."]),
        ("I love Oslo! Kids do too.", ["I love Oslo !", "Kids do too ."]),
    ],
)
def test_a_picture_or_a_name_s_mark_ends_no_sentence(text, expected):
    assert words(text) == expected


def test_a_long_run_of_one_symbol_is_one_word():
    assert words("a " + "=" * 9000) == ["a", "=" * 9000]


def test_it_can_be_shared_and_pickled():
    texts = ["".join(passage) for passage in PASSAGES]
    expected = list(map(words, texts))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(words, texts)) == expected
    for splitter in (SPLITTER, TextSplitter("blank:en")):
        assert words("It is. So.", splitter) == ["It is .", "So ."]
        assert words("It is. So.", pickle.loads(pickle.dumps(splitter))) == ["It is .", "So ."]


def test_splitting_imports_nothing_heavy():
    script = (
        "import sys; from ips_allennlp.text import TextSplitter;"
        "assert len(list(TextSplitter().sentences('It is. So.'))) == 2;"
        "assert not {'spacy', 'torch', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_treebank_is_split_well(shared):
    gold = list(boundaries.paragraphs(shared / "corpora/ud-ewt/en_ewt-ud-dev.conllu.gz"))
    found = boundaries.split(SPLITTER, gold)
    assert boundaries.f1(gold, found, boundaries.sentences_of) > 87.5
    assert boundaries.f1(gold, found, boundaries.words_of) > 99
