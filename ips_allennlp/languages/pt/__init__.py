"""Portuguese."""

from pathlib import Path

from ips_allennlp.languages import Language
from ips_allennlp.languages.pt._writing import WRITING
from ips_allennlp.languages.universal import UniversalGrammar

LANGUAGE = Language(WRITING, UniversalGrammar(Path(__file__).with_name("lexicon.tsv")))
