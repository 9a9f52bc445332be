"""A coreference model whose answers a test gives, so that it depends on no trained one."""

from dataclasses import replace

import numpy

from ips_allennlp.entities import EDGE_OFFSETS, PAIR_KINDS, Weights
from ips_allennlp.runtime import Parser
from tests.propositions.made import StandInBackend

_WIDTH = 16
# With these, a test of a rule does not depend on what was last fitted.
THE_MODELS = Weights({}, {}, {})


class Scripted:
    """The words of each group, which spaces part, corefer with this log-odds."""

    def __init__(self, *groups, odds=9.0):
        self._groups = {word: at for at, group in enumerate(groups) for word in group.split()}
        self._odds = odds

    def scores(self, windows):
        return list(map(self._scores, windows))

    def _scores(self, window):
        count = len(window.candidates)
        keys = numpy.zeros((count, _WIDTH))
        for row, one in zip(keys, window.candidates, strict=True):
            token = window.trees[one.sentence].sentence.tokens[one.word]
            if token in self._groups:
                row[self._groups[token]] = 1
        kinds = numpy.zeros((count, PAIR_KINDS))
        return {
            **{"queries": (30 + self._odds) * keys, "keys": keys},
            **{"later_kinds": kinds, "earlier_kinds": kinds},
            **{"alone": numpy.full(count, 30.0), "actor": numpy.zeros(count)},
            "edges": window.edges.reshape(count, len(EDGE_OFFSETS)),
        }


class TaggingBackend(StandInBackend):
    """It takes `she` and `it` for pronouns, and any other word with a capital for a name."""

    def _parse(self, sentence, tasks):
        parse = super()._parse(sentence, tasks)
        tags = [
            "PRP" if word.lower() in ("she", "it") else "NNP" if word[0].isupper() else "NN"
            for word in sentence.tokens
        ]
        tags[1:2] = ["VBD"] * len(tags[1:2])
        tree = parse.graphs["syntax"]
        edges = tuple(
            edge._replace(label="punct") if sentence.tokens[edge.target] == "." else edge
            for edge in tree.edges
        )
        graphs = {**parse.graphs, "syntax": replace(tree, edges=edges)}
        return replace(parse, pos=tuple(tags), graphs=graphs)


def parser_with(*groups, **options):
    return Parser(TaggingBackend(), coreference=Scripted(*groups, **options), language="en")
