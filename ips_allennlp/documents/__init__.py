"""Documents: what a parser takes and gives, and how results are written."""

from ips_allennlp.documents._aliases import read_aliases
from ips_allennlp.documents._columns import further_names, typed_cells
from ips_allennlp.documents._document import Document, Entity, ParsedSentence, joined
from ips_allennlp.documents._fact_graph import FactEdge, FactGraph, Node, Recipient, as_networkx
from ips_allennlp.documents._fact_writer import (
    FACT_FORMATS,
    ExtractedSentence,
    FactWriter,
    exact_cell,
    safe_cell,
)
from ips_allennlp.documents._given import as_document
from ips_allennlp.documents._graph_writers import GRAPH_WRITERS
from ips_allennlp.documents._joining import with_joined_names
from ips_allennlp.documents._opening import read_bytes, read_documents
from ips_allennlp.documents._parquet import write_parquet
from ips_allennlp.documents._results import holds_results
from ips_allennlp.documents._shards import Shard, numbered
from ips_allennlp.reading import Reading

__all__ = [
    "FACT_FORMATS",
    "GRAPH_WRITERS",
    "Document",
    "Entity",
    "ExtractedSentence",
    "FactEdge",
    "FactGraph",
    "FactWriter",
    "Node",
    "ParsedSentence",
    "Reading",
    "Recipient",
    "Shard",
    "as_document",
    "as_networkx",
    "exact_cell",
    "further_names",
    "holds_results",
    "joined",
    "numbered",
    "read_aliases",
    "read_bytes",
    "read_documents",
    "safe_cell",
    "typed_cells",
    "with_joined_names",
    "write_parquet",
]
