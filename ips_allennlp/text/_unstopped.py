"""Cuts text that has no stops, such as a transcript, into pieces that can be parsed."""

from collections.abc import Iterator

from ips_allennlp.writing.passage import Passage

# No sentence of this many words does without marks. A piece has from the least to the most.
_LONG, _LEAST, _MOST = 70, 8, 50
_WORDS_A_MARK = 25
# A speaker's "so we" surely begins a sentence, and a bare "we" may.
_SURE, _LIKELY, _POSSIBLE, _ANYWHERE, _NOWHERE = range(5)


def inner_ends(passage: Passage, start: int, end: int) -> Iterator[int]:
    """Where pieces end within what the other rules take for one sentence."""
    if end - start < _LONG:
        return
    marks = sum(not word[-1].isalnum() for word in passage.words[start:end])
    if marks * _WORDS_A_MARK > end - start and not _is_endless_prose(passage, start, end):
        return
    while end - start > 2 * _LEAST:
        places = range(start + _LEAST, min(start + _MOST, end - _LEAST // 2))
        rank, place = min((_rank(passage, place), place) for place in places)
        if rank > _SURE and end - start <= _MOST:
            return
        start = place if rank < _ANYWHERE else _last_gap(passage, places)
        yield start


def _is_endless_prose(passage: Passage, start: int, end: int) -> bool:
    """Commas may do the work of stops. A contract's long sentence has few pronouns."""
    pronouns = sum(word.lower() in passage.writing.subjects for word in passage.words[start:end])
    return end - start > 3 * _LONG and pronouns * _WORDS_A_MARK > end - start


def _rank(passage: Passage, place: int) -> int:
    writing = passage.writing
    before, word, after = map(passage.lower, range(place - 1, place + 2))
    # A clause that is cut from "never said that" or "if" would pass for a fact.
    is_due = (
        before in writing.leading_on or before in writing.joining or before in writing.speech_verbs
    )
    if passage.is_glued(place) or is_due:
        return _NOWHERE
    if word in writing.joining:
        following = passage.lower(place + 2) if after in writing.joining else after
        return _SURE if following in writing.subjects else _POSSIBLE
    if word in writing.subjects and (before in ",;" or writing.is_verb(after)):
        return _NOWHERE if writing.is_verb(before) else _LIKELY
    return _ANYWHERE


def _last_gap(passage: Passage, places: range) -> int:
    return next((one for one in reversed(places) if _rank(passage, one) == _ANYWHERE), places[-1])
