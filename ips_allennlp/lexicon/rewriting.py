"""Words, lemmas and frames in the forms that models read and predict."""

import re

NO_FRAME = "_"
_LEMMA = "{lemma}"
SENSE = "{sense}"
_SENSE_NAME = re.compile(r"^[^_]+(?=(_.+)?\.(\d+|LV)$)")


def lemma_rule(word: str, lemma: str) -> str:
    """How to get from a word to its lemma: `case|characters to cut|ending to add`."""
    case, stem = ("lower", word.lower()) if lemma == lemma.lower() else ("keep", word)
    limit = min(len(stem), len(lemma))
    shared = next((place for place in range(limit) if stem[place] != lemma[place]), limit)
    return f"{case}|{len(stem) - shared}|{lemma[shared:]}"


def apply_lemma_rule(word: str, rule: str) -> str:
    case, cut, ending = rule.split("|", 2)
    stem = word.lower() if case == "lower" else word
    return (stem[: max(0, len(stem) - int(cut))] + ending) or stem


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
