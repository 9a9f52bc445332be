"""Streaming readers and writers of corpora: SDP, CoNLL, MRP and our own JSON."""

from ips_allennlp.core.lines import EmptyFileError, display_name, without_surrogates
from ips_allennlp.formats._columns import ROLE_JOINER, graph_with_tops, is_blank, role_graph
from ips_allennlp.formats._json import checked, json_line, load_record, syntax_fault
from ips_allennlp.formats._jsonl import SentenceRecord, from_record
from ips_allennlp.formats._losses import Losses
from ips_allennlp.formats._paths import Source, resolve, resolve_one
from ips_allennlp.formats._reading import format_of, read
from ips_allennlp.formats._registry import FORMATS, READ_FORMATS
from ips_allennlp.formats._sdp import SDP_GRAPH
from ips_allennlp.formats._tables import table_columns
from ips_allennlp.formats._trees import with_given_trees, with_trees_of
from ips_allennlp.formats._writing import Writer, check_graphs_fit, open_output, write, write_text

__all__ = [
    "FORMATS",
    "READ_FORMATS",
    "ROLE_JOINER",
    "SDP_GRAPH",
    "EmptyFileError",
    "Losses",
    "SentenceRecord",
    "Source",
    "Writer",
    "check_graphs_fit",
    "checked",
    "display_name",
    "format_of",
    "from_record",
    "graph_with_tops",
    "is_blank",
    "json_line",
    "load_record",
    "open_output",
    "read",
    "resolve",
    "resolve_one",
    "role_graph",
    "syntax_fault",
    "table_columns",
    "with_given_trees",
    "with_trees_of",
    "without_surrogates",
    "write",
    "write_text",
]
