"""Fits the weights of a proposition's confidence, for the kind of model that is given.

    python -m recipes.proposition_confidence CORPORA/ewt-spans/dev.jsonl.gz [--model MODEL]

A model is too sure of its training data, so this takes dev data. It prints the calibration error
of verbs by five-fold cross-validation, since the weights that it writes have seen all of it.
"""

import argparse
import gzip
import json
from pathlib import Path

import numpy
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

import ips_allennlp
from benchmarks.propositions import calibration_error, is_right
from ips_allennlp import Sentence
from ips_allennlp.propositions._confidence import WEIGHTS_PATH, features, regime
from ips_allennlp.propositions.tree import Tree


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("gold", type=Path)
    arguments.add_argument("--model")
    options = arguments.parse_args()
    with gzip.open(options.gold, "rt", encoding="utf-8") as lines:
        golds = list(map(json.loads, lines))
    words = (Sentence(tuple(gold["tokens"])) for gold in golds)
    parses = ips_allennlp.load(options.model, language="en").parse_sentences(words, facts=True)
    rows, outcomes, regimes = [], [], []
    for gold, parse in zip(golds, parses, strict=True):
        tree = Tree(parse)
        for one in parse.propositions:
            rows.append(features(tree, one.predicate, one.kind, one.arguments))
            outcomes.append(is_right(one.to_json(), gold))
            regimes.append(regime(tree))

    inputs, right = numpy.array([list(row.values()) for row in rows], float), numpy.array(outcomes)
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    chances = cross_val_predict(model, inputs, right, cv=5, method="predict_proba")[:, 1]
    verbs = [(*pair,) for row, *pair in zip(rows, chances, right, strict=True) if row["verb"]]
    print(f"Calibration error of {len(verbs):,} verbs: {calibration_error(verbs):.3f}")
    weights = json.loads(WEIGHTS_PATH.read_bytes())
    fitted = model.fit(inputs, right).coef_[0].round(3).tolist()
    weights[max(set(regimes), key=regimes.count)] = dict(zip(rows[0], fitted, strict=True))
    WEIGHTS_PATH.write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
