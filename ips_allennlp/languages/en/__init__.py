"""English, whose rules read the Penn Treebank's tags and go furthest."""

from ips_allennlp.languages import Language
from ips_allennlp.languages.en._grammar import EnglishGrammar
from ips_allennlp.languages.en._writing import WRITING

LANGUAGE = Language(WRITING, EnglishGrammar())
