"""Keeps a treebank's own trees beside the graphs that a parser adds."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import tee

from ips_allennlp.core.graph import SYNTAX, Sentence

logger = logging.getLogger(__name__)


def with_given_trees(
    parse: Callable[[Iterable[Sentence]], Iterable[Sentence]], sentences: Iterable[Sentence]
) -> Iterator[Sentence]:
    """Runs `parse`, such as `parser.parse_sentences`, and gives each result its input's tree.

    A result that has a `syntax` graph of its own keeps that.
    """
    sentences, inputs = tee(sentences)
    return with_trees_of(inputs, parse(sentences))


def with_trees_of(inputs: Iterable[Sentence], results: Iterable[Sentence]) -> Iterator[Sentence]:
    kept = False
    for result, given in zip(results, inputs, strict=True):
        if SYNTAX in given.graphs and SYNTAX not in result.graphs and result.tokens:
            result = replace(result, graphs={SYNTAX: given.graphs[SYNTAX], **result.graphs})
            kept = True
        yield result
    if kept:
        logger.warning("HEAD and DEPREL are the input's own, not predictions")
