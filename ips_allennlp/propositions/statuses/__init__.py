"""Whether a sentence gives each of its predicates as a fact, and if not, as what."""

from ips_allennlp.propositions.statuses._links import Statuses
from ips_allennlp.propositions.statuses._setting import NO_SETTING, LeadIn, Setting, following
from ips_allennlp.propositions.statuses._stance import FACT, STATUSES, Stance

__all__ = [
    "FACT",
    "NO_SETTING",
    "STATUSES",
    "LeadIn",
    "Setting",
    "Stance",
    "Statuses",
    "following",
]
