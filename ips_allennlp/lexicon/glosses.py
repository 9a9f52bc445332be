"""Short descriptions of senses and roles."""

import re
from functools import lru_cache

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
        | ,?\s(?:if|when)\ (?:separate|different|distinct|arg).*
        | ,?\s(?:or\ )?(?:EXT|MNR|LOC|DIR|PRD|TMP)\b
        | ^cf\.?\s(?:[^,]*,)? | (?<=[a-z])\.\d\d\b
    )""",
    re.VERBOSE,
)
_ROLE_IN_A_GLOSS = re.compile(r"\barg ?(?=[0-5])")


def _without_notes(description: str) -> str:
    return " ".join(_NOTES.sub("", description).split()).strip(",;: ") or description.strip("()")


@lru_cache(1024)
def role_name(label: str) -> str:
    """CoNLL's `A0` and `AM-TMP` are PropBank's `ARG0` and `ARGM-TMP`."""
    return re.sub(r"^([RC]-)?A(?=[0-5A]$|M-|M$)", r"\1ARG", label)


@lru_cache(1 << 14)
def sense_gloss(sense: str | None) -> str | None:
    entry = lexicon.roleset(sense) if sense else None
    return _without_notes(entry.name) if entry else None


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
