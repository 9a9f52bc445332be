"""Who *she* is: the mentions of a document, and the entities that they stand for."""

from ips_allennlp.entities._batches import Scores, WindowScorer, batched, by_window
from ips_allennlp.entities._corpora import ACTORS, CHAINS, PAIRS, MarkedDocument, read_marked
from ips_allennlp.entities._entity import Entity, Reference
from ips_allennlp.entities._linking import Link, candidates_of, links_of
from ips_allennlp.entities._measuring import LinkScorer, marks_of, pronoun_of
from ips_allennlp.entities._pairs import PAIR_KINDS, pair_kinds, share_a_name
from ips_allennlp.entities._resolving import LEAST_CONFIDENCE, Resolver
from ips_allennlp.entities._terms import is_for_a_party
from ips_allennlp.entities._weighing import WEIGHTS_PATH, Option, Weights, kind_of, log_odds
from ips_allennlp.entities._windows import (
    CLOSED,
    EDGE_KINDS,
    EDGE_OFFSETS,
    NAME_TAGS,
    STARTS,
    WORD_KINDS,
    WORDS_A_WINDOW,
    Candidate,
    Window,
    WindowMaker,
)

__all__ = [
    "ACTORS",
    "CHAINS",
    "CLOSED",
    "EDGE_KINDS",
    "EDGE_OFFSETS",
    "LEAST_CONFIDENCE",
    "NAME_TAGS",
    "PAIRS",
    "PAIR_KINDS",
    "STARTS",
    "WEIGHTS_PATH",
    "WORDS_A_WINDOW",
    "WORD_KINDS",
    "Candidate",
    "Entity",
    "Link",
    "LinkScorer",
    "MarkedDocument",
    "Option",
    "Reference",
    "Resolver",
    "Scores",
    "Weights",
    "Window",
    "WindowMaker",
    "WindowScorer",
    "batched",
    "by_window",
    "candidates_of",
    "is_for_a_party",
    "kind_of",
    "links_of",
    "log_odds",
    "marks_of",
    "pair_kinds",
    "pronoun_of",
    "read_marked",
    "share_a_name",
]
