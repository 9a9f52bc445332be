"""The one path from sentences to parses."""

from ips_allennlp import compat  # noqa: F401
