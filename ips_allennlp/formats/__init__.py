"""Streaming readers and writers. Nothing here imports torch or AllenNLP."""

from ips_allennlp.formats._columns import ROLE_JOINER, graph_with_tops, is_blank, role_graph
from ips_allennlp.formats._documents import has_fields, read_documents
from ips_allennlp.formats._json import json_line, load_record
from ips_allennlp.formats._jsonl import from_record
from ips_allennlp.formats._lines import EmptyFileError, display_name, without_surrogates
from ips_allennlp.formats._losses import Losses
from ips_allennlp.formats._paths import Source, resolve, resolve_one
from ips_allennlp.formats._reading import read
from ips_allennlp.formats._registry import FORMATS
from ips_allennlp.formats._sdp import SDP_GRAPH
from ips_allennlp.formats._trees import with_given_trees
from ips_allennlp.formats._writing import Writer, check_graphs_fit, open_output, write, write_text

__all__ = [
    "FORMATS",
    "ROLE_JOINER",
    "SDP_GRAPH",
    "EmptyFileError",
    "Losses",
    "Source",
    "Writer",
    "check_graphs_fit",
    "display_name",
    "from_record",
    "graph_with_tops",
    "has_fields",
    "is_blank",
    "json_line",
    "load_record",
    "open_output",
    "read",
    "read_documents",
    "resolve",
    "resolve_one",
    "role_graph",
    "with_given_trees",
    "without_surrogates",
    "write",
    "write_text",
]
