"""The raw paragraphs of a UD treebank, with the places of its sentences and words."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ips_allennlp import formats

Span = tuple[int, int]


class Passage(NamedTuple):
    text: str
    # Each sentence is the spans of its words.
    sentences: list[list[Span]]


def paragraphs(path: Path) -> Iterator[Passage]:
    text, sentences = "", []
    for sentence in formats.read(path):
        if sentences and any(
            "newpar" in one or "newdoc" in one for one in sentence.origin.comments
        ):
            yield Passage(text.rstrip(), sentences)
            text, sentences = "", []
        spans, place = [], len(text)
        text += sentence.text or " ".join(sentence.tokens)
        for word in sentence.tokens:
            start = text.index(word, place)
            place = start + len(word)
            spans.append((start, place))
        sentences.append(spans)
        text += "" if "SpaceAfter=No" in sentence.columns.get("misc", ("",))[-1] else " "
    yield Passage(text.rstrip(), sentences)
