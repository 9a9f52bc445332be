"""Streaming readers and writers. Nothing here imports torch or AllenNLP."""

from ips_allennlp.formats._columns import ROLE_JOINER, graph_with_tops, is_blank, role_graph
from ips_allennlp.formats._json_fields import load_record
from ips_allennlp.formats._jsonl import from_record
from ips_allennlp.formats._losses import Losses
from ips_allennlp.formats._paths import Source, resolve, resolve_one
from ips_allennlp.formats._reading import read
from ips_allennlp.formats._registry import FORMATS
from ips_allennlp.formats._sdp import SDP_GRAPH
from ips_allennlp.formats._writing import Writer, check_graphs_fit, open_output, write

__all__ = [
    "FORMATS",
    "ROLE_JOINER",
    "SDP_GRAPH",
    "Losses",
    "Source",
    "Writer",
    "check_graphs_fit",
    "from_record",
    "graph_with_tops",
    "is_blank",
    "load_record",
    "open_output",
    "read",
    "resolve",
    "resolve_one",
    "role_graph",
    "write",
]
