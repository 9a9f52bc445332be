"""Which of a sentence's values are an event's own date and amount."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from ips_allennlp.core.blocks import HEADING
from ips_allennlp.core.names import PERSON
from ips_allennlp.core.values import DATE, MONEY, PERCENT, QUANTITY, Value
from ips_allennlp.propositions import ROOT, Argument, Proposition, Tree
from ips_allennlp.values._calendar import Period
from ips_allennlp.values._vocabulary import vocabulary_of

_TIME = "ARGM-TMP"
_CLAUSES = ("acl", "advcl", "ccomp", "xcomp", "csubj", "parataxis", "appos")


def date_of(tree: Tree, arguments: Sequence[Argument], values: Sequence[Value]) -> str | None:
    """That of its time. "Before 2010" gives none, and a range gives way to one date."""
    found = []
    for argument in (one for one in arguments if one.role.endswith(_TIME)):
        dates = [one for one in _own(tree, argument, values) if one.kind == DATE]
        if dates and isinstance(first := dates[0].value, str) and _says_when(tree, argument, dates):
            found.append((len(dates), first))
    return min(found, key=lambda one: one[0])[1] if found else None


def times_ahead(
    tree: Tree, propositions: Iterable[Proposition], values: Sequence[Value]
) -> frozenset[int]:
    """The words of the time phrases whose date is later than the document's.

    A heading has none, since its present tense tells of what is past.
    """
    block = tree.sentence.block
    if block.date is None or block.kind == HEADING:
        return frozenset()
    today = Period(date.fromisoformat(block.date[:10]))
    times = (one for own in propositions for one in own.arguments if one.role.endswith(_TIME))
    found = set[int]()
    for time in times:
        if not (own := date_of(tree, [time], values)):
            continue
        # The "later" of "later this year" may be a phrase of its own.
        is_late = _any_is(tree, range(max(0, time.start - 1), time.end), "last_part")
        if today.precedes(own, its_end=is_late):
            found.update(range(time.start, time.end))
    return frozenset(found)


def _says_when(tree: Tree, argument: Argument, dates: Sequence[Value]) -> bool:
    """A limit does not, nor a choice of dates, nor the one that a figure has moved from."""
    before, verb = range(argument.start, dates[0].start), tree.heads[argument.head]
    is_moved = len(dates) == 1 and verb != ROOT and tree.lemmas[verb] in tree.lexicon.moving
    if _any_is(tree, before, "limit") or (is_moved and _any_is(tree, before, "from")):
        return False
    if _is_a_persons(tree, dates[0].start):
        return False
    if len(dates) > 1 and verb != ROOT and is_paired(tree, verb):
        return False
    return not tree.lexicon.choices.any_of(tree.words[dates[0].end : dates[-1].start])


def _is_a_persons(tree: Tree, start: int) -> bool:
    """A bracket after a person's name holds the years of their life or their office."""
    names = tree.sentence.names or () if start and tree.words[start - 1] == "(" else ()
    return any(one.end == start - 1 and one.type == PERSON for one in names)


def amount_of(tree: Tree, arguments: Sequence[Argument], values: Sequence[Value]) -> Value | None:
    """Its money, or else its percentage, or else its quantity. Of several, none is the one."""
    timeless = [one for one in arguments if not one.role.endswith(_TIME)]
    bare = (one for one in timeless if not _any_is(tree, [one.start], "from", "range"))
    verbs = (tree.heads[one.head] for one in bare if one.role == "ARG2")
    if any(one != ROOT and tree.lemmas[one] in tree.lexicon.moving for one in verbs):
        # In "rose 9% to $5m", the amount is the change, and not a level before or after it.
        timeless = [one for one in timeless if one.role not in ("ARG3", "ARG4")]
    own = {
        value
        for argument in timeless
        for value in _own(tree, argument, values)
        if not (_is_background(tree, argument, value) or _restates(tree, argument, value))
    }
    for kind in (MONEY, PERCENT, QUANTITY):
        if found := [value for value in own if value.kind == kind]:
            return found[0] if len(found) == 1 and found[0].upper is None else None
    return None


def _is_background(tree: Tree, argument: Argument, value: Value) -> bool:
    """As in "despite a $5m loss" and ", according to two people", but not "closed at $4"."""
    if _any_is(tree, range(argument.start, min(argument.start + 2, value.start)), "background"):
        return True
    is_head = value.start <= argument.head < value.end
    is_apart = argument.start == 0 or tree.is_set_off(argument.head)
    return argument.role in ("ARGM-ADV", "ARGM-CAU") and (is_apart or not is_head)


def _restates(tree: Tree, argument: Argument, value: Value) -> bool:
    """The second amount of "400 jobs, or 8% of the staff"."""
    before = tree.words[max(argument.start, value.start - 2) : value.start]
    return before[:1] == [","] and tree.lexicon.choices.any_of(before[1:])


def _own(tree: Tree, argument: Argument, values: Sequence[Value]) -> Iterator[Value]:
    """Those in its phrase. One in a clause there is of that clause's event."""
    copulas = tree.dependents(argument.head, "cop")
    if tree.upos[argument.head] == "VERB" or any(argument.start <= one for one in copulas):
        return
    for value in values:
        if argument.start < value.end and value.start < argument.end:
            is_head = value.start <= argument.head < value.end
            # A sum in "is a bank with debts of $5m" only describes.
            is_a_thing = copulas and tree.upos[argument.head] in ("NOUN", "PROPN")
            if is_head or (not is_a_thing and argument.head in _words_over(tree, value)):
                yield value


def _words_over(tree: Tree, value: Value) -> Iterator[int]:
    word = value.end - 1
    while word != ROOT and not sets_apart(tree, word, value):
        yield word
        word = ROOT if tree.relations[word] in _CLAUSES else tree.heads[word]


def sets_apart(tree: Tree, word: int, value: Value) -> bool:
    """Whether a word over a sum keeps it from being what changed hands.

    So do "sales" in "a firm with sales of $5m", "half" in "half of the $5m", and "loss" in "a sale
    after a $5m loss".
    """
    is_an_amount = value.kind in (MONEY, PERCENT, QUANTITY)
    if is_an_amount and _any_is(tree, tree.dependents(word, "case"), "background"):
        return True
    if value.kind not in (MONEY, QUANTITY) or value.start <= word < value.end:
        return False
    is_had = _any_is(tree, tree.dependents(word, "case"), "having") and tree.upos[word] == "NOUN"
    is_a_share = tree.upos[word] == "NUM" or _any_is(tree, [word], "share", "percent")
    if is_a_share and _any_is(tree, range(word + 1, value.start), "of"):
        return True
    return is_had and value.kind == MONEY and not _any_is(tree, [word], "payment")


def is_paired(tree: Tree, verb: int) -> bool:
    """Whether its clause says "respectively", and so tells of several events."""
    head = tree.clause_head(verb)
    return _any_is(tree, range(tree.first[head], tree.last[head] + 1), "pairing")


def _any_is(tree: Tree, words: Iterable[int], *classes: str) -> bool:
    phrases = vocabulary_of(tree.language).phrases
    return any(name in phrases.get((tree.words[one],), ()) for one in words for name in classes)
