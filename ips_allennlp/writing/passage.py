"""A stretch of text with its words, as the rules look at it."""

from typing import TYPE_CHECKING

from ips_allennlp.writing.spelling import Span

if TYPE_CHECKING:
    from ips_allennlp.writing._rules import Writing

# No rule looks further than this many words past the end.
_PADDING = 10


class Passage:
    """`words` is padded with empty words, so that a rule may look past either end."""

    def __init__(self, text: str, spans: list[Span], writing: "Writing") -> None:
        self.writing = writing
        self.text = text
        self.spans = spans
        self.words = [text[start:end] for start, end in spans] + [""] * _PADDING

    def lower(self, place: int) -> str:
        return self.words[place].lower()

    def is_glued(self, place: int) -> bool:
        """Whether a word follows the one before it with no space between."""
        return 0 < place < len(self.spans) and self.spans[place - 1][1] == self.spans[place][0]

    def gap(self, place: int) -> str:
        """The whitespace before a word that is not the first."""
        return self.text[self.spans[place - 1][1] : self.spans[place][0]]

    def first_word(self, place: int) -> int:
        """The place of the word that follows any opening quotes and brackets here."""
        for found in range(place, min(place + 3, len(self.spans))):
            if self.words[found] not in ('"', "'", "''", "``", "(", "[", "*", "**", "_", "¿", "¡"):
                return found
        return place

    def opens_a_quotation(self, place: int) -> bool:
        """By the quotation marks shortly before it."""
        return (
            self.words[place] == '"' and not self.words[max(0, place - 200) : place].count('"') % 2
        )

    def is_in_brackets(self, start: int, place: int) -> bool:
        """Whether a word is in a short aside, within the sentence that began at `start`."""
        before = self.words[max(start + 1, place - 12) : place + 1]
        return before.count("(") > before.count(")") and ")" in self.words[place : place + 12]
