"""A sentence as an index gives it back, with all that was found in it."""

import sqlite3
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from ips_allennlp.core.values import Value
from ips_allennlp.index._parse import tree_of
from ips_allennlp.propositions import Mention, Tree

_OF_A_SENTENCE = """
    SELECT document_id, name, number, text, start_char, language, clause, page, speaker, date, parse
    FROM sentences JOIN documents ON documents.id = document_id WHERE sentences.id = ?"""
_ARGUMENTS = """
    SELECT proposition_id, role, arguments.head, start_token, end_token, arguments.confidence
    FROM propositions JOIN arguments ON proposition_id = id WHERE sentence_id = ?"""
_PROPOSITIONS = """
    SELECT id, head, text, lemma, sense, kind, status, source, condition, negated, modal, date,
        confidence, subject, start_char, end_char
    FROM propositions WHERE sentence_id = ?"""
_MENTIONS = """
    SELECT head, start_token, end_token, text, start_char, end_char, entity, name, is_named,
        is_group, type, confidence, is_aliased, is_dropped
    FROM mentions JOIN entities ON entities.document_id = mentions.document_id AND number = entity
    WHERE sentence_id = ?"""
_VALUES = """
    SELECT kind, coalesce(date, number), unit, text, start_token, end_token, start_char, end_char,
        upper, bound
    FROM typed_values WHERE sentence_id = ?"""


class StoredArgument(NamedTuple):
    role: str
    head: int
    start: int
    end: int
    confidence: float


class StoredProposition(NamedTuple):
    """`subject` is that of its triple, which may be from an earlier sentence."""

    head: int
    text: str
    lemma: str
    sense: str | None
    kind: str
    status: str
    source: str | None
    condition: str | None
    negated: bool
    modal: str | None
    date: str | None
    confidence: float
    subject: str | None
    start_char: int | None
    end_char: int | None
    arguments: list[StoredArgument]


class StoredSentence:
    """Each part is read when it is first needed, so the database must still be open."""

    def __init__(self, database: sqlite3.Connection, id: int) -> None:
        self.database, self.id = database, id
        row = database.execute(_OF_A_SENTENCE, [id]).fetchone()
        if row is None:
            raise KeyError(id)
        self.document_id, self.document, self.number, self.text, self.start_char = row[:5]
        self.language, self.clause, self.page, self.speaker, self.date, self._parse = row[5:]

    @cached_property
    def tree(self) -> Tree:
        return tree_of(self._parse, self.text, self.start_char, self.language, self.mentions)

    @cached_property
    def propositions(self) -> list[StoredProposition]:
        arguments = defaultdict(list)
        for owner, *fields in self.database.execute(_ARGUMENTS, [self.id]):
            arguments[owner].append(StoredArgument(*fields))
        found = self.database.execute(_PROPOSITIONS, [self.id])
        return [StoredProposition._make([*fields, arguments[own]]) for own, *fields in found]

    @cached_property
    def mentions(self) -> list[Mention]:
        rows = self.database.execute(_MENTIONS, [self.id])
        return [Mention(*own, is_aliased=aliased, is_dropped=gone) for *own, aliased, gone in rows]  # type: ignore[misc]

    @cached_property
    def values(self) -> list[Value]:
        return [Value(*row) for row in self.database.execute(_VALUES, [self.id])]
