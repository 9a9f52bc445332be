"""Corrects a guessed lemma with WordNet's words, to the conventions of UD English EWT."""

import re
from functools import lru_cache

from ips_allennlp.lexicon._conventions import BY_TAG, FUNCTION_WORDS, IRREGULAR, UNINFLECTED
from ips_allennlp.lexicon._tables import CACHE_SIZE, LONGEST_WORD, look_up

# WordNet's letters for the parts of speech.
_LETTER_OF_UPOS = {"VERB": "v", "AUX": "v", "NOUN": "n", "ADJ": "a", "ADV": "r"}
_LETTER_OF_XPOS = {"VB": "v", "NN": "n", "JJ": "a", "RB": "r"}
_BASE_TAGS = frozenset(("VB", "VBP", "NN", "JJ", "RB"))
_INFLECTED_TAGS = frozenset(("VBD", "VBG", "VBN", "VBZ", "NNS", "JJR", "JJS", "RBR", "RBS"))

_DEGREES = ("er", "est")
_VOWEL_ENDINGS = {"v": ("ed", "ing"), "n": (), "a": _DEGREES, "r": _DEGREES}
# A stem like these would have doubled its last letter: "hoped" cannot come from "hop".
_SHORT_STEM = re.compile(r"(?:[^aeiou]|qu)*[aeiou][^aeiouwxy]")
_DOUBLED = re.compile(r"([bdgklmnprstvz])\1$")
# Ends that a word has only before a silent e, or seldom without one.
_NEEDS_E = re.compile(r"(?:[cuv]|[^aeiou]at|[iy][sz]|[^aeioulrw]l|[dr]g)$")


def lemma_of(word: str, upos: str | None, xpos: str | None, guess: str) -> str:
    """A word's lemma, given its universal and Penn tags and a model's guess.

    The guess stands wherever the lexicon knows no better, and it decides the lemma's case.
    """
    if len(word) > LONGEST_WORD:
        return guess or word
    return _corrected(word, upos, xpos, guess or word)


@lru_cache(CACHE_SIZE)
def _corrected(word: str, upos: str | None, xpos: str | None, guess: str) -> str:
    form = word.lower().replace("’", "'")
    if (form, xpos) in BY_TAG:
        lemmas = BY_TAG[form, xpos]
        return guess if guess in lemmas else lemmas[0]
    if upos == "PROPN" or (upos is None and xpos in ("NNP", "NNPS")):
        return _lemma_of_name(word, xpos, guess)
    if upos in ("PRON", "DET", "AUX", "PART") and form in FUNCTION_WORDS:
        lemmas = FUNCTION_WORDS[form]
        return guess if guess in lemmas else lemmas[0]
    letter = _LETTER_OF_UPOS.get(upos) if upos else _LETTER_OF_XPOS.get((xpos or "")[:2])
    if not any(map(str.isalnum, form)) and any(map(str.isalnum, guess)):
        # A rule for "'s" would make a verb of any short symbol.
        return word
    if not form[-1:].isalpha() or form[0].isdigit() or _is_abbreviation(form, guess):
        return guess
    if letter is None or xpos == "MD":
        # These parts of speech have no endings to cut off.
        is_cut = form.isalpha() and len(guess) < len(form)
        return (form if guess.islower() else word) if is_cut else guess
    if xpos and xpos[:2] in _LETTER_OF_XPOS and _LETTER_OF_XPOS[xpos[:2]] != letter:
        # The two tags disagree, so the Penn tag says nothing about this part of speech.
        xpos = None
    lemmas = _lemmas(form, letter, xpos) or _lemmas_of_unknown(form, letter, xpos, guess.lower())
    if guess.lower() in lemmas:
        return guess
    if guess[:1].isupper() and len(form) == len(word):
        shared = next((n for n in range(len(form), 0, -1) if lemmas[0].startswith(form[:n])), 0)
        return word[:shared] + lemmas[0][shared:]
    return lemmas[0]


def is_word(form: str) -> bool:
    """Whether WordNet has this word, or one that it is a form of. It lacks most function words."""
    return bool(_entries(form))


def is_common_word(form: str) -> bool:
    """Whether WordNet has this word, and never as a name."""
    entries = _entries(form)
    return bool(entries) and "N" not in entries


def is_modifier(form: str) -> bool:
    """Whether WordNet has this word as an adjective or an adverb."""
    return not {"a", "r"}.isdisjoint(_entries(form))


def _entries(form: str) -> str:
    return _cached_entries(form.lower()) if len(form) <= LONGEST_WORD else ""


@lru_cache(CACHE_SIZE)
def _cached_entries(form: str) -> str:
    lemmas = {form, *_lemmas(form, "n", None), *_lemmas(form, "v", None), *_lemmas(form, "a", None)}
    return "".join(field for lemma in lemmas for field in look_up("words", lemma))


def _is_abbreviation(form: str, guess: str) -> bool:
    """Whether the guess only adds full stops, as "p.m." does to "PM"."""
    return guess.endswith(".") and guess.lower().replace(".", "") == form.replace(".", "")


def _lemma_of_name(word: str, xpos: str | None, guess: str) -> str:
    form, lemma = word.lower(), guess.lower()
    if lemma == form or (xpos != "NNP" and lemma in _stems(form, "n")):
        return guess
    # An abbreviation may be written out, as "Dec" is, but a name is never cut short.
    return guess if len(lemma) > len(form) and _is_word(lemma, "n") else word


def _lemmas(form: str, letter: str, xpos: str | None) -> tuple[str, ...]:
    """The known words of which this may be a form, likeliest first."""
    if (form, letter) in UNINFLECTED:
        return (form,)
    itself = (form,) if _is_word(form, letter) else ()
    if xpos in _BASE_TAGS and itself:
        return itself
    if xpos in _BASE_TAGS and letter != "v":
        return ()
    bases = _irregular_bases(form, letter) or tuple(
        stem for stem in _stems(form, letter) if _is_word(stem, letter)
    )
    return (bases or itself) if xpos in _INFLECTED_TAGS else itself + bases


def _lemmas_of_unknown(form: str, letter: str, xpos: str | None, guess: str) -> tuple[str, ...]:
    head, hyphen, last = form.rpartition("-")
    if hyphen and last and (lemmas := _lemmas(last, letter, xpos)):
        return tuple(head + hyphen + lemma for lemma in lemmas)
    stems = () if xpos in _BASE_TAGS else _stems(form, letter)
    # A guess that is a word may mend a misspelling or write out an abbreviation.
    if len(guess) >= len(form) - 1 and guess != form and _is_word(guess, letter):
        return (guess,)
    if xpos in _INFLECTED_TAGS and stems:
        return tuple(stem for stem in stems if not _is_misspelt(stem)) or stems
    return (form, *stems)


def _is_misspelt(stem: str) -> bool:
    ends = ("bb", "dd", "gg", "mm", "nn", "pp", "tt", "v", "iz", "bl", "dl", "gl", "kl", "pl", "tl")
    return stem.endswith(ends)


def _irregular_bases(form: str, letter: str) -> tuple[str, ...]:
    if (form, letter) in IRREGULAR:
        return IRREGULAR[form, letter]
    return tuple(field[1:] for field in look_up("irregular", form) if field[0] == letter)


def _is_word(word: str, letter: str) -> bool:
    return letter in "".join(look_up("words", word))


def _stems(form: str, letter: str) -> tuple[str, ...]:
    """The words, real or not, that would give this form by the regular rules, likeliest first."""
    if letter == "n" and form.endswith("men"):
        return (form[:-3] + "man",)
    if letter in "nv" and form.endswith("s") and not form.endswith("ss") and len(form) > 2:
        if form.endswith("'s"):
            return (form[:-2],)
        if form.endswith("ies") and len(form) > 4:
            return (form[:-3] + "y", form[:-1])
        if form.endswith(("sses", "xes", "zzes", "ches", "shes")):
            return (form[:-2], form[:-1])
        return (form[:-1], form[:-2]) if form.endswith(("ses", "zes", "oes")) else (form[:-1],)
    for ending in _VOWEL_ENDINGS[letter]:
        stem = form.removesuffix(ending)
        if stem == form or len(stem) < 2:
            continue
        if stem.endswith("i") and ending != "ing":
            return (stem[:-1] + "y", stem + "e", stem)
        if _DOUBLED.search(stem):
            both = (stem, stem[:-1])
            return (*(both if stem[-1] in "lsz" else both[::-1]), stem + "e")
        if _SHORT_STEM.fullmatch(stem):
            return (stem + "e",)
        return (stem + "e", stem) if _NEEDS_E.search(stem) else (stem, stem + "e")
    return ()
