"""Pairs of phrases that share one verb: "bought Lumio for $4 million and Quillo for $7 million"."""

from typing import NamedTuple

from ips_allennlp.propositions.tree import Tree

NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM")
_STOPS = tuple(".;:!?")


class Half(NamedTuple):
    head: int
    start: int
    end: int


def gapped(tree: Tree, start: int, end: int) -> list[tuple[Half, Half]]:
    """Each object with its phrase, if the first object is the words from `start` up to `end`.

    Parsers attach the rest in many ways, so this reads the words: a noun phrase, the same
    preposition, and another.
    """
    words, sums, last = tree.words, tree.lexicon.sums, end
    if tree.upos[end : end + 1] != ("ADP",):
        return []
    while last < tree.size and words[last] not in _STOPS:
        if tree.upos[last] in ("VERB", "AUX", "SCONJ"):
            return []
        last += 1
    cuts = [word for word in range(end + 2, last) if words[word] == "," or words[word] in sums]
    if not cuts or words[cuts[-1]] not in sums:
        return []
    pairs = [(_half(tree, start, end), _half(tree, end, cuts[0]))]
    for first, stop in zip((cut + 1 for cut in cuts), [*cuts[1:], last], strict=True):
        if first == stop:
            continue
        if words[end] not in words[first + 1 : stop - 1]:
            return []
        middle = words.index(words[end], first + 1, stop)
        if tree.upos[middle - 1] not in NOMINAL or tree.upos[first] == "ADP":
            return []
        pairs.append((_half(tree, first, middle), _half(tree, middle, stop)))
    return pairs if len(pairs) > 1 else []


def _half(tree: Tree, start: int, end: int) -> Half:
    tops = [word for word in range(start, end) if not start <= tree.heads[word] < end]
    return Half(next((one for one in tops if tree.upos[one] in NOMINAL), tops[0]), start, end)
