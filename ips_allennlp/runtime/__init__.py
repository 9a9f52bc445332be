"""The prediction path that `ips parse`, the Python API, the predictor and spaCy all take."""

from ips_allennlp.runtime._backend import Backend, missing_tags
from ips_allennlp.runtime._inputs import Input, WordArrays, WordIndexer, word_ends
from ips_allennlp.runtime._parser import Parser, Tasks
from ips_allennlp.runtime._pieces import NO_PIECE, PIECES_A_WORD, WordPieces, packed

__all__ = [
    "NO_PIECE",
    "PIECES_A_WORD",
    "Backend",
    "Input",
    "Parser",
    "Tasks",
    "WordArrays",
    "WordIndexer",
    "WordPieces",
    "missing_tags",
    "packed",
    "word_ends",
]
