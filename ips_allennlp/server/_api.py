"""The routes under /api: what each takes, does and gives."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from ips_allennlp import __version__
from ips_allennlp.core.graph import ROLES
from ips_allennlp.documents import (
    GRAPH_WRITERS,
    Document,
    FactEdge,
    FactGraph,
    FactWriter,
    Node,
    ParsedSentence,
    Recipient,
)
from ips_allennlp.formats import json_line
from ips_allennlp.lexicon import glossary
from ips_allennlp.propositions import STATUSES, whole_words
from ips_allennlp.propositions.statuses import check_statuses
from ips_allennlp.reading import EXTENSIONS
from ips_allennlp.server import _shapes
from ips_allennlp.server._jobs import Job, Jobs
from ips_allennlp.server._notes import Notes
from ips_allennlp.server._turns import IsAbandoned
from ips_allennlp.text import ENGLISH, writing_of
from ips_allennlp.transitions import steps_of

DOWNLOADS = {
    "csv": ("text/csv", "propositions.csv"),
    "triples": ("text/tab-separated-values", "triples.tsv"),
    "graphml": ("application/graphml+xml", "facts.graphml"),
    "turtle": ("text/turtle", "facts.ttl"),
    "answer": ("text/csv", "answer.csv"),
}


class Answer(NamedTuple):
    """JSON, or else the table of `DOWNLOADS` that is named, which cannot hold its `notes`."""

    content: str
    table: str | None = None
    notes: Sequence[str] = ()


class Route(NamedTuple):
    """One with a `body` is posted to. If its query is an `Upload`, the body may be a file.

    `act` takes the query, the body and an `IsAbandoned`.
    """

    path: str
    act: Callable[[Any, Any, IsAbandoned], Awaitable[Answer]]
    gives: type
    query: type
    body: type | None = None

    @property
    def takes_files(self) -> bool:
        return issubclass(self.query, _shapes.Upload)


def routes(jobs: Jobs, max_request_bytes: int, max_file_bytes: int) -> list[Route]:
    parsers = jobs.parsers

    async def extract(query: _shapes.Format, body: Any, is_abandoned: IsAbandoned) -> Answer:
        """Who did what: each sentence's predicates, with their arguments as phrases."""
        statuses, fields = _statuses(query.status), list(dict.fromkeys(query.keep_field))
        notes = Notes(parsers, statuses, has_triples=query.to not in ("json", "csv"))
        job = await jobs.job(query, body, is_abandoned)
        if query.to in GRAPH_WRITERS:
            graph = FactGraph(statuses=statuses, explains=query.explain)
            items = await job.results(None, True, notes.noting(lambda one: list(graph.of([one]))))
            return Answer(
                "".join(GRAPH_WRITERS[query.to](chain(*items), fields)), query.to, [*notes]
            )
        writer = FactWriter(
            query.to, statuses=statuses, fields=fields, explains=query.explain, is_exact=query.exact
        )
        if query.to != "json":
            rows = await job.results(None, True, notes.noting(writer.dumps))
            return Answer("".join([writer.header, *rows]), query.to, [*notes])
        return _listed(
            await job.results(None, True, notes.noting(_lines(writer.record))), job, notes
        )

    async def parse(query: _shapes.UploadAndTasks, body: Any, is_abandoned: IsAbandoned) -> Answer:
        """Each sentence's tokens and graphs, and its propositions if `srl` is among the tasks."""
        job = await jobs.job(query, body, is_abandoned)
        recipients: list[Recipient] = []
        graph = FactGraph(explains=True, recipients=recipients)
        lines, notes = _lines(_with_propositions), Notes(parsers)
        items: list[Node | FactEdge] = []

        def write(part: Document) -> list[str]:
            items.extend(graph.of([part]) if ROLES in wanted else ())
            return lines(part)

        wanted = job.parser.checked_tasks(query.task or getattr(body, "tasks", None))
        parts = await job.results(wanted, None, notes.noting(write))
        nodes, edges = (
            [one for one in items if isinstance(one, kind)] for kind in (Node, FactEdge)
        )
        return _listed(parts, job, notes, graph=_shapes.Graph(nodes, edges, recipients))  # type: ignore[arg-type]

    async def explain(query: _shapes.Name, *_: Any) -> Answer:
        """What a task, label, role, sense or word means, as `ips explain` says it."""
        meanings = [
            _shapes.Meaning(one.name, one.title, one.meaning, one.example, dict(one.parts))
            for one in glossary.explain(query.name)
        ]
        return as_answer(_shapes.Explanation(meanings))

    async def model(query: _shapes.Choice, *_: Any) -> Answer:
        """The model's tasks and the size limits. It does not wait for the parser."""
        own = jobs.parser(query.model)
        halves = {code: _halves(code) for code in own.languages or [ENGLISH]}
        about = own.tasks, max_request_bytes, max_file_bytes, own.languages, [*parsers], halves
        return as_answer(_shapes.Model(__version__, *about, EXTENSIONS))

    return [
        Route("/api/extract", extract, _shapes.Extraction, _shapes.Format, _shapes.Text),
        Route("/api/parse", parse, _shapes.Parse, _shapes.UploadAndTasks, _shapes.TextAndTasks),
        Route("/api/explain", explain, _shapes.Explanation, _shapes.Name),
        Route("/api/model", model, _shapes.Model, _shapes.Choice),
    ]


def _halves(language: str) -> dict[str, str]:
    """A key of two words says what a half is after another, and is no half itself."""
    return {half: word for half, word in writing_of(language).halves.items() if " " not in half}


def _statuses(lists: Iterable[str]) -> Sequence[str]:
    statuses = [status for listed in lists if listed for status in listed.split(",")]
    check_statuses(statuses)
    return list(dict.fromkeys(statuses)) or STATUSES


def _with_propositions(sentence: ParsedSentence) -> dict[str, Any]:
    more: dict[str, Any] = {"steps": [*steps_of(sentence)]} if sentence.transitions else {}
    if (facts := sentence.facts) is not None:
        more.update(propositions=facts.propositions, mentions=facts.mentions, values=facts.values)
        if facts.propositions and (words := tuple(whole_words(sentence))) != sentence.tokens:
            more["whole_words"] = words
    return {**sentence.to_json(), **msgspec.to_builtins(more)}


def _lines(record: Callable[[ParsedSentence], Any]) -> Callable[[Document], list[str]]:
    return lambda part: [json_line(record(sentence)) for sentence in part if sentence.tokens]


def _listed(parts: list[list[str]], job: Job, notes: Notes, **others: Any) -> Answer:
    others |= {"notes": [*notes], "left_out": notes.left_out}
    others |= {} if job.documents is None else {"documents": job.documents}
    rest = json_line(msgspec.to_builtins(others)).removeprefix("{")
    return Answer(f'{{"sentences": [{",".join(chain.from_iterable(parts))}], {rest}')


def as_answer(record: Struct) -> Answer:
    return Answer(json_line(msgspec.to_builtins(record)))
