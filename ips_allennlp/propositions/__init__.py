"""Who did what: each predicate of a parsed sentence, with its arguments as phrases.

The modules without an underscore are what `facts/` builds on.
"""

from ips_allennlp.lexicon.glosses import role_gloss, role_name
from ips_allennlp.propositions._records import (
    ENTITY_FIELDS,
    ID_FIELDS,
    RECORD_FIELDS,
    TRIPLE_ENTITY_FIELDS,
    TRIPLE_FIELDS,
    TRIPLE_ID_FIELDS,
    record_of,
    triple_record,
)
from ips_allennlp.propositions._types import (
    AUXILIARY,
    KINDS,
    NOUN,
    VERB,
    Argument,
    Facts,
    Mention,
    Phrase,
    Proposition,
    Reason,
    Triple,
)
from ips_allennlp.propositions.halves import whole_words
from ips_allennlp.propositions.statuses import FACT, STATUSES
from ips_allennlp.propositions.tree import ROOT, Tree, shift_to_document

__all__ = [
    "AUXILIARY",
    "ENTITY_FIELDS",
    "FACT",
    "ID_FIELDS",
    "KINDS",
    "NOUN",
    "RECORD_FIELDS",
    "ROOT",
    "STATUSES",
    "TRIPLE_ENTITY_FIELDS",
    "TRIPLE_FIELDS",
    "TRIPLE_ID_FIELDS",
    "VERB",
    "Argument",
    "Facts",
    "Mention",
    "Phrase",
    "Proposition",
    "Reason",
    "Tree",
    "Triple",
    "record_of",
    "role_gloss",
    "role_name",
    "shift_to_document",
    "triple_record",
    "whole_words",
]
