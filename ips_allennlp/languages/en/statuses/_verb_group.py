"""The status that a clause's own words give it: its modal, negation and adverbs."""

from collections.abc import Sequence

from ips_allennlp.languages.en._clauses import Clause, determiner
from ips_allennlp.languages.en.statuses._shapes import is_past
from ips_allennlp.propositions.slots import Slot
from ips_allennlp.propositions.stance import (
    CLAIMED,
    DENIED,
    FACT,
    FORBIDDEN,
    PLANNED,
    POSSIBLE,
    REQUIRED,
    STATED,
    UNSAID,
    Stance,
    by,
)
from ips_allennlp.propositions.tree import Tree

# Each modal's status alone, and with a negation.
_MODALS: dict[str | None, tuple[str, str]] = {
    None: (FACT, DENIED),
    "used to": (FACT, DENIED),
    **dict.fromkeys(("will", "going to"), (PLANNED, DENIED)),
    **dict.fromkeys(("shall", "must", "should", "ought to"), (REQUIRED, FORBIDDEN)),
    **dict.fromkeys(("have to", "need"), (REQUIRED, POSSIBLE)),
    **dict.fromkeys(("can", "could", "would"), (POSSIBLE, DENIED)),
    "may": (POSSIBLE, FORBIDDEN),
}
_ADVERBS = {
    word: status
    for status, words in {
        CLAIMED: "allegedly reportedly supposedly purportedly ostensibly reputedly",
        DENIED: "almost nearly",
        POSSIBLE: """maybe perhaps probably possibly likely apparently hopefully presumably
            seemingly potentially arguably ideally conceivably hardly barely scarcely rarely seldom
            otherwise""",
    }.items()
    for word in words.split()
}
_IN_A_PHRASE = ("no", "no one", "nobody", "nothing", "none", "noone", "no-one", "nowhere")
_STILL_TO_COME = {"tomorrow", "next", "upcoming"}
# After "shall" these define a term, and bind nobody.
DEFINING = ("mean", "denote", "signify")
_COVERING = ("include", "exclude", "cover", "constitute")
_ANNOUNCING = {"say", "tell", "announce", "state", "confirm", "add", "agree", "decide", "resolve"}
_WISHES = ("like", "love", "prefer", "want")
_BURDENS = {"require", "oblige", "obligate", "bind", "compel", "expect", "liable", "responsible"}
_BURDENS |= {"obligated", "obliged", "obligation", "duty", "liability", "responsibility"}
_PRESENT = ("VBZ", "VBP", "VBG")


def modal_status(modal: str | None, is_negated: bool) -> str:
    return _MODALS.get(modal, (POSSIBLE, POSSIBLE))[is_negated]


def own_stance(tree: Tree, clause: Clause, slots: Sequence[Slot]) -> Stance:
    head = clause.head
    parts = [*tree.dependents(head, "nsubj", "obj", "iobj"), head]
    slots = [*slots, *(Slot("ARG", (word,), 1) for word in parts)]
    negation, modal = clause.negation(slots), clause.modal(slots)
    if modal and modal not in _MODALS and " " in modal:
        # In "will have to", the second decides. In "may have to", neither does.
        first, modal = modal.split(" ", 1)
        modal = modal if first == "will" else first if first == "must" else "might"
    if modal == "shall" and _defines(tree, clause):
        modal = None
    if modal == "would" and _is_announced(tree, clause):
        modal = "will"
    status = modal_status(modal, negation is not None)
    if status in (REQUIRED, FORBIDDEN) and _is_a_guess(tree, clause, modal, slots):
        status = POSSIBLE
    if status == FORBIDDEN and modal == "shall" and _is_a_burden(tree, clause):
        status = DENIED
    if modal == "have to" and negation is None and _was_so(tree, clause):
        status = FACT
    if status == FACT and _is_ahead(tree, clause):
        return by(PLANNED).then(_adverbs(tree, head))
    if status == FACT and _is_only_open(tree, clause):
        return by(POSSIBLE)
    # A triple's relation has no word of a negation that is its subject or object.
    is_in_a_phrase = negation in _IN_A_PHRASE or (negation == "neither" and "nor" not in tree.words)
    evidence = [UNSAID] if is_in_a_phrase else []
    return _adverbs(tree, head).then(by(status, clause.predicate, *evidence))


def _defines(tree: Tree, clause: Clause) -> bool:
    """ "For these purposes, it shall include" says what a term covers, as "shall mean" does."""
    lemma = tree.lemma(clause.predicate)
    phrases = {tree.words[word] for word in tree.dependents(clause.head, "obl")}
    is_scoped = not phrases.isdisjoint(("purpose", "purposes"))
    return lemma in DEFINING or (is_scoped and lemma in _COVERING)


def _is_only_open(tree: Tree, clause: Clause) -> bool:
    """What "is easily mended" may still be broken, and there need be no "any" thing at all."""
    if is_past(tree, clause.head):
        return False
    adverbs = {tree.words[word] for word in tree.dependents(clause.head, "advmod")}
    if clause.is_passive and not adverbs.isdisjoint(("easily", "readily")):
        return True
    return any(determiner(tree, one) == "any" for one in tree.dependents(clause.head, "nsubj"))


def _is_a_guess(tree: Tree, clause: Clause, modal: str | None, slots: Sequence[Slot]) -> bool:
    """There is no duty in "must have left", nor a ban in "it may not rain"."""
    if any(tree.words[word] in ("have", "'ve") for word in clause.helpers):
        return clause.semi_modal is None
    has_doer = clause.is_passive or any(slot.role == "ARG0" for slot in slots)
    return modal == "may" and not has_doer


def _is_announced(tree: Tree, clause: Clause) -> bool:
    """The "would" of "they said that they would sell" is their "will"."""
    word = clause.head
    word = tree.heads[word] if tree.relations[word] == "conj" else word
    is_unreal = any(tree.lemma(one) == "have" for one in clause.helpers)
    if is_unreal or tree.relations[word] != "ccomp" or tree.lemma(clause.head) in _WISHES:
        return False
    return tree.lemma(tree.heads[word]) in _ANNOUNCING and is_past(tree, tree.heads[word])


def _is_a_burden(tree: Tree, clause: Clause) -> bool:
    """Whoever "shall not be obliged to", or "shall have no duty to", is freed and not barred."""
    head = clause.head
    if tree.lemma(head) == "have":
        return any(tree.lemma(word) in _BURDENS for word in tree.dependents(head, "obj"))
    return (clause.is_passive or head != clause.predicate) and tree.lemma(head) in _BURDENS


def _was_so(tree: Tree, clause: Clause) -> bool:
    """Whoever "had to leave" has left."""
    return clause.semi_modal is not None and tree.words[clause.semi_modal] == "had"


def _is_ahead(tree: Tree, clause: Clause) -> bool:
    """The present tense with a time to come, as in "the shop opens next week"."""
    if tree.tag(min([*clause.helpers, clause.predicate])) not in _PRESENT:
        return False
    times = tree.dependents(clause.head, "obl", "advmod")
    return any(
        tree.words[word] in _STILL_TO_COME
        and tree.words[word + 1 : word + 2] not in (["to"], ["door"])
        for time in times
        for word in (time, *tree.dependents(time, "amod"))
    )


def _adverbs(tree: Tree, head: int) -> Stance:
    for word in tree.dependents(head, "advmod"):
        if status := _ADVERBS.get(tree.words[word]):
            # What is "almost empty" or "nearly doubled" is so in part.
            return by(POSSIBLE if tree.upos[head] != "VERB" and status == DENIED else status, word)
    return STATED
