"""Who *she* is: the mentions of a document, and the entities that they stand for."""

from ips_allennlp.entities._batches import Scores, WindowScorer, batched, by_window
from ips_allennlp.entities._corpora import ACTORS, CHAINS, PAIRS, MarkedDocument, read_marked
from ips_allennlp.entities._linking import Link, Linker, candidates_of, links_of
from ips_allennlp.entities._measuring import LinkScorer, marks_of, pronoun_of
from ips_allennlp.entities._pairs import PAIR_KINDS, pair_kinds, share_a_name
from ips_allennlp.entities._resolving import Resolver
from ips_allennlp.entities._windows import (
    CLOSED,
    EDGE_KINDS,
    EDGE_OFFSETS,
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
    "PAIRS",
    "PAIR_KINDS",
    "STARTS",
    "WORDS_A_WINDOW",
    "WORD_KINDS",
    "Candidate",
    "Link",
    "LinkScorer",
    "Linker",
    "MarkedDocument",
    "Resolver",
    "Scores",
    "Window",
    "WindowMaker",
    "WindowScorer",
    "batched",
    "by_window",
    "candidates_of",
    "links_of",
    "marks_of",
    "pair_kinds",
    "pronoun_of",
    "read_marked",
    "share_a_name",
]
