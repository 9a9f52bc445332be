"""A Python caller's text: a string, or sentences that are split into words already."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin, Sentence
from ips_allennlp.documents._document import Document


def as_document(given: Any, origin: Origin) -> Document:
    """Given words get a text, with a space between words and a line for each sentence."""
    if isinstance(given, str):
        return Document(given, origin=origin)
    advice = 'a text must be a str, or sentences of words such as [["Dogs", "bark"]]'
    if not _is_list(given):
        raise TypeError(f"{advice}, not {type(given).__name__}")
    sentences: list[Sentence] = []
    start = 0
    for words in given:
        if not _is_list(words):
            raise TypeError(f"{advice}, not a list of {type(words).__name__}; pipe takes several")
        tokens = tuple(words)
        for word in tokens:
            if not isinstance(word, str):
                raise TypeError(f"{advice}; here a word is a {type(word).__name__}")
            if not word.strip():
                raise InputError(f"sentence {len(sentences) + 1} has an empty word")
        starts = accumulate((len(word) + 1 for word in tokens), initial=start)
        offsets = tuple((at, at + len(word)) for word, at in zip(tokens, starts, strict=False))
        text = " ".join(tokens)
        sentences.append(
            Sentence(tokens, text=text, offsets=offsets, text_start=start, origin=origin)
        )
        start += len(text) + 1
    text = "\n".join(sentence.text or "" for sentence in sentences)
    return Document(text, sentences, markup="none", origin=origin)


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
