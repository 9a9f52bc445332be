"""A word's tag as features of Universal Dependencies, so that no rule depends on a tag set."""

from functools import cache

Features = frozenset[str]

FINITE, INFINITIVE = "VerbForm=Fin", "VerbForm=Inf"
GERUND, PARTICIPLE = "VerbForm=Ger", "VerbForm=Part"
PAST, PRESENT, FUTURE = "Tense=Past", "Tense=Pres", "Tense=Fut"
IMPERATIVE, SUBJUNCTIVE, UNREAL = "Mood=Imp", "Mood=Sub", "Mood=Cnd"
SINGULAR, PLURAL, SUPERLATIVE = "Number=Sing", "Number=Plur", "Degree=Sup"
MODAL, POSSESSIVE, REFLEXIVE, ASKING = "VerbType=Mod", "Poss=Yes", "Reflex=Yes", "PronType=Int"
# These two are our own: a verb without an ending, and one that alone would give an order.
BARE, BASE = "Form=Bare", "Form=Base"

_PENN = {
    "VB": (INFINITIVE, BARE, BASE),
    "VBP": (FINITE, PRESENT, BARE),
    "VBZ": (FINITE, PRESENT, SINGULAR),
    "VBD": (FINITE, PAST),
    "VBG": (GERUND,),
    "VBN": (PARTICIPLE,),
    "MD": (FINITE, MODAL),
    "NN": (SINGULAR,),
    "JJS": (SUPERLATIVE,),
    "PRP$": (POSSESSIVE,),
    **dict.fromkeys(("NNS", "NNPS"), (PLURAL,)),
    **dict.fromkeys(("WDT", "WP", "WP$", "WRB"), (ASKING,)),
}
_SAME = {"Tense=Imp": PAST, "Tense=Pqp": PAST}


@cache
def features_of(tag: str, column: str = "") -> Features:
    """Of a Penn Treebank tag, or of one like `VERB|Tense=Past` and a treebank's FEATS `column`."""
    own = f"{tag}|{column}".split("|")
    return frozenset(_PENN.get(tag) or (_SAME.get(one, one) for one in own if "=" in one))
