"""Streaming readers and writers. Nothing here imports torch or AllenNLP."""

from ips_allennlp.formats._reading import read
from ips_allennlp.formats._registry import FORMATS
from ips_allennlp.formats._writing import Writer, write

__all__ = ["FORMATS", "Writer", "read", "write"]
