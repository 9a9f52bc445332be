"""All that one sentence's graphs say: its propositions, their triples and its mentions."""

import logging
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from ips_allennlp.core import languages
from ips_allennlp.core.graph import ENHANCED, ROLES, SYNTAX, Edge, Sentence
from ips_allennlp.core.languages import ENGLISH
from ips_allennlp.propositions._types import Mention, Proposition, Triple
from ips_allennlp.propositions.tree import Tree

logger = logging.getLogger(__name__)

Found = tuple[tuple[Proposition, ...], tuple[Triple, ...]]
Finder = Callable[[Tree], Found]


class Facts(NamedTuple):
    propositions: tuple[Proposition, ...]
    triples: tuple[Triple, ...]
    # None where nothing has looked for them.
    mentions: tuple[Mention, ...] | None = None
    language: str = ENGLISH


class Grammar(Protocol):
    """A language's rules for facts."""

    @property
    def negative_words(self) -> frozenset[str]:
        """Every sentence with a negation has one of these."""

    @property
    def agent_markers(self) -> frozenset[str]:
        """The prepositions before a passive's doer."""

    def finder(self) -> Finder:
        """It takes one document's sentences, in order."""


def grammar_of(code: str) -> Grammar:
    return languages.language(code).grammar


class FactFinder:
    """Takes one document's sentences in order, since each may bear on the next."""

    def __init__(self) -> None:
        self._finders: dict[str, Finder] = {}

    def __call__(self, tree: Tree) -> Facts:
        sentence, language = tree.sentence, tree.language
        mentions = None if tree.mentions is None else tuple(tree.mentions.values())
        if not sentence.tokens:
            return Facts((), (), mentions, language)
        if ROLES not in sentence.graphs:
            has = f"only {', '.join(sentence.graphs)}" if sentence.graphs else "no graphs"
            raise sentence.error(
                f"propositions need the task '{ROLES}', and this sentence has {has}"
            )
        if SYNTAX not in sentence.graphs and ENHANCED not in sentence.graphs:
            _warn_of_missing_tree()
        if language not in self._finders:
            self._finders[language] = grammar_of(language).finder()
        return Facts(*self._finders[language](tree), mentions, language)


def facts_of(sentence: Sentence) -> Facts:
    """A proposition for each predicate of the `srl` graph, in order, and the verbs' triples.

    Phrases come from the model's own head, or from the `syntax` graph, or else from `enhanced`.
    Without any, an argument is its head word alone.
    """
    return FactFinder()(Tree(sentence))


def propositions_of(sentence: Sentence) -> tuple[Proposition, ...]:
    return facts_of(sentence).propositions


def triples_of(sentence: Sentence) -> tuple[Triple, ...]:
    return facts_of(sentence).triples


def is_negation(edge: Edge, tokens: Sequence[str], language: str) -> bool:
    """Whether an edge of any task denies something, by its label or by a word at either end."""
    ends = (tokens[word].lower().replace("’", "'") for word in edge[:2])
    is_negative = not grammar_of(language).negative_words.isdisjoint(ends)
    return is_negative or edge.label.lower().endswith("neg")


@cache
def _warn_of_missing_tree() -> None:
    logger.warning(
        "arguments are single words, since phrases need the task '%s' or '%s'", SYNTAX, ENHANCED
    )
