"""The ways in which the members of an event's lists stand apart."""

from collections.abc import Iterator

from ips_allennlp.asking._events import Event
from ips_allennlp.asking._fillers import OBJECT, SUBJECT, Filler, filler_at
from ips_allennlp.asking._naming import members
from ips_allennlp.asking._patterns import Part
from ips_allennlp.asking._words import PAIR_LINKS
from ips_allennlp.propositions import Tree
from ips_allennlp.propositions.gapping import gapped
from ips_allennlp.values import is_paired


def respectively(event: Event) -> Iterator[list[Filler]]:
    """The phrases of each event that this word pairs, and otherwise all of them as one."""
    tree, fillers = event.tree, event.fillers
    paired = fillers if is_paired(tree, event.head) else []
    heads = {one: members(event.sentence, one.head, one.words) for one in paired}
    lists = {one: own for one, own in heads.items() if len(own) > 1}
    if len(lists) < 2:
        yield list(fillers)
    elif len(lengths := set(map(len, lists.values()))) == 1:
        for at in range(lengths.pop()):
            yield [_member(tree, one, lists[one], at) if one in lists else one for one in fillers]


def by_pair(event: Event) -> list[Event]:
    """The two events of "paid $5m for Keldra and $9m for Lumio", or else itself."""
    tree, fillers = event.tree, event.fillers
    thing = next((one for one in fillers if one.head > event.head and not one.link), None)
    if thing is None or not (pairs := gapped(tree, thing.start, thing.end)):
        return [event]
    role = next((one.role for one in fillers if one.start == thing.end), "")
    words, found = range(thing.start, pairs[-1][1].end), []
    for own, other in pairs:
        pair = [
            thing._replace(head=own.head, start=own.start, end=own.end),
            Filler(role, tree.words[other.start], "", *other, thing.confidence),
        ]
        found.append(event.with_only(pair, words))
    return found


def parted(event: Event, ends: list[Part]) -> Iterator[list[Filler]]:
    """The phrases, with a list of two as the two parties."""
    for one in event.fillers:
        heads = members(event.sentence, one.head, one.words)
        if len(heads) == 2 and (one.place in (SUBJECT, OBJECT) or one.link in PAIR_LINKS):
            halves = (_member(event.tree, one, heads, at) for at in (0, 1))
            own = [
                half._replace(role=end.role, link=end.link, place=end.place)
                for end, half in zip(ends, halves, strict=True)
            ]
            yield own + [other for other in event.fillers if other is not one]


def _member(tree: Tree, filler: Filler, heads: list[int], at: int) -> Filler:
    own = filler_at(tree, heads[at]) if at else filler_at(tree, heads[0], heads[1])
    return own._replace(role=filler.role, link=filler.link, place=filler.place)
