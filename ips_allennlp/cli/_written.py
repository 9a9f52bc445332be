"""Results that are read, parsed and formatted in one go, so that a worker can do all three."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from ips_allennlp.core.errors import InputError
from ips_allennlp.documents import Document, numbered
from ips_allennlp.documents.shares import Load

if TYPE_CHECKING:
    from ips_allennlp.runtime import Parser
    from ips_allennlp.runtime.workers import Kept

# A sentence without an id has its number in the whole input, which a worker cannot know. So it
# numbers its own share after this mark, which no text can have, and the main process adds the rest.
_MARK = "\0"
_MARKED_LINE = re.compile(r'^\{"id": "\\u0000(\d+)', re.MULTILINE)


class Written(NamedTuple):
    """The `result` that was made of a part's `sentences`, and what a warning would say of it."""

    name: str | None
    left_out: Mapping[str, int]
    passed_over: tuple[str, ...]
    is_continued: bool
    sentences: int
    result: Any


def written(
    parser: "Parser",
    loads: Iterable[Load],
    write: Callable[[Document], Any],
    on_error: Callable[[InputError], None],
    kept: "Kept | None" = None,
    with_ids: bool = True,
) -> Iterator[Written]:
    """`write` takes each part with its facts. It must pickle, and give plain data."""
    from ips_allennlp.runtime.steps import LeftOut
    from ips_allennlp.runtime.workers import Job

    left_out, count, before = LeftOut(parser.languages), 0, 0

    def renumbered(error: InputError) -> InputError:
        if not (error.sentence_id or "").startswith(_MARK):
            return error
        number = before + int((error.sentence_id or "")[1:])
        return type(error)(error.cause, error.path, error.line, str(number))

    job = Job(partial(_run, write, with_ids), lambda error: on_error(renumbered(error)), kept)
    try:
        for share in parser.spread(loads, job):
            for one in map(Written._make, share):
                left_out.add(*one[:4])
                count += one.sentences
                if isinstance(one.result, str):
                    one = one._replace(
                        result=_MARKED_LINE.sub(partial(_line_start, before), one.result)
                    )
                yield one
            before = count
    except InputError as error:
        raise renumbered(error) from None
    left_out.warn()


def _line_start(before: int, found: re.Match[str]) -> str:
    return f'{{"id": "{before + int(found[1])}'


def _run(
    write: Callable[[Document], Any],
    with_ids: bool,
    parser: "Parser",
    documents: Iterable[Document],
    on_error: Callable[[InputError], None] | None,
) -> Iterator[Written]:
    parts = numbered(parser.split(documents), with_ids, _MARK)
    return (
        Written(
            part.name, part.left_out, part.passed_over, part.is_continued, len(part), write(part)
        )
        for part in parser.parts_of(parts, on_error, facts=True)
    )
