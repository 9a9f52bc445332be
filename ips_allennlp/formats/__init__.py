"""Streaming readers and writers of corpora: SDP, CoNLL, MRP and our own JSON."""

from ips_allennlp.core.lines import EmptyFileError, display_name, without_surrogates
from ips_allennlp.formats._columns import ROLE_JOINER, graph_with_tops, is_blank, role_graph
from ips_allennlp.formats._coreference import (
    COREF,
    Mark,
    by_document,
    coref_column,
    is_marked_as_first,
    marked_entities,
    scored_entities,
)
from ips_allennlp.formats._json import (
    CONTROLS,
    checked,
    json_line,
    load_record,
    syntax_fault,
    with_controls_escaped,
)
from ips_allennlp.formats._jsonl import NameRecord, SentenceRecord, from_record
from ips_allennlp.formats._losses import Losses
from ips_allennlp.formats._paths import Source, resolve, resolve_one
from ips_allennlp.formats._projection import with_unknown_roles
from ips_allennlp.formats._reading import WHOLE, Share, format_of, read
from ips_allennlp.formats._registry import FORMATS, READ_FORMATS
from ips_allennlp.formats._sdp import SDP_GRAPH
from ips_allennlp.formats._tables import table_columns
from ips_allennlp.formats._trees import with_given_trees, with_trees_of
from ips_allennlp.formats._writing import Writer, check_graphs_fit, open_output, write, write_text

__all__ = [
    "CONTROLS",
    "COREF",
    "FORMATS",
    "READ_FORMATS",
    "ROLE_JOINER",
    "SDP_GRAPH",
    "WHOLE",
    "EmptyFileError",
    "Losses",
    "Mark",
    "NameRecord",
    "SentenceRecord",
    "Share",
    "Source",
    "Writer",
    "by_document",
    "check_graphs_fit",
    "checked",
    "coref_column",
    "display_name",
    "format_of",
    "from_record",
    "graph_with_tops",
    "is_blank",
    "is_marked_as_first",
    "json_line",
    "load_record",
    "marked_entities",
    "open_output",
    "read",
    "resolve",
    "resolve_one",
    "role_graph",
    "scored_entities",
    "syntax_fault",
    "table_columns",
    "with_controls_escaped",
    "with_given_trees",
    "with_trees_of",
    "with_unknown_roles",
    "without_surrogates",
    "write",
    "write_text",
]
