"""Raw text's sentences and words, and the spelling in which a model reads a word."""

from ips_allennlp.text._spelling import is_invisible, plain_spelling
from ips_allennlp.text._splitter import TextSplitter

__all__ = ["TextSplitter", "is_invisible", "plain_spelling"]
