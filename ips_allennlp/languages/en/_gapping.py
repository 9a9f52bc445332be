"""A clause whose verb is left out: "bought Lumio for $4 million and Quillo for $7 million"."""

from typing import NamedTuple

from ips_allennlp.propositions import Argument
from ips_allennlp.propositions.tree import Tree

_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM")


class Pair(NamedTuple):
    object: str
    phrase: str


def gapped(tree: Tree, object_: Argument, partner: Argument) -> list[Pair]:
    """Each object with its phrase, where the words after the first two repeat their pattern.

    Parsers attach the rest in many ways, so this reads the words: a noun phrase, the same
    preposition, and another.
    """
    preposition = tree.words[partner.start]
    if partner.start != object_.end or tree.upos[partner.start] != "ADP":
        return []
    end = partner.start
    while (
        end < tree.size
        and tree.upos[end] not in ("VERB", "AUX", "SCONJ")
        and tree.words[end] not in ".;:!?"
    ):
        end += 1
    is_whole = end == tree.size or tree.words[end] in ".;:!?"
    cuts = [word for word in range(partner.start, end) if tree.words[word] in ("and", ",")]
    if not is_whole or not cuts or tree.words[cuts[-1]] != "and":
        return []
    pairs = [Pair(object_.text, tree.text(partner.start, cuts[0]))]
    for start, stop in zip((cut + 1 for cut in cuts), [*cuts[1:], end], strict=True):
        if start == stop:
            continue
        if preposition not in tree.words[start + 1 : stop - 1]:
            return []
        middle = tree.words.index(preposition, start + 1, stop)
        if tree.upos[middle - 1] not in _NOMINAL or tree.upos[start] == "ADP":
            return []
        pairs.append(Pair(tree.text(start, middle), tree.text(middle, stop)))
    return pairs if len(pairs) > 1 else []
