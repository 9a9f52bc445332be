"""Finds the mentions of each document's entities."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, repeat
from typing import NamedTuple

from ips_allennlp.core.graph import SYNTAX, Sentence
from ips_allennlp.documents import Document
from ips_allennlp.entities import Resolver, Scores, Window, WindowMaker, WindowScorer
from ips_allennlp.entities.names import Aliases
from ips_allennlp.facts import tree_for_entities
from ips_allennlp.propositions import Facts, Tree
from ips_allennlp.runtime._windows import Batching, in_batches
from ips_allennlp.text import ENGLISH

# A part waits for this many more words of its document, which may name its entities in full.
_WORDS_AHEAD = 3_000


class Trees(NamedTuple):
    """A part, with the trees of its parsed sentences by their place in it."""

    part: Document
    trees: dict[int, Tree]


@dataclass(frozen=True)
class FindEntities:
    """Gives each parsed sentence facts that so far have only its mentions."""

    scorer: WindowScorer
    batching: Batching
    aliases: Aliases
    needs = (SYNTAX,)
    gives = ("entities",)

    def __call__(self, parts: Iterable[Document]) -> Iterator[Document]:
        held: deque[Trees] = deque()
        resolver, words = Resolver(aliases=self.aliases), 0
        for own, scored in _scored(map(_with_trees, parts), self.scorer, self.batching):
            for window, scores in scored:
                resolver.add(window, scores)
            held.append(own)
            words += _size(own)
            while held and (not own.part.is_continued or words - _size(held[0]) >= _WORDS_AHEAD):
                words -= _size(first := held.popleft())
                sentences = list(first.part)
                for place in first.trees:
                    sentences[place] = replace(
                        sentences[place], facts=Facts((), (), resolver.settle())
                    )
                yield replace(first.part, sentences=sentences)
            resolver = resolver if own.part.is_continued else Resolver(aliases=self.aliases)


def _with_trees(part: Document) -> Trees:
    parsed = (at for at, one in enumerate(part) if SYNTAX in one.graphs and one.graphs[SYNTAX].tops)
    return Trees(part, {at: tree_for_entities(part[at], part.language) for at in parsed})


def _size(own: Trees) -> int:
    return sum(len(one.tokens) + 1 for one in own.part) + 1


def _is_for_the_model(window: Window) -> bool:
    """It reads English trees, and knows no other language."""
    return bool(window.candidates) and window.trees[0].language == ENGLISH


def _scored(
    parts: Iterable[Trees], scorer: WindowScorer, batching: Batching
) -> Iterator[tuple[Trees, list[tuple[Window, Scores]]]]:
    """Batches span parts and documents."""
    waiting: deque[tuple[Trees, list[Window]]] = deque()

    def windows() -> Iterator[tuple[int, Window]]:
        maker = WindowMaker()
        for own in parts:
            runs = groupby(own.trees.values(), lambda tree: tree.language == ENGLISH)
            found = [window for _, trees in runs for window in maker.windows(list(trees))]
            waiting.append((own, found))
            # Every part sends something through, so that `waiting` stays short.
            yield from zip(repeat(own.part.share), found or maker.windows([Tree(Sentence())]))
            maker = maker if own.part.is_continued else WindowMaker()

    def score(batch: list[Window]) -> list[Scores]:
        due = [window for window in batch if _is_for_the_model(window)]
        scores = iter(scorer.scores(due) if due else ())
        return [next(scores) if _is_for_the_model(window) else {} for window in batch]

    scores = in_batches(windows(), score, batching)
    for first in scores:
        own, found = waiting.popleft()
        yield own, list(zip(found, [first, *(next(scores) for _ in found[1:])], strict=False))
