"""PDF: from the words on its pages, by way of lines and columns, to its paragraphs."""

from ips_allennlp.reading.pdf._document import read_pdf

__all__ = ["read_pdf"]
