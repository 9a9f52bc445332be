"""Coreference as corpora mark it: in CoNLL-2012's last column, or as `Entity` in CoNLL-U's MISC."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from ips_allennlp.core.graph import Sentence
from ips_allennlp.formats._conll2012 import BEGIN

COREF = "coref"
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b")
_ENTITY = re.compile(r"(?:^|\|)Entity=([^|]*)")
# An opening bracket may have attributes after the entity's id, and may close at once.
_BRACKET = re.compile(r"\((?P<opened>[^-()|]+)[^()|]*(?P<alone>\))?|(?P<closed>[^()|]+)\)")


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
    """Each entity's mentions, in the order in which the entities are first completed."""
    entities: dict[str, set[Mark]] = defaultdict(set)
    for number, sentence in enumerate(document):
        for entity, start, end in _mentions(sentence):
            entities[entity].add(Mark(number, start, end))
    return list(entities.values())


def _mentions(sentence: Sentence) -> Iterator[tuple[str, int, int]]:
    if "mentions" in sentence.origin.extra_keys:
        yield from _extracted(sentence)
    cells: Iterable[str] = sentence.columns.get(COREF) or (
        found[1] if (found := _ENTITY.search(cell)) else ""
        for cell in sentence.columns.get("misc", ())
    )
    opened: dict[str, list[int]] = defaultdict(list)
    for word, cell in enumerate(cells):
        for bracket in _BRACKET.finditer(cell):
            entity = bracket["opened"] or bracket["closed"]
            if "[" in entity:
                raise sentence.error(f"word {word + 1} has part of a mention that has gaps")
            if bracket["opened"]:
                opened[entity].append(word)
            if bracket["alone"] or bracket["closed"]:
                if not opened[entity]:
                    raise sentence.error(
                        f"word {word + 1} ends a mention of entity {entity[:40]} that did not "
                        "begin in this sentence"
                    )
                yield entity, opened[entity].pop(), word + 1
    for entity, starts in opened.items():
        if starts:
            raise sentence.error(
                f"word {starts[0] + 1} begins a mention of entity {entity[:40]} that does not end "
                "in this sentence"
            )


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
