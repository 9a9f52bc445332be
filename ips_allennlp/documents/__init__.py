"""Documents: what a parser takes and gives, and how users' files are read and written."""

from ips_allennlp.documents._document import Document, ParsedSentence

__all__ = ["Document", "ParsedSentence"]
