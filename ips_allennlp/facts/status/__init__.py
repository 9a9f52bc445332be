"""Whether a sentence gives each of its predicates as a fact, and if not, as what."""

from ips_allennlp.facts.status._rules import Rule
from ips_allennlp.facts.status._setting import Settings
from ips_allennlp.facts.status._walk import TABLES, context_of, stance_of

__all__ = ["TABLES", "Rule", "Settings", "context_of", "stance_of"]
