"""Parses as JSON, and a `Document` that JSON libraries can write as it is.

`Doc.to_json` puts an extension's value straight into its result, and refuses all but JSON's types.
So `doc._.ips` is also a list, and each of its sentences is also the dictionary of `to_json`.
"""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

import msgspec

from ips_allennlp.core.graph import Sentence
from ips_allennlp.documents import Document, ParsedSentence
from ips_allennlp.formats import from_record
from ips_allennlp.propositions import Facts

_FIELDS = [field.name for field in fields(ParsedSentence)]
_CHARACTERS = ("start_char", "end_char")


def record_of(sentence: ParsedSentence, language: str | None) -> dict[str, Any]:
    """Its facts are kept too: they come from the whole document, and from graphs left out since."""
    record = {**sentence.to_json(), "language": sentence.block.language or language}
    if sentence.facts is not None:
        record["facts"] = msgspec.json.decode(msgspec.json.encode(sentence.facts._asdict()))
    return record


def sentence_from(record: dict[str, Any], start: int) -> ParsedSentence:
    """The inverse of `record_of`, for a text in which the sentence now begins at `start`."""
    shift = start - record.get("text_start", 0)
    offsets = [[first + shift, last + shift] for first, last in record.get("offsets", ())]
    moved = {
        "text_start": start,
        "offsets": offsets or None,
        "names": _moved(record.get("names"), shift),
    }
    sentence = from_record({**record, **moved})
    facts = record.get("facts")
    if facts is not None:
        facts = msgspec.convert(
            [_moved(facts[name], shift) for name in Facts._fields if name in facts], Facts
        )
    block = sentence.block._replace(language=record.get("language"))
    return replace(ParsedSentence.of(sentence), facts=facts, block=block)


def _moved(value: Any, shift: int) -> Any:
    if not shift:
        return value
    if isinstance(value, list):
        return [_moved(item, shift) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        name: own + shift if name in _CHARACTERS and own is not None else _moved(own, shift)
        for name, own in value.items()
    }


class _Values(tuple):
    """A sentence's `values`. Called, as libraries call a dictionary's, they are its record's."""

    record: dict[str, Any]

    def __call__(self) -> Any:
        return dict.values(self.record)


class _JsonSentence(ParsedSentence, dict):
    def __init__(self, *values: Any, **named: Any) -> None:
        ParsedSentence.__init__(self, *values, **named)
        dict.__init__(self, record_of(self, None))

    @property
    def values(self) -> Any:
        values = _Values(super().values)
        values.record = self
        return values

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return super().__repr__().replace("_JsonSentence", "ParsedSentence", 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, name) for name in _FIELDS)


class JsonDocument(Document, list):  # type: ignore[misc]
    def __init__(self, text: str, sentences: Iterable[Sentence], language: str | None) -> None:
        Document.__init__(self, text, list(map(_JsonSentence.of, sentences)), language=language)
        for sentence in self.sentences:
            sentence["language"] = sentence.block.language or language
        list.__init__(self, self.sentences)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.text, self.sentences, self.language)
