"""The parts that both parsers' networks are built from."""

from ips_allennlp.plugin.modules._integers import centre_and_spread
from ips_allennlp.plugin.modules._weights import FORMAT_VERSION, read_weights
from ips_allennlp.plugin.modules._workers import from_all_workers, summed_over_workers

__all__ = [
    "FORMAT_VERSION",
    "centre_and_spread",
    "from_all_workers",
    "read_weights",
    "summed_over_workers",
]
