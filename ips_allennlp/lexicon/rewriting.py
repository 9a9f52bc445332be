"""Words, lemmas and frames in the forms that models read and predict."""

import re

NO_FRAME = "_"
_LEMMA = "{lemma}"
SENSE = "{sense}"
_SENSE_NAME = re.compile(r"^[^_]+(?=(_.+)?\.(\d+|LV)$)")


def lemma_rule(word: str, lemma: str) -> str:
    """How to get from a word to its lemma: `case|characters to cut|ending to add`.

    Two letters that go from within the word follow the case: `lower-ge|1|en` for *gekauft*.
    """
    case, stem = ("lower", word.lower()) if lemma == lemma.lower() else ("keep", word)
    shared = _shared(stem, lemma)
    for place in range(max(0, shared - 2), shared + 1):
        infix = stem[place : place + 2]
        shorter = stem.replace(infix, "", 1)
        if infix.isalpha() and (longer := _shared(shorter, lemma)) > shared + 1:
            return f"{case}-{infix}|{len(shorter) - longer}|{lemma[longer:]}"
    return f"{case}|{len(stem) - shared}|{lemma[shared:]}"


def _shared(word: str, other: str) -> int:
    limit = min(len(word), len(other))
    return next((place for place in range(limit) if word[place] != other[place]), limit)


def apply_lemma_rule(word: str, rule: str) -> str:
    start, cut, ending = rule.split("|", 2)
    case, _, infix = start.partition("-")
    stem = (word.lower() if case == "lower" else word).replace(infix, "", 1)
    kept = max(0, len(stem) - int(cut))
    # The rule that makes "1000" of "1,000" would make "2000" of "2,082".
    if _digits(stem[kept:]) != _digits(ending):
        return stem
    return (stem[:kept] + ending) or stem or word


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def frame_rule(frame: str, lemma: str) -> str:
    """Writes `come.03` as `{lemma}.03`, which carries over to predicates never seen."""
    return _LEMMA + frame[len(lemma) :] if frame.startswith(lemma + ".") else frame


def sense_rule(sense: str) -> str:
    """Writes `pick_up.04` as `{sense}_up.04`. The lexicon knows the name from the word."""
    return _SENSE_NAME.sub(SENSE, sense)


def apply_frame_rule(rule: str, lemma: str) -> str:
    for slot in (_LEMMA, SENSE):
        if rule.startswith(slot):
            return lemma + rule[len(slot) :]
    return rule
