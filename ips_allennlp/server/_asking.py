"""The routes that answer questions, of the server's index or of a text."""

from asyncio import to_thread
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from ips_allennlp import asking
from ips_allennlp.core.errors import InputError
from ips_allennlp.index import Index, Passage, TemporaryIndex, passage_at
from ips_allennlp.server._api import Answer, Route, as_answer
from ips_allennlp.server._jobs import Jobs
from ips_allennlp.server._notes import Notes
from ips_allennlp.server._shapes import Language, ModelName, Text, Upload
from ips_allennlp.server._turns import IsAbandoned

Number = Annotated[int, Meta(ge=0, le=2**62)]


class Question(Struct, forbid_unknown_fields=True):
    """A `question`, several wordings of one, or a shipped `table`. Without `text`, of the index."""

    question: Annotated[str, Meta(examples=["Who bought what?"])] | list[str] | None = None
    table: str | None = None
    status: list[str] = []
    since: str | None = None
    until: str | None = None
    min_confidence: float = 0
    exact: bool = False
    text: str | None = None
    date: Annotated[str, Meta(max_length=40)] | None = None
    language: Language | None = None
    model: ModelName | None = None


class Form(Struct):
    to: Literal["json", "csv"] = "json"


class Rows(Struct):
    """`understood` has each question as it was read. Only one without slots has a `verdict`."""

    slots: list[str]
    rows: list[asking.RowFields]
    understood: list[str]
    verdict: str | None
    notes: list[str]


class Words(Struct):
    """As a cell or a piece of evidence has them."""

    sentence_id: Number
    start_char: Number | None = None
    end_char: Number | None = None


class Nothing(Struct):
    pass


class Contents(Struct):
    """The number of the index's `documents`, and the description of each shipped table."""

    documents: int
    tables: dict[str, str]


def routes(jobs: Jobs, index: Index | None) -> list[Route]:
    tables = asking.shipped_tables()

    async def ask(query: Form, body: Question, is_abandoned: IsAbandoned) -> Answer:
        """A row for each event that answers a question, with each cell traced to its words."""
        if bool(body.question) == bool(body.table):
            raise InputError('give either a question, such as "Who bought what?", or a table')
        if body.table and body.table not in tables:
            raise InputError(f"unknown table '{body.table[:50]}'; there are {', '.join(tables)}")
        if body.text is None and index is None:
            raise InputError("this server has no index; give a text, or run ips serve facts.db")
        parser, notes = jobs.parser(body.model), Notes(jobs.parsers)
        asked = tables[body.table] if body.table else body.question or ""
        understood = await to_thread(lambda: parser.understand(asked))
        parts = None
        if body.text is not None:
            text = Text(body.text, date=body.date, language=body.language, model=body.model)
            job = await jobs.job(Upload(), text, is_abandoned)
            parts = await job.results(None, True, notes.noting(lambda part: part))

        def answered() -> Answer:
            source = index if parts is None and index is not None else TemporaryIndex(parts or ())
            names = ("status", "since", "until", "min_confidence", "exact")
            found = parser.ask(understood, source, **{one: getattr(body, one) for one in names})
            remarks = [*(notes if parts else ()), *found.notes]
            if query.to == "csv":
                return Answer("".join(asking.as_csv(found)), "answer", remarks)
            rows: Any = [one.to_json() for one in found]
            return as_answer(Rows(found.slots, rows, found.understood, found.verdict, remarks))

        return await to_thread(answered)

    found = [Route("/api/ask", ask, Rows, Form, Question)]
    if index is None:
        return found

    async def passage(query: Words, *_: object) -> Answer:
        """A cell's words in their document."""

        def read() -> Passage:
            with index.opened() as database:
                return passage_at(database, query.sentence_id, query.start_char, query.end_char)

        return as_answer(await to_thread(read))

    async def contents(*_: object) -> Answer:
        """What there is to ask."""
        count = await to_thread(index.__len__)
        return as_answer(Contents(count, {name: one.description for name, one in tables.items()}))

    return [
        *found,
        Route("/api/passage", passage, Passage, Words),
        Route("/api/index", contents, Contents, Nothing),
    ]
