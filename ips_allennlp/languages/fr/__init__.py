"""French."""

from ips_allennlp.languages import Language
from ips_allennlp.languages.fr._grammar import GRAMMAR
from ips_allennlp.languages.fr._writing import WRITING

LANGUAGE = Language(WRITING, GRAMMAR)
