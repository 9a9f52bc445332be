"""A template's slots, and the sentence that stands for it before the parser."""

import re
from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.names import ORGANISATION, PERSON, PLACE
from ips_allennlp.core.values import DATE, DURATION, MONEY, PERCENT, QUANTITY

NAME = "name"
NAMED = (PERSON, ORGANISATION, PLACE, NAME)
TIME, LOCATION, REASON, MANNER = CIRCUMSTANCES = ("time", "location", "reason", "manner")
AMOUNT, PARTY, POST, ACTION, STATEMENT = ("amount", "party", "post", "action", "statement")
AMOUNTS = (MONEY, PERCENT, QUANTITY)
AMOUNTS_AND_DURATIONS = (DURATION, *AMOUNTS, AMOUNT)
VALUED = (DATE, *AMOUNTS_AND_DURATIONS)
TYPES = (*NAMED, *VALUED, *CIRCUMSTANCES, PARTY, POST, ACTION, STATEMENT)
# The slots of these questions also take a condition, and take only a length of time.
WHEN, HOW_LONG = "when", "how_long"
EXAMPLE = 'Ask, say, "Who bought what?" or "{buyer} bought {target} for {price:money}"'

_SLOT = re.compile(r"\{\s*(\w+)\s*(?::\s*([^{}]*?)\s*)?\}")
_PREPOSITION = re.compile(r"\b(on|in|at|by|within|during|for|because of)\s+$", re.IGNORECASE)
_BEFORE_AN_INFINITIVE = re.compile(
    r"(\b(to|not|never|do|does|did|will|shall|must|may|might|can|cannot|[cw]ould|should)|n['’]t)\s+$"
)
_SPELLINGS = {"organization": ORGANISATION, "company": ORGANISATION, "number": QUANTITY}
_FIRMS = ("Siemens", "Nokia", "Toyota", "Boeing", "Nestle", "Samsung")
_STAND_INS = {
    PERSON: ("Jones", "Martinez", "Nguyen", "Schmidt"),
    PLACE: ("Berlin", "Madrid", "Tokyo"),
    MONEY: ("$500",),
    AMOUNT: ("$500",),
    PERCENT: ("5%",),
    QUANTITY: ("500",),
    DURATION: ("five days",),
    POST: ("chairman",),
    STATEMENT: ("something",),
}


class Slot(NamedTuple):
    name: str
    type: str | None

    @property
    def is_a_party(self) -> bool:
        """Whether it asks for someone, and so for no sum and no clause."""
        return self.type in (*NAMED, PARTY) or (self.type is None and self.name.startswith("who"))


class StandIn(NamedTuple):
    """`slots` has each slot with its characters in `text`. `loose` ones need no place in it."""

    text: str
    slots: list[tuple[Slot, range]]
    loose: list[Slot]


def is_template(question: str) -> bool:
    return "{" in question or "}" in question


def stand_in(template: str) -> StandIn:
    """A time, a place or a reason is found by its role, so the parser need not see one."""
    text, slots, loose = "", list[tuple[Slot, range]](), list[Slot]()
    choices = {kind: cycle(words) for kind, words in _STAND_INS.items()}
    firms = cycle([name for name in _FIRMS if name not in template] or _FIRMS)
    for before, slot in _pieces(template):
        text += before
        if slot is None:
            break
        if any(slot.name == one.name for one in (*loose, *dict(slots))):
            raise InputError(f"two slots are named '{slot.name}'; give each its own name")
        if slot.type in (*CIRCUMSTANCES, DATE):
            text = _PREPOSITION.sub("", text)
            loose.append(slot)
            continue
        if slot.type == ACTION:
            words = f"{'do' if _BEFORE_AN_INFINITIVE.search(text) else 'did'} something"
        elif slot.type is None and slot.name.startswith("what"):
            words = "something"
        else:
            words = next(choices.get(slot.type or "", firms))
        slots.append((slot, range(len(text), len(text) + len(words))))
        text += words
    text = text.rstrip(" .?!,")
    return StandIn(f"{text[:1].upper()[:1]}{text[1:]}.", slots, loose)


def _pieces(template: str) -> Iterator[tuple[str, Slot | None]]:
    """The words before each slot with that slot, and then the last words."""
    pieces = _SLOT.split(" ".join(template.split()))
    if any(map(is_template, pieces[::3])):
        raise InputError(f"a slot is written {{name}} or {{name:type}}, as one word. {EXAMPLE}")
    for before, name, given in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        kind = given and _SPELLINGS.get(given.lower(), given.lower())
        if kind and kind not in TYPES:
            raise InputError(
                f"the slot '{name}' has no type '{given}'; there are {', '.join(TYPES)}"
            )
        yield before, Slot(name, kind or None)
    yield pieces[-1], None
