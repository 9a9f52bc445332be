"""Fits the weights that choose where an argument's phrase ends, where no head has learnt that.

    python -m recipes.span_edges CORPORA/ewt-spans/train.jsonl.gz [--model ARCHIVE]

The examples are a model's own parses of the training words, so that the weights learn what kinds
of mistakes a parser makes. One sentence in ten is held out, to report on.
"""

import argparse
import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

import ips_allennlp
from ips_allennlp.core.graph import ROLES, SYNTAX, Edge, Sentence
from ips_allennlp.propositions.edges import WEIGHTS_PATH, Side, pieces
from ips_allennlp.propositions.slots import slots_of, with_nouns
from ips_allennlp.propositions.spans import spans_of
from ips_allennlp.propositions.tree import Tree

_LEAST_COUNT = 5
_LEAST_WEIGHT = 0.05
_PENALTY = 3.0
_ITERATIONS = 80


class Example(NamedTuple):
    """The features of the pieces on one side of a head, and how many of them PropBank takes."""

    features: list[list[str]]
    taken: int


def examples_of(parse: Sentence, gold: list[dict[str, Any]]) -> list[Example]:
    """One for each side of each argument whose role is right and whose true edge can be reached."""
    tree = Tree(parse)
    arguments = {proposition["predicate"]: proposition["arguments"] for proposition in gold}
    found: list[Example] = []

    def true_edge(side: Side) -> int:
        for one in arguments.get(side.predicate, ()):
            if one["role"] == side.role and one["start"] <= side.head < one["end"]:
                words = range(one["start"], one["end"])
                words = [word for word in words if tree.upos[word] != "PUNCT" or word == side.head]
                edge = words[0 if side.limit < side.head else -1]
                own = list(pieces(side))
                edges = [side.head, *(edge for edge, _ in own)]
                if own and edge in edges:
                    found.append(Example([features for _, features in own], edges.index(edge)))
                    return edge
        return side.head

    edges: dict[int, list[Edge]] = defaultdict(list)
    for edge in parse.graphs[ROLES].edges:
        edges[edge.source].append(edge)
    for predicate, own in edges.items():
        spans_of(
            tree,
            predicate,
            with_nouns(tree, predicate, slots_of(predicate, own), tree.lexicon.relative_pronouns),
            true_edge,
        )
    return found


def fit(examples: list[Example], penalty: float = _PENALTY) -> dict[str, float]:
    """Maximises the likelihood of the true number of pieces, under a softmax over their sums."""
    rows = [row for example in examples for row in example.features]
    counts = Counter(feature for row in rows for feature in row)
    names = sorted(feature for feature, count in counts.items() if count >= _LEAST_COUNT)
    number_of = {name: number for number, name in enumerate(names)}
    # Rare features share a last column, which is then cut off.
    columns = [number_of.get(feature, len(names)) for row in rows for feature in row]
    row_starts = numpy.cumsum([0, *map(len, rows)])
    # (pieces, features)
    matrix = csr_matrix((numpy.ones(len(columns)), columns, row_starts))[:, : len(names)]
    # (examples,): each one's number of pieces, and its first piece
    sizes = numpy.array([len(example.features) for example in examples])
    firsts = sizes.cumsum() - sizes
    # (pieces,)
    is_taken = numpy.arange(len(rows)) < numpy.repeat(firsts + [e.taken for e in examples], sizes)

    def running_sums(values: numpy.ndarray) -> numpy.ndarray:
        sums = values.cumsum()
        return sums - numpy.repeat((sums - values)[firsts], sizes)

    def loss(weights: numpy.ndarray) -> tuple[float, numpy.ndarray]:
        scores = matrix @ weights
        sums = running_sums(scores)
        # (examples,): taking no piece has the sum 0.
        totals = numpy.logaddexp(0, numpy.logaddexp.reduceat(sums, firsts))
        # (pieces,): the chance that the phrase ends with the piece, and that it has the piece.
        ends = numpy.exp(sums - numpy.repeat(totals, sizes))
        has = numpy.repeat(numpy.add.reduceat(ends, firsts), sizes) - running_sums(ends) + ends
        value = totals.sum() - scores[is_taken].sum() + penalty / 2 * weights @ weights
        return value, matrix.T @ (has - is_taken) + penalty * weights

    options = {"maxiter": _ITERATIONS}
    weights = minimize(
        loss, numpy.zeros(len(names)), jac=True, method="L-BFGS-B", options=options
    ).x
    pairs = zip(names, weights.round(2).tolist(), strict=True)
    return {name: weight for name, weight in pairs if abs(weight) >= _LEAST_WEIGHT}


def accuracies(examples: list[Example], weights: dict[str, float]) -> tuple[float, float]:
    """The share of edges that the rule alone gets right, and that the weights do."""
    by_rule = by_weights = 0
    for features, taken in examples:
        by_rule += taken == sum(row[0].endswith("rule") for row in features)
        scores = (sum(weights.get(name, 0) for name in row) for row in features)
        by_weights += taken == numpy.cumsum([0, *scores]).argmax()
    return by_rule / len(examples), by_weights / len(examples)


def write(weights: dict[str, float], path: Path) -> None:
    lines = "".join(f"{name}\t{weight}\n" for name, weight in weights.items())
    path.write_bytes(gzip.compress(lines.encode(), mtime=0))


def _parses(model: str | None, gold: Iterable[dict[str, Any]]) -> Iterator[Sentence]:
    parser = ips_allennlp.load(model)
    sentences = (Sentence(tuple(record["tokens"])) for record in gold)
    for parse in parser.parse_sentences(sentences, [ROLES, SYNTAX], facts=False):
        # The weights serve models that have no head for phrases.
        roles = replace(parse.graphs[ROLES], phrases={})
        yield replace(parse, graphs={**parse.graphs, ROLES: roles})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, help="ewt-spans/train.jsonl.gz")
    parser.add_argument("--model", metavar="ARCHIVE", help="default: the starter model")
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS_PATH)
    options = parser.parse_args()
    with gzip.open(options.gold, "rt", encoding="utf-8") as lines:
        gold = list(map(json.loads, lines))
    fitting: list[Example] = []
    held_out: list[Example] = []
    for number, parse in enumerate(_parses(options.model, gold), 1):
        examples = examples_of(parse, gold[number - 1]["propositions"])
        (fitting if number % 10 else held_out).extend(examples)
    weights = fit(fitting)
    write(weights, options.output)
    by_rule, by_weights = accuracies(held_out, weights)
    print(f"{len(weights):,} weights from {len(fitting):,} edges.")
    print(f"Held-out edges: {by_rule:.2%} right by the rule, and {by_weights:.2%} by the weights.")


if __name__ == "__main__":
    main()
