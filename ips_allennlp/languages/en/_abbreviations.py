"""Tells an abbreviation's full stop from a sentence's, and finds where one stop is both."""

import re

from ips_allennlp.languages.en import _lists as english
from ips_allennlp.lexicon import is_common_word
from ips_allennlp.writing import Passage

_DOTTED = re.compile(r"(?:[a-z]{1,2}\.){1,5}[a-z]|[bm]\.sc|d\.phil")
_NUMBER = re.compile(r"[A-Z]?\d.*|[IVX]{2,}|[#$]")
_TIMES = ("a.m", "p.m")
_ERAS = ("a.d", "b.c", "b.c.e", "c.e")
_LINKS = ("and", "or", "of", "to", "for", "in", "on", "at", "from", "with", "is", "was")


def is_abbreviation(passage: Passage, stop: int) -> bool:
    """Whether the full stop at this place belongs to the word before it."""
    if not passage.is_glued(stop):
        return False
    before, word, _, after = (passage.words[place] for place in range(stop - 2, stop + 2))
    key = word.lower()
    goes_on = after[:1].islower() or after in (",", ";", ":")
    if key in english.TITLES or key in english.ABBREVIATIONS:
        # In capitals these may be acronyms or postal codes, which do end sentences.
        may_be_acronym = word.isupper() and word.isalpha() and len(word) > 1 and key != "ps"
        return not may_be_acronym or goes_on or after.isupper()
    if "." in key:
        return bool(_DOTTED.fullmatch(key))
    number = passage.words[stop + 2] if after == "(" and key != "no" else after
    if key in english.BEFORE_NUMBERS and _NUMBER.fullmatch(number):
        return key != "no" or word == "No" or passage.lower(stop - 2) not in ("said", "is", "was")
    if key in english.WHEN_CAPITALISED and word.istitle():
        return goes_on or after[:1].isdigit() or passage.lower(stop + 1) in english.DAYS_AND_ZONES
    if before[-1:].isdigit() and key in english.AFTER_NUMBERS:
        return goes_on and after not in english.SUBJECTS
    if len(word) == 1 and word.isalpha():
        if passage.is_glued(stop - 1) and (before[-1].isalnum() or before in ("°", "/", "&")):
            return goes_on
        return word.isupper() or goes_on or after[:1].isdigit()
    if after in (",", ";") and word.isalpha():
        return len(word) <= 6
    # A short word that is in no dictionary is an abbreviation, if the sentence seems to go on.
    if not goes_on or after in english.SUBJECTS or not word.isalpha() or len(word) > 5:
        return False
    return (after in _LINKS or after not in english.OPENERS) and not english.is_known(word)


def keeps_its_stop(word: str) -> bool:
    """Whether a word is an abbreviation even where a full stop after it ends the sentence."""
    key = word.lower()
    is_acronym = word.isupper() and len(word) > 1
    return bool(_DOTTED.fullmatch(key)) or (key in english.ABBREVIATIONS and not is_acronym)


def ends_sentence(passage: Passage, start: int, stop: int, following: int) -> bool:
    """Whether an abbreviation's stop also ends the sentence that began at `start`."""
    place = passage.first_word(following)
    word, after = passage.words[stop - 1], passage.words[place]
    key, before = word.lower(), passage.words[stop - 2] if stop - 2 >= start else ""
    if not after[:1].isupper() or not before or _NUMBER.fullmatch(after):
        return False
    if key in english.TITLES and not _ends_address(key, before) and word not in ("V", "ms"):
        return False
    if _is_opening_phrase(passage, start, stop) or passage.is_in_brackets(start, following - 1):
        return False
    is_initial = len(after) == 1 and passage.words[place + 1] == "."
    if after.lower() in english.OPENERS and after.istitle() and not is_initial:
        return True
    if len(word) == 1:
        is_pronoun = word == "I" and before.islower() and before not in english.PREPOSITIONS
        is_label = is_pronoun or before.lower() in english.LABELLED
        return not is_initial and (is_label or _has_common_subject(passage, start, stop, place))
    if key in _TIMES:
        is_zone = after.lower() in english.DAYS_AND_ZONES or passage.lower(place + 1) == "time"
        return after.istitle() and not is_zone
    if (word.islower() and key != "al") or (key in _ERAS and before[-1].isdigit()):
        return True
    if key in english.NAME_ENDS and _has_common_subject(passage, start, stop, place):
        return True
    # After a name, only a subject and its verb show that a new sentence has begun.
    is_closed = key in english.NAME_ENDS or _follows_preposition(passage, stop - 1)
    return is_closed and _has_verb(passage, start, stop) and _opens_clause(passage, place)


def _ends_address(key: str, before: str) -> bool:
    is_name = before[0].isupper() and before.lower() not in english.OPENERS
    return key in english.STREETS and (is_name or before[0].isdigit())


def _is_opening_phrase(passage: Passage, start: int, stop: int) -> bool:
    """As "At 5 p.m." and "In the U.S." are."""
    return stop - start <= 4 and passage.lower(start) in english.PREPOSITIONS


def _follows_preposition(passage: Passage, place: int) -> bool:
    """Also true after a comma, as in "Washington, D.C."."""
    place -= 1 + (passage.lower(place - 1) == "the")
    return passage.lower(place) in english.PREPOSITIONS or passage.words[place] == ","


def _has_verb(passage: Passage, start: int, stop: int) -> bool:
    words = passage.words[max(start, stop - 30) : stop]
    return any(word.lower() in english.SUBJECTS or english.is_verb(word) for word in words)


def _has_common_subject(passage: Passage, start: int, stop: int, place: int) -> bool:
    """Whether a clause is followed by a plural noun that is no name, and so opens another."""
    word = passage.words[place]
    is_plural = word.istitle() and word.endswith("s") and passage.words[place + 1].islower()
    return is_plural and is_common_word(word) and _has_verb(passage, start, stop)


def _opens_clause(passage: Passage, place: int) -> bool:
    if passage.words[place] in ("Mr", "Mrs", "Ms"):
        return True
    if passage.lower(place) in english.TITLES and passage.words[place + 1] == ".":
        place += 2
    return passage.words[place].istitle() and english.is_verb(passage.words[place + 1])
