"""A request's text or file, read into sentences and parsed in turns."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NoReturn, TypeVar

from ips_allennlp.core.errors import InputError
from ips_allennlp.documents import Document, Reading, joined, numbered, read_bytes
from ips_allennlp.reading import checked_date
from ips_allennlp.runtime import Parser
from ips_allennlp.runtime.workers import WORTH_STARTING
from ips_allennlp.server._shapes import DocumentText, Text, Upload
from ips_allennlp.server._turns import WORDS_A_TURN, IsAbandoned, Turns

T = TypeVar("T")

_SHOWN_CHARACTERS = 60
_OPTION = re.compile(r"--(text-field|id-field|keep-field|date-field|encoding|markup)\b")


@dataclass(frozen=True)
class Job:
    """`parts` are split into sentences. `documents` are a file's.

    A `large` input has every core, as in the commands, while the others go on taking their `turns`.
    """

    parser: Parser
    parts: list[Document]
    documents: list[DocumentText] | None
    turns: Turns
    large: Turns
    is_abandoned: IsAbandoned

    async def results(
        self, tasks: Sequence[str] | None, facts: bool | None, write: Callable[[Document], T]
    ) -> list[T]:
        """`write` of each part, once it is parsed."""
        is_large = sum(len(part.text) for part in self.parts) >= WORTH_STARTING
        parser = self.parser if is_large else self.parser.in_turns(WORDS_A_TURN)
        parts = parser.pipe(self.parts, tasks, on_error=self._refuse, facts=facts, in_parts=True)
        run = self.large.results_alone if is_large else self.turns.results
        return await run((write(part) for part in parts), self.is_abandoned)

    def _refuse(self, error: InputError) -> NoReturn:
        """A text has no lines to go by, so a sentence is named by its number and its beginning."""
        for sentence in (one for part in self.parts for one in part):
            if sentence.id == error.sentence_id and sentence.place:
                start = " ".join((sentence.readable_text or " ".join(sentence.tokens)).split())
                name = f'{sentence.place.sentence}, which begins "{start[:_SHOWN_CHARACTERS]}"'
                raise InputError(error.cause, error.path, error.line, name)
        raise error


class Jobs:
    """A file may hold as many characters of text, `most_characters`, as a request's JSON can."""

    def __init__(self, parsers: Mapping[str, Parser], most_characters: int) -> None:
        self.parsers, self._most_characters = parsers, most_characters
        # A long PDF is read in one turn, for which no text should have to wait.
        self._parsing, self._reading = Turns("ips-parser"), Turns("ips-reader")
        self._large = Turns("ips-large")

    def parser(self, name: str | None) -> Parser:
        if name is not None and name not in self.parsers:
            raise InputError(f"unknown model '{name}'; this server has {', '.join(self.parsers)}")
        return self.parsers[name or next(iter(self.parsers))]

    async def job(self, query: Upload, body: Text | bytes, is_abandoned: IsAbandoned) -> Job:
        if isinstance(body, Text):
            parser = self.parser(body.model)
            document = Document(
                body.text, name=body.document, language=body.language, date=body.date
            )
            parts = await self._parsing.results(numbered(parser.split([document])), is_abandoned)
            return Job(parser, parts, None, self._parsing, self._large, is_abandoned)
        parser = self.parser(query.model)
        parts = await self._reading.results(self._parts(parser, query, body), is_abandoned)
        documents = [DocumentText(one.name or "", one.text) for one in joined(parts)]
        return Job(parser, parts, documents, self._parsing, self._large, is_abandoned)

    def _parts(self, parser: Parser, query: Upload, content: bytes) -> Iterator[Document]:
        if (query.id_field or query.keep_field or query.date_field) and not query.text_field:
            raise InputError("the other fields need text_field, which names that of the text")
        reading = Reading(
            query.text_field,
            query.id_field,
            tuple(dict.fromkeys(query.keep_field)),
            markup=query.markup,
            date=checked_date(query.date or ""),
            date_field=query.date_field,
            limits=parser.limits,
        )
        documents = read_bytes(query.file or "", content, reading, query.encoding)
        shown = held = 0
        for part in numbered(parser.split(_in_language(documents, query.language))):
            shown += sum(len(one.readable_text or " ".join(one.tokens)) + 1 for one in part)
            if shown > self._most_characters:
                raise InputError(
                    f"its text is over the limit of {self._most_characters:,} characters; use ips "
                    "extract, or start the server with a higher --max-request-bytes",
                    query.file,
                )
            if (held := held + len(part.text)) > parser.limits.max_unpacked_bytes:
                raise InputError(parser.limits.too_large(), query.file)
            yield part


def _in_language(parts: Iterator[Document], language: str | None) -> Iterator[Document]:
    return (replace(part, language=language or part.language) for part in parts)


def in_the_api_s_terms(message: str) -> str:
    """A reader's advice names the command's options, of which these are parameters here."""
    return _OPTION.sub(lambda found: found[1].replace("-", "_"), message)
