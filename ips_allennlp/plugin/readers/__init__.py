"""Graphs to AllenNLP instances."""

from ips_allennlp.plugin.readers._antecedents import RIGHT, UNKNOWN
from ips_allennlp.plugin.readers._base import CorpusReader
from ips_allennlp.plugin.readers._graph_fields import GraphsField
from ips_allennlp.plugin.readers._inputs import describe_input
from ips_allennlp.plugin.readers._joint_fields import JointInput
from ips_allennlp.plugin.readers._sources import sources_of

__all__ = [
    "RIGHT",
    "UNKNOWN",
    "CorpusReader",
    "GraphsField",
    "JointInput",
    "describe_input",
    "sources_of",
]
