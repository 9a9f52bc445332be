"""Fits the weights by which a mention's entity is chosen, and the calibration of its confidence.

    python -m recipes.entity_weights CORPORA [MODEL ...]

It reads the training parts of `gum/typed` and `gap` as raw text, by default with the starter. Run
it again after a parser or a coreference model is trained anew. What is weighed depends on the links
so far, so each round resolves the documents with the weights of the round before.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy
from scipy.optimize import minimize

import ips_allennlp
from ips_allennlp import entities, models
from ips_allennlp.core.graph import SYNTAX
from ips_allennlp.entities import Entity, Option, Reference, Scores, Weights, Window
from ips_allennlp.facts import tree_for_entities
from ips_allennlp.loading import open_coreference
from recipes.marked import Marked, marked

_FILES = ("gum/typed.train.conllu.gz", "gap/train.tsv.gz")
_ROUNDS = 3
_OF_THE_MODEL, _UNSURE_EVERY = ("model", "share", "new: model", "new: ruled out"), 1
# A sieve that seldom applies counts as if it also had these cases.
_USUAL_CASES, _USUAL_PRECISION = 20, 0.9
# The corpora do not mark what these sieves find, or it is never shown.
_UNMARKED = ("complement", "two names")
# The weights begin as the model's own chances, and are drawn back there with this strength.
_PRIOR, _STRENGTH = {"model": 1.0, "new: model": 1.0}, 1.0


# Each option's clues, and whether it is right.
Choice = tuple[list[dict[str, float]], list[bool]]


class Scored(NamedTuple):
    gold: Marked
    windows: list[Window]
    scores: list[Scores]


def scored(golds: Sequence[Marked], model: str | None) -> Iterator[Scored]:
    parser = ips_allennlp.load(model, language="en", entities=False)
    scorer = open_coreference(models.coreference_for(model))
    for gold, document in zip(
        golds, parser.pipe((one.text for one in golds), [SYNTAX]), strict=True
    ):
        windows = list(entities.WindowMaker().windows([tree_for_entities(one) for one in document]))
        yield Scored(
            gold, windows, [scorer.scores([one])[0] if one.candidates else {} for one in windows]
        )


class Lessons:
    """Watches a resolver, and notes for each choice which of its options were right."""

    def __init__(self) -> None:
        self.choices: dict[str, list[Choice]] = defaultdict(list)
        self.outcomes: dict[str, list[tuple[float, bool]]] = defaultdict(list)

    def read(self, document: Scored, weights: Weights) -> None:
        self._gold, self._placed = document.gold, list[Reference]()
        resolver = entities.Resolver(weights=weights, watch=self._watch)
        for window, scores in zip(document.windows, document.scores, strict=True):
            resolver.add(window, scores)

    def _watch(self, one: Reference, options: list[Option]) -> None:
        own = self._entity_of(one)
        is_asked = self._gold.pronoun is None or self._gold.pronoun[0] == _start(one, one.head)
        if own is not None and is_asked and (options or one.joined):
            wanted = [option.entity for option in options] + [one.joined and one.entity]
            *meant, chosen = self._entities_of(wanted)
            rights = [other == own for other in meant]
            # GAP says who is meant only if it is one of two names.
            if self._gold.pronoun is None or len(self._gold.entities[own]) > 1:
                if options and (any(rights) or self._gold.pronoun is None):
                    rights[0] = not any(rights)
                    clues = [option.clues for option in options]
                    self.choices[entities.kind_of(one)].append((clues, rights))
                # A sieve is not blamed where the corpus has another word as the name's head.
                if one.joined and (
                    one.sieve.startswith(entities.kind_of(one)) or chosen is not None
                ):
                    self.outcomes[one.sieve].append((one.chance, chosen == own))
        self._placed.append(one)

    def _entity_of(self, one: Reference) -> int | None:
        words = [one.head, *(range(one.name.start, one.name.end) if one.name else ())]
        found = (self._gold.entity_at(_start(one, word), one.word != one.head) for word in words)
        return next((own for own in found if own is not None), None)

    def _entities_of(self, wanted: list[Entity | None]) -> Iterator[int | None]:
        """What each stands for: what most of its names do, or else its other mentions."""
        members = defaultdict(list)
        for one in self._placed:
            if one.is_shown:
                members[one.entity].append(one)
        for entity in wanted:
            own = members.get(entity, [])
            anchors = [one for one in own if one.name] or [
                one for one in own if one.form == "description"
            ][:1]
            votes = Counter(map(self._entity_of, anchors or own))
            del votes[None]
            yield max(votes, key=votes.__getitem__, default=None)


def _start(one: Reference, word: int) -> int:
    return (one.tree.sentence.offsets or ())[word][0]


def _clue_weights(choices: list[Choice]) -> dict[str, float]:
    """They give the right options together the most chance."""
    rows = [clues for options, _ in choices for clues in options]
    names = sorted({name for clues in rows for name in clues})
    inputs = numpy.array([[clues.get(name, 0) for name in names] for clues in rows], float)
    is_right = numpy.array([right for _, rights in choices for right in rights])
    choice = numpy.repeat(range(len(choices)), [len(options) for options, _ in choices])
    prior = numpy.array([_PRIOR.get(name, 0) for name in names])

    def loss(weights: numpy.ndarray) -> tuple[float, numpy.ndarray]:
        odds = numpy.exp((inputs @ weights).clip(-50, 50))
        total, right = numpy.bincount(choice, odds), numpy.bincount(choice, odds * is_right)
        slopes = odds / total[choice] - odds * is_right / right[choice]
        off = weights - prior
        return numpy.log(
            total / right
        ).sum() + _STRENGTH * off @ off, slopes @ inputs + 2 * _STRENGTH * off

    found = minimize(loss, prior, jac=True, method="L-BFGS-B").x
    return dict(zip(names, found.round(3).tolist(), strict=True))


def _with_unsure_copies(choices: list[Choice]) -> list[Choice]:
    """The model has learnt these very texts, so beside it the other clues would earn no weight."""
    return choices + [
        (
            [{name: clues[name] for name in clues if name not in _OF_THE_MODEL} for clues in own],
            rights,
        )
        for own, rights in choices[::_UNSURE_EVERY]
    ]


def _calibration(outcomes: list[tuple[float, bool]]) -> list[float]:
    """The slope and bias of the log-odds. With few outcomes they stay near 1 and 0."""
    choices = [
        ([{}, {"model": entities.log_odds(chance), "bias": 1}], [not is_right, is_right])
        for chance, is_right in outcomes
    ]
    weights = _clue_weights(choices)
    return [weights["model"], weights["bias"]]


def _precision(outcomes: list[tuple[float, bool]]) -> float:
    right, expected = sum(one for _, one in outcomes), sum(chance for chance, _ in outcomes)
    return round(min(1, (right + _USUAL_PRECISION * _USUAL_CASES) / (expected + _USUAL_CASES)), 3)


def fitted(documents: Iterable[Scored]) -> Weights:
    documents, weights = list(documents), Weights({}, {}, {})
    for number in range(1, _ROUNDS + 1):
        lessons = Lessons()
        for document in documents:
            lessons.read(document, weights)
        if number < _ROUNDS:
            clues = {
                kind: _clue_weights(_with_unsure_copies(own))
                for kind, own in sorted(lessons.choices.items())
            }
            weights = Weights(clues, {}, {})
    for sieve, own in sorted(lessons.outcomes.items()):
        print(f"{sieve}: {sum(right for _, right in own)} of {len(own)} right")
        if sieve.removesuffix(", named") in weights.clues:
            weights.calibration[sieve] = _calibration(own)
        elif sieve not in _UNMARKED:
            weights.precision[sieve] = _precision(own)
    return weights


def write(weights: Weights) -> None:
    entities.WEIGHTS_PATH.write_text(json.dumps(weights._asdict(), indent=1) + "\n")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("models", nargs="*", default=["starter"])
    options = arguments.parse_args()
    golds = [one for name in _FILES for one in marked(options.corpora / name)]
    write(fitted(one for model in options.models for one in scored(golds, model)))


if __name__ == "__main__":
    main()
