"""English."""

from pathlib import Path

from ips_allennlp.languages import Language
from ips_allennlp.languages.en._grammar import EnglishGrammar
from ips_allennlp.languages.en._lists import LABELLED
from ips_allennlp.languages.en._writing import WRITING

LANGUAGE = Language(WRITING, EnglishGrammar(Path(__file__).with_name("lexicon.tsv")))

__all__ = ["LABELLED", "LANGUAGE"]
