"""Graphs to AllenNLP instances."""

from ips_allennlp import compat  # noqa: F401
