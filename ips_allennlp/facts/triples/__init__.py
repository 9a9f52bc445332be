"""Propositions as subject, relation and object."""

from ips_allennlp.facts.triples._building import triples_in
from ips_allennlp.facts.triples._relations import Statement
from ips_allennlp.facts.triples._verbless import described

__all__ = ["Statement", "described", "triples_in"]
