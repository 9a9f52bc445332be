"""Signatures that a word has only with others: "took the trouble to" (Karttunen 2012)."""

from ips_allennlp.languages.en.statuses import _shapes as shapes
from ips_allennlp.languages.en.statuses._signatures import (
    AFTER_PREPOSITIONS,
    FINITE,
    OPEN,
    WITH_OBJECTS,
    WITH_PARTICLES,
)
from ips_allennlp.propositions.signatures import (
    BAN,
    DENIAL,
    HINDRANCE,
    INTENT,
    ORDER,
    PROOF,
    SUCCESS,
    UNKNOWN,
    Signature,
)
from ips_allennlp.propositions.stance import CLAIMED
from ips_allennlp.propositions.tree import Tree

# Whoever "was kind enough to" did it, but not whoever "was old enough to".
_CONDUCT = {"kind", "good", "nice", "generous", "honest", "brave", "smart", "wise", "foolish"}
_CONDUCT |= {"stupid", "lucky", "unlucky", "fortunate", "unfortunate", "gracious", "polite"}
_IN_ERROR = {"wrongly", "falsely", "mistakenly", "erroneously", "incorrectly", "wrongfully"}
_IN_ERROR |= {"wrong", "false", "mistaken", "erroneous", "incorrect", "baseless", "unfounded"}
_HARDLY_ANY = {"little", "few", "scant", "insufficient"}
_REMINDING = {"note", "remember", "notice", "understand", "know", "aware", "advise", "forget"}
_PERFORMED = {"say", "admit", "confess", "add", "mention", "note", "stress", "report", "announce"}
_PERFORMED |= {"thank", "congratulate", "apologize", "apologise", "inform", "confirm"}


def phrase_signature(tree: Tree, governor: int, clause: int) -> Signature | None:
    """That of the `governor` with its object, adverb or preposition, if it has one so."""
    lemma, marker = tree.lemma(governor), shapes.marker(tree, clause)
    beside = {tree.words[word] for word in tree.dependents(governor, "advmod", "amod")}
    if beside & _IN_ERROR and _is_someones_word(lemma):
        return HINDRANCE
    for word in tree.dependents(governor, "compound"):
        if found := _with_a_particle(tree, word, clause):
            return found
    if shapes.is_finite(tree, clause):
        return UNKNOWN if FINITE.get(lemma) == PROOF and _has_hardly_any(tree, governor) else None
    for word in tree.dependents(governor, "obj"):
        if marker in ("to", "of") and (found := WITH_OBJECTS.get((lemma, tree.lemma(word)))):
            return found
    if marker == "against":
        return {INTENT: DENIAL, ORDER: BAN}.get(OPEN.get(lemma, UNKNOWN), UNKNOWN)
    if marker == "to" and tree.tag(clause) != "VBG":
        if "yet" in beside and lemma in ("have", "be"):
            return HINDRANCE
        if "too" in beside and tree.upos[governor] in ("ADJ", "ADV"):
            is_eager = tree.words[governor - 2] in ("only", "all")
            return UNKNOWN if is_eager else HINDRANCE
        if "enough" in beside:
            return SUCCESS if lemma in _CONDUCT and shapes.is_past(tree, governor) else UNKNOWN
        return None
    return AFTER_PREPOSITIONS.get(marker, {}).get(lemma)


def is_reminder(tree: Tree, verb: int) -> bool:
    """Whether it is an order that only points to its clause, as "note that" does."""
    has_mind = any(tree.words[word] == "mind" for word in tree.dependents(verb, "obl"))
    return shapes.is_order(tree, verb) and (has_mind or tree.lemma(verb) in _REMINDING)


def is_performed(tree: Tree, verb: int) -> bool:
    """Whether the author does it by writing it, as in "I must say" or "we wish to thank"."""
    word = verb
    while tree.relations[word] == "xcomp" and not tree.dependents(tree.heads[word], "obj"):
        word = tree.heads[word]
    is_author = any(tree.words[one] in ("i", "we") for one in shapes.subjects(tree, word))
    is_over = shapes.is_past(tree, word) or len(tree.dependents(word, "aux")) > 1
    is_own = tree.relations[word] in ("root", "conj", "parataxis")
    return is_author and is_own and not is_over and tree.lemma(verb) in _PERFORMED


def _with_a_particle(tree: Tree, particle: int, clause: int) -> Signature | None:
    found = WITH_PARTICLES.get(f"{tree.lemma(tree.heads[particle])} {tree.words[particle]}")
    if found is None or tree.relations[clause] != "advcl":
        # One may "go on" with a speech, too.
        return None if found == SUCCESS and shapes.is_finite(tree, clause) else found
    # A gerund that follows at once is what such a verb needs, though parsed as an adverbial.
    is_next = tree.first[clause] == particle + 1 and tree.relations[particle + 1] != "punct"
    is_a_gerund = tree.tag(clause) == "VBG" and shapes.marker(tree, clause) in ("", "on", "from")
    return found if is_next and is_a_gerund and found in (DENIAL, HINDRANCE, UNKNOWN) else None


def _is_someones_word(lemma: str) -> bool:
    return any(table.get(lemma, UNKNOWN).affirmed == CLAIMED for table in (FINITE, OPEN))


def _has_hardly_any(tree: Tree, word: int) -> bool:
    """Whether it is, or its subject is, as slight as "little evidence"."""
    nouns = (word, *shapes.subjects(tree, word))
    words = (one for noun in nouns for one in (noun, *tree.dependents(noun, "amod")))
    return any(tree.words[one] in _HARDLY_ANY for one in words)
