"""From a parsed document to its rows in each table. It needs no index, so a worker can do it."""

import json
from collections import defaultdict
from typing import Any, NamedTuple

from ips_allennlp.core.values import DATE
from ips_allennlp.documents import Document, ParsedSentence
from ips_allennlp.entities import is_for_a_party
from ips_allennlp.facts.repair import repair
from ips_allennlp.index._clauses import Clauses
from ips_allennlp.index._names import filing_words
from ips_allennlp.index._parse import characters_of, encoded
from ips_allennlp.propositions import AUXILIARY, Mention, Proposition, Tree, Triple

# Enough to hold the indent of a list's item.
_MARGIN = 64
_LARGEST_INTEGER = 2**63 - 1
_NOUNS = ("NOUN", "PROPN")
Rows = dict[str, list[tuple[Any, ...]]]


class PartRows(NamedTuple):
    """A part of a document, whose `tables` lack the ids that `DocumentRows` adds."""

    name: str | None
    fields: str | None
    is_continued: bool
    has_words: bool
    has_error: bool
    tables: Rows


class RowMaker:
    """Takes any number of documents' parts, in order."""

    def __init__(self) -> None:
        self._document: _Document | None = None

    def __call__(self, part: Document) -> PartRows:
        document = self._document or _Document()
        self._document = document if part.is_continued else None
        fields = json.dumps(dict(part.fields)) if part.fields else None
        state = part.is_continued, any(one.tokens for one in part), part.error is not None
        return PartRows(part.name, fields, *state, document.rows(part))


class _Document:
    def __init__(self) -> None:
        self._clauses, self._count, self._before = Clauses(), 0, ""
        self._entities: dict[int, tuple[Mention, int]] = {}
        self._numbers: dict[str, int] = {}
        self._forms: set[tuple[int, str]] = set()

    def rows(self, part: Document) -> Rows:
        rows: Rows = defaultdict(list)
        self._sentence = self._proposition = 0
        text, shift = self._before + part.text, len(self._before) - part.start
        for sentence in part.with_facts():
            self._count += 1
            if sentence.tokens:
                at = max(0, (characters_of(sentence)[0] or 0) + shift)
                clause = self._clauses(sentence, text[max(0, at - _MARGIN) : at])
                self._add_sentence(rows, sentence, part.language, clause)
        self._before = text[-_MARGIN:]
        if not part.is_continued:
            self._add_entities(rows)
        return rows

    def _add_entities(self, rows: Rows) -> None:
        for number, (last, count) in self._entities.items():
            own = last.name, last.type, last.is_named, last.is_aliased, count
            rows["entities"].append((number, *own))
            if last.is_named and last.name:
                self._forms.add((number, last.name))
        for number, form in self._forms:
            name = self._entities[number][0].name
            rows["names"] += [(word, form, name) for word in filing_words(form)]

    def _add_sentence(
        self, rows: Rows, sentence: ParsedSentence, language: str | None, clause: str | None
    ) -> None:
        self._sentence = own = self._sentence + 1
        tree, block = Tree(sentence, language, sentence.mentions), sentence.block
        # Questions are matched on the tree that the propositions came from.
        repair(tree)
        text = sentence.readable_text or " ".join(sentence.tokens)
        rows["sentences"].append(
            (
                *(own, self._count, text, *characters_of(sentence), tree.language),
                *(block.kind, block.start, clause, block.page, block.speaker, block.date),
                *(block.title, encoded(tree)),
            )
        )
        for mention in sentence.mentions or ():
            self._add_mention(rows, tree, mention)
        for one in sentence.values:
            value = (None, one.value) if one.kind == DATE else (_storable(one.value), None)
            rows["typed_values"].append(
                (
                    *(own, one.kind, one.text, *value, one.unit, _storable(one.upper), one.bound),
                    *(one.start, one.end, one.start_char, one.end_char),
                )
            )
        # What an apposition states has a triple, and is not among the sentence's propositions.
        triples = {_key(one.proposition): one for one in reversed(sentence.triples)}
        for proposition in sentence.propositions:
            if proposition.kind != AUXILIARY:
                self._add_proposition(rows, tree, proposition, triples.pop(_key(proposition), None))
        for triple in triples.values():
            self._add_proposition(rows, tree, triple.proposition, triple)

    def _add_mention(self, rows: Rows, tree: Tree, one: Mention) -> None:
        _, count = self._entities.get(one.entity, (None, 0))
        self._entities[one.entity] = one, count + 1
        if one.is_named and one.name and not one.is_group and tree.upos[one.head] == "PROPN":
            words = [one.head, *tree.dependents(one.head, "compound", "flat")]
            words = [word for word in words if tree.upos[word] == "PROPN"]
            form = tree.text(min(words), max(words) + 1)
            # The "Tenant" of one contract may be the "Landlord" of another.
            if form in one.name or not is_for_a_party(form.lower()):
                self._forms.add((one.entity, form))
        if one.is_named and one.name:
            self._numbers[one.name] = one.entity
        place = one.is_dropped, one.head, one.start, one.end, one.start_char, one.end_char
        owners = [(one.entity, one.is_group), *((own, True) for own in self._members(one))]
        for entity, is_group in owners:
            rows["mentions"].append(
                (self._sentence, entity, one.text, one.confidence, is_group, *place)
            )

    def _members(self, one: Mention) -> list[int]:
        """The entities of a "they" for "Kim and Lee". One for "Kim or Lee" has neither."""
        if one.is_group or not one.members or (one.name or "").endswith(f" or {one.members[-1]}"):
            return []
        return [self._numbers[name] for name in one.members if name in self._numbers]

    def _add_proposition(
        self, rows: Rows, tree: Tree, one: Proposition, triple: Triple | None
    ) -> None:
        self._proposition = own = self._proposition + 1
        wording = (triple.subject, triple.relation, triple.object) if triple else (None,) * 3
        rows["propositions"].append(
            (
                *(own, self._sentence, one.text, one.lemma, one.sense, one.kind, one.status),
                *(one.source, one.condition, one.negated, one.modal, one.date),
                *(_storable(one.amount), one.unit, one.confidence, *wording),
                *(one.predicate, one.start_char, one.end_char),
            )
        )
        rows["arguments"] += [
            (
                *(own, part.role, part.text),
                tree.lemmas[part.head] if tree.upos[part.head] in _NOUNS else None,
                *(part.entity, part.confidence, part.head, part.start, part.end),
                *(part.start_char, part.end_char),
            )
            for part in one.arguments
        ]


def _key(proposition: Proposition) -> tuple[int, str | None]:
    return proposition.predicate, proposition.sense


def _storable(number: Any) -> Any:
    return float(number) if isinstance(number, int) and abs(number) > _LARGEST_INTEGER else number
