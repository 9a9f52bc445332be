"""Portuguese."""

from ips_allennlp.languages import Language
from ips_allennlp.languages.pt._grammar import GRAMMAR
from ips_allennlp.languages.pt._writing import WRITING

LANGUAGE = Language(WRITING, GRAMMAR)
