"""What a user can say about how files are to be read."""

from dataclasses import dataclass
from typing import Literal, get_args

from ips_allennlp.core.limits import DEFAULT_LIMITS, Limits
from ips_allennlp.reading.markup import Markup

Quoting = Literal["double", "none"]
QUOTINGS: tuple[Quoting, ...] = get_args(Quoting)


@dataclass(frozen=True)
class Reading:
    """Each is the command's option of that name. What is None is told from the file."""

    text_field: str | None = None
    id_field: str | None = None
    keep_fields: tuple[str, ...] = ()
    separator: str | None = None
    quoting: Quoting | None = None
    header_row: int | None = None
    lines: bool = False
    markup: Markup | None = None
    format: str | None = None
    limits: Limits = DEFAULT_LIMITS
    date: str | None = None
    date_field: str | None = None

    @property
    def named_fields(self) -> list[str]:
        return [
            name
            for name in (self.text_field, self.id_field, self.date_field, *self.keep_fields)
            if name
        ]
