"""Who did what: each predicate of a parsed sentence, with its arguments as phrases."""

from ips_allennlp.lexicon.glosses import role_gloss, role_name
from ips_allennlp.propositions._building import propositions_of, tasks_for_propositions
from ips_allennlp.propositions._output import FORMATS, Writer
from ips_allennlp.propositions._records import record_of
from ips_allennlp.propositions._triples import triples_of
from ips_allennlp.propositions._types import KINDS, Argument, Phrase, Proposition, Triple

__all__ = [
    "FORMATS",
    "KINDS",
    "Argument",
    "Phrase",
    "Proposition",
    "Triple",
    "Writer",
    "propositions_of",
    "record_of",
    "role_gloss",
    "role_name",
    "tasks_for_propositions",
    "triples_of",
]
