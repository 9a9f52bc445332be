"""The status that a clause's own verbs give it: by modal, tense, mood and negation."""

from ips_allennlp.facts.clause import BESIDE, Clause
from ips_allennlp.facts.negation import goes_either_way
from ips_allennlp.facts.phrases import determiner
from ips_allennlp.facts.signatures import DUTY, FUTURE, SUCCESS, UNKNOWN, Signature, signature_in
from ips_allennlp.facts.stance import UNSAID, Stance, by
from ips_allennlp.facts.status._rules import Action, Rule, Table, just
from ips_allennlp.facts.status._shapes import is_choice
from ips_allennlp.propositions import features as f
from ips_allennlp.propositions.halves import spelled
from ips_allennlp.propositions.statuses import (
    CLAIMED,
    CONDITIONAL,
    DENIED,
    FACT,
    FORBIDDEN,
    POSSIBLE,
    REQUIRED,
)


def _modal(c: Clause) -> Signature:
    """In "will have to", the second decides. In "may have to", neither does."""
    modals, words = c.lexicon.modals, c.tree.words
    own = [
        signature_in(modals, words[at] if words[at] in modals else name) for at, name in c.modals
    ]
    own = own[1:] if own[0] == FUTURE and own[1:] else own
    return own[0] if len(own) == 1 or own[0] == DUTY else UNKNOWN


def _given(c: Clause, signature: Signature) -> Stance:
    """A triple's relation has no word of a negation that is its subject or object."""
    lexicon, negation = c.lexicon, c.negation
    if negation is None:
        return by(signature.affirmed, c.predicate)
    is_in_a_phrase = negation in lexicon.negative_pronouns or negation in lexicon.negative_articles
    is_parted = (
        negation in lexicon.correlatives and sum(map(c.tree.words.count, lexicon.correlatives)) > 1
    )
    return by(signature.denied, c.predicate, *[UNSAID] * (is_in_a_phrase and not is_parted))


def _as(signature: Signature) -> Action:
    return lambda c: _given(c, signature)


def _has_modal(c: Clause, name: str) -> bool:
    return len(c.modals) == 1 and c.modals[0][1] in getattr(c.lexicon, name)


def _defines(c: Clause) -> bool:
    """ "For these purposes, it shall include" says what a term covers, as "shall mean" does."""
    is_scoped = c.has_word("obl", "scopes") and c.is_in(c.predicate, "covering")
    return _has_modal(c, "legal_modals") and (c.is_in(c.predicate, "defining") or is_scoped)


def _is_a_burden(c: Clause) -> bool:
    """Whoever "shall not be obliged to", or "shall have no duty to", is freed and not barred.

    Nor is anyone barred by "nothing here shall limit it".
    """
    if not (c.negation and _has_modal(c, "legal_modals")):
        return False
    if c.has_word("nsubj", "no_thing") and not c.is_passive:
        return True
    if c.lemma in c.lexicon.having:
        return any(c.is_in(word, "burdens") for word in c.parts["obj"])
    return (c.is_passive or c.head != c.predicate) and c.lemma in c.lexicon.burdens


def _is_a_right(c: Clause) -> bool:
    """Whoever "shall be entitled" is so, and has no duty."""
    is_a_state = c.is_passive or c.head != c.predicate
    return _has_modal(c, "legal_modals") and is_a_state and c.lemma in c.lexicon.entitling


def _is_perfect(c: Clause) -> bool:
    auxiliaries = (word for word in c.helpers if c.tree.relations[word] == "aux")
    return any(c.is_in(word, "perfect_auxiliaries") for word in auxiliaries)


def _is_announced(c: Clause) -> bool:
    """The "would" of "they said that they would sell" is their "will"."""
    own = c.parent if c.relation == "conj" else c
    is_content = own.relation in ("ccomp", "csubj")
    if not (is_content and _has_modal(c, "past_futures")) or c.lemma in c.lexicon.liking:
        return False
    return own.parent.lemma in c.lexicon.announcing and own.parent.is_past and not _is_perfect(c)


def _was_needed(c: Clause) -> bool:
    """Whoever "had to leave" has left."""
    is_past = c.modal_verb is not None and c.is_past and len(c.modals) == 1
    return is_past and not c.negation and c.lexicon.modals.get(c.modals[0][1]) == "need"


def _is_a_guess(c: Clause) -> bool:
    """There is no duty in "must have left", nor a ban in "it may not rain"."""
    signature = _modal(c)
    if (signature.denied if c.negation else signature.affirmed) not in (REQUIRED, FORBIDDEN):
        return False
    if (c.modal_verb is None and _is_perfect(c)) or (signature == DUTY and c.is_past):
        return True
    has_doer = c.is_passive or any(slot.role == "ARG0" for slot in c.slots)
    return _has_modal(c, "guessing_modals") and not has_doer


def _is_only_open(c: Clause) -> bool:
    """What "is easily mended" may still be broken, and there need be no "any" thing at all."""
    if c.is_past:
        return False
    is_any = (determiner(c.tree, one) in c.lexicon.free_choice for one in c.parts["nsubj"])
    return (c.is_passive and c.has_word("advmod", "ease")) or any(is_any)


def _is_unreal(c: Clause) -> bool:
    return f.UNREAL in c.features or (f.SUBJUNCTIVE in c.features and c.frame.status == FACT)


def _is_reporting(c: Clause) -> bool:
    """A main clause in the present subjunctive gives another's words."""
    is_one = f.SUBJUNCTIVE in c.features and f.PRESENT in c.features and c.frame.status == FACT
    return is_one and c.is_root and "reporting mood" in c.lexicon.traits


def _is_not_understood(c: Clause) -> bool:
    """It has an unknown auxiliary, or lacks the tense that a statement needs."""
    if not c.lexicon.negations or not all(c.is_in(one, "auxiliaries") for one in c.parts["aux"]):
        return True
    # In "el plan es vender", the tense is not that of the selling.
    is_named = f.INFINITIVE in c.form and f.BARE not in c.form and c.parts["cop"]
    stands_alone = (c.is_root or c.relation in BESIDE) and c.leans_on is None
    is_bare = stands_alone and not c.is_finite and "headlines" not in c.lexicon.traits
    return bool(is_named) or (is_bare and c.frame.holds)


def _is_a_consequence(c: Clause) -> bool:
    """Under a condition, a duty or a plan stays one. What would be so is only supposed."""
    is_unreal = f.UNREAL in c.features or _has_modal(c, "past_futures")
    is_denied = c.stance.status == DENIED and not (c.modals and _modal(c) == FUTURE)
    return c.stance.depends and (c.stance.holds or is_denied or is_unreal)


def _words(c: Clause) -> str:
    own = [spelled(c.tree, word) for word in sorted({*c.helpers, c.predicate})]
    return " ".join(own if c.negation is None or c.negation in own else [c.negation, *own])


MODALS = Table(
    _words,
    Rule("either way", goes_either_way, just(POSSIBLE)),
    Rule("definition", _defines, _as(SUCCESS)),
    Rule("exemption", _is_a_burden, _as(SUCCESS)),
    Rule("right", _is_a_right, _as(SUCCESS)),
    Rule("announced future", _is_announced, _as(FUTURE)),
    Rule("past need", _was_needed, _as(SUCCESS)),
    Rule("inference", _is_a_guess, _as(UNKNOWN)),
    Rule("modal", lambda c: True, lambda c: _given(c, _modal(c))),
)
VERBS = Table(
    _words,
    Rule(
        "future", lambda c: f.FUTURE in c.features and f.SUBJUNCTIVE not in c.features, _as(FUTURE)
    ),
    Rule("reporting mood", _is_reporting, lambda c: by(CLAIMED).then(_given(c, SUCCESS))),
    Rule("unreal mood", _is_unreal, just(POSSIBLE)),
    Rule("unknown verb group", _is_not_understood, just(POSSIBLE)),
    Rule("negation", lambda c: c.negation, _as(SUCCESS)),
    Rule("open case", _is_only_open, just(POSSIBLE)),
)
# These come last, and ask about the status so far.
OUTCOMES = Table(
    lambda c: "",
    Rule("consequence", _is_a_consequence, just(CONDITIONAL)),
    Rule("choice", lambda c: c.stance.holds and is_choice(c), just(POSSIBLE)),
)
