"""Spanish."""

from ips_allennlp.languages import Language
from ips_allennlp.languages.es._grammar import GRAMMAR
from ips_allennlp.languages.es._writing import WRITING

LANGUAGE = Language(WRITING, GRAMMAR)
