"""Propositions and triples as the rows of a table."""

from typing import Any

from ips_allennlp.languages import language_for
from ips_allennlp.propositions._types import Facts, Proposition, Triple, by_its_entity

_ROLES = (
    *("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5"),
    *("ARGM-TMP", "ARGM-LOC", "ARGM-MNR", "ARGM-CAU", "ARGM-PRP", "ARGM-DIR", "ARGM-GOL"),
    *("ARGM-COM", "ARGM-EXT", "ARGM-ADV", "ARGM-ADJ", "ARGM-PRD", "ARGM-DIS", "ARGM-MOD"),
    *("ARGM-NEG", "ARGM-LVB", "ARGM-PRR", "ARGM-REC", "ARGM-CXN"),
)
_NO_ROLES = dict.fromkeys(_ROLES)
RECORD_FIELDS = (
    *("predicate", "sense", "negated", "modal", "context", "confidence", *_ROLES, "other_roles"),
    *("glosses", "kind", "lemma", "position", "start_char", "end_char"),
)
TRIPLE_FIELDS = (
    *("subject", "relation", "object", "further", "negated", "context", "confidence", "sense"),
)
ENTITY_FIELDS = tuple(f"{role}_entity" for role in _ROLES[:6])
TRIPLE_ENTITY_FIELDS = ("subject_entity", "object_entity")

ID_FIELDS = tuple(f"{role}_id" for role in _ROLES[:6])
TRIPLE_ID_FIELDS = ("subject_id", "object_id", "subject_type", "object_type", "further_entity")


def record_of(proposition: Proposition, facts: Facts) -> dict[str, Any]:
    """One of `facts`, with the keys `RECORD_FIELDS`, `ENTITY_FIELDS` and a few more.

    A role's second part (`C-ARG1`) joins its first, and a relative pronoun is left out. Phrases of
    one role are parted by semicolons. A role without a key of its own is named in `other_roles`.
    """
    roles: dict[str, str | None] = dict(_NO_ROLES)
    others = []
    entities: dict[str, str | None] = dict.fromkeys(ENTITY_FIELDS)
    ids: dict[str, str | None] = dict.fromkeys(ID_FIELDS)
    mentions = {one.entity: one for one in facts.mentions or ()}
    glosses: dict[str, str | None] = {}
    for argument in proposition.arguments:
        role, text = argument.role.removeprefix("C-").removesuffix("-DSP"), argument.text
        if role.startswith("R-") or role == "V":
            continue
        if role not in roles:
            others.append(f"{role}: {text}")
            continue
        resolved = argument.resolved
        if role == "ARG0":
            text = _without_marker(text, facts.language)
            resolved = resolved and _without_marker(resolved, facts.language)
        link = " … " if argument.role.startswith("C-") else "; "
        if not role.startswith("ARGM"):
            glosses.setdefault(role, argument.gloss)
            mention, before = mentions.get(argument.entity or 0), entities[f"{role}_entity"]
            name = by_its_entity(mention, resolved, text)
            ids[f"{role}_id"] = mention.id if mention and before is None else None
            entities[f"{role}_entity"] = name if before is None else f"{before}{link}{name}"
        roles[role] = text if roles[role] is None else f"{roles[role]}{link}{text}"
    for one in (facts.mentions or ()) if roles["ARG0"] is None else ():
        if one.is_dropped and one.head == proposition.predicate:
            entities["ARG0_entity"], ids["ARG0_id"] = one.name, one.id
    return {
        "predicate": proposition.text,
        "sense": proposition.sense,
        "negated": proposition.negated,
        "modal": proposition.modal,
        "context": proposition.context,
        "confidence": proposition.confidence,
        **roles,
        "other_roles": "; ".join(others) or None,
        "glosses": "; ".join(f"{role}: {glosses[role]}" for role in sorted(glosses)) or None,
        "kind": proposition.kind,
        "lemma": proposition.lemma,
        "position": proposition.predicate,
        "start_char": proposition.start_char,
        "end_char": proposition.end_char,
        "status": proposition.status,
        "source": proposition.source,
        **entities,
        "condition": proposition.condition,
        **_values(proposition),
        **ids,
    }


def _values(proposition: Proposition) -> dict[str, Any]:
    return {"date": proposition.date, "amount": proposition.amount, "unit": proposition.unit}


def _without_marker(doer: str, language: str) -> str:
    first, *rest = doer.split(maxsplit=1) or [""]
    # With a capital, it may begin a name.
    markers = language_for(language).grammar.lexicon.agent_markers
    is_marker = first.lower() in markers and not first.istitle()
    return rest[0] if rest and is_marker else doer


def triple_record(triple: Triple) -> dict[str, Any]:
    """A flat record with the keys `TRIPLE_FIELDS`, `TRIPLE_ENTITY_FIELDS` and a few more."""
    proposition, subject, object_ = (
        triple.proposition,
        triple.subject_mention,
        triple.object_mention,
    )
    return {
        "subject": triple.subject,
        "relation": triple.relation,
        "object": triple.object,
        "further": _listed(triple.further),
        "negated": proposition.negated,
        "context": proposition.context,
        "confidence": proposition.confidence,
        "sense": proposition.sense,
        "status": proposition.status,
        "source": proposition.source,
        "subject_entity": triple.subject_entity,
        "object_entity": triple.object_entity,
        "condition": triple.condition,
        "time": triple.time,
        **_values(proposition),
        "subject_id": subject and subject.id,
        "object_id": object_ and object_.id,
        "subject_type": subject and subject.type,
        "object_type": object_ and object_.type,
        "further_entity": _listed(triple.further_resolved),
    }


def _listed(further: tuple[tuple[str, str], ...]) -> str:
    return "; ".join(f"{role}: {text}" for role, text in further)
