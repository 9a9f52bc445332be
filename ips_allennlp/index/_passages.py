"""Some words of a document, with the text around them."""

import sqlite3

import msgspec

from ips_allennlp.core.errors import InputError
from ips_allennlp.index._stored import StoredSentence

_SENTENCES_A_SIDE = 30
_AROUND = """
    SELECT id, text, block_start FROM sentences WHERE document_id = ? AND id BETWEEN ? AND ?
    ORDER BY id"""


class Passage(msgspec.Struct):
    """The text `before` and `after` some `words`, without markup, with a line for each block."""

    document: str | None
    sentence: int
    page: int | None
    clause: str | None
    before: str
    words: str
    after: str


def passage_at(
    database: sqlite3.Connection, sentence_id: int, start_char: int | None, end_char: int | None
) -> Passage:
    """Without characters, the words are all of the sentence."""
    try:
        own = StoredSentence(database, sentence_id)
    except KeyError:
        raise InputError("the index no longer has this sentence; ask again") from None
    start, end = _in_its_text(own, start_char, end_char)
    sides, side, last = ["", ""], 0, None
    ids = sentence_id - _SENTENCES_A_SIDE, sentence_id + _SENTENCES_A_SIDE
    for number, text, block in database.execute(_AROUND, (own.document_id, *ids)):
        sides[side] += "" if last is None else " " if block == last else "\n"
        if number == sentence_id:
            sides, side = [sides[0] + text[:start], text[end:]], 1
        else:
            sides[side] += text
        last = block
    place = own.document, own.number, own.page, own.clause
    return Passage(*place, sides[0], own.text[start:end], sides[1])


def _in_its_text(sentence: StoredSentence, start: int | None, end: int | None) -> tuple[int, int]:
    """A document's characters count its markup, which the sentence's text lacks."""
    tree = sentence.tree
    spans = enumerate(tree.sentence.offsets or ())
    words = [word for word, (first, last) in spans if first < (end or 0) and last > (start or 0)]
    if not words:
        return 0, len(sentence.text)
    shift = max(0, sentence.text.find(tree.text(0, tree.size)))
    last = shift + len(tree.text(0, words[-1] + 1))
    return last - len(tree.text(words[0], words[-1] + 1)), last
