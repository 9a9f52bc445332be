"""Raw text's markup, language, sentences and words, and the spelling in which a model reads."""

from ips_allennlp.text._abbreviations import keeps_its_stop
from ips_allennlp.text._language import ENGLISH, language_name, language_of
from ips_allennlp.text._markup import MARKUPS, Markup, Shown, is_page
from ips_allennlp.text._spelling import is_invisible, plain_spelling
from ips_allennlp.text._splitter import TextSplitter
from ips_allennlp.text._stream import SentenceStream

__all__ = [
    "ENGLISH",
    "MARKUPS",
    "Markup",
    "SentenceStream",
    "Shown",
    "TextSplitter",
    "is_invisible",
    "is_page",
    "keeps_its_stop",
    "language_name",
    "language_of",
    "plain_spelling",
]
