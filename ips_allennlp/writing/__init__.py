"""What a language says of how it is written, and the words and spellings that this is about."""

from ips_allennlp.writing._rules import Writing, listed
from ips_allennlp.writing.passage import Passage
from ips_allennlp.writing.words import INNER_STOP

__all__ = ["INNER_STOP", "Passage", "Writing", "listed"]
