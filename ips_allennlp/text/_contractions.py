"""A word that stands for several, as *zum* does for *zu dem*, becomes those words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ips_allennlp.core.graph import Sentence
from ips_allennlp.writing import Writing
from ips_allennlp.writing.spelling import Span, plain_spelling


def expanded(sentence: Sentence, writing: Writing) -> Sentence:
    if not writing.contractions or not sentence.offsets:
        return sentence
    words = list(map(plain_spelling, sentence.tokens))
    found: list[tuple[str, Span]] = []
    for place, (token, span) in enumerate(zip(sentence.tokens, sentence.offsets, strict=True)):
        # In capitals it is more likely an acronym, unless the whole sentence has them.
        is_acronym = token.isupper() and len(token) > 1 and not "".join(words).isupper()
        parts = () if is_acronym else writing.parts(words, place)
        found += _placed(token, span, parts) if parts else [(token, span)]
    tokens, offsets = zip(*found, strict=True)
    return replace(sentence, tokens=tokens, offsets=offsets)


def _placed(token: str, span: Span, parts: Sequence[str]) -> Iterator[tuple[str, Span]]:
    """Parts that are all written in the word get their own characters, and others all of its."""
    starts, end = [], 0
    for part in parts:
        starts.append(token.lower().find(part, end))
        end = starts[-1] + len(part)
    if min(starts) >= 0 and len(token) == span[1] - span[0]:
        for part, start in zip(parts, starts, strict=True):
            yield token[start : start + len(part)], (span[0] + start, span[0] + start + len(part))
    else:
        yield parts[0].capitalize() if token[0].isupper() else parts[0], span
        yield from ((part, span) for part in parts[1:])
