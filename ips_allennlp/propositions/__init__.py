"""Who did what: each predicate of a parsed sentence, with its arguments as phrases."""

from ips_allennlp.lexicon.glosses import role_gloss, role_name
from ips_allennlp.propositions._clauses import is_negation
from ips_allennlp.propositions._facts import FactFinder, facts_of, propositions_of, triples_of
from ips_allennlp.propositions._records import (
    RECORD_FIELDS,
    TRIPLE_FIELDS,
    record_of,
    triple_record,
)
from ips_allennlp.propositions._tree import ROOT, Tree, shift_to_document
from ips_allennlp.propositions._types import KINDS, Argument, Phrase, Proposition, Triple
from ips_allennlp.propositions.statuses import STATUSES

__all__ = [
    "KINDS",
    "RECORD_FIELDS",
    "ROOT",
    "STATUSES",
    "TRIPLE_FIELDS",
    "Argument",
    "FactFinder",
    "Phrase",
    "Proposition",
    "Tree",
    "Triple",
    "facts_of",
    "is_negation",
    "propositions_of",
    "record_of",
    "role_gloss",
    "role_name",
    "shift_to_document",
    "triple_record",
    "triples_of",
]
