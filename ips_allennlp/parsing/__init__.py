"""The prediction path that `ips parse`, the Python API, the predictor and spaCy all take."""

from ips_allennlp.parsing._backend import Backend, missing_tags
from ips_allennlp.parsing._inputs import Input, WordArrays, WordIndexer, word_ends
from ips_allennlp.parsing._parser import Parser, Tasks

__all__ = [
    "Backend",
    "Input",
    "Parser",
    "Tasks",
    "WordArrays",
    "WordIndexer",
    "missing_tags",
    "word_ends",
]
