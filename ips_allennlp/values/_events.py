"""Which of a sentence's values are an event's own date and amount."""

from collections.abc import Iterator, Sequence

from ips_allennlp.core.values import DATE, MONEY, PERCENT, QUANTITY, Value
from ips_allennlp.propositions import Argument, Tree
from ips_allennlp.values._vocabulary import vocabulary_of

_TIME = "ARGM-TMP"
_CLAUSES = ("acl", "advcl", "ccomp", "xcomp", "csubj", "parataxis", "appos")


def date_of(tree: Tree, arguments: Sequence[Argument], values: Sequence[Value]) -> str | None:
    """That of its time. "Before 2010" gives none, and a range gives way to one date."""
    phrases, found = vocabulary_of(tree.language).phrases, []
    for argument in (one for one in arguments if one.role.endswith(_TIME)):
        dates = [one for one in _own(tree, argument, values) if one.kind == DATE]
        if dates and isinstance(first := dates[0].value, str):
            before = tree.words[argument.start : dates[0].start]
            if not any("limit" in phrases.get((word,), ()) for word in before):
                found.append((len(dates), first))
    return min(found, key=lambda one: one[0])[1] if found else None


def amount_of(tree: Tree, arguments: Sequence[Argument], values: Sequence[Value]) -> Value | None:
    """Its money, or else its percentage, or else its quantity. Of several, none is the one."""
    timeless = (one for one in arguments if not one.role.endswith(_TIME))
    own = {value for argument in timeless for value in _own(tree, argument, values)}
    for kind in (MONEY, PERCENT, QUANTITY):
        if found := [value for value in own if value.kind == kind]:
            return found[0] if len(found) == 1 and found[0].upper is None else None
    return None


def _own(tree: Tree, argument: Argument, values: Sequence[Value]) -> Iterator[Value]:
    """Those in its phrase. One in a clause there is of that clause's event."""
    if tree.upos[argument.head] == "VERB" or tree.dependents(argument.head, "cop"):
        return
    for value in values:
        if argument.start < value.end and value.start < argument.end:
            word = value.end - 1
            while word >= 0 and word != argument.head and tree.relations[word] not in _CLAUSES:
                word = tree.heads[word]
            if word == argument.head or value.start <= argument.head < value.end:
                yield value
