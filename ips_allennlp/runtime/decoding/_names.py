"""Each sentence's names: the likeliest tags in which every `I-` continues a name of its type.

Names of the shipped types must also agree with the model's own parts of speech. None ends in a word
that links, as "Bank of" would. A user's types may be anything, so they are left as they are found.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy

from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.names import (
    INSIDE,
    ORGANISATION,
    OUTSIDE,
    PERSON,
    PLACE,
    TYPES,
    Name,
    names_in,
)
from ips_allennlp.runtime.decoding._rows import Floats, Mask

_LINKING = ("ADP", "CCONJ", "DET")
_DASHES = frozenset("-–—")
_LINKING_MARKS = frozenset("-–/,:(")


def linking_words(sentence: Sentence, upos: Sequence[str] | None) -> list[bool]:
    tagged = zip(sentence.tokens, upos or ("",) * len(sentence.tokens), strict=True)
    return [own in _LINKING_MARKS or (tag in _LINKING and own.islower()) for own, tag in tagged]


def fitted_to_tags(
    names: Sequence[Name], sentence: Sentence, upos: Sequence[str]
) -> Iterator[Name]:
    """A capital alone makes no name of a common word, such as any German noun.

    Nor does a body's or a place's name end in an adjective whose noun follows with a capital.
    """
    tokens = sentence.tokens
    stops = {len(tokens), *(name.start for name in names)}
    for name in names:
        start, end = name.start, _end_before_a_break(name, sentence)
        if name.type in (ORGANISATION, PLACE) and upos[end - 1] == "ADJ" and end not in stops:
            end += upos[end] in ("NOUN", "PROPN") and tokens[end][:1].isupper()
        is_common = tokens[start].istitle() and upos[start] not in ("PROPN", "X")
        if end - start > 1 or not is_common or name.type not in (PERSON, ORGANISATION, PLACE):
            yield name._replace(end=end)


def _end_before_a_break(name: Name, sentence: Sentence) -> int:
    """No name leaves a bracket that it did not open, and no person's passes a spaced dash."""
    tokens, offsets = sentence.tokens, sentence.offsets
    for at in range(name.start + 1, name.end) if name.type in TYPES else ():
        is_a_dash = name.type == PERSON and tokens[at] in _DASHES
        if is_a_dash and offsets and offsets[at - 1][1] < offsets[at][0]:
            return at
        if tokens[at] == ")" and "(" not in tokens[name.start : at]:
            return at
    return name.end


def choose_names(
    tags: tuple[str, ...], scores: numpy.ndarray, links: Sequence[Sequence[bool]]
) -> list[tuple[Name, ...]]:
    """`scores` is (batch, words, tags), and `links` has each sentence's `linking_words`."""
    may_follow, outside = _may_follow(tags), tags.index(OUTSIDE)
    # Both are (batch, 1 + words + 1), with a word outside any name at each end.
    best = numpy.full((len(links), scores.shape[1] + 2), outside)
    is_link = numpy.zeros_like(best)
    for place, own in enumerate(links):
        best[place, 1 : len(own) + 1] = scores[place, : len(own)].argmax(1)
        is_link[place, 1 : len(own) + 1] = own
    # Nearly always each word's own best tag fits, and no search is needed.
    fits = may_follow[is_link[:, :-1], best[:, :-1], best[:, 1:]].all(1)
    for place in numpy.flatnonzero(~fits).tolist():
        length = len(links[place])
        allowed = may_follow[is_link[place, : length + 1]]
        best[place, 1 : length + 1] = _best_path(scores[place, :length], allowed, outside)
    found: list[tuple[Name, ...]] = [()] * len(links)
    for place in numpy.flatnonzero((best != outside).any(1)).tolist():
        found[place] = names_in([tags[tag] for tag in best[place, 1:].tolist()])
    return found


@cache
def _may_follow(tags: tuple[str, ...]) -> Mask:
    """(whether the word before links, its tag, the tag)"""
    kinds = numpy.array([tag[len(INSIDE) :] for tag in tags])
    is_inside = numpy.array([tag.startswith(INSIDE) for tag in tags])
    fits = ~is_inside | (kinds[:, None] == kinds)
    return numpy.stack([fits, fits & (is_inside | ~numpy.isin(kinds, TYPES)[:, None])])


def _best_path(scores: Floats, allowed: Mask, outside: int) -> list[int]:
    """Viterbi's algorithm, over (words, tags). `allowed` is (words + 1, tag before, tag)."""
    first, *others = numpy.where(allowed, 0, -numpy.inf)
    totals, sources = first[outside], []
    for row, barred in zip(scores, others, strict=True):
        ways = (totals + row)[:, None] + barred  # (the word's tag, the next tag)
        sources.append(ways.argmax(0))
        totals = ways.max(0)
    path = [outside]
    for source in reversed(sources):
        path.append(int(source[path[-1]]))
    return path[:0:-1]
