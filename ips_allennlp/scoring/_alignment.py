"""Pairs a system's sentences with gold ones."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ips_allennlp.core.graph import Sentence


def align(gold: Iterable[Sentence], *systems: Iterable[Sentence]) -> Iterator[tuple[Sentence, ...]]:
    """Yields (gold, system, ...), and refuses files whose sentences or words differ."""
    for number, (expected, *found) in enumerate(zip_longest(gold, *systems), 1):
        if expected is None:
            extra = next(sentence for sentence in found if sentence is not None)
            raise extra.error(
                f"the gold file ends after {number - 1} sentences, but this one goes on"
            )
        for sentence in found:
            if sentence is None:
                raise expected.error(
                    f"the system file ends after {number - 1} sentences, before this one"
                )
            if sentence.tokens != expected.tokens:
                raise sentence.error(_first_difference(expected, sentence))
        yield (expected, *found)


def _first_difference(gold: Sentence, system: Sentence) -> str:
    if any(own.text and not own.tokens for own in (gold, system)):
        plain = system if system.text and not system.tokens else gold
        return f"{plain.origin.path or 'this'} is plain text, which has no words or graphs yet"
    position, words = next(
        (position, words)
        for position, words in enumerate(zip_longest(gold.tokens, system.tokens), 1)
        if words[0] != words[1]
    )
    expected, found = ("the sentence's end" if word is None else repr(word) for word in words)
    place = f"{gold.origin.path}:{gold.origin.line}" if gold.origin.path else "gold"
    return f"word {position} is {found}, but {place} has {expected}; both files need the same words"
