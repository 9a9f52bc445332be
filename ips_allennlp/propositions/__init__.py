"""Who did what: each predicate of a parsed sentence, with its arguments as phrases.

The modules without an underscore are what each language's grammar is built from.
"""

from ips_allennlp.lexicon.glosses import role_gloss, role_name
from ips_allennlp.propositions._facts import (
    FactFinder,
    Facts,
    Finder,
    Found,
    Grammar,
    facts_of,
    is_negation,
    propositions_of,
    triples_of,
)
from ips_allennlp.propositions._records import (
    ENTITY_FIELDS,
    RECORD_FIELDS,
    TRIPLE_ENTITY_FIELDS,
    TRIPLE_FIELDS,
    record_of,
    triple_record,
)
from ips_allennlp.propositions._types import (
    AUXILIARY,
    KINDS,
    NOUN,
    VERB,
    Argument,
    Mention,
    Phrase,
    Proposition,
    Reason,
    Triple,
)
from ips_allennlp.propositions.stance import FACT, STATUSES
from ips_allennlp.propositions.tree import ROOT, Tree, shift_to_document

__all__ = [
    "AUXILIARY",
    "ENTITY_FIELDS",
    "FACT",
    "KINDS",
    "NOUN",
    "RECORD_FIELDS",
    "ROOT",
    "STATUSES",
    "TRIPLE_ENTITY_FIELDS",
    "TRIPLE_FIELDS",
    "VERB",
    "Argument",
    "FactFinder",
    "Facts",
    "Finder",
    "Found",
    "Grammar",
    "Mention",
    "Phrase",
    "Proposition",
    "Reason",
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
