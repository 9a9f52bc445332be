"""Finds where sentences end."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from ips_allennlp.text._layout import BULLETS, ends_line
from ips_allennlp.text._unstopped import inner_ends
from ips_allennlp.writing.passage import Passage
from ips_allennlp.writing.spelling import Span
from ips_allennlp.writing.words import EMOTICON

_STOPS = ".?!。‽"
_QUOTES = ('"', "'", "''")
_ASIDES = ("-", "--", "—", "–", "(")
_CLOSERS = frozenset((*_QUOTES, ")", "]", "}", "*", "**", "_", "」"))
_SMILEY = re.compile(rf"{EMOTICON}|[\u2600-\u27bf\U0001f000-\U0001faff]+")
_RULE = re.compile(r"([-=_*~+])\1{3,}")
_MARKER = re.compile(r"\d\d?(?:\.\d\d?)*|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4}")
_ADDRESS = re.compile(r"https?://|www\.|[\w.]+@\w+\.")
_TIMESTAMP = re.compile(r"\d\d?/\d\d?/\d{2,4} \d\d?:\d\d(?::\d\d)?(?: [AP]M)?")
_LINE_END = re.compile(r"\n\s*")


def sentence_spans(passage: Passage) -> list[list[Span]]:
    """Groups a paragraph's words into sentences."""
    sentences, start = [], 0
    for end in _ends(passage):
        for own in (*inner_ends(passage, start, end), end):
            sentences.append(with_own_marks(passage, start, own))
            start = own
    return sentences


def with_own_marks(passage: Passage, start: int, end: int) -> list[Span]:
    """A sentence's words. Abbreviations and names keep their marks, unless those end it."""
    spans, inner = passage.spans[start:end], passage.words[start : end - 1]
    if "." not in inner and "!" not in inner:
        return spans
    joined: list[Span] = []
    for place, span in enumerate(spans, start):
        if start < place < end - 1 and (
            passage.writing.is_part_of_name(passage, start, place)
            or (
                passage.words[place] == "."
                and passage.writing.is_abbreviation(passage, place)
                and not (place == end - 2 and passage.words[end - 1] in _QUOTES)
            )
        ):
            joined[-1] = (joined[-1][0], span[1])
        else:
            joined.append(span)
    return joined


def _ends(passage: Passage) -> Iterator[int]:
    words, count = passage.words, len(passage.spans)
    line_starts = {
        bisect_left(passage.spans, (match.end(),))
        for match in _LINE_END.finditer(passage.text, passage.spans[0][0], passage.spans[-1][0])
    }
    # A sentence can end only beside a word that is not plain letters, or before an opener.
    marks = [place for place in range(count) if not words[place].isalpha() and words[place] != ","]
    known = passage.writing.capitalised_openers
    openers = [place for place in range(count) if words[place] in known]
    after_stops = {
        _after_closers(passage, place + 1): place for place in marks if words[place][-1] in _STOPS
    }
    start = 0
    for place in sorted(
        {*marks, *openers, *after_stops, *line_starts} | _after_marks(marks, words)
    ):
        if not start < place < count:
            continue
        if place in after_stops and after_stops[place] >= start:
            is_end = _ends_at_stop(passage, start, after_stops[place], place, place in line_starts)
        elif place in line_starts:
            is_end = ends_line(passage, start, place)
        else:
            is_end = not passage.is_glued(place) and _ends_without_stop(passage, start, place)
        if is_end:
            yield place
            start = place
    yield count


def _after_marks(marks: list[int], words: list[str]) -> set[int]:
    after = {place + 1 for place in marks if not words[place + 1].islower()}
    return after | {place + 2 for place in marks if words[place + 1] in ("AM", "PM")}


def _after_closers(passage: Passage, place: int) -> int:
    """Passes what a stop takes with it: closing quotes and brackets, footnote marks and smileys."""
    words = passage.words
    for _ in range(8):
        if passage.is_glued(place) and words[place] in _CLOSERS:
            place += 1
        elif passage.is_glued(place) and words[place] == "[" and words[place + 2] == "]":
            place += 3
        elif _SMILEY.fullmatch(words[place]) and "\n" not in passage.gap(place):
            place += 1
        elif words[place] in ('"', ")") and not passage.is_glued(place + 1):
            # It stands apart from the next word, so it opens nothing, unless all quotes do.
            if passage.writing.spaces_quotes and passage.opens_a_quotation(place):
                break
            place += 1
        else:
            break
    return place


def _ends_at_stop(passage: Passage, start: int, stop: int, place: int, is_new_line: bool) -> bool:
    """Whether the sentence ends before `place`, given that a stop and its closers come before."""
    words = passage.words
    mark, after, is_closed = words[stop], words[passage.first_word(place)], place > stop + 1
    if words[place][0] in ",;:)]" + _STOPS and not is_new_line:
        return False
    if (
        stop == start
        or words[stop - 1] in ("(", "[")
        or passage.writing.is_part_of_name(passage, start, stop)
    ):
        return False
    if mark == "." and _is_marker(passage, start, stop):
        return False
    if mark == "." and passage.writing.is_abbreviation(passage, stop):
        if is_closed and words[stop + 1] in _QUOTES and after.istitle():
            return True
        is_title = passage.lower(stop - 1) in passage.writing.titles
        if is_new_line and not is_title and ends_line(passage, start, place):
            return True
        return passage.writing.ends_sentence(passage, start, stop, place)
    if passage.is_glued(place):
        return mark == "。" or (
            after.istitle() and not is_closed and _ends_run_on(passage, mark, after)
        )
    if is_new_line and (mark == "." or ".." in mark) and ends_line(passage, start, place):
        return True
    if mark.endswith("..") or (mark == "." and words[stop - 1] == "."):
        is_complete = len(mark) == 4 or is_closed or words[stop - 3] == "."
        may_open = after[0].isupper() and (is_complete or after not in passage.writing.capitalised)
        return may_open and not passage.writing.is_attribution(passage, place)
    if after.islower() and after[0].islower():
        return _ends_before_lower_case(passage, start, stop, place)
    if mark != "." and words[place - 1] in _QUOTES:
        return not passage.writing.is_attribution(passage, place) and words[place] not in _ASIDES
    if mark != "." and words[place - 1] == ")" and words[start] != "(":
        return is_new_line or _is_an_opener(passage, after)
    return True


def _is_an_opener(passage: Passage, word: str) -> bool:
    return word in passage.writing.capitalised_openers and word not in passage.writing.capitalised


def _ends_run_on(passage: Passage, mark: str, after: str) -> bool:
    """Whether a stop with no space after it ends a sentence."""
    return ".." not in mark or _is_an_opener(passage, after)


def _ends_before_lower_case(passage: Passage, start: int, stop: int, place: int) -> bool:
    words = passage.words
    if _is_marker(passage, place, place + 1) and words[place + 1] in (".", ")"):
        return True
    if place > stop + 1 and not _SMILEY.fullmatch(words[place - 1]):
        is_subject = words[stop] == "." and words[place] in passage.writing.subjects
        return is_subject and not passage.writing.is_attribution(passage, place)
    if passage.is_in_brackets(start, stop):
        return False
    if words[stop] == ".":
        return True
    if passage.lower(stop - 1) in passage.writing.interjections:
        return False
    if words[place] in passage.writing.subjects:
        return not passage.writing.is_attribution(passage, place) or words[start].islower()
    # A capitalised word with such a mark inside a sentence is a name or a title.
    is_name = stop - 1 > start and words[stop - 1].istitle()
    return not is_name and words[place] not in passage.writing.speech_verbs


def _is_marker(passage: Passage, start: int, stop: int) -> bool:
    """Whether a sentence so far is only a list item's number."""
    is_alone = stop - start == 1 or (
        stop - start == 2 and passage.words[start][0] in BULLETS + "#*-"
    )
    return is_alone and bool(_MARKER.fullmatch(passage.words[stop - 1]))


def _ends_without_stop(passage: Passage, start: int, place: int) -> bool:
    """Whether a sentence ends within a line although it has no stop, as in mail and on the web."""
    last, after = passage.words[place - 1], passage.words[place]
    if _RULE.fullmatch(last) or _RULE.fullmatch(after) or (after[0] in BULLETS and after != "·"):
        return True
    if after[0].isdigit():
        return _begins_item(passage, start, place) or _ends_sender(passage, start, place)
    if not after[0].isupper():
        return bool(_ADDRESS.match(last) and _ADDRESS.match(after))
    if place - start <= 3 and (stamp := _TIMESTAMP.match(passage.text, passage.spans[start][0])):
        return stamp.end() == passage.spans[place - 1][1]
    if _SMILEY.fullmatch(last):
        # A picture may stand for a word, and the capital after it may be a name's.
        is_face = last.isascii() and last[0] != "<"
        is_due = passage.writing.is_due(passage, start, place - 2)
        opens = (
            is_face
            or after in passage.writing.capitalised_openers
            or passage.writing.is_common_word(after)
        )
        return place - start > 1 and opens and not is_due
    if after not in passage.writing.capitalised_openers:
        return False
    if last in (",", ":") and place - start <= 6:
        return passage.writing.is_greeting(passage, start, place)
    return after not in passage.writing.capitalised and (last == ">>" or bool(_ADDRESS.match(last)))


def _ends_sender(passage: Passage, start: int, place: int) -> bool:
    """Whether a name is followed by a date and a time, as at the head of a quoted message."""
    if place - start > 8 or not _TIMESTAMP.match(passage.text, passage.spans[place][0]):
        return False
    return not any(word.isalpha() and word.islower() for word in passage.words[start:place])


def _begins_item(passage: Passage, start: int, place: int) -> bool:
    """Whether an item begins here, in a list that is run into one line: "1) Cut 2) Fold"."""
    words = passage.words
    number, mark, after = words[place : place + 3]
    if mark not in (".", ")") or not passage.is_glued(place + 1):
        return False
    if words[place - 1] == ":":
        return number == "1" and after.istitle()
    first = words[start]
    if words[start + 1] != mark or place - start < 3 or len(first + number) > 4:
        return False
    is_next = (first + number).isdecimal() and int(number) == int(first) + 1
    return is_next and words[place - 1] not in passage.writing.leading_on and after[:1].isalpha()
