"""The routes under /api."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from ips_allennlp import __version__
from ips_allennlp.core.graph import ROLES, Sentence
from ips_allennlp.formats import json_line, without_surrogates
from ips_allennlp.lexicon import glossary
from ips_allennlp.propositions import Writer, propositions_of, tasks_for_propositions
from ips_allennlp.server import _schemas
from ips_allennlp.server._schemas import answer
from ips_allennlp.server._turns import Turns

if TYPE_CHECKING:
    from fastapi import FastAPI

    from ips_allennlp.runtime import Parser

_DOWNLOADS = {
    "csv": ("text/csv", "propositions.csv"),
    "triples": ("text/tab-separated-values", "triples.tsv"),
}
_BAD_REQUEST = answer("The request is malformed, or cannot be met.", _schemas.Refusal)
_REFUSALS: dict[int | str, dict[str, Any]] = {
    413: answer("The body is over the size limit.", _schemas.Refusal),
    422: _BAD_REQUEST,
}


def add_routes(app: "FastAPI", parser: "Parser", max_request_bytes: int) -> None:
    from fastapi import Query, Request, Response
    from pydantic import BaseModel, ConfigDict, Field

    turns = Turns(parser)

    class Text(BaseModel):
        """A text of any number of sentences."""

        model_config = ConfigDict(
            extra="forbid", json_schema_extra={"examples": [{"text": "Kim sold the car to Lee."}]}
        )
        text: str
        document: str = Field("text", max_length=200, description="Its name in the results.")

    class TextAndTasks(Text):
        """A text, and the tasks to parse it for."""

        tasks: list[str] | None = Field(None, description="By default, all the model's.")

    def as_json(record: msgspec.Struct) -> Response:
        return Response(json_line(msgspec.to_builtins(record)), media_type="application/json")

    def as_sentences(lines: list[str]) -> Response:
        return Response(f'{{"sentences": [{",".join(lines)}]}}', media_type="application/json")

    media_types = (media_type for media_type, _ in _DOWNLOADS.values())
    extraction = answer("The propositions.", _schemas.Extraction, *media_types)

    @app.post("/api/extract", responses={200: extraction, **_REFUSALS})
    async def extract(
        body: Text,
        request: Request,
        to: Annotated[
            Literal["json", "csv", "triples"], Query(description="As for `ips extract --to`.")
        ] = "json",
    ) -> Response:
        """Who did what: each sentence's predicates, with their arguments as phrases."""
        tasks, writer = tasks_for_propositions(parser.tasks), Writer(to)
        lines = await turns.results(
            body.text, body.document, tasks, writer.dumps, request.is_disconnected
        )
        if to == "json":
            return as_sentences(lines)
        media_type, name = _DOWNLOADS[to]
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        table = without_surrogates("".join([writer.header, *lines]))
        return Response(table, headers=headers, media_type=media_type)

    @app.post("/api/parse", responses={200: answer("The graphs.", _schemas.Parse), **_REFUSALS})
    async def parse(body: TextAndTasks, request: Request) -> Response:
        """Each sentence's tokens and graphs, and its propositions if `srl` is among the tasks."""
        tasks = parser.checked_tasks(body.tasks)
        return as_sentences(
            await turns.results(body.text, body.document, tasks, _line, request.is_disconnected)
        )

    explanation = answer("All that the name means.", _schemas.Explanation)

    @app.get("/api/explain", responses={200: explanation, 422: _BAD_REQUEST})
    def explain(
        name: Annotated[
            str, Query(max_length=100, description="Such as `ARG2`.", examples=["sell.01"])
        ],
    ) -> Response:
        """What a task, label, role, sense or word means, as `ips explain` says it."""
        meanings = [
            _schemas.Meaning(one.name, one.title, one.meaning, one.example, dict(one.parts))
            for one in glossary.explain(name)
        ]
        return as_json(_schemas.Explanation(meanings))

    @app.get("/api/model", responses={200: answer("The server is up.", _schemas.Model)})
    async def model() -> Response:
        """The model's tasks and the size limit. It does not wait for the parser."""
        return as_json(_schemas.Model(__version__, parser.tasks, max_request_bytes))


def _line(sentence: Sentence) -> str:
    record = sentence.to_json()
    if ROLES in sentence.graphs:
        record["propositions"] = msgspec.to_builtins(propositions_of(sentence))
    return json_line(record)
