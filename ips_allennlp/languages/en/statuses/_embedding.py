"""Which signature a word has over a clause, given how the two are joined."""

from ips_allennlp.languages.en.statuses import _shapes as shapes
from ips_allennlp.languages.en.statuses._phrases import phrase_signature
from ips_allennlp.languages.en.statuses._signatures import FINITE, OPEN
from ips_allennlp.propositions.signatures import (
    FACTIVE,
    GUESS,
    HINDRANCE,
    QUESTION,
    SPEECH,
    SUCCESS,
    UNKNOWN,
    Signature,
)
from ips_allennlp.propositions.stance import DENIED, FACT, FORBIDDEN, PLANNED, POSSIBLE
from ips_allennlp.propositions.tree import Tree

# The prepositions with which a gerund completes its governor, as in "prevented him from going".
_COMPLETING = {"from", "of", "to", "in", "for", "with", "on", "about", "at", "into", "against"}
# Their signatures are for a gerund or an adjective: "stopped smoking", but "stopped to smoke".
_NOT_WITH_TO = {"stop", "love", "look", "have", "call", "leave", "feel", "name", "elect", "appoint"}
# These have theirs over an infinitive only as participles: "was found to leak".
_AS_PARTICIPLES = {"mean", "know", "show", "find", "see"}
# Whoever "is glad to hear" has heard, but whoever "is glad to help" only offers.
_NEWS = {"hear", "see", "learn", "know", "find", "read", "announce", "report", "say", "be", "have"}


def signature_for(tree: Tree, governor: int, clause: int) -> Signature:
    marker, lemma = shapes.marker(tree, clause), tree.lemma(governor)
    if marker in ("if", "whether") or shapes.is_quoted_question(tree, clause):
        is_asked = lemma in ("ask", "question") or FINITE.get(lemma) == QUESTION
        return QUESTION if is_asked else UNKNOWN
    if found := phrase_signature(tree, governor, clause):
        return found
    if shapes.is_finite(tree, clause):
        # Whether or not one knows how she left, she left.
        is_granted = shapes.is_asking(tree, clause) and FINITE.get(lemma) != SPEECH
        return FACTIVE if is_granted else FINITE.get(lemma, UNKNOWN)
    if tree.relations[clause] == "ccomp" and FINITE.get(lemma) == SPEECH and not marker:
        return SPEECH
    signature = OPEN.get(lemma, UNKNOWN)
    # A noun such as "notice", or a verb with a particle, implies nothing of what the verb would.
    is_another_word = tree.upos[governor] == "NOUN" or tree.particles(governor)
    if is_another_word and signature.affirmed == FACT and signature != FACTIVE:
        return UNKNOWN
    if marker == "from" and signature.affirmed != FORBIDDEN:
        return HINDRANCE if lemma == "keep" or signature.affirmed == DENIED else UNKNOWN
    if marker == "to":
        if lemma == "be":
            return Signature(PLANNED, FORBIDDEN)
        if lemma == "able" and shapes.is_past(tree, governor):
            return SUCCESS
        if lemma in _NOT_WITH_TO or (lemma in _AS_PARTICIPLES and tree.tag(governor) != "VBN"):
            return UNKNOWN
        if signature == FACTIVE and not shapes.is_past(tree, governor):
            return FACTIVE if tree.lemma(clause) in _NEWS else UNKNOWN
    elif lemma == "consider" and tree.tag(clause) == "VBG":
        return GUESS
    elif lemma == "help" and tree.tag(clause) == "VBG" and tree.relations[clause] == "xcomp":
        return Signature(POSSIBLE, FACT)
    elif tree.tag(clause) == "VBG" and lemma in ("forget", "like", "try"):
        return SUCCESS if lemma == "try" else FACTIVE
    return signature


def unmarked_governor(tree: Tree, clause: int) -> int | None:
    """The word that reports a clause which, for want of a "that", was parsed as beside it.

    It is right before the clause, as in "amid claims it leaked", or is a tag such as "says Kim".
    """
    if tree.relations[clause] not in ("advcl", "conj", "parataxis") or shapes.marker(tree, clause):
        return None
    parent, start = tree.heads[clause], tree.first[clause]
    subjects = shapes.subjects(tree, parent)
    if subjects and clause < parent < subjects[0] and tree.relations[clause] == "advcl":
        is_whole = any(shapes.is_finite(tree, one) for one in tree.dependents(parent, "ccomp"))
        return parent if FINITE.get(tree.lemma(parent)) == SPEECH and not is_whole else None
    if not (start and shapes.subjects(tree, clause) and shapes.is_finite(tree, clause)):
        return None
    is_joined = tree.relations[start] not in ("punct", "cc") and tree.tag(start)[:1] != "W"
    has_clause = FINITE.get(tree.lemma(start - 1), FACTIVE).affirmed != FACT
    return start - 1 if is_joined and has_clause else None


def completes(tree: Tree, governor: int, clause: int) -> bool:
    """Whether an adverbial clause is what its governor needs, as in "accused of lying"."""
    marker, signature = shapes.marker(tree, clause), OPEN.get(tree.lemma(governor))
    if clause > governor and phrase_signature(tree, governor, clause):
        return True
    if signature is None or clause < governor:
        return False
    # "Tell off for" has nothing of the signature of "tell".
    if marker == "for" and tree.particles(governor):
        return False
    if marker == "to" and tree.tag(clause) != "VBG":
        return tree.upos[governor] == "ADJ"
    return marker in _COMPLETING and (signature.affirmed != FACT or marker in ("from", "in"))
