"""The shapes of the API's answers, from which its OpenAPI description is made."""

from typing import Any

import msgspec
from msgspec import Struct

from ips_allennlp.propositions import Proposition

_REFERENCE = "#/components/schemas/{name}"


class Edge(Struct):
    """An arc from the token `source` to the token `target`, made at `step`, which counts from 1."""

    source: int
    target: int
    label: str
    probability: float | None = None
    step: int | None = None
    confidence: float | None = None


class Graph(Struct):
    """One task's analysis of a sentence. `frames` has an item for each token."""

    tops: list[int]
    edges: list[Edge]
    frames: list[str | None]


class ExtractedSentence(Struct):
    """A line of `ips extract`. `offsets` are each token's characters in the request's text."""

    id: str
    document: str
    sentence_number: int
    document_offset: int
    text: str
    tokens: list[str]
    offsets: list[tuple[int, int]]
    propositions: list[Proposition]
    text_start: int = 0


class ParsedSentence(Struct):
    """A line of `ips parse`. It has `propositions` too if `srl` is among its graphs."""

    id: str
    document: str
    sentence_number: int
    document_offset: int
    text: str
    tokens: list[str]
    offsets: list[tuple[int, int]]
    graphs: dict[str, Graph]
    text_start: int = 0
    lemmas: list[str] | None = None
    pos: list[str] | None = None
    columns: dict[str, list[str]] | None = None
    propositions: list[Proposition] | None = None


class Extraction(Struct):
    """The answer of /api/extract."""

    sentences: list[ExtractedSentence]


class Parse(Struct):
    """The answer of /api/parse."""

    sentences: list[ParsedSentence]


class Meaning(Struct):
    """One thing that a name means. `parts` are a sense's roles, or a task's labels."""

    name: str
    title: str
    meaning: str
    example: str
    parts: dict[str, str]


class Explanation(Struct):
    """The answer of /api/explain."""

    meanings: list[Meaning]


class Model(Struct):
    """The answer of /api/model."""

    version: str
    tasks: list[str]
    max_request_bytes: int


class Refusal(Struct):
    """The answer to a request that cannot be met, with the cause in words."""

    detail: str


def components() -> dict[str, Any]:
    types = (Extraction, Parse, Explanation, Model, Refusal)
    return msgspec.json.schema_components(types, ref_template=_REFERENCE)[1]


def answer(description: str, shape: type, *text_types: str) -> dict[str, Any]:
    """One of an operation's responses, as OpenAPI describes it."""
    content = {"application/json": {"schema": {"$ref": _REFERENCE.format(name=shape.__name__)}}}
    content.update({media_type: {"schema": {"type": "string"}} for media_type in text_types})
    return {"description": description, "content": content}
