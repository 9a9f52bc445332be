"""Raw text's language, sentences and words, and the spelling in which a model reads."""

from ips_allennlp.languages import ENGLISH, writing_of
from ips_allennlp.text._language import LanguageJudge, language_name, language_of
from ips_allennlp.text._splitter import TextSplitter
from ips_allennlp.text._stream import SentenceStream
from ips_allennlp.writing import Writing, listed
from ips_allennlp.writing.spelling import is_invisible, plain_spelling

__all__ = [
    "ENGLISH",
    "LanguageJudge",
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
