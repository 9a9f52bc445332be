"""Iterative predicate selection (Kurita and Søgaard 2019)."""

from ips_allennlp import compat  # noqa: F401
