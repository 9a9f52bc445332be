"""Dutch."""

from ips_allennlp.languages import Language
from ips_allennlp.languages.nl._grammar import GRAMMAR
from ips_allennlp.languages.nl._writing import WRITING

LANGUAGE = Language(WRITING, GRAMMAR)
