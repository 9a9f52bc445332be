"""The routes under /api: what each takes, does and gives."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from itertools import chain
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from ips_allennlp import __version__
from ips_allennlp.core.errors import InputError
from ips_allennlp.documents import (
    GRAPH_WRITERS,
    Document,
    ExtractedSentence,
    FactEdge,
    FactGraph,
    FactWriter,
    Node,
    ParsedSentence,
)
from ips_allennlp.formats import SentenceRecord, json_line
from ips_allennlp.lexicon import glossary
from ips_allennlp.propositions import STATUSES, Mention, Proposition
from ips_allennlp.runtime import Parser
from ips_allennlp.server._turns import IsAbandoned, Turns
from ips_allennlp.text import ENGLISH, writing_of

DOWNLOADS = {
    "csv": ("text/csv", "propositions.csv"),
    "triples": ("text/tab-separated-values", "triples.tsv"),
    "graphml": ("application/graphml+xml", "facts.graphml"),
    "turtle": ("text/turtle", "facts.ttl"),
}


class Text(Struct, forbid_unknown_fields=True):
    """A text of any number of sentences."""

    text: Annotated[str, Meta(examples=["Kim sold the car to Lee."])]
    document: Annotated[str, Meta(max_length=200, description="Its name in the results.")] = "text"
    language: Annotated[str, Meta(pattern="^[a-z]{2,3}$", examples=["en"])] | None = None
    model: Annotated[str, Meta(max_length=200, description="One of /api/model's.")] | None = None


class TextAndTasks(Text):
    """A text, and the tasks to parse it for: by default, all the model's."""

    tasks: list[str] | None = None


class Format(Struct):
    to: Literal["json", "csv", "triples", "graphml", "turtle"] = "json"
    status: Annotated[str, Meta(description="Keeps only these.", examples=["fact,claimed"])] = ""


class Choice(Struct):
    model: Annotated[str, Meta(max_length=200)] | None = None


class Name(Struct):
    name: Annotated[str, Meta(max_length=100, examples=["sell.01"])]


class Extraction(Struct):
    sentences: list[ExtractedSentence]


class SentenceWithPropositions(SentenceRecord):
    """A line of `ips parse`. It has `propositions` too if `srl` is among its graphs."""

    propositions: list[Proposition] | None = None
    mentions: list[Mention] | None = None


class Graph(Struct):
    """The triples, with the attributes that `ips extract --to graphml` gives them."""

    nodes: list[Node]
    edges: list[FactEdge]


class Parse(Struct):
    sentences: list[SentenceWithPropositions]
    graph: Graph


class Meaning(Struct):
    """One thing that a name means. `parts` are a sense's roles, or a task's labels."""

    name: str
    title: str
    meaning: str
    example: str
    parts: dict[str, str]


class Explanation(Struct):
    meanings: list[Meaning]


class Model(Struct):
    """`languages` are those that the model parses, or null if it parses any.

    `models` names all that the server has. The first is the default. `halves` has, by language,
    the whole word for each half of a contraction.
    """

    version: str
    tasks: list[str]
    max_request_bytes: int
    languages: tuple[str, ...] | None
    models: list[str]
    halves: dict[str, dict[str, str]]


class Answer(NamedTuple):
    """JSON, or else the table of `DOWNLOADS` that is named."""

    content: str
    table: str | None = None


class Route(NamedTuple):
    """One with a `body` is posted to. `act` takes the query, the body and an `IsAbandoned`."""

    path: str
    act: Callable[[Any, Any, IsAbandoned], Awaitable[Answer]]
    gives: type
    query: type | None = None
    body: type | None = None


def routes(parsers: Mapping[str, Parser], turns: Turns, max_request_bytes: int) -> list[Route]:
    def chosen(name: str | None) -> Parser:
        if name is not None and name not in parsers:
            raise InputError(f"unknown model '{name}'; this server has {', '.join(parsers)}")
        return parsers[name or next(iter(parsers))]

    async def extract(query: Format, body: Text, is_abandoned: IsAbandoned) -> Answer:
        """Who did what: each sentence's predicates, with their arguments as phrases."""
        writer = FactWriter(query.to, statuses=_statuses(query.status))
        job = chosen(body.model), _document(body), None, True
        if query.to in GRAPH_WRITERS:
            graph = FactGraph(statuses=_statuses(query.status))
            items = await turns.results(*job, lambda part: list(graph.of([part])), is_abandoned)
            return Answer("".join(GRAPH_WRITERS[query.to](chain(*items))), query.to)
        if query.to != "json":
            rows = await turns.results(*job, writer.dumps, is_abandoned)
            return Answer("".join([writer.header, *rows]), query.to)
        lines = _lines(writer.record)
        return _listed(await turns.results(*job, lines, is_abandoned))

    async def parse(_: None, body: TextAndTasks, is_abandoned: IsAbandoned) -> Answer:
        """Each sentence's tokens and graphs, and its propositions if `srl` is among the tasks."""
        job = chosen(body.model), _document(body), body.tasks, None
        graph, lines = FactGraph(), _lines(_with_propositions)
        items: list[Node | FactEdge] = []

        def write(part: Document) -> list[str]:
            items.extend(graph.of([part]) if any(one.facts for one in part) else ())
            return lines(part)

        parts = await turns.results(*job, write, is_abandoned)
        nodes, edges = (
            [one for one in items if isinstance(one, kind)] for kind in (Node, FactEdge)
        )
        return _listed(parts, graph=msgspec.to_builtins({"nodes": nodes, "edges": edges}))

    async def explain(query: Name, *_: Any) -> Answer:
        """What a task, label, role, sense or word means, as `ips explain` says it."""
        entries = glossary.explain(query.name)
        own = [Meaning(e.name, e.title, e.meaning, e.example, dict(e.parts)) for e in entries]
        return _json(Explanation(own))

    async def model(query: Choice, *_: Any) -> Answer:
        """The model's tasks and the size limit. It does not wait for the parser."""
        own = chosen(query.model)
        halves = {code: dict(writing_of(code).halves) for code in own.languages or [ENGLISH]}
        about = own.tasks, max_request_bytes, own.languages, [*parsers], halves
        return _json(Model(__version__, *about))

    return [
        Route("/api/extract", extract, Extraction, Format, Text),
        Route("/api/parse", parse, Parse, None, TextAndTasks),
        Route("/api/explain", explain, Explanation, Name),
        Route("/api/model", model, Model, Choice),
    ]


def _statuses(listed: str) -> Sequence[str]:
    statuses = listed.split(",") if listed else STATUSES
    for status in statuses:
        if status not in STATUSES:
            raise InputError(f"unknown status '{status[:50]}'; there are {', '.join(STATUSES)}")
    return statuses


def _document(body: Text) -> Document:
    return Document(body.text, name=body.document, language=body.language)


def _with_propositions(sentence: ParsedSentence) -> dict[str, Any]:
    if sentence.facts is None:
        return sentence.to_json()
    facts = {"propositions": sentence.propositions, "mentions": sentence.mentions}
    return {**sentence.to_json(), **msgspec.to_builtins(facts)}


def _lines(record: Callable[[ParsedSentence], Any]) -> Callable[[Document], list[str]]:
    return lambda part: [json_line(record(sentence)) for sentence in part if sentence.tokens]


def _listed(parts: list[list[str]], **others: Any) -> Answer:
    rest = "".join(f', "{name}": {json_line(value)}' for name, value in others.items())
    return Answer(f'{{"sentences": [{",".join(chain.from_iterable(parts))}]{rest}}}')


def _json(record: Struct) -> Answer:
    return Answer(json_line(msgspec.to_builtins(record)))
