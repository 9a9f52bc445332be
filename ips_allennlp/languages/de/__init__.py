"""German."""

from ips_allennlp.languages import Language
from ips_allennlp.languages.de._grammar import GRAMMAR
from ips_allennlp.languages.de._writing import WRITING

LANGUAGE = Language(WRITING, GRAMMAR)
