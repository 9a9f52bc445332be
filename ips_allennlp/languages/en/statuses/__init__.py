"""Whether a sentence gives each of its predicates as a fact, and if not, as what."""

from ips_allennlp.languages.en.statuses._links import Statuses
from ips_allennlp.languages.en.statuses._setting import NO_SETTING, LeadIn, Setting, following

__all__ = ["NO_SETTING", "LeadIn", "Setting", "Statuses", "following"]
