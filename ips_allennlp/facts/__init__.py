"""The one engine that gives a parsed sentence's predicates their statuses and triples.

Its rules name classes of words, and each language's `lexicon.tsv` has the words.
"""

from ips_allennlp.facts._finding import FactFinder, is_negation
from ips_allennlp.facts._name_repairs import tree_for_entities

__all__ = ["FactFinder", "is_negation", "tree_for_entities"]
