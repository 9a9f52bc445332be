"""Graphs to AllenNLP instances."""

from ips_allennlp.plugin.readers._antecedents import RIGHT, UNKNOWN
from ips_allennlp.plugin.readers._base import CorpusReader
from ips_allennlp.plugin.readers._graph_fields import GraphsField
from ips_allennlp.plugin.readers._inputs import describe_input
from ips_allennlp.plugin.readers._joint_fields import inventory_of
from ips_allennlp.plugin.readers._sources import sources_of

__all__ = [
    "RIGHT",
    "UNKNOWN",
    "CorpusReader",
    "GraphsField",
    "describe_input",
    "inventory_of",
    "sources_of",
]
