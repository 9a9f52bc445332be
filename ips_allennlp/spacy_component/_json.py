"""A `Document` that JSON libraries can write as it is.

`Doc.to_json` puts an extension's value straight into its result, and refuses all but JSON's types.
So `doc._.ips` is also a list, and each of its sentences is also the dictionary of `to_json`.
"""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from ips_allennlp.core.graph import Sentence
from ips_allennlp.documents import Document, ParsedSentence

_FIELDS = [field.name for field in fields(Sentence)]


class _JsonSentence(ParsedSentence, dict):
    def __init__(self, *values: Any, **named: Any) -> None:
        ParsedSentence.__init__(self, *values, **named)
        dict.__init__(self, self.to_json())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return super().__repr__().replace("_JsonSentence", "ParsedSentence", 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, name) for name in _FIELDS)


class JsonDocument(Document, list):  # type: ignore[misc]
    def __init__(self, text: str, sentences: Iterable[Sentence]) -> None:
        Document.__init__(self, text, map(_JsonSentence.of, sentences))
        list.__init__(self, self.sentences)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.text, self.sentences)
