"""All that one sentence's graphs say: its propositions, and their triples."""

import logging
from functools import cache

from ips_allennlp.core.graph import ENHANCED, ROLES, SYNTAX, Sentence
from ips_allennlp.propositions._building import with_clauses
from ips_allennlp.propositions._tree import Tree
from ips_allennlp.propositions._triples import triples_in
from ips_allennlp.propositions._types import Proposition, Triple

logger = logging.getLogger(__name__)


def facts_of(sentence: Sentence) -> tuple[tuple[Proposition, ...], tuple[Triple, ...]]:
    """A proposition for each predicate of the `srl` graph, in order, and the verbs' triples.

    Phrases come from the model's own head, or from the `syntax` graph, or else from `enhanced`.
    Without any, an argument is its head word alone.
    """
    if not sentence.tokens:
        return (), ()
    if ROLES not in sentence.graphs:
        has = f"only {', '.join(sentence.graphs)}" if sentence.graphs else "no graphs"
        raise sentence.error(f"propositions need the task '{ROLES}', and this sentence has {has}")
    if SYNTAX not in sentence.graphs and ENHANCED not in sentence.graphs:
        _warn_of_missing_tree()
    tree = Tree(sentence)
    pairs = list(with_clauses(tree))
    return tuple(proposition for proposition, _ in pairs), triples_in(tree, pairs)


def propositions_of(sentence: Sentence) -> tuple[Proposition, ...]:
    return facts_of(sentence)[0]


def triples_of(sentence: Sentence) -> tuple[Triple, ...]:
    return facts_of(sentence)[1]


@cache
def _warn_of_missing_tree() -> None:
    logger.warning(
        "arguments are single words, since phrases need the task '%s' or '%s'", SYNTAX, ENHANCED
    )
