"""The joint stack-LSTM parser (Swayamdipta et al. 2016)."""

from ips_allennlp import compat  # noqa: F401
