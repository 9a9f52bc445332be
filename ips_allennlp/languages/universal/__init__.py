"""Facts from Universal Dependencies' relations and features, and a language's few lists.

A word's tag is its UPOS and then its features, as in `VERB|Mood=Ind|Tense=Past|VerbForm=Fin`.
"""

from ips_allennlp.languages.universal._grammar import UniversalGrammar
from ips_allennlp.languages.universal._lists import ABILITY, DUTY, FUTURE, GUESS, PERMISSION

__all__ = ["ABILITY", "DUTY", "FUTURE", "GUESS", "PERMISSION", "UniversalGrammar"]
