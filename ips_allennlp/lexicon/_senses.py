"""PropBank's senses of a word, and the roles of a sense."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ips_allennlp.lexicon._lemmas import lemma_of
from ips_allennlp.lexicon._tables import CACHE_SIZE, LONGEST_WORD, look_up

# PropBank's letters for the parts of speech.
_LETTERS = {"VERB": "v", "AUX": "v", "NOUN": "n", "PROPN": "n", "ADJ": "j", "ADV": "r", "ADP": "p"}
_AMERICAN_SPELLINGS = (
    (re.compile(r"(?<=..[iy])s(?=e$|ation$|ing$|ed$)"), "z"),
    (re.compile(r"(?<=..)our(?=$|able$|ing$|ed$)"), "or"),
    (re.compile(r"(?<=..[bt])re$"), "er"),
    (re.compile(r"(?<=..)ence$"), "ense"),
    (re.compile(r"(?<=..[aio]l)$"), "l"),
)


@dataclass(frozen=True)
class Roleset:
    """One sense: its description, and that of each numbered role, as in `{"ARG0": "seller"}`."""

    name: str
    roles: Mapping[str, str]


class _Entry(NamedTuple):
    sense: str
    letters: str
    particles: tuple[str, ...]


def senses_of(lemma: str, upos: str | None, context: Container[str]) -> tuple[str, ...]:
    """The senses that PropBank lists for a word, likeliest first, or none if it lacks the word.

    Senses of the word's own part of speech are given alone, if there are any. A phrasal sense such
    as `pick_up.04` is given only if its particles are in `context`, the lower-cased words of the
    sentence.
    """
    if len(lemma) > LONGEST_WORD:
        return ()
    for entries in _choices(lemma, upos):
        senses = [
            sense
            for sense, _, particles in entries
            if not particles or all(map(context.__contains__, particles))
        ]
        if senses:
            return tuple(dict.fromkeys(senses))
    return ()


def roleset(sense: str) -> Roleset | None:
    """What a sense such as `sell.01` and its roles mean, or None if PropBank lacks it."""
    fields = _roleset_fields(sense) if len(sense) <= LONGEST_WORD else []
    if not fields:
        return None
    return Roleset(fields[0], dict(zip(fields[1::2], fields[2::2], strict=True)))


@lru_cache(CACHE_SIZE)
def _roleset_fields(sense: str) -> list[str]:
    return look_up("rolesets", sense)


@lru_cache(CACHE_SIZE)
def _choices(lemma: str, upos: str | None) -> tuple[list[_Entry], list[_Entry]]:
    """A word's entries for its own part of speech, and for any."""
    fields = next(filter(None, (look_up("senses", key) for key in _spellings(lemma, upos))), [])
    entries = [
        _Entry(sense, letters, tuple(particles))
        for sense, letters, *particles in map(str.split, fields)
    ]
    letter = _LETTERS.get(upos or "")
    return [entry for entry in entries if letter and letter in entry.letters], entries


def _spellings(lemma: str, upos: str | None) -> Iterator[str]:
    word = re.sub("[-_ ]", "", lemma.lower())
    yield word
    for pattern, replacement in _AMERICAN_SPELLINGS:
        yield pattern.sub(replacement, word)
    if upos == "NOUN" and word.endswith("s"):
        # A noun such as "regards" is its own lemma, but PropBank lists the singular.
        yield re.sub("ies$", "y", word).removesuffix("s")
    # PropBank lists only some of the participles that serve as nouns and adjectives.
    if upos in ("NOUN", "ADJ") and word.endswith(("ing", "ed")):
        yield lemma_of(word, "VERB", "VBG" if word.endswith("ing") else "VBN", word)
