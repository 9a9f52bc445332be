"""Names as typed spans of words, and as a tag for each word."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

# In a data path, `names=FILE` teaches a file's names and none of its graphs.
NAMES = "names"
# The types of the shipped models, whose order trained networks rely on. A user may train others.
PERSON, ORGANISATION, PLACE, OTHER = TYPES = ("person", "organisation", "place", "other")
OUTSIDE, BEGIN, INSIDE = "O", "B-", "I-"


class Name(NamedTuple):
    """The tokens from `start` up to `end`. The other fields come with a sentence's propositions."""

    start: int
    end: int
    type: str
    start_char: int | None = None
    end_char: int | None = None
    text: str | None = None

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value is not None}


def tags_of(names: Iterable[Name], length: int) -> list[str]:
    """In IOB2, where every name begins with `B-`."""
    tags = [OUTSIDE] * length
    for start, end, kind, *_ in names:
        tags[start:end] = [BEGIN + kind, *[INSIDE + kind] * (end - start - 1)]
    return tags


def names_in(tags: Sequence[str]) -> tuple[Name, ...]:
    """From IOB1 or IOB2: an `I-` that continues no name of its type begins one."""
    names: list[Name] = []
    for word, tag in enumerate(tags):
        if tag == OUTSIDE:
            continue
        kind = tag[len(BEGIN) :]
        if tag.startswith(INSIDE) and names and names[-1][1:3] == (word, kind):
            names[-1] = Name(names[-1].start, word + 1, kind)
        else:
            names.append(Name(word, word + 1, kind))
    return tuple(names)
