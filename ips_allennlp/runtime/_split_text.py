"""A text that the caller has split into sentences and words already."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence


def joined(given: Any) -> tuple[str, list[Sentence]]:
    """A text with a space between words and a line for each sentence, and those sentences."""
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
        sentences.append(Sentence(tokens, text=text, offsets=offsets, text_start=start))
        start += len(text) + 1
    return "\n".join(sentence.text or "" for sentence in sentences), sentences


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
