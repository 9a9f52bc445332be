"""A run's sentences numbered as a whole, and one of several consecutive shares of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ips_allennlp.documents._document import Document, ParsedSentence
from ips_allennlp.reading import EXTRACTED
from ips_allennlp.text import ENGLISH

# What a sentence that came split weighs, beside the characters of a raw text.
_SENTENCE_WEIGHT = 100


def numbered(
    parts: Iterable[Document], with_ids: bool = True, prefix: str = ""
) -> Iterator[Document]:
    """Gives a document without sentences an empty one, and a sentence without an id its number."""
    count, has_sentences = 0, False
    for part in parts:
        sentences = part.sentences
        if not (sentences or has_sentences or part.is_continued):
            sentences = (ParsedSentence(origin=part.origin, place=part.place(1, None)),)
        has_sentences = part.is_continued and (has_sentences or bool(sentences))
        if with_ids:
            sentences = tuple(
                one if one.id else replace(one, id=f"{prefix}{number}")
                for number, one in enumerate(sentences, count + 1)
            )
        count += len(sentences)
        yield replace(part, sentences=sentences)


@dataclass(frozen=True)
class Shard:
    """The share `number` of `count`, from 1."""

    number: int
    count: int

    def of(
        self, parts: Iterable[Document], whole: Iterable[Document], cuts_files: bool = True
    ) -> Iterator[Document]:
        """Its `parts`, which are split. `whole` is the same input as it was read, to be weighed.

        Only a long file of English is shared between shards, and only if `cuts_files`.
        """
        total = sum(map(_weight, whole))
        position, owner, may_cut = 0, 1, True
        for part in parts:
            if may_cut:
                owner = 1 + min(position * self.count // total, self.count - 1)
            if owner > self.number:
                return
            if owner == self.number:
                yield part
            position += _weight(part)
            is_long_file = part.origin.format != "record" and part.language == ENGLISH
            may_cut = (cuts_files and is_long_file) or not part.is_continued


def _weight(part: Document) -> int:
    is_raw = part.origin.format in ("text", "record", EXTRACTED)
    size = len(part.text) if is_raw else _SENTENCE_WEIGHT * len(part)
    return size + (not part.is_continued)
