"""What PropBank and WordNet know about English words: senses, roles and lemmas."""

from ips_allennlp.lexicon._lemmas import is_common_word, is_modifier, is_word, lemma_of
from ips_allennlp.lexicon._senses import Roleset, roleset, senses_of

__all__ = [
    "Roleset",
    "is_common_word",
    "is_modifier",
    "is_word",
    "lemma_of",
    "roleset",
    "senses_of",
]
