"""What every reader gives."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin
from ips_allennlp.reading._days import checked_date
from ips_allennlp.reading.markup import Mark, Markup

# The `Origin.format` of a text that is not its file's own characters, and so has none of its lines.
EXTRACTED = "extracted"


@dataclass(eq=False, repr=False)
class RawDocument:
    """A text, or a corpus's sentences, whose `offsets` index `text`.

    A long one may be streamed in parts. Each but the last `is_continued`, and its `text` begins
    at `start` in the whole.
    """

    text: str = ""
    sentences: Sequence[Any] = ()
    _: KW_ONLY
    name: str | None = None
    # The record's file, where its name does not tell it from those of other files.
    file: str | None = None
    # Other cells of the record, to be written beside the results.
    fields: Mapping[str, str] = field(default_factory=dict)
    # That of its sentences, in ISO 8601, unless they are of a message that has its own.
    date: str | None = None
    markup: Markup = "auto"
    # What its reader knew of the blocks of `text`, such as their pages.
    marks: Sequence[Mark] = ()
    # Whether each line of the text is one sentence.
    by_lines: bool = False
    start: int = 0
    is_continued: bool = False
    origin: Origin = field(default_factory=Origin)
    # Why it, or something in it, could not be read or parsed.
    error: InputError | None = None
    # What it has that holds no text to read, such as an attached picture or a scanned page.
    passed_over: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.date = None if self.date is None else checked_date(self.date)
