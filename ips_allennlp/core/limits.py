"""Bounds on input, which keep a parser's memory and time in hand."""

import re
from dataclasses import dataclass

from ips_allennlp.core.graph import Sentence


@dataclass(frozen=True)
class Limits:
    """Input past a limit is refused, never cut short."""

    max_words: int = 1_000
    max_word_length: int = 10_000
    max_line_bytes: int = 16 * 2**20
    max_pages: int = 20_000
    # Of a document that is read whole, as all but plain text and tables are.
    max_unpacked_bytes: int = 2**29
    max_nesting: int = 1_000

    def check(self, sentence: Sentence) -> None:
        if len(sentence.tokens) > self.max_words:
            raise sentence.error(self.too_many_words())
        # Text that has yet to be split is checked too, before a tokenizer labours over it.
        words = sentence.tokens or (word[0] for word in re.finditer(r"\S+", sentence.text or ""))
        longest = max(map(len, words), default=0)
        if longest > self.max_word_length:
            raise sentence.error(
                f"a word of {longest:,} characters is over the limit of "
                f"{self.max_word_length:,} (raise --max-word-length or max_word_length)"
            )

    def too_many_words(self) -> str:
        return f"longer than the limit of {self.max_words:,} words (raise --max-words or max_words)"

    def line_too_long(self) -> str:
        return (
            f"the line is over the limit of {self.max_line_bytes:,} bytes "
            "(raise --max-line-bytes or max_line_bytes)"
        )

    def too_many_pages(self, count: int) -> str:
        return (
            f"{count:,} pages are over the limit of {self.max_pages:,} "
            "(raise --max-pages or max_pages)"
        )

    def too_large(self) -> str:
        return (
            f"unpacked, the document is over the limit of {self.max_unpacked_bytes:,} bytes "
            "(raise --max-unpacked-bytes or max_unpacked_bytes)"
        )

    def too_deep(self) -> str:
        return (
            f"the document is nested past the limit of {self.max_nesting:,} levels "
            "(raise --max-nesting or max_nesting)"
        )


DEFAULT_LIMITS = Limits()
