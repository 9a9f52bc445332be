"""PropBank's senses: which ones a word may have in its sentence, and the best of those."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy

from ips_allennlp import lexicon
from ips_allennlp.core.graph import LIGHT_SENSE, PREDICATING_NOUN, Edge, Graph
from ips_allennlp.languages.verbs import verbs_of, with_particle
from ips_allennlp.lexicon.rewriting import sense_rule
from ips_allennlp.runtime.decoding._foreign import foreign_sense
from ips_allennlp.runtime.decoding._rows import Floats, softmax
from ips_allennlp.runtime.decoding._scheme import TaskScheme, WordScores
from ips_allennlp.runtime.decoding._words import Tags

_VERBS = ("VERB", "AUX", None)
_PARTICLE = "compound:prt"
# The other words of a sense such as `come_to_mind.17` follow within this many.
_NEARBY = 3
_AUXILIARY_SENSES = ("be.01", "be.03", "have.01")
_cached_sense_rule = lru_cache(maxsize=2**14)(sense_rule)


class Predicate(NamedTuple):
    sentence: int
    word: int
    # None at all for a word of another language, which may have any sense.
    candidates: tuple[str, ...]
    # The chances of that word's senses in any sentence, if its language lists them.
    listed: Mapping[str, float] | None = None


def candidates(
    word: int, lemma: str, upos: str | None, words: Sequence[str], edges: Sequence[Edge] | None
) -> tuple[str, ...]:
    """The senses that PropBank lists for a word here. Only a verb is a predicate without one.

    `words` are in lower case. A particle among its `edges` in the tree rules out the senses that
    lack it, and a phrasal sense is open only if its other words are the word's own or near it.
    """
    near = words if edges is None else words[max(0, word - _NEARBY) : word + 1 + _NEARBY]
    edges = edges or ()
    context = {*near, *(words[edge.target] for edge in edges)}
    senses = lexicon.senses_of(lemma, upos, context)
    if particles := {words[edge.target] for edge in edges if edge.label == _PARTICLE}:
        without = lexicon.senses_of(lemma, upos, context - particles)
        senses = tuple(sense for sense in senses if sense not in without) or senses
    return senses or ((f"{lemma}.01",) if upos in _VERBS else ())


def foreign_predicates(
    sentence: int, found: Collection[int], words: Sequence[str], tags: Tags, tree: Graph
) -> Iterator[Predicate]:
    """Those that the model `found`, and all verbs, since projected roles leave out many."""
    verbs = verbs_of(tags.language)
    for word, tag in enumerate(tags.upos or ()):
        if tag == "AUX" and word in found:
            yield Predicate(sentence, word, _AUXILIARY_SENSES)
        elif tag == "VERB" or word in found:
            lemma = with_particle(word, tags.lemmas or words, words, tree) if tag == "VERB" else ""
            yield Predicate(sentence, word, (), verbs.senses(lemma) if verbs else None)


def choose_senses(
    name: str,
    task: TaskScheme,
    scores: WordScores,
    predicates: Sequence[Predicate],
    by_frame: Floats | None = None,
) -> list[tuple[str | None, float]]:
    """Each predicate's best sense with its chance: by meaning, or else by the sense's number.

    For that, `by_frame` has the (batch, words, frames) scores.
    """
    chosen: list[tuple[str | None, float]]
    chosen = [("".join(one.candidates[:1]), 1.0) for one in predicates]
    if foreign := [place for place, one in enumerate(predicates) if not one.candidates]:
        sentence, word = numpy.array([predicates[place][:2] for place in foreign]).T
        chances = softmax(scores.head(name, "all_senses", sentence=sentence, word=word))
        for place, row in zip(foreign, chances, strict=True):
            chosen[place] = foreign_sense(task, predicates[place].listed, row)
    places = [place for place, one in enumerate(predicates) if len(one.candidates) > 1]
    if not places:
        return chosen
    open_ones = [predicates[place] for place in places]
    # (predicates, candidates), below 0 for padding and for a sense that the model lacks
    numbers = numpy.full((len(places), max(len(one.candidates) for one in open_ones)), -1)
    known = task.sense_numbers or task.frame_numbers
    for row, one in zip(numbers, open_ones, strict=True):
        keys = one.candidates if task.senses else map(_cached_sense_rule, one.candidates)
        row[: len(one.candidates)] = [known.get(key, -1) for key in keys]
    sentence, word = numpy.array([one[:2] for one in open_ones]).T
    own: Floats
    if task.senses or by_frame is None:
        own = scores.head(name, "senses", sentence=sentence, word=word, senses=numbers.clip(0))
    else:
        own = by_frame[sentence[:, None], word[:, None], numbers]
    chances = softmax(numpy.where(numbers < 0, -1e9, own))
    best = chances.argmax(1).tolist(), chances.max(1).tolist()
    for place, one, number, chance in zip(places, open_ones, *best, strict=True):
        chosen[place] = one.candidates[number], chance
    return chosen


def with_light_senses(graphs: Sequence[Graph], predicates: Iterable[Predicate]) -> list[Graph]:
    """A verb is light if its noun is the true predicate.

    Only "make" and "take" have a light roleset, so a model has no vector for any other.
    """
    graphs = list(graphs)
    for place, word, senses, _ in predicates:
        graph = graphs[place]
        for edge in graph.edges if (light := _light_among(senses)) else ():
            if edge.source == word and edge.label == PREDICATING_NOUN:
                chances = {**graph.chances, word: edge.probability or 1.0}
                graphs[place] = replace(
                    graph, frames={**graph.frames, word: light}, chances=chances
                )
    return graphs


@lru_cache(maxsize=2**14)
def _light_among(senses: tuple[str, ...]) -> str:
    return next((one for one in senses if one.endswith(LIGHT_SENSE)), "")
