"""How two names of one document compare, and how an entity's name is written."""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile

from ips_allennlp.entities._words import folded, listed, words_of
from ips_allennlp.entities.names import is_an_acronym, parts_of
from ips_allennlp.lexicon import is_word

Words = Sequence[str]

_NUMBER = re.compile(r"\d.*|[ivx]+")
_LETTERS = re.compile(r"[^\W\d_]+")
# A word in capitals that is no longer than this may be an acronym.
_LONGEST_ACRONYM = 4
_ABBREVIATED = ("co", "corp", "inc", "ltd")


def are_at_odds(name: str, other: str) -> bool:
    """Whether two names cannot be one thing's, since each has a word that the other lacks.

    A single word may be a nickname or an acronym, so it is at odds only with its own regions.
    """
    known, parts = words_of(), (parts_of(name), parts_of(other))
    forms = {known.legal_forms.get(one.legal_form) or "" for one in parts} - {""}
    short, long = sorted((one.words for one in parts), key=len)
    if len(forms) > 1:
        return True
    if short != long and short == tuple(dropwhile(known.regions.__contains__, long)):
        return True
    return len(short) > 1 and _adds_to(short, long) and _adds_to(long, short)


def are_alike(name: str, other: str) -> bool:
    """Whether they share a word or its short form, or one may be the other's acronym."""
    short, long = sorted((name, other), key=len)
    if is_an_acronym(short) and short[0] == long[0]:
        return True
    words, others = parts_of(name).words, parts_of(other).words
    return any(_matches(word, own) for word in words for own in others)


def _adds_to(words: Words, others: Words) -> bool:
    return any(not any(_matches(word, other) for other in others) for word in words)


def _matches(word: str, other: str) -> bool:
    """An initial or a short form does, as "Tim" and "Timothy". "Paul" and "Paula" do not."""
    if word[0] != other[0]:
        return False
    short, long = sorted((word, other), key=len)
    is_cut = long.startswith(short) and (len(short) == 1 or len(long) > len(short) + 1)
    return word == other or (is_cut and not _NUMBER.fullmatch(long))


def adds_a_kind(short: Words, long: Words) -> bool:
    """Whether the longer name only says what kind of body it is, as "Yale University" does."""
    known = words_of()
    rest = (word for word in long if word not in short and word not in known.links)
    return all(word in known.trades or word in known.bodies for word in rest)


def is_a_persons_short_form(short: Words, long: Words) -> bool:
    """A surname, a given name, or the name with fewer of its middle words."""
    known = words_of()
    if len(long) > 1 and long[-1] in known.generations and short[-1] not in known.generations:
        return len(short) == 1 and len(long) > 2 and short[0] in (long[0], long[-2])
    if len(short) == 1:
        # The first of two surnames is the usual one in Spanish, and may be a maiden name.
        is_middle = short[0] in long[-2:-1] and short[0] not in listed("given_names")
        is_part = short[0] in (long[0], long[-1]) or (is_middle and short[0] not in known.links)
        return len(long) > 1 and is_part and len(short[0]) > 1
    rest = iter(long)
    is_within = all(any(_matches(word, other) for other in rest) for word in short)
    return is_within and (short[-1] == long[-1] or short[0] == long[0])


def fullness(name: str) -> tuple[int, bool, int]:
    """The name with the most of this is the entity's."""
    # The "bank" of a headline's "Orwin bank" may only have been taken for a part of the name.
    is_open_ended = name.split()[-1].islower() and not name.islower()
    size = 0 if is_open_ended else len(parts_of(name).words)
    return size, not (name.isupper() or name.islower()), len(name)


def in_usual_case(name: str, others: Iterable[str]) -> str:
    """A name in capitals throughout takes the case of its words in the entity's other names."""
    if not name.isupper():
        return name
    seen = {
        folded(word): word for one in others for word in _LETTERS.findall(one) if not word.isupper()
    }
    is_a_phrase = sum(len(word) > 2 for word in name.split()) > 1

    def usual(found: re.Match[str]) -> str:
        word, key = found[0], folded(found[0])
        if key in words_of().links and is_a_phrase and found.start() and len(key) > 1:
            return word.lower()
        is_known = len(word) > 3 and (len(word) > _LONGEST_ACRONYM or is_word(key))
        is_known = is_known or key in listed("given_names") or key in _ABBREVIATED
        return seen.get(key) or (word.title() if is_a_phrase and is_known else word)

    return _LETTERS.sub(usual, name)
