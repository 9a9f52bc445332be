"""Subtitles, chats and transcripts."""

import pytest

from tests.reading.support import blocks, documents, seen, sentences, texts

SAID = "I never said that Kim stole the money."


@pytest.mark.parametrize(
    "text",
    [
        "1\r\n00:00:01,000 --> 00:00:03,000\r\n<i>I never said that...</i>\r\n\r\n"
        "2\r\n00:00:03,100 --> 00:00:05,000\r\n{\\an8}...Kim stole\r\nthe money. [sighs]\r\n",
        "WEBVTT\n\nNOTE Acme wrote this\n\nfirst\n00:01.000 --> 00:03.000 align:start\n"
        "I never said that\n\nsecond\n00:03.000 --> 00:05.000\nKim stole the money.",
        "WEBVTT\n\n00:01.000 --> 00:03.000\n \nI never<00:02.000><c> said that</c>\n\n"
        "00:03.000 --> 00:03.010\nI never said that\n \n\n"
        "00:03.010 --> 00:05.000\nI never said that\nKim stole the money.\n",
        "0:00:01.000,0:00:03.000\nI never said that\n\n"
        "0:00:03.000,0:00:05.000\nKim stole the money.",
        "[Script Info]\n[Events]\nDialogue: 0,0:00:01.00,0:00:03.00,A,,0,0,0,,I never\\Nsaid that\n"
        "Dialogue: 0,0:00:03.00,0:00:05.00,A,,0,0,0,,{\\i1}Kim stole the money.\n",
    ],
    ids=["SubRip", "WebVTT", "rolling", "SubViewer", "SubStation"],
)
def test_a_sentence_goes_on_across_cues(text):
    ((sentence,),) = documents("film", text)
    assert texts([sentence]) == [SAID]
    assert [text[slice(*span)] for span in sentence.offsets] == list(sentence.tokens)


def test_a_new_voice_begins_a_sentence():
    text = (
        "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Kim Lee>we paid</v>\n\n"
        "00:02.000 --> 00:03.000\n<v Kim Lee>the fine</v>\n\n"
        "00:03.000 --> 00:04.000\nDANA: you did not\n- we did\n"
    )
    assert blocks(sentences(text), "speaker") == [
        *(("we paid the fine", "Kim Lee"), ("you did not", "DANA"), ("we did", None))
    ]


@pytest.mark.parametrize(
    ("header", "date"),
    [
        ("[3/13/25, 1:01:22\u202fPM] {}: ", "2025-03-13T13:01:22"),
        ("13/03/2025, 13:01 - {}: ", "2025-03-13T13:01:00"),
        ("[04.03.25, 13:01:22] {}: ", "2025-03-04T13:01:22"),
        ("[2025-03-04 13:01] {}: ", "2025-03-04T13:01:00"),
        ("{}, [04.03.2025 13:01]\n", "2025-03-04T13:01:00"),
        ("[3/13/2025 1:01 PM] {}\n", "2025-03-13T13:01:00"),
        ("13:01:22 From {} to Everyone: ", None),
        ("00:01:22\t{}:\t", None),
        ("{}  1:01 PM\n", None),
    ],
)
def test_a_message_has_its_speaker_and_date(header, date):
    said = [("i paid the invoice", "Dana Keller"), ("did you send it", "Lee")] * 75
    text = "".join(f"{header.format(name)}{words}\n" for words, name in said)
    (document,) = documents("chat.txt", text)
    assert blocks(document, "speaker", "date") == [(*one, date) for one in said]


def test_a_chat_s_notices_are_left_and_its_unclear_dates_are_not_guessed():
    document = sentences(
        "3/4/25, 10:00 - Messages are end-to-end encrypted.\n3/4/25, 10:01 - Kim: We paid.\n"
        "It was late.\n3/4/25, 10:02 - Lee: <Media omitted>\n"
    )
    assert blocks(document, "speaker", "date") == [
        *(("We paid.", "Kim", None), ("It was late.", "Kim", None))
    ]
    assert "cannot be told from the month" in document.passed_over[0]


@pytest.mark.parametrize(
    "text",
    [
        "10:30 was the time: we left.\nKim came at 11:00.\nLee came at 11:30.",
        "London  10:30\nParis  11:00\nRome  12:15",
    ],
)
def test_prose_with_times_is_no_chat(text):
    assert " ".join(seen(text)) == " ".join(text.split())


def test_a_line_without_a_speaker_is_read_too():
    text = "[2025-03-04 10:00] Kim: Hi\n[2025-03-04 10:01] The pump failed again: it leaks"
    assert seen(text) == ["Hi", "The pump failed again: it leaks"]


def test_text_without_stops_is_cut_where_a_speaker_goes_on():
    first = "so today we talk about how the firm bought the plant and why they never paid"
    second = "but i never said that they closed it or that we knew"
    assert seen(f"{first} {second} " * 100) == [first, second] * 100


def test_words_with_nothing_to_go_by_are_still_all_read():
    pieces = seen("pump valve hose " * 1000)
    assert sum(len(one.split()) for one in pieces) == 3000 and max(map(len, pieces)) < 400


def test_a_long_sentence_with_its_marks_stays_whole():
    text = (
        "The tenant shall keep " + "the roof, the outer walls and the drains, " * 30 + "in repair."
    )
    assert seen(text) == [text]
