"""An event's time, place, reason and manner, which a question asks for by no place of its own."""

from collections.abc import Iterator

from ips_allennlp.asking import _slots
from ips_allennlp.asking._events import Event, events_in
from ips_allennlp.asking._fillers import TIME_ROLE, Filler, filler_at, values_in
from ips_allennlp.asking._readings import Bound, Reading, cell_at, of_a_value
from ips_allennlp.asking._slots import Slot
from ips_allennlp.asking._words import LINKS
from ips_allennlp.core.values import DATE, DURATION, Value

_ROLES = {
    _slots.TIME: (TIME_ROLE,),
    _slots.LOCATION: ("ARGM-LOC", "ARGM-DIR", "ARGM-GOL"),
    _slots.REASON: ("ARGM-CAU", "ARGM-PRP", "ARGM-PNC"),
    _slots.MANNER: ("ARGM-MNR", "ARGM-EXT", "ARGM-PRD", "ARGM-ADJ"),
}
# A phrase with one of these roles is told by its preposition.
_OF_NO_KIND = ("", "ARGM-ADV", "ARG1", "ARG2", "ARG3", "ARG4")
# How far a phrase is trusted that has no such role, and one that is not the event's own.
_BY_ITS_LINK, _SHARED = 0.7, 0.7


def circumstance(slot: Slot, event: Event, free: list[Filler]) -> list[Reading]:
    """It takes the phrase that it uses out of `free`."""
    sentence, kind = event.sentence, _slots.TIME if slot.type == DATE else slot.type or ""
    own = list(_of_kind(kind, event, free)) or list(_of_kind(kind, event, _shared(event, kind)))
    if slot.type == DATE:
        # "Before 2010" has a date, which is not the event's.
        dates = (one for filler in own for one in _values(event, filler, DATE))
        own_dates = [one for one in dates if event.date and one.value == event.date]
        return [of_a_value(sentence, slot, one) for one in own_dates[:1]]
    if not own:
        return []
    best = max(own, key=lambda one: _merit(event, one, asks_how_long=slot.name == "how_long"))
    trust = 1 if best.role in _ROLES[kind] else _BY_ITS_LINK
    if best in free:
        free.remove(best)
    else:
        trust *= _SHARED
    value = event.date if kind == _slots.TIME and _values(event, best, DATE) else None
    return [
        Reading((Bound(slot.name, cell_at(sentence, best.start, best.end, value=value)),), trust)
    ]


def _of_kind(kind: str, event: Event, fillers: list[Filler]) -> Iterator[Filler]:
    """Those with its roles, or else those with its prepositions."""
    tree = event.tree
    if own := [one for one in fillers if one.role in _ROLES[kind]]:
        yield from own
        return
    for one in fillers:
        is_timed = bool(_values(event, one, DATE) or _values(event, one, DURATION))
        is_a_clause = tree.upos[one.head] == "VERB"
        if kind == _slots.TIME and one.role.startswith("ARGM") and _values(event, one, DATE):
            yield one
        elif one.role == "ARGM-ADV" and is_a_clause and not one.link:
            # "Using a key, he opened it" says how, and "fearing a loss, he sold" why.
            yield from [one] * (kind in (_slots.REASON, _slots.MANNER))
        elif one.role in _OF_NO_KIND and one.link in LINKS[kind] and not one.place:
            if kind == _slots.TIME:
                yield from [one] * (is_timed or (is_a_clause and one.link not in ("by", "for")))
            elif not (is_timed or (is_a_clause and kind == _slots.LOCATION)):
                yield one


def _shared(event: Event, kind: str) -> list[Filler]:
    """Those in its object, and of a clause that it goes with: "On Monday he came and left"."""
    tree, found = event.tree, list[Filler]()
    if kind in (_slots.LOCATION, _slots.REASON):
        found += (one for one in event.nested() if one.link not in ("of", "for"))
    word = tree.clause_head(event.head)
    is_beside = tree.relations[word] in ("conj", "advcl") and not tree.dependents(word, "nsubj")
    if is_beside and tree.relations[word] == "advcl" and word > tree.heads[word]:
        # In "he sold it to pay a debt", the selling is how; in "..., angering Kim", it is why.
        marks = tree.words_under(word, "mark")
        if marks == ["to"] * (kind == _slots.MANNER) and kind in (_slots.REASON, _slots.MANNER):
            found.append(filler_at(tree, tree.heads[word], word)._replace(role=_ROLES[kind][0]))
    if is_beside and kind in (_slots.TIME, _slots.LOCATION):
        for other in events_in(event.sentence, tree.heads[word]):
            is_a_list = tree.relations[word] == "conj"
            found += (
                one
                for one in other.own_fillers
                if not one.start <= word < one.end and not (is_a_list and one.start > other.head)
            )
    return found


def _values(event: Event, filler: Filler, kind: str) -> list[Value]:
    return [one for one in values_in(event.sentence, filler) if one.kind == kind]


def _merit(event: Event, filler: Filler, asks_how_long: bool) -> tuple[bool, ...]:
    """A phrase says more than an adverb such as "then"."""
    lasts = filler.link in LINKS["lasting"] or bool(_values(event, filler, DURATION))
    is_a_phrase = filler.end - filler.start > 1
    return asks_how_long and lasts, bool(_values(event, filler, DATE)), is_a_phrase
