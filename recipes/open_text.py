"""Unlabelled English like users' own, for a teacher to label. Each source is openly licensed."""

import gzip
import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from ips_allennlp import entities, formats
from ips_allennlp.core.graph import Place, Sentence
from ips_allennlp.text import TextSplitter
from recipes.gold import letters

# The name of the documents whose sentences have nothing to do with each other.
UNRELATED = "sentences"

_SIZES = range(2, 61)
_WORDS_A_DOCUMENT = 1000

Words = tuple[str, ...]


def open_text(corpora: Path, held_out: set[str]) -> Iterator[Sentence]:
    """Each sentence has its place in a document of about 1,000 words. None comes twice."""
    splitter, seen = TextSplitter(), set(held_out)

    def split(kind: str) -> Iterator[list[Words]]:
        return ([one.tokens for one in splitter.sentences(text)] for text in _texts(corpora, kind))

    def lines(kind: str) -> Iterator[list[Words]]:
        return (
            [splitter.with_words(Sentence(text=line)).tokens for line in text.splitlines()]
            for text in _texts(corpora, kind)
        )

    seen.update(letters(words) for text in split("unseen") for words in text)
    # By kind: its texts, and the most words that it gives.
    kinds = {
        "masc": (lines("masc"), 450_000),
        "encyclopedia": (split("encyclopedia"), 400_000),
        "countries": (split("countries"), 150_000),
        "licences": (split("licences"), 350_000),
        "manuals": (split("manuals"), 200_000),
        "products": (lines("products"), 150_000),
        "films": (lines("films"), 100_000),
        "speeches": (split("speeches"), 200_000),
        "fiction": (split("fiction"), 150_000),
        "biographies": (_unmarked(corpora / "gap/train.tsv.gz"), 200_000),
        "novels": (_unmarked(corpora / "litbank/train.conll.gz"), 200_000),
        f"{UNRELATED}-notes": (lines("notes"), 100_000),
        f"{UNRELATED}-wordnet": (lines("wordnet"), 300_000),
        f"{UNRELATED}-framenet": (lines("framenet"), 2_000_000),
    }
    for kind, (texts, most) in kinds.items():
        documents = [own for text in texts for own in _pieces(_fresh(text, seen))]
        random.Random(0).shuffle(documents)
        for number, document in enumerate(documents):
            if (most := most - sum(map(len, document))) < 0:
                break
            for place, words in enumerate(document, 1):
                yield Sentence(words, place=Place(f"{kind}-{number}", place))


def _fresh(sentences: Iterable[Words], seen: set[str]) -> Iterator[Words]:
    for words in sentences:
        if len(words) in _SIZES and max(map(len, words)) < 60 and letters(words) not in seen:
            seen.add(letters(words))
            yield words


def _pieces(sentences: Iterable[Words]) -> Iterator[list[Words]]:
    piece: list[Words] = []
    for words in sentences:
        piece.append(words)
        if sum(map(len, piece)) >= _WORDS_A_DOCUMENT:
            yield piece
            piece = []
    if piece:
        yield piece


def _texts(corpora: Path, kind: str) -> Iterator[str]:
    with gzip.open(corpora / f"open-text/{kind}.jsonl.gz") as lines:
        yield from (json.loads(line)["text"] for line in lines)


def _unmarked(path: Path) -> Iterator[list[Words]]:
    for document in entities.read_marked(formats.resolve_one(path)):
        yield [one.tokens for one in document.sentences]
