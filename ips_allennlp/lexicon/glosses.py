"""Short descriptions of senses and roles."""

import re
from functools import cache, lru_cache
from pathlib import Path

from ips_allennlp import lexicon

# What each modifier is, whatever the sense.
MODIFIERS = {
    "ARGM-ADJ": "description",
    "ARGM-ADV": "circumstance",
    "ARGM-CAU": "cause",
    "ARGM-COM": "companion",
    "ARGM-CXN": "part of a construction",
    "ARGM-DIR": "direction",
    "ARGM-DIS": "discourse marker",
    "ARGM-DSP": "direct speech",
    "ARGM-EXT": "extent",
    "ARGM-GOL": "goal",
    "ARGM-LOC": "place",
    "ARGM-LVB": "light verb",
    "ARGM-MNR": "manner",
    "ARGM-MOD": "modal",
    "ARGM-NEG": "negation",
    "ARGM-PNC": "purpose",
    "ARGM-PRD": "resulting or accompanying state",
    "ARGM-PRP": "purpose",
    "ARGM-PRR": "true predicate",
    "ARGM-REC": "reciprocal",
    "ARGM-TMP": "time",
    "ARGA": "outside causer",
    "C-V": "rest of the predicate",
}
# What a numbered role mostly is, for a sense that PropBank lacks or gives no such role.
NUMBERED = {
    "ARG0": "doer or cause",
    "ARG1": "thing affected",
    "ARG2": "receiver, instrument or attribute",
    "ARG3": "starting point or beneficiary",
    "ARG4": "end point",
    "ARG5": "direction",
}


# What the frame files say to their annotators: asides, cross-references and codes of roles.
_NOTES = re.compile(
    r"""\s*(?:
        \((?!s\)|cause\b|be\b|not\)|un\))[^()]*(?:\)|$) | \[[^\]]*\] | \s-\s.* | --.* | \?+
        | [,;:-]\s*(?:see\ (?:also|ex|note) | cf\b | nb\b | note: | only\ use | may\ require).*
        | ;\ do\ not\ use.* | \.\ if\ .*\ roleset
        | ,?\s(?:if|when)\ (?:separate|different|distinct|arg).*
        | ,?\s(?:or\ )?(?:EXT|MNR|LOC|DIR|PRD|TMP)\b
        | ^cf\.?\s(?:[^,]*,)? | (?<=[a-z])\.\d\d\b
    )""",
    re.VERBOSE,
)
# Linguists' terms that only label a description: "idiomatic: pay for", "phrasal mix".
_LABELS = re.compile(
    r"""(?ix) \b (?:non-?|quasi-)? (?:phrasal|aspectual|completive|idiomatic|vpc|prepositional)
    (?:\ (?:variant|variation|version|usages?|form|particle|verb))? (?:\ of)? \b :?"""
)
# A part of a description that has one of these is about the frame files, and not the meaning.
_SHOP_TALK = re.compile(
    r"""(?ix) \b (?: (?:with|no|without)\ (?:the\ |a\ )?particle | (?:in)?transitive | rolesets?
    | (?:verb|noun|adjective)\ frames? | nom(?:like|adj)? | usages? | variant | same\ as\ previous
    | sense\ (?:two|is) | (?:serial\ verb|resultative)\ construction | reification | eventive
    | multi-?word | do\ not\ use | stative | unaccusative | ergative | inchoative
    | fictive ) \b | _"""
)
_PARTS = re.compile(r"(?<=[,;:])\s")
_ROLE_IN_A_GLOSS = re.compile(r"\barg ?(?=[0-5])")


def _without_notes(description: str) -> str:
    return " ".join(_NOTES.sub("", description).split()).strip(",;: ") or description.strip("()")


@lru_cache(1024)
def role_name(label: str) -> str:
    """CoNLL's `A0` and `AM-TMP` are PropBank's `ARG0` and `ARGM-TMP`."""
    return re.sub(r"^([RC]-)?A(?=[0-5AM](-|$))", r"\1ARG", label)


@lru_cache(1 << 14)
def sense_gloss(sense: str | None) -> str | None:
    entry = lexicon.roleset(sense) if sense else None
    if entry is None:
        return None
    if sense in _rewritten():
        return _rewritten()[sense]
    parts = _PARTS.split(_LABELS.sub("", _without_notes(entry.name)))
    plain = {" ".join(part.split()).strip(",;: "): part.strip() for part in parts}
    kept = [part for words, part in plain.items() if words and not _SHOP_TALK.search(words)]
    # Where PropBank says nothing of the meaning, the word itself says more.
    return " ".join(kept).strip(",;:/ ") or str(sense).rpartition(".")[0].replace("_", " ")


@cache
def _rewritten() -> dict[str, str]:
    """Our own descriptions, for senses whose own are in German, or are a joke or a hint."""
    lines = (Path(__file__).parent / "glossary/data/senses.tsv").read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines)


@lru_cache(1 << 14)
def numbered_roles(sense: str | None) -> tuple[str, ...]:
    """Those that PropBank lists for a sense, in order."""
    entry = lexicon.roleset(sense) if sense else None
    return tuple(sorted(role for role in entry.roles if role in NUMBERED)) if entry else ()


@lru_cache(1 << 15)
def role_gloss(sense: str | None, role: str) -> str | None:
    """PropBank's description of the role for this sense, or else the role's usual meaning."""
    if role in MODIFIERS:
        return MODIFIERS[role]
    if role.startswith(("R-", "C-")):
        plain = role_gloss(sense, role[2:]) or role[2:]
        return f"{plain} ({'pronoun' if role[0] == 'R' else 'continued'})"
    entry = lexicon.roleset(sense) if sense else None
    numbered = role.removesuffix("-DSP")
    gloss = entry.roles.get(numbered) if entry else None
    # The frame files capitalise some descriptions and not others.
    return _ROLE_IN_A_GLOSS.sub("ARG", _without_notes(gloss or "").lower()) or NUMBERED.get(
        numbered
    )
