"""Questions about what is allowed, banned or required, which a text may say by a modal alone."""

from dataclasses import replace

from ips_allennlp.asking._fillers import DOER_ROLE, OBJECT, SUBJECT
from ips_allennlp.asking._patterns import Part, Pattern, Phrase
from ips_allennlp.asking._slots import TIME
from ips_allennlp.asking._verdicts import ASSERTING
from ips_allennlp.asking._words import (
    ALLOWING,
    ANSWERABLE,
    BANNING,
    COMPULSORY,
    DEADLINES,
    KEEPING,
    NEEDING,
    OBLIGING,
    OWED,
    READERS,
    RULING,
    THING_LINKS,
    VOLUNTARY,
)
from ips_allennlp.lexicon import lemma_of, senses_of
from ips_allennlp.propositions.statuses import DENIED, FORBIDDEN, PLANNED, POSSIBLE, REQUIRED

# "Cannot" is a denial.
_ANY_RULE = (FORBIDDEN, POSSIBLE, REQUIRED, DENIED)


def with_a_modal(pattern: Pattern) -> Pattern:
    """ "Is Kim allowed to smoke?" is "May Kim smoke?", also with "to do what"."""
    parts = pattern.parts
    if len(parts) != 2 or not parts[0].phrase.noun or parts[0].place != OBJECT:
        return pattern
    (party, deed), statuses = pattern.phrases, _statuses(pattern.lemma, pattern)
    if statuses and deed.slot and deed.is_an_action:
        who = Part(DOER_ROLE, "", SUBJECT, party, True)
        return Pattern(None, "do", [who], statuses, action=deed.slot)
    if statuses == (POSSIBLE,) and not deed.slots and (own := _deed_of(parts)):
        return replace(own, statuses=_ANY_RULE)
    return pattern


def yes_or_no(pattern: Pattern) -> Pattern:
    """ "Did she not pay?" and "Did she pay?" have the same evidence, which is of any status."""
    own = next(iter(pattern.statuses), None)
    return replace(pattern, statuses=(), asks_for=POSSIBLE if own == FORBIDDEN else own)


def _deed_of(parts: list[Part]) -> Pattern | None:
    """The "Kim smokes" of "Kim is allowed to smoke"."""
    if len(parts) < 2 or parts[0].place != OBJECT or not (deed := parts[1].phrase.clause):
        return None
    return _done_by(parts[0].phrase, deed, parts[2:])


def _done_by(party: Phrase | None, deed: Pattern, further: list[Part]) -> Pattern:
    rest = [one for one in deed.parts if one.role != DOER_ROLE and one.place != SUBJECT]
    who = [Part(DOER_ROLE, "", SUBJECT, party, True)] if party and party.noun not in READERS else []
    return replace(deed, parts=who + rest + further)


def by_its_deed(pattern: Pattern) -> list[Pattern]:
    """For "Who is responsible for the repairs?" and "What is the deadline for paying?"."""
    if not pattern.is_a_copula or len(pattern.parts) < 2 or pattern.statuses:
        return []
    word = next((one for one in pattern.phrases if one.noun in ANSWERABLE | DEADLINES), None)
    asked = next((one for one in (*pattern.phrases, *_things(word or Phrase())) if one.slot), None)
    if not (asked and asked.slot and word):
        return []
    about = [*_things(word), *(one.phrase for one in pattern.parts if one.link)]
    if word.noun in ANSWERABLE and about == [asked]:
        who = replace(pattern.parts[0], role=DOER_ROLE)
        return [Pattern(None, "do", [who], (REQUIRED,), action=asked.slot)]
    if len(about) != 1 or (deed := about[0].clause or named_deed(about[0])) is None:
        return []
    if word.noun in ANSWERABLE:
        return [replace(_done_by(asked, deed, []), statuses=(REQUIRED, PLANNED, *ASSERTING))]
    when = Part("", "", "", Phrase(asked.slot._replace(type=TIME)), True)
    return [replace(_done_by(None, deed, [when]), statuses=(REQUIRED, PLANNED))]


def named_deed(phrase: Phrase) -> Pattern | None:
    """ "The repair of the roof" is to repair the roof."""
    if phrase.is_a_name or any(link not in THING_LINKS for link, _ in phrase.inner):
        return None
    parts = [Part("ARG1", "", OBJECT, one, True) for one in _things(phrase)]
    senses = senses_of(phrase.noun, "NOUN", ())
    return Pattern(senses[0], senses[0].partition(".")[0], parts) if senses else None


def _things(phrase: Phrase) -> list[Phrase]:
    """The roof of "the repair of the roof", or else that of "roof repairs"."""
    before = [Phrase(text=one, noun=one) for one in phrase.modifiers[-1:]]
    return [one for _, one in phrase.inner] or before


def by_its_rule(pattern: Pattern) -> list[Pattern]:
    """For "What is banned?", "Are pets allowed?", "Can I smoke?" and "When is it due?"."""
    own = [one for one in pattern.parts if one.phrase.noun not in READERS]
    if pattern.modal in RULING and not pattern.action and own != pattern.parts:
        return [replace(pattern, parts=own, statuses=pattern.statuses or _ANY_RULE)]
    lemma, parts = _as_a_passive(pattern)
    if not parts:
        return []
    if lemma in OWED:
        others = (_being(one, parts) for one in sorted(OWED - {lemma}))
        return [Pattern("pay.01", "pay", parts, (REQUIRED, PLANNED)), *others]
    if not (statuses := _statuses(lemma, pattern)):
        return []
    if any(one.phrase.slots for one in parts) and (deed := _deed_of(parts)):
        return [replace(deed, statuses=statuses)]
    if slot := parts[0].phrase.slot:
        is_open = len(parts) == 1 and slot.type is None and not slot.is_a_party
        return [Pattern(None, "do", [], statuses, action=slot, is_whole=True)] * is_open
    if any(one.phrase.slots for one in parts):
        return []
    return _by_its_doing(parts, statuses[0]) + _by_its_opposite(parts, statuses[0])


def _as_a_passive(pattern: Pattern) -> tuple[str, list[Part]]:
    """The word and the parts of "Kim is entitled to go" and "Kim needs to go", as of "is told"."""
    lemma, parts = pattern.lemma, pattern.parts
    if pattern.is_a_copula and len(parts) > 1:
        word = parts[1].phrase
        inner = [Part("", link, "", one, True) for link, one in word.inner]
        lemma, parts = word.noun, [parts[0], *inner, *parts[2:]]
    elif lemma in NEEDING and _deed_of([replace(one, place=OBJECT) for one in parts]):
        lemma = "require"
    else:
        return lemma, parts
    return lemma, [replace(parts[0], role="ARG1", place=OBJECT), *parts[1:]]


def _by_its_doing(parts: list[Part], status: str) -> list[Pattern]:
    """ "Is smoking banned?" is "May anyone smoke?", with the contrary answer."""
    thing, rest = parts[0].phrase, parts[1:]
    verb = lemma_of(thing.noun, "VERB", "VBG", thing.noun)
    if deed := _deed_of(parts):
        deeds = [deed]
    elif parts[0].place != OBJECT or not all(one.link and one.phrase.noun for one in rest):
        deeds = []
    elif thing.noun.endswith("ing") and senses_of(verb, "VERB", ()):
        deeds = [] if thing.modifiers or thing.inner else [Pattern(None, verb, rest)]
    else:
        deeds = [Pattern(None, one, parts) for one in sorted(KEEPING)]
    asked, is_contrary = REQUIRED if status == REQUIRED else POSSIBLE, status == FORBIDDEN
    return [
        replace(one, statuses=_ANY_RULE, asks_for=asked, is_contrary=is_contrary) for one in deeds
    ]


def _by_its_opposite(parts: list[Part], status: str) -> list[Pattern]:
    """ "Are pets allowed?" is "Are pets banned?", with the contrary answer. So is "optional"."""
    if parts[0].place != OBJECT or _deed_of(parts):
        return []
    if status != REQUIRED:
        verb = "ban" if status == POSSIBLE else "allow"
        return [Pattern(f"{verb}.01", verb, parts, is_contrary=True)]
    words = sorted(COMPULSORY | VOLUNTARY)
    return [replace(_being(one, parts), is_contrary=one in VOLUNTARY) for one in words]


def _being(adjective: str, parts: list[Part]) -> Pattern:
    what = Part("ARG2", "", OBJECT, Phrase(text=adjective, noun=adjective, is_a_noun=False), True)
    return Pattern("be.01", "be", [replace(parts[0], place=SUBJECT), what, *parts[1:]])


def _statuses(lemma: str, pattern: Pattern) -> tuple[str, ...]:
    """Those of what is so allowed, banned or required."""
    is_negated = FORBIDDEN in pattern.statuses
    if lemma in ALLOWING:
        return (FORBIDDEN if is_negated else POSSIBLE,)
    if is_negated:
        return ()
    return (FORBIDDEN,) if lemma in BANNING else (REQUIRED,) * (lemma in OBLIGING)
