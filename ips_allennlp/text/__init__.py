"""Raw text's language, sentences and words, and the spelling in which a model reads."""

from ips_allennlp.core.languages import ENGLISH
from ips_allennlp.text._language import LanguageJudge, language_name, language_of
from ips_allennlp.text._passage import Passage
from ips_allennlp.text._spelling import is_invisible, plain_spelling
from ips_allennlp.text._splitter import TextSplitter
from ips_allennlp.text._stream import SentenceStream
from ips_allennlp.text._words import INNER_STOP
from ips_allennlp.text._writing import Writing, listed, writing_of

__all__ = [
    "ENGLISH",
    "INNER_STOP",
    "LanguageJudge",
    "Passage",
    "SentenceStream",
    "TextSplitter",
    "Writing",
    "is_invisible",
    "language_name",
    "language_of",
    "listed",
    "plain_spelling",
    "writing_of",
]
