"""Coreference as corpora mark it: in CoNLL-2012's last column, or as `Entity` in CoNLL-U's MISC."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from ips_allennlp.core.graph import Sentence
from ips_allennlp.formats._conll2012 import BEGIN

logger = logging.getLogger(__name__)

COREF = "coref"
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b")
_ENTITY = re.compile(r"(?:^|\|)Entity=([^|]*)")
# An opening bracket may have attributes after the entity's id, and may close at once.
_BRACKET = re.compile(r"\((?P<opened>[^-()|]+)[^()|]*(?P<alone>\))?|(?P<closed>[^()|]+)\)")
# CorefUD numbers the parts of a mention that has gaps, as in `e1[1/2]`.
_PART = re.compile(r"(.+)\[(\d+)/(\d+)\]")


class Mark(NamedTuple):
    """A mention of a corpus: words `start` up to `end` of the document's `sentence`, from 0."""

    sentence: int
    start: int
    end: int


def by_document(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    """A file that marks no document is one."""
    document: list[Sentence] = []
    for sentence in sentences:
        if document and _begins_a_document(sentence, document[-1]):
            yield document
            document = []
        document.append(sentence)
    if document:
        yield document


def _begins_a_document(sentence: Sentence, before: Sentence) -> bool:
    if sentence.place and before.place:
        return sentence.document != before.document or sentence.place.sentence == 1
    return is_marked_as_first(sentence)


def is_marked_as_first(sentence: Sentence) -> bool:
    """Whether its corpus file says that a document begins with it."""
    return any(_NEW_DOCUMENT.match(line) or BEGIN.match(line) for line in sentence.origin.comments)


def marked_entities(document: Sequence[Sentence]) -> list[set[Mark]]:
    """Each entity's mentions as words, in the order in which the entities are first completed."""
    entities: dict[str, set[Mark]] = defaultdict(set)
    zeros = 0
    for number, sentence in enumerate(document):
        for entity, ((first, last), *rest) in _mentions(sentence):
            if rest:
                raise sentence.error(f"word {first} has part of a mention that has gaps")
            if (start := first.word - (not first.empty)) < last.word:
                entities[entity].add(Mark(number, start, last.word))
            else:
                zeros += 1
    if zeros:
        cause = f"left out {zeros} mention{'s' * (zeros > 1)} on empty nodes alone, without a word"
        logger.warning("%s", document[0].error(cause))
    return list(entities.values())


def scored_entities(document: Sequence[Sentence]) -> list[set[Hashable]]:
    """Each entity's mentions exactly as they are marked, with their empty nodes and their gaps."""
    entities: dict[str, set[Hashable]] = defaultdict(set)
    for number, sentence in enumerate(document):
        for entity, parts in _mentions(sentence):
            entities[entity].add((number, parts))
    return list(entities.values())


class _Node(NamedTuple):
    """A word, from 1, or the `empty` node of this number that follows it."""

    word: int
    empty: int = 0

    def __str__(self) -> str:
        return f"{self.word}.{self.empty}" if self.empty else str(self.word)


_Part = tuple[_Node, _Node]


def _mentions(sentence: Sentence) -> Iterator[tuple[str, tuple[_Part, ...]]]:
    """Each mention's entity, and the first and last node of each of its parts."""
    if "mentions" in sentence.origin.extra_keys:
        for entity, start, end in _extracted(sentence):
            yield entity, ((_Node(start + 1), _Node(end)),)
    unfinished: dict[str, list[_Part]] = defaultdict(list)
    for name, part in _bracketed(sentence):
        if not (found := _PART.fullmatch(name)):
            yield name, (part,)
            continue
        unfinished[found[1]].append(part)
        if found[2] == found[3]:
            yield found[1], tuple(unfinished.pop(found[1]))
    for entity in unfinished:
        raise sentence.error(f"a mention of entity {entity[:40]} lacks its last part")


def _bracketed(sentence: Sentence) -> Iterator[tuple[str, _Part]]:
    opened: dict[str, list[_Node]] = defaultdict(list)
    for node, cell in _cells(sentence):
        for bracket in _BRACKET.finditer(cell):
            entity = bracket["opened"] or bracket["closed"]
            if bracket["opened"]:
                opened[entity].append(node)
            if bracket["alone"] or bracket["closed"]:
                if not opened[entity]:
                    raise sentence.error(
                        f"word {node} ends a mention of entity {entity[:40]} that did not "
                        "begin in this sentence"
                    )
                yield entity, (opened[entity].pop(), node)
    for entity, starts in opened.items():
        if starts:
            raise sentence.error(
                f"word {starts[0]} begins a mention of entity {entity[:40]} that does not end "
                "in this sentence"
            )


def _cells(sentence: Sentence) -> list[tuple[_Node, str]]:
    """The brackets of each word and empty node, in order."""
    if own := sentence.columns.get(COREF):
        return [(_Node(word), cell) for word, cell in enumerate(own, 1)]
    misc = [(_Node(word), cell) for word, cell in enumerate(sentence.columns.get("misc", ()), 1)]
    for cells in (row.split("\t") for _, row in sentence.origin.extra_rows):
        if "." in cells[0]:
            misc.append((_Node(*map(int, cells[0].split("."))), cells[9]))
    return [(node, found[1]) for node, cell in sorted(misc) if (found := _ENTITY.search(cell))]


class _Mention(msgspec.Struct):
    entity: int
    start: int
    end: int


class _Extracted(msgspec.Struct):
    mentions: list[_Mention]


def _extracted(sentence: Sentence) -> Iterator[tuple[str, int, int]]:
    """Those of a line that `ips extract` wrote."""
    try:
        record = msgspec.convert(json.loads(sentence.origin.record or "{}"), _Extracted)
    except msgspec.ValidationError as error:
        raise sentence.error(f"its mentions cannot be read: {error}") from None
    for one in record.mentions:
        if not 0 <= one.start < one.end <= len(sentence.tokens):
            raise sentence.error(f"a mention of entity {one.entity} is outside the sentence")
        yield str(one.entity), one.start, one.end


def coref_column(length: int, mentions: Iterable[tuple[int, int, int]]) -> tuple[str, ...]:
    """CoNLL-2012's cells, from each mention's entity, start and end."""
    closing: list[list[str]] = [[] for _ in range(length)]
    opening: list[list[str]] = [[] for _ in range(length)]
    for entity, start, end in sorted(mentions, key=lambda one: (one[1], -one[2])):
        if end - start == 1:
            opening[start].append(f"({entity})")
        else:
            opening[start].append(f"({entity}")
            closing[end - 1].insert(0, f"{entity})")
    return tuple(
        "|".join(ends + starts) or "_" for ends, starts in zip(closing, opening, strict=True)
    )
