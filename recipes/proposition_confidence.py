"""Fits the weights of a proposition's confidence, for models that are all of one kind.

    python -m recipes.proposition_confidence CORPORA/ewt-spans/dev.jsonl.gz starter roberta

A model is too sure of its training data, so this takes dev data. It prints each model's calibration
error on verbs by five-fold cross-validation, since the weights that it writes have seen all of it.
"""

import argparse
import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

import ips_allennlp
from ips_allennlp import Sentence
from ips_allennlp.propositions.confidence import WEIGHTS_PATH, features, regime
from ips_allennlp.propositions.tree import Tree
from recipes.measures import calibration_error, is_right


class _Example(NamedTuple):
    model: str
    sentence: int
    regime: str
    features: dict[str, float]
    is_right: bool


def _examples(model: str, golds: list[dict[str, Any]]) -> Iterator[_Example]:
    words = (Sentence(tuple(gold["tokens"])) for gold in golds)
    parses = ips_allennlp.load(model, language="en").parse_sentences(words, facts=True)
    for number, (gold, parse) in enumerate(zip(golds, parses, strict=True)):
        tree = Tree(parse)
        for one in parse.propositions:
            own = features(tree, one.predicate, one.kind, one.arguments)
            yield _Example(model, number, regime(tree), own, is_right(one.to_json(), gold))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("gold", type=Path)
    arguments.add_argument("models", nargs="+")
    options = arguments.parse_args()
    with gzip.open(options.gold, "rt", encoding="utf-8") as lines:
        golds = list(map(json.loads, lines))
    examples = [one for model in options.models for one in _examples(model, golds)]
    _, sentences, regimes, rows, right = zip(*examples, strict=True)

    inputs = numpy.array([list(row.values()) for row in rows], float)
    fitter = LogisticRegression(fit_intercept=False, max_iter=1000)
    chances = cross_val_predict(
        fitter,
        inputs,
        numpy.array(right),
        groups=sentences,
        cv=GroupKFold(),
        method="predict_proba",
    )[:, 1]
    for model in options.models:
        verbs = [
            (chance, one.is_right)
            for one, chance in zip(examples, chances, strict=True)
            if one.model == model and one.features["verb"]
        ]
        print(f"{model}: calibration error {calibration_error(verbs):.3f} on {len(verbs):,} verbs")
    weights = json.loads(WEIGHTS_PATH.read_bytes())
    fitted = fitter.fit(inputs, right).coef_[0].round(3).tolist()
    weights[max(set(regimes), key=regimes.count)] = dict(zip(rows[0], fitted, strict=True))
    WEIGHTS_PATH.write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
