"""The parts that both parsers' networks are built from."""

from ips_allennlp import compat  # noqa: F401
