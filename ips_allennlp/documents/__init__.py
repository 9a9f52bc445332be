"""Documents: what a parser takes and gives, and how users' files are read and written."""

from ips_allennlp.documents._document import Document, Facts, ParsedSentence, joined
from ips_allennlp.documents._fact_writer import FACT_FORMATS, ExtractedSentence, FactWriter
from ips_allennlp.documents._given import as_document
from ips_allennlp.documents._reading import read_documents
from ips_allennlp.documents._settings import QUOTINGS, Reading
from ips_allennlp.documents._shards import Shard, numbered

__all__ = [
    "FACT_FORMATS",
    "QUOTINGS",
    "Document",
    "ExtractedSentence",
    "FactWriter",
    "Facts",
    "ParsedSentence",
    "Reading",
    "Shard",
    "as_document",
    "joined",
    "numbered",
    "read_documents",
]
