"""An event's time, place, reason and manner, which a question asks for by no place of its own."""

from collections.abc import Iterator

from ips_allennlp.asking import _slots
from ips_allennlp.asking._events import Event, events_in
from ips_allennlp.asking._fillers import OBJECT, SUBJECT, TIME_ROLE, Filler, filler_at, values_in
from ips_allennlp.asking._readings import Bound, Reading, cell_at, of_a_value
from ips_allennlp.asking._slots import LOCATION, MANNER, REASON, TIME, Slot
from ips_allennlp.asking._words import CONCLUDING, GROUNDS, LINKS, SET_PHRASES
from ips_allennlp.core.values import DATE, DURATION, QUANTITY, Value
from ips_allennlp.propositions.features import ASKING

_ROLES = {
    TIME: (TIME_ROLE,),
    LOCATION: ("ARGM-LOC", "ARGM-DIR", "ARGM-GOL"),
    REASON: ("ARGM-CAU", "ARGM-PRP", "ARGM-PNC"),
    MANNER: ("ARGM-MNR", "ARGM-EXT", "ARGM-PRD", "ARGM-ADJ"),
}
# A phrase with one of these roles is told by its preposition.
_OF_NO_KIND = ("", "ARGM-ADV", "ARG1", "ARG2", "ARG3", "ARG4")
# How far a phrase is trusted that has no such role, and one that is not the event's own.
_BY_ITS_LINK, _SHARED = 0.7, 0.7


def circumstance(slot: Slot, event: Event, free: list[Filler], goes_on: bool) -> list[Reading]:
    """It takes the phrase that it uses out of `free`.

    A question `goes_on` if it has the event's infinitive too, as "When is it due to close?" does.
    """
    sentence, kind = event.sentence, TIME if slot.type == DATE else slot.type or ""
    own: list[Filler] = []
    for fillers in _nearest_first(event, kind, free, goes_on):
        fillers = [one for one in fillers if not _says_nothing(event, one)]
        if slot.name == _slots.HOW_LONG:
            own = [one for one in fillers if _lasts(event, one)]
        else:
            own = list(_of_kind(kind, event, fillers))
        if own:
            break
    if slot.type == DATE:
        # "Before 2010" has a date, which is not the event's.
        dates = (one for filler in own for one in _values(event, filler, DATE))
        own_dates = [one for one in dates if event.date and one.value == event.date]
        return [of_a_value(sentence, slot, one) for one in own_dates[:1]]
    if not own and slot.name == _slots.WHEN and event.proposition.condition:
        # "When can she leave?" is answered by "if he agrees", which is no deadline.
        own = [one for one in free if one.link in LINKS["condition"] and not one.place]
    if not own:
        return []
    best = max(own, key=lambda one: _merit(event, one, kind))
    trust = 1 if best.role in _ROLES[kind] else _BY_ITS_LINK
    if best in free:
        free.remove(best)
    else:
        trust *= _SHARED
    is_dated = kind == TIME and any(one.value == event.date for one in _values(event, best, DATE))
    cell = cell_at(sentence, best.start, best.end, value=event.date if is_dated else None)
    return [Reading((Bound(slot.name, cell),), trust)]


def _nearest_first(
    event: Event, kind: str, free: list[Filler], goes_on: bool
) -> Iterator[list[Filler]]:
    yield free
    tree, word = event.tree, event.tree.clause_head(event.head)
    for one in event.below() if goes_on else ():
        yield one.own_fillers
        yield _inside(one, kind)
    yield _inside(event, kind)
    yield _of_the_clause_before(event, kind)
    # In "two died and nine were hurt in a fire", the first clause ends at its verb.
    later = [one for one in tree.dependents(word, "conj") if tree.first[one] == word + 1]
    for head in later if kind in (TIME, LOCATION) else ():
        for other in events_in(event.sentence, head):
            yield [one for one in other.own_fillers if one.head > other.head]
            yield _inside(other, kind)
    if kind == LOCATION:
        # "Sales in Spain fell".
        ends = [one for one in event.own_fillers if one.head < event.head and one.role != "ARG0"]
        phrases = event.nested(one for one in ends if one.place in (SUBJECT, OBJECT))
        yield [one for one in phrases if one.link in LINKS["within"] and _is_named(event, one)]


def _inside(event: Event, kind: str) -> list[Filler]:
    """Those that the parse has hung from a noun after the verb."""
    phrases = [one for one in event.nested() if one.link not in ("of", "for")]
    if kind == TIME:
        # "A report from 2019" has a time of its own, and "in a fire on Friday" has the event's.
        places = (one for one in event.own_fillers if one.role in _ROLES[LOCATION])
        return [one for one in event.nested(places) if one in phrases]
    return phrases if kind in (LOCATION, REASON) else []


def _of_the_clause_before(event: Event, kind: str) -> list[Filler]:
    """Those of a clause that it goes with, as in "On Monday he came and left", or all of that."""
    tree, word = event.tree, event.tree.clause_head(event.head)
    above, relation = tree.heads[word], tree.relations[word]
    if relation not in ("conj", "advcl", "parataxis"):
        return []
    is_beside = relation != "parataxis" and not tree.dependents(word, "nsubj")
    if kind in (TIME, LOCATION):
        # In "he fled in May, when the war began", both have one time.
        is_then = kind == TIME and _slots.WHEN in tree.words_under(word, "advmod", "mark")
        others = events_in(event.sentence, above) if is_beside or is_then else []
        return [
            one
            for other in others
            for one in other.own_fillers
            if word not in one.words and not (relation == "conj" and one.start > other.head)
        ]
    # In "he sold it to pay a debt", the selling is how; in "..., angering Kim", it is why.
    marks = tree.words_under(word, "mark")
    is_one = is_beside and relation == "advcl" and marks == ["to"] * (kind == MANNER)
    is_a_result = not CONCLUDING.isdisjoint(tree.words_under(word, "advmod", "cc"))
    if word > above and (is_one or (kind == REASON and is_a_result)):
        return [filler_at(tree, above, word)._replace(role=_ROLES[kind][0])]
    return []


def _of_kind(kind: str, event: Event, fillers: list[Filler]) -> Iterator[Filler]:
    """Those with its roles, or else those with its prepositions. A date is a time in any case."""
    tree = event.tree
    if kind == TIME:
        others = (one for one in fillers if one.role[:4] in ("", "ARGM") and not one.place)
        yield from (one for one in others if _is_a_date(event, one))
    if own := [one for one in fillers if one.role in _ROLES[kind]]:
        yield from own
        return
    for one in fillers:
        is_timed = _is_a_date(event, one) or bool(_values(event, one, DURATION))
        is_a_clause = tree.upos[one.head] == "VERB"
        if one.role == "ARGM-ADV" and is_a_clause and not one.link:
            # "Using a key, he opened it" says how, and "fearing a loss, he sold" why.
            yield from [one] * (kind in (REASON, MANNER))
        elif kind == REASON and one.link and not one.place and tree.lemmas[one.head] in GROUNDS:
            yield one
        elif one.role == TIME_ROLE:
            # News gives a reason as what came before: "was arrested after he fled".
            yield from [one] * (kind == REASON and one.link in LINKS["earlier"] and not is_timed)
        elif one.role in _OF_NO_KIND and one.link in LINKS[kind] and not one.place:
            if kind == TIME:
                yield from [one] * (
                    is_timed or (is_a_clause and one.link not in ("by", "for", "from"))
                )
            elif kind == REASON and one.link == "to":
                # "To pay a debt" says why, and "to the bank" does not.
                yield from [one] * is_a_clause
            elif not (is_timed or (is_a_clause and kind == LOCATION)):
                yield one


def _lasts(event: Event, filler: Filler) -> bool:
    """ "For a year", "until May", or the object of "took a year"; but not "a year later"."""
    tree = event.tree
    is_a_length = tree.lemmas[filler.head] in tree.lexicon.durations
    if filler.link in LINKS["lasting"]:
        return is_a_length or filler.role == TIME_ROLE or bool(_values(event, filler, DATE))
    is_plain = filler.link in ("", *LINKS["measuring"]) and not _values(event, filler, DATE)
    # A river is long in another way.
    is_a_size = event.proposition.lemma == "be" and bool(_values(event, filler, QUANTITY))
    return (is_a_length or is_a_size) and is_plain


def _says_nothing(event: Event, filler: Filler) -> bool:
    """A lone "when" only links its clause, "in addition" is no place, and "the last" no time."""
    tree, start = event.tree, filler.start
    is_linking = len(filler.words) == 1 and ASKING in tree.features[start]
    is_vague = (
        len(filler.words) == 1 and tree.relations[start] == "amod" and filler.role == TIME_ROLE
    )
    return is_linking or is_vague or " ".join(tree.words[start : filler.head + 1]) in SET_PHRASES


def _is_a_date(event: Event, filler: Filler) -> bool:
    return any(one.start <= filler.head < one.end for one in _values(event, filler, DATE))


def _is_named(event: Event, filler: Filler) -> bool:
    return event.tree.upos[filler.head] == "PROPN"


def _values(event: Event, filler: Filler, kind: str) -> list[Value]:
    return [one for one in values_in(event.sentence, filler) if one.kind == kind]


def _merit(event: Event, filler: Filler, kind: str) -> tuple[bool, ...]:
    """A phrase says more than an adverb such as "then", and a place more than a direction."""
    is_dated = kind == TIME and bool(_values(event, filler, DATE))
    is_timed = kind == TIME and bool(_values(event, filler, DURATION))
    return is_dated, is_timed, len(filler.words) > 1, filler.role == _ROLES[kind][0]
