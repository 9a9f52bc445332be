"""Whether an event says yes or no to a question, which depends on what the question asks.

"May pay" says yes to "Can she pay?", and nothing to "Did she pay?" or "Must she pay?".
"""

from collections.abc import Iterable
from typing import NamedTuple

from ips_allennlp.asking._actions import has_modal
from ips_allennlp.asking._events import Event
from ips_allennlp.asking._fillers import OBJECT, TIME_ROLE
from ips_allennlp.asking._filters import days_of
from ips_allennlp.asking._patterns import Pattern
from ips_allennlp.asking._words import ALL, ALLOWING, BANNING, HAVING_LEAVE, OWNING, SHARES, WHOLES
from ips_allennlp.propositions import ROOT
from ips_allennlp.propositions.features import UNREAL
from ips_allennlp.propositions.statuses import (
    CLAIMED,
    DENIED,
    FACT,
    FORBIDDEN,
    PLANNED,
    POSSIBLE,
    REQUIRED,
)

ASSERTING, DENYING = (FACT, CLAIMED), (FORBIDDEN, DENIED)


class Said(NamedTuple):
    """A row's yes or no, or neither. It has a `date` only if it says what happened, or did not."""

    answer: bool | None
    date: str = ""

    def disputes(self, other: "Said") -> bool:
        """That it did not happen in May is no denial that it did in June."""
        if {self.answer, other.answer} != {True, False}:
            return False
        own, theirs = days_of(self.date), days_of(other.date)
        return not (own and theirs) or (own[0] <= theirs[1] and theirs[0] <= own[1])


def verdict(said: Iterable[Said]) -> str:
    own = set(said)
    for_it, against = ([one for one in own if one.answer is side] for side in (True, False))
    if any(one.disputes(other) for one in for_it for other in against):
        return "disputed"
    return "yes" if for_it else "no" if against else "unsettled"


def says(pattern: Pattern, event: Event, status: str) -> Said:
    """`status` is the event's, as its row has it."""
    if pattern.asks_for == REQUIRED:
        said = _is_a_duty(event, status)
    elif pattern.asks_for == POSSIBLE:
        said = _is_allowed(event, status)
    elif status in (*ASSERTING, *DENYING):
        said = status in ASSERTING
    else:
        said = (pattern.asks_for == status == PLANNED and _is_foretold(event)) or None
    is_a_rule = pattern.asks_for in (REQUIRED, POSSIBLE) or pattern.lemma in ALLOWING
    rules_out = said if pattern.lemma in BANNING else is_a_rule and not said
    if said and _is_only_of_a_part(event, pattern):
        return Said(None)
    if said is None or (rules_out and _has_a_further_limit(event, pattern)):
        return Said(None)
    date = event.date if status in (*ASSERTING, DENIED) and not pattern.is_contrary else None
    return Said(said != pattern.is_contrary, date or "")


def _is_only_of_a_part(event: Event, pattern: Pattern) -> bool:
    """Whoever owns 5% of Keldra does not own Keldra."""
    asks_for_a_whole = any(one.place == OBJECT and one.phrase.is_a_name for one in pattern.parts)
    things = (event.tree.lemmas[one.head] for one in event.fillers if one.place == OBJECT)
    return asks_for_a_whole and pattern.lemma in OWNING and not SHARES.isdisjoint(things)


def _has_a_further_limit(event: Event, pattern: Pattern) -> bool:
    """A ban for one time, place or case leaves the others open, unless it is the one asked of."""
    tree = event.tree
    asked = {key for one in pattern.parts for key in (one.link, one.role) if key}
    return any(
        (one.role in (TIME_ROLE, "ARGM-LOC") or one.link == "if")
        and asked.isdisjoint((one.link, one.role))
        and tree.upos[one.head] != "ADV"
        and tree.words[one.head] not in WHOLES
        and ALL.isdisjoint(tree.words_under(one.head, "det"))
        for one in event.own_fillers
    )


def _is_foretold(event: Event) -> bool:
    """Whoever only plans or is expected to do it may still not."""
    return bool(event.proposition.modal) or has_modal(event.sentence, event.proposition, "will")


def _is_a_duty(event: Event, status: str) -> bool | None:
    """That it was done, or was not, says nothing of whether it had to be."""
    if status in (REQUIRED, FORBIDDEN):
        return status == REQUIRED
    if _modality(event) == "need" and (status in ASSERTING or event.proposition.negated):
        return not event.proposition.negated
    return False if status == POSSIBLE and _governor(event) == ("order", DENIED) else None


def _is_allowed(event: Event, status: str) -> bool | None:
    """Whoever "did not" still may, and whoever "cannot" or "is unable to" may not."""
    own = event.proposition
    if status == FORBIDDEN or (status == DENIED and (own.modal or not own.negated)):
        return False
    is_given = status == POSSIBLE and not own.negated and _has_leave(event)
    return is_given or status in (*ASSERTING, REQUIRED) or None


def _has_leave(event: Event) -> bool:
    """Not all that is `possible` has: "may have left" and "hopes to leave" give none."""
    tree, own = event.tree, event.proposition
    if own.modal:
        head = tree.clause_head(own.head)
        over = [tree.heads[head]] * (tree.relations[head] == "xcomp")
        is_a_guess = any(
            tree.lemmas[one] in tree.lexicon.perfect_auxiliaries
            or tree.lexicon.modals.get(tree.words[one]) == "guess"
            or UNREAL in tree.features[one]
            for one in (*tree.dependents(head, "aux"), *over)
            if tree.labels[one] != "aux:pass"
        )
        return not is_a_guess and any(has_modal(event.sentence, own, one) for one in ("may", "can"))
    kind, its_status = _governor(event)
    return kind == "leave" and its_status in (*ASSERTING, REQUIRED, PLANNED)


def _modality(event: Event) -> str | None:
    return event.tree.lexicon.modals.get(event.proposition.modal or "")


def _governor(event: Event) -> tuple[str | None, str | None]:
    """The class and the status of the "entitled" or the "has the right" over an infinitive."""
    tree = event.tree
    own = tree.clause_head(event.head)
    word = tree.heads[tree.heads[own] if tree.relations[own] == "conj" else own]
    if word == ROOT:
        return None, None
    is_had = tree.relations[word] == "obj" and tree.lemmas[tree.heads[word]] in HAVING_LEAVE
    heads = [tree.heads[word]] if is_had else [word, *tree.dependents(word, "cop")]
    found = (one.status for one in event.sentence.propositions if one.head in heads)
    return tree.lexicon.infinite.get(tree.governing_lemma(word)), next(found, None)
