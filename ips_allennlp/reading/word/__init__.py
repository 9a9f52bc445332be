"""Word's `.docx` files."""

from ips_allennlp.reading.word._document import read_word

__all__ = ["read_word"]
