"""A few sentences as the coreference network reads them.

A mention is named by one word, as in Dobrovolskii (2021): its head, or for "A and B" the "and".
The tree gives the words that may be such, and the network finds their phrases afterwards.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, count, pairwise
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from ips_allennlp.core.names import BEGIN, INSIDE, OTHER, OUTSIDE, TYPES, tags_of
from ips_allennlp.entities._pairs import KEYS, likeness_keys
from ips_allennlp.entities._syntax import opens_with_a_coinage
from ips_allennlp.formats import is_marked_as_first
from ips_allennlp.propositions import ROOT, Tree

Indices = NDArray[numpy.int64]

WORDS_A_WINDOW = 280
# Where a phrase may start, and then where it may end, as seen from its word.
STARTS = 24
EDGE_OFFSETS = numpy.concatenate([-numpy.arange(STARTS), numpy.arange(48)])
CLOSED, OPEN, BRANCH_EDGE, SUBTREE_EDGE = EDGE_KINDS = range(4)

# A trained network knows these by their places, so add only at the end.
_KINDS = {
    kind: number
    for number, kind in enumerate(
        """? lower Title UPPER unquoted quoted
        ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ VERB X
        CC CD DT EX IN JJ JJR JJS MD NN NNP NNPS NNS POS PRP PRP$ RB TO VB VBD VBG VBN VBP VBZ
        WDT WP WP$ `` '' , . : -LRB- -RRB- HYPH
        acl advcl advmod amod appos aux case cc ccomp compound conj cop csubj det discourse expl
        flat iobj list mark nmod nsubj nummod obj obl parataxis punct root vocative xcomp""".split()
    )
}
WORD_KINDS = len(_KINDS)
# The place 0 is for the words of a parser that finds no names.
_NAME_TAGS = {OUTSIDE: 1} | {
    side + kind: 2 + 2 * number + (side == INSIDE)
    for number, kind in enumerate(TYPES)
    for side in (BEGIN, INSIDE)
}
NAME_TAGS = 1 + len(_NAME_TAGS)

_NOUNS = ("NOUN", "PROPN", "PRON")
_NOUN_PLACES = ("nsubj", "obj", "iobj", "obl", "nmod", "appos")
_INSIDE_A_NAME = ("flat", "fixed", "goeswith")
_RELATIVES = ("WDT", "WP", "WP$", "EX")
# A quotation mark that is never closed reaches this many words.
_LONGEST_QUOTATION = 200


class Candidate(NamedTuple):
    """A word that may name a mention. `head` differs from it in "A and B"."""

    sentence: int  # in its window
    word: int
    head: int


class Window(NamedTuple):
    trees: Sequence[Tree]
    tokens: tuple[str, ...]
    candidates: list[Candidate]
    kinds: Indices  # (words, 5)
    # (candidates, 4): its word, its governor, and its subtree's ends, among the window's words
    places: Indices
    edges: Indices  # (candidates, EDGE_OFFSETS) of EDGE_KINDS
    keys: Indices  # (candidates, KEYS)
    names: Indices  # (words) of NAME_TAGS

    @property
    def begins_a_document(self) -> bool:
        """A corpus file is read as one document, but may mark several."""
        return is_marked_as_first(self.trees[0].sentence)


class WindowMaker:
    """Takes one document's sentences in order, and counts from its beginning."""

    def __init__(self, size: int = WORDS_A_WINDOW) -> None:
        self._size = size
        self._words = self._sentences = self._candidates = 0
        # The word at which the open quotation began, or -1.
        self._quotation = -1

    def windows(self, trees: Sequence[Tree]) -> Iterator[Window]:
        """Whole sentences of one document each, in windows of about equal size."""
        starts = [at for at, tree in enumerate(trees) if at and is_marked_as_first(tree.sentence)]
        for start, end in pairwise([0, *starts, len(trees)]):
            yield from self._windows(trees[start:end])

    def _windows(self, trees: Sequence[Tree]) -> Iterator[Window]:
        total = sum(tree.size for tree in trees)
        share = total / (-(-total // self._size) or 1)
        start = words = 0
        due = share
        for end, tree in enumerate(trees, 1):
            words += tree.size
            ahead = trees[end].size if end < len(trees) else None
            if ahead is None or (words + ahead / 2 > due and words < total):
                yield self._window(trees[start:end])
                start, due = end, max(due, words) + share

    def _window(self, trees: Sequence[Tree]) -> Window:
        candidates: list[Candidate] = []
        kinds: list[str] = []
        rows: list[tuple[int, ...]] = []
        branches: list[tuple[int, int]] = []
        origin = self._words
        for number, tree in enumerate(trees):
            quotations, shift = self._quotations(tree), self._words
            tags = tree.sentence.pos or ("?",) * tree.size
            shapes = map(_shape, tree.sentence.tokens)
            quoted = ["unquoted" if one < 0 else "quoted" for one in quotations]
            for own in zip(tree.upos, tags, tree.relations, shapes, quoted, strict=True):
                kinds += own
            for word, head in _candidates(tree, tags):
                governor = tree.heads[head]
                above = ROOT if governor == ROOT else tree.heads[governor]
                first, last = tree.first[head], tree.last[head]
                branches += (
                    (len(rows), (tree.first if child < head else tree.last)[child] - word)
                    for child in tree.children[head]
                )
                places = word, head if governor == ROOT else governor, first, last
                rows.append(
                    (
                        *(place + shift for place in places),
                        shift + (head if above == ROOT else above),
                        self._sentences,
                        quotations[word],
                        *likeness_keys(tree, word, head),
                        self._candidates + len(rows),
                        word,
                        tree.size - word,
                    )
                )
                candidates.append(Candidate(number, word, head))
            self._words += tree.size
            self._sentences += 1
        self._candidates += len(rows)
        table = numpy.array(rows, numpy.int64).reshape(-1, KEYS + 2)
        numbers = numpy.array([_KINDS.get(kind, 0) for kind in kinds], numpy.int64).reshape(-1, 5)
        own_places, keys = table[:, :4] - origin, table[:, :KEYS]
        tokens = tuple(chain.from_iterable(tree.sentence.tokens for tree in trees))
        edges = _edges(table, branches)
        names = numpy.fromiter(chain.from_iterable(map(_name_tags, trees)), numpy.int64)
        return Window(trees, tokens, candidates, numbers, own_places, edges, keys, names)

    def _quotations(self, tree: Tree) -> list[int]:
        """For each word, where its quotation began. Tags tell an opening mark from a closing."""
        found = []
        for word, tag in zip(count(self._words), tree.sentence.pos or ("",) * tree.size):
            if tag == "``":
                self._quotation = word
            elif tag == "''" or word - self._quotation > _LONGEST_QUOTATION:
                self._quotation = -1
            found.append(self._quotation)
        return found


def _shape(token: str) -> str:
    return "lower" if not token[0].isupper() else "UPPER" if token[1:].isupper() else "Title"


def _name_tags(tree: Tree) -> list[int]:
    """A type that a user has trained counts as `other`."""
    if tree.sentence.names is None:
        return [0] * tree.size
    tags = tags_of(tree.sentence.names, tree.size)
    return [_NAME_TAGS.get(tag) or _NAME_TAGS[tag[: len(BEGIN)] + OTHER] for tag in tags]


def _candidates(tree: Tree, tags: Sequence[str]) -> list[tuple[int, int]]:
    """Each word that may name a mention, in order, with the head of its phrase."""
    found = []
    for word, (upos, relation) in enumerate(zip(tree.upos, tree.relations, strict=True)):
        is_proper = upos == "PROPN" or opens_with_a_coinage(tree, word)
        if upos not in _NOUNS and relation not in _NOUN_PLACES and not is_proper:
            continue
        # An acronym may spell a relative pronoun, and be tagged as one.
        is_relative = tags[word] in _RELATIVES and not tree.sentence.tokens[word].isupper()
        if relation in _INSIDE_A_NAME or is_relative or upos == "PUNCT":
            continue
        # Of the words before a noun, only a name is spoken of again: "the Acme board".
        if relation == "compound" and (not is_proper or tree.upos[tree.heads[word]] == "PROPN"):
            continue
        found.append((word, word))
        if tree.children[word] and (others := tree.dependents(word, "conj")):
            found += ((joiner, word) for joiner in tree.dependents(others[-1], "cc")[-1:])
    return sorted(dict(found).items())


def _edges(table: Indices, branches: list[tuple[int, int]]) -> Indices:
    """`table` ends with each word's distance from its sentence's two ends."""
    word, _, first, last = table[:, :4, None].transpose(1, 0, 2)
    is_start = numpy.arange(len(EDGE_OFFSETS)) < STARTS
    is_inside = (-table[:, -2, None] <= EDGE_OFFSETS) & (table[:, -1, None] > EDGE_OFFSETS)
    edges = numpy.where(is_inside, OPEN, CLOSED)
    rows, offsets = numpy.array(branches, numpy.int64).reshape(-1, 2).T
    is_near = (offsets > -STARTS) & (offsets <= EDGE_OFFSETS[-1])
    edges[rows[is_near], numpy.where(offsets < 0, -offsets, STARTS + offsets)[is_near]] = (
        BRANCH_EDGE
    )
    edges[numpy.where(is_start, first, last) == word + EDGE_OFFSETS] = SUBTREE_EDGE
    return edges
