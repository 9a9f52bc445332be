"""The block of a document that a sentence stands in: what every kind of file is read into."""

from collections.abc import Mapping
from typing import Any, NamedTuple

BLOCK_KINDS = ("paragraph", "heading", "item", "cell", "quotation", "message", "note")
PARAGRAPH, HEADING, ITEM, CELL, QUOTATION, MESSAGE, NOTE = BLOCK_KINDS

# The fields that results have, by their keys there.
_KEYS = {
    "block": "kind",
    **{name: name for name in ("page", "speaker", "date", "title", "quoted", "quoted_from")},
}


class Block(NamedTuple):
    """What is known of a block at one of its sentences. It may go on to another `page`."""

    kind: str = PARAGRAPH
    # Counted from 1, at the sentence's first word.
    page: int | None = None
    # A message's sender, or a subtitle's voice.
    speaker: str | None = None
    # That of the message, or else of the document, in ISO 8601: a day, or a day and a time.
    date: str | None = None
    title: str | None = None
    # Whether these are another's words than the author's, and whose, if the document says.
    quoted: bool = False
    quoted_from: str | None = None
    # The character of the document at which it begins, which tells it from the next block.
    start: int = 0
    language: str | None = None

    def to_json(self) -> dict[str, Any]:
        """Only what sets it apart from a plain paragraph."""
        if self[: len(_KEYS)] == PLAIN[: len(_KEYS)]:
            return {}
        values = ((key, getattr(self, name), getattr(PLAIN, name)) for key, name in _KEYS.items())
        return {key: value for key, value, usual in values if value != usual}

    @classmethod
    def from_json(cls, record: Mapping[str, Any]) -> "Block":
        return cls(**{name: record[key] for key, name in _KEYS.items() if key in record})


PLAIN = Block()
