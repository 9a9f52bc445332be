"""Graphs to AllenNLP instances."""

from ips_allennlp import compat  # noqa: F401
from ips_allennlp.dataset_readers._base import CorpusReader
from ips_allennlp.dataset_readers._graph_fields import GraphsField
from ips_allennlp.dataset_readers._inputs import describe_input
from ips_allennlp.dataset_readers._joint_fields import JointInput

__all__ = ["CorpusReader", "GraphsField", "JointInput", "describe_input"]
