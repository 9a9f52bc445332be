"""Questions about what is allowed, banned or required, which a text may say by a modal alone."""

from dataclasses import replace

from ips_allennlp.asking._fillers import DOER_ROLE, OBJECT, SUBJECT
from ips_allennlp.asking._patterns import Part, Pattern
from ips_allennlp.asking._slots import Slot
from ips_allennlp.asking._words import ALLOWING, BANNING, OBLIGING, OWED, READERS, RULING
from ips_allennlp.lexicon import lemma_of, senses_of
from ips_allennlp.propositions.statuses import FORBIDDEN, PLANNED, POSSIBLE, REQUIRED

_ANY_RULE = (FORBIDDEN, POSSIBLE, REQUIRED)


def with_a_modal(pattern: Pattern) -> Pattern:
    """ "Is Kim allowed to smoke?" is "May Kim smoke?", also with "to do what"."""
    parts = pattern.parts
    if len(parts) != 2 or not parts[0].phrase.noun or parts[0].place != OBJECT:
        return pattern
    (party, deed), statuses = pattern.phrases, _statuses(pattern.lemma, pattern)
    who = Part(DOER_ROLE, "", SUBJECT, party, True)
    if statuses and deed.slot and deed.is_an_action:
        return Pattern(None, "do", [who], statuses, action=deed.slot)
    if statuses == (POSSIBLE,) and deed.clause and not deed.slots:
        rest = [one for one in deed.clause.parts if one.role != DOER_ROLE and one.place != SUBJECT]
        return replace(deed.clause, parts=[who, *rest], statuses=_ANY_RULE)
    return pattern


def by_its_rule(pattern: Pattern) -> list[Pattern]:
    """For "What is banned?", "Are pets allowed?", "Can I smoke?" and "When is it due?"."""
    parts, lemma = pattern.parts, pattern.lemma
    own = [one for one in parts if one.phrase.noun not in READERS]
    if pattern.modal in RULING and not pattern.action and own != parts:
        return [replace(pattern, parts=own, statuses=pattern.statuses or _ANY_RULE)]
    if pattern.is_a_copula and len(parts) > 1:
        lemma, parts = parts[1].phrase.noun, [parts[0], *parts[2:]]
    if lemma in OWED:
        paid = replace(parts[0], role="ARG1", place=OBJECT)
        return [Pattern("pay.01", "pay", [paid, *parts[1:]], (REQUIRED, PLANNED))]
    if len(parts) != 1 or not (statuses := _statuses(lemma, pattern)):
        return []
    thing = parts[0].phrase
    if thing.slot:
        is_open = thing.slot.type is None and not thing.slot.is_a_party
        return [Pattern(None, "do", [], statuses, action=thing.slot, is_whole=True)] * is_open
    # A ban would answer "no" to "Is it banned?".
    if statuses != (POSSIBLE,):
        return []
    verb = lemma_of(thing.noun, "VERB", "VBG", thing.noun)
    if thing.noun.endswith("ing") and (senses := senses_of(verb, "VERB", ())):
        return [Pattern(senses[0], verb, [], _ANY_RULE)]
    return [Pattern(None, "do", parts, _ANY_RULE, action=Slot("", None), is_whole=True)]


def _statuses(lemma: str, pattern: Pattern) -> tuple[str, ...]:
    """Those of what is so allowed, banned or required."""
    is_negated = FORBIDDEN in pattern.statuses
    if lemma in ALLOWING:
        return (FORBIDDEN if is_negated else POSSIBLE,)
    if is_negated:
        return ()
    return (FORBIDDEN,) if lemma in BANNING else (REQUIRED,) * (lemma in OBLIGING)
