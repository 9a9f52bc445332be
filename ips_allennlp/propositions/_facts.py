"""All that one sentence's graphs say: its propositions, and their triples."""

import logging
from functools import cache

from ips_allennlp.core.graph import ENHANCED, ROLES, SYNTAX, Sentence
from ips_allennlp.propositions._building import statements_in
from ips_allennlp.propositions._tree import Tree
from ips_allennlp.propositions._triples import triples_in
from ips_allennlp.propositions._types import Proposition, Triple
from ips_allennlp.propositions.statuses import NO_SETTING, following

logger = logging.getLogger(__name__)


Facts = tuple[tuple[Proposition, ...], tuple[Triple, ...]]


class FactFinder:
    """Takes one document's sentences in order, since a list's lead-in bears on its items."""

    def __init__(self) -> None:
        self._setting = NO_SETTING

    def __call__(self, sentence: Sentence) -> Facts:
        if not sentence.tokens:
            return (), ()
        tree = _tree_of(sentence)
        setting = self._setting.at(tree)
        statements, statuses = statements_in(tree, setting)
        self._setting = following(setting, tree)
        triples = triples_in(tree, statements, statuses, setting.lead_in)
        return tuple(one.proposition for one in statements), triples


def facts_of(sentence: Sentence) -> Facts:
    """A proposition for each predicate of the `srl` graph, in order, and the verbs' triples.

    Phrases come from the model's own head, or from the `syntax` graph, or else from `enhanced`.
    Without any, an argument is its head word alone.
    """
    return FactFinder()(sentence)


def _tree_of(sentence: Sentence) -> Tree:
    if ROLES not in sentence.graphs:
        has = f"only {', '.join(sentence.graphs)}" if sentence.graphs else "no graphs"
        raise sentence.error(f"propositions need the task '{ROLES}', and this sentence has {has}")
    if SYNTAX not in sentence.graphs and ENHANCED not in sentence.graphs:
        _warn_of_missing_tree()
    return Tree(sentence)


def propositions_of(sentence: Sentence) -> tuple[Proposition, ...]:
    return facts_of(sentence)[0]


def triples_of(sentence: Sentence) -> tuple[Triple, ...]:
    return facts_of(sentence)[1]


@cache
def _warn_of_missing_tree() -> None:
    logger.warning(
        "arguments are single words, since phrases need the task '%s' or '%s'", SYNTAX, ENHANCED
    )
