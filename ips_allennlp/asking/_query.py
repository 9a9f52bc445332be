"""From the user's questions to patterns, each with what its rows will have."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ips_allennlp.asking import _slots
from ips_allennlp.asking._leave import yes_or_no
from ips_allennlp.asking._meanings import links_from
from ips_allennlp.asking._patterns import Pattern
from ips_allennlp.asking._plainer import plainer
from ips_allennlp.asking._questions import template_of
from ips_allennlp.asking._rewording import reworded
from ips_allennlp.asking._rows import Columns
from ips_allennlp.asking._slots import EXAMPLE, Slot, is_template, stand_in
from ips_allennlp.asking._tables import Group, Table
from ips_allennlp.asking._templates import pattern_of
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.lines import without_surrogates
from ips_allennlp.documents import Document, ParsedSentence
from ips_allennlp.index import StoredSentence, TemporaryIndex
from ips_allennlp.propositions import Tree

T = TypeVar("T")
# It parses each text as one English sentence, with its propositions.
Parse = Callable[[Iterable[str]], list[ParsedSentence]]

_LONGEST_QUESTION, _MOST_QUESTIONS, _MOST_VERBS = 500, 200, 8


class Alternative(NamedTuple):
    template: str
    pattern: Pattern
    group: Group
    slots: list[Slot]
    required: frozenset[str]

    def wordings(self, is_exact: bool) -> list["Alternative"]:
        return [self] + [
            self._replace(pattern=one, required=self.required | _required_slots(one))
            for one in (() if is_exact else reworded(self.pattern))
        ]

    def described(self, is_exact: bool) -> str:
        pattern = self.pattern
        links = links_from(pattern.sense, pattern.lemma, is_exact)
        senses = sorted(links, key=lambda one: -links[one].weight)
        words = (one.rpartition(".")[0].replace("_", " ") for one in senses)
        verbs = list(dict.fromkeys([pattern.lemma, *words]))
        more = f" and {len(verbs) - _MOST_VERBS} more" * (len(verbs) > _MOST_VERBS)
        how = "any verb" if pattern.action else ", ".join(verbs[:_MOST_VERBS]) + more
        only = f"; only what is {' or '.join(pattern.statuses)}" * bool(pattern.statuses)
        return f"{self.template} (matching {how}{only})"


class Query:
    """A table's questions as they were understood. It can be put to any number of indexes."""

    def __init__(self, parse: Parse, table: Table) -> None:
        self.table = table
        asked = [(_checked(one), group) for group in table.all_groups for one in group.questions]
        if not 0 < len(asked) <= _MOST_QUESTIONS:
            raise InputError(f"give from 1 to {_MOST_QUESTIONS} questions. {EXAMPLE}")
        plain = [one for one, _ in asked if not is_template(one)]
        trees = zip(plain, map(Tree, parse(plain)), strict=True)
        templates = {one: _naming(one, template_of, tree) for one, tree in trees}
        own = [(one, templates.get(one, one), group) for one, group in asked]
        stand_ins = [_naming(one, stand_in, template) for one, template, _ in own]
        parsed = parse(one.text for one in stand_ins)
        for at, (question, template, _) in enumerate(own):
            if (other := plainer(template, Tree(parsed[at]), question in templates)) != template:
                stand_ins[at] = stand_in(other)
                (parsed[at],) = parse([stand_ins[at].text])
        self.alternatives = []
        with TemporaryIndex(Document("", [one]) for one in parsed).opened() as database:
            for number, ((question, template, group), text) in enumerate(
                zip(own, stand_ins, strict=True), 1
            ):
                pattern = _naming(question, pattern_of, StoredSentence(database, number), text)
                self.alternatives.append(self._alternative(template, pattern, group, text))
        self.columns = self._columns()

    def _alternative(
        self, template: str, pattern: Pattern, group: Group, text: _slots.StandIn
    ) -> Alternative:
        slots = sorted([*dict(text.slots), *text.loose], key=lambda one: _place(template, one))
        # "Where is Kim?" has no event that an empty row could stand for.
        is_bare = pattern.is_a_copula and sum(one.is_required for one in pattern.parts) == 1
        for part in pattern.parts:
            part.is_required |= is_bare and part.phrase.slot is not None
            part.is_required |= any(one.name in self.table.required for one in part.phrase.slots)
        required = _required_slots(pattern).union(group.cells)
        required.update([pattern.action.name] if pattern.action else ())
        pattern = pattern if slots else yes_or_no(pattern)
        pattern = replace(pattern, needs_its_modal=group.same_modal)
        return Alternative(template, pattern, group, slots, frozenset(required))

    def _columns(self) -> Columns:
        units: dict[str, bool] = {}
        for one in self.alternatives:
            names = {slot.name for slot in one.slots}
            if one is not self.alternatives[0] and (units or names) and names.isdisjoint(units):
                raise InputError(
                    "several questions are wordings of one, so they need slots of the same names, "
                    f"and '{one.template}' has none of the others'. Ask them one at a time"
                )
            for name, kind in one.slots:
                units[name] = units.get(name, False) or kind in _slots.AMOUNTS_AND_DURATIONS
            units |= dict.fromkeys(one.group.cells, False)
        table = self.table
        sort = [table.sort] if table.sort not in (None, "text") else []
        for name in {*table.columns, *table.required, *sort}.difference(units):
            raise InputError(f"the table names the column '{name}', which no question has")
        return Columns({name: units[name] for name in (*table.columns, *units)})


def as_table(question: "str | Sequence[str] | Table") -> Table:
    if isinstance(question, Table):
        return question
    return Table(questions=[question] if isinstance(question, str) else list(question))


def _required_slots(pattern: Pattern) -> set[str]:
    return {slot.name for one in pattern.parts if one.is_required for slot in one.phrase.slots}


def _checked(question: str) -> str:
    question = " ".join(without_surrogates(question).replace("\0", " ").split())
    if not any(map(str.isalpha, question)):
        raise InputError(f"the question has no words. {EXAMPLE}")
    if len(question) > _LONGEST_QUESTION:
        raise InputError(f"a question may have {_LONGEST_QUESTION} characters. {EXAMPLE}")
    return question


def _naming(question: str, function: Callable[..., T], *arguments: object) -> T:
    try:
        return function(*arguments)
    except InputError as error:
        raise InputError(f"cannot use '{question}': {error.cause}") from None


def _place(template: str, slot: Slot) -> int:
    return len(re.split(rf"\{{\s*{slot.name}\b", template)[0])
