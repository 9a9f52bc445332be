"""Parsed documents in one SQLite file, which `asking/` searches."""

from ips_allennlp.index._database import is_database, model_of, writing
from ips_allennlp.index._index import Index, TemporaryIndex
from ips_allennlp.index._names import filing_words, words_of
from ips_allennlp.index._passages import Passage, passage_at
from ips_allennlp.index._rows import RowMaker
from ips_allennlp.index._stored import (
    StoredArgument,
    StoredProposition,
    StoredSentence,
)
from ips_allennlp.index._updating import Changes, File, Update

__all__ = [
    "Changes",
    "File",
    "Index",
    "Passage",
    "RowMaker",
    "StoredArgument",
    "StoredProposition",
    "StoredSentence",
    "TemporaryIndex",
    "Update",
    "filing_words",
    "is_database",
    "model_of",
    "passage_at",
    "words_of",
    "writing",
]
