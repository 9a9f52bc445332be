"""What all languages share: the classes of their words, and the default wording of a triple."""

from ips_allennlp.languages.universal._grammar import UniversalGrammar
from ips_allennlp.languages.universal._lexicon import CLASSES_PATH, Lexicon, Words

# The values of the class `modals`, for a grammar that is given its words in Python.
ABILITY, DUTY, FUTURE, GUESS, PERMISSION = "ability", "duty", "future", "guess", "permission"

__all__ = [
    "ABILITY",
    "CLASSES_PATH",
    "DUTY",
    "FUTURE",
    "GUESS",
    "PERMISSION",
    "Lexicon",
    "UniversalGrammar",
    "Words",
]
