"""What two mentions have in common that no one sentence shows: distance, speaker and wording."""

import numpy
from numpy.typing import NDArray

from ips_allennlp.propositions import Tree

Indices = NDArray[numpy.int64]

# The columns of a candidate's keys. Places count from the document's beginning.
(
    _WORD,
    _GOVERNOR,
    _FIRST,
    _LAST,
    _ABOVE,
    _SENTENCE,
    QUOTATION,
    _PHRASE,
    HEAD_WORD,
    _FIRST_NAME,
    _INITIALS,
    _ACRONYM,
    NUMBER,
) = range(KEYS := 13)

_DISTANCES = numpy.searchsorted((1, 2, 3, 4, 6, 9, 14, 22, 35, 60, 120), numpy.arange(122))
_SENTENCES = numpy.searchsorted((0, 1, 2, 4, 9), numpy.arange(11))
# How many values each feature has. They are numbered in one row.
_SIZES = (12, 6 * 5, 7, 6)
PAIR_KINDS = sum(_SIZES)
_BASES = numpy.cumsum((0, *_SIZES[:-1])).tolist()
_LONGEST_NAME = 8


def likeness_keys(tree: Tree, word: int, head: int) -> tuple[int, ...]:
    """Hashes of its phrase, head, first name, initials and acronym. What it lacks is 0."""
    words, tokens = tree.words, tree.sentence.tokens
    if not tree.children[head] and tree.upos[head] != "PROPN":
        return hash((words[head],)), hash(tree.lemmas[head]), 0, 0, 0
    start = tree.first[head]
    while start < head and tree.relations[start] in ("case", "det", "cc", "punct", "mark", "cop"):
        start += 1
    if word != head:
        return hash(tuple(words[start : tree.last[head] + 1])), hash(words[word]), 0, 0, 0
    if tree.upos[head] != "PROPN":
        return hash(tuple(words[start : head + 1])), hash(tree.lemmas[head]), 0, 0, 0
    start, end = head, head + 1
    while start > tree.first[head] and tree.upos[start - 1] == "PROPN":
        start -= 1
    while end <= tree.last[head] and tree.upos[end] == "PROPN":
        end += 1
    initials = ""
    for token in tokens[tree.first[head] : min(tree.last[head] + 1, head + _LONGEST_NAME)]:
        if initials and token in ("(", ","):
            break
        initials += token[0] * (token[0].isupper() and token != "The")
    acronym = tokens[head].replace(".", "")
    return (
        hash(tuple(words[start:end])),
        hash(words[end - 1]),
        hash(words[start]),
        hash(initials) if initials[1:] else 0,
        hash(acronym) if acronym.isupper() and acronym[1:] else 0,
    )


def pair_kinds(later: Indices, earlier: Indices) -> Indices:
    """(later, KEYS) and (earlier, KEYS) -> (features, later, earlier), each below PAIR_KINDS"""
    ours, theirs = later.T[:, :, None], numpy.ascontiguousarray(earlier.T)[:, None]

    def same(key: int, other: int | None = None) -> NDArray[numpy.bool_]:
        return (ours[key] == theirs[key if other is None else other]) & (ours[key] != 0)

    kinds = numpy.empty((len(_SIZES), len(later), len(earlier)), numpy.int64)
    kinds[0] = _DISTANCES.take(ours[NUMBER] - theirs[NUMBER], mode="clip")

    quotations = (ours[QUOTATION] >= 0) + 2 * (theirs[QUOTATION] >= 0)
    quotations += same(QUOTATION) & (ours[QUOTATION] >= 0)
    sentences = _SENTENCES.take(ours[_SENTENCE] - theirs[_SENTENCE], mode="clip")
    kinds[1] = _BASES[1] + 5 * sentences + quotations

    # In each of the next two, the last that holds is taken.
    wording, same_head = kinds[2], same(HEAD_WORD)
    wording[:] = _BASES[2]
    are_names = (ours[_FIRST_NAME] != 0) & (theirs[_FIRST_NAME] != 0)
    is_short = (ours[_FIRST_NAME] == ours[HEAD_WORD]) | (theirs[_FIRST_NAME] == theirs[HEAD_WORD])
    same_first = same(_FIRST_NAME)
    for kind, holds in enumerate(
        (
            same_head,
            same_first,
            same_first & is_short,
            same_head & are_names & is_short,
            same(_ACRONYM, _INITIALS) | same(_INITIALS, _ACRONYM),
            same(_PHRASE),
        ),
        _BASES[2] + 1,
    ):
        wording[holds] = kind

    syntax = kinds[3]
    syntax[:] = _BASES[3]
    for kind, holds in enumerate(
        (
            ours[_ABOVE] == theirs[_GOVERNOR],
            ours[_WORD] <= theirs[_LAST],
            ours[_GOVERNOR] == theirs[_GOVERNOR],
            ours[_GOVERNOR] == theirs[_WORD],
            ours[_WORD] == theirs[_GOVERNOR],
        ),
        _BASES[3] + 1,
    ):
        syntax[holds] = kind
    return kinds


def share_a_name(keys: Indices, one: int) -> NDArray[numpy.bool_]:
    """(candidates,): those that have a word of the name of candidate `one`."""
    names = keys[:, [_FIRST_NAME, HEAD_WORD]]
    return numpy.isin(names, names[one]).any(1) & (keys[:, _FIRST_NAME] != 0)
