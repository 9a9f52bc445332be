"""Gives the trees of each English document their mentions."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ips_allennlp.core.graph import SYNTAX, Sentence
from ips_allennlp.documents import Document
from ips_allennlp.entities import Resolver, Scores, Window, WindowMaker, WindowScorer
from ips_allennlp.propositions import Tree
from ips_allennlp.runtime._windows import Batching, in_batches
from ips_allennlp.text import ENGLISH

# A part waits for this many more words of its document, which may name its entities in full.
_WORDS_AHEAD = 3_000


class Trees(NamedTuple):
    part: Document
    trees: list[Tree]

    @property
    def resolvable(self) -> list[Tree]:
        """A model that reads English trees knows no other language."""
        own = (tree for tree in self.trees if tree.size and tree.language == ENGLISH)
        return [
            tree
            for tree in own
            if tree.sentence.graphs.get(SYNTAX) and tree.sentence.graphs[SYNTAX].tops
        ]


def with_mentions(
    parts: Iterable[Trees], scorer: WindowScorer, batching: Batching
) -> Iterator[Trees]:
    held: deque[Trees] = deque()
    resolver, words = Resolver(), 0
    for own, scored in _scored(parts, scorer, batching):
        for window, scores in scored:
            resolver.add(window, scores)
        held.append(own)
        words += _size(own)
        while held and (not own.part.is_continued or words - _size(held[0]) >= _WORDS_AHEAD):
            words -= _size(first := held.popleft())
            for _ in first.resolvable:
                resolver.settle()
            yield first
        resolver = resolver if own.part.is_continued else Resolver()


def _size(own: Trees) -> int:
    return sum(tree.size + 1 for tree in own.trees) + 1


def _scored(
    parts: Iterable[Trees], scorer: WindowScorer, batching: Batching
) -> Iterator[tuple[Trees, list[tuple[Window, Scores]]]]:
    """Batches span parts and documents."""
    waiting: deque[tuple[Trees, list[Window]]] = deque()

    def windows() -> Iterator[Window]:
        maker = WindowMaker()
        for own in parts:
            found = list(maker.windows(own.resolvable))
            waiting.append((own, found))
            # Every part sends something through, so that `waiting` stays short.
            yield from found or maker.windows([Tree(Sentence())])
            maker = maker if own.part.is_continued else WindowMaker()

    def score(batch: list[Window]) -> list[Scores]:
        due = [window for window in batch if window.candidates]
        scores = iter(scorer.scores(due) if due else ())
        return [next(scores) if window.candidates else {} for window in batch]

    scores = in_batches(windows(), score, batching)
    for first in scores:
        own, found = waiting.popleft()
        yield own, list(zip(found, [first, *(next(scores) for _ in found[1:])], strict=False))
