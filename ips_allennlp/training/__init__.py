"""The policy-gradient callback, and the trainer's other parts."""

from ips_allennlp import compat  # noqa: F401
