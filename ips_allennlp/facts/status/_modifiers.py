"""What a clause's attributions, conditions and adverbs make of it. These rules ask of each one."""

from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.phrases import tidied
from ips_allennlp.facts.signatures import signature_in
from ips_allennlp.facts.stance import STATED, Stance, by
from ips_allennlp.facts.status._rules import Rule, Table, just
from ips_allennlp.facts.status._shapes import is_condition
from ips_allennlp.facts.status._sources import named, owner, speaker
from ips_allennlp.propositions.features import PRESENT
from ips_allennlp.propositions.statuses import CLAIMED, CONDITIONAL, DENIED, PLANNED, POSSIBLE

_MODIFYING = frozenset(("obl", "advcl", "advmod", "parataxis", "csubj", "conj", "appos", "nmod"))


def modified(clause: Clause, before: int | None = None) -> Stance:
    """Of all its modifiers, or of those `before` a word; and of the quotation that it is in."""
    tree, quoted, stance = clause.tree, clause.clauses.setting.quoted, STATED
    is_own = clause.is_root or (clause.is_finite and clause.relation != "conj")
    # A quoted word or two is a term, and nobody's statement.
    is_whole = quoted.issuperset(clause.subjects) and (clause.subjects or is_own)
    if clause.head in quoted and is_whole:
        stance = by(CLAIMED).because("quotation", "")
    for word in tree.children[clause.head]:
        if tree.relations[word] in _MODIFYING and (before is None or word < before):
            stance = stance.then(MODIFIERS(clause.clauses[word]))
    return stance


def _phrase(c: Clause) -> tuple[int, int]:
    return tidied(c.tree, c.tree.first[c.head], c.tree.last[c.head] + 1, c.head)


def _is_attribution(c: Clause) -> bool:
    """ "According to Kim", or with the word after the name, as in "Kim zufolge"."""
    lexicon, last = c.lexicon, c.tree.last[c.head]
    if c.marker in lexicon.attributions or (last > c.head and c.is_in(last, "attributions")):
        return True
    return c.upos == "PROPN" and c.relation == "obl" and c.marker in lexicon.before_sources


def _attributed(c: Clause) -> Stance:
    tree, (start, end) = c.tree, _phrase(c)
    if c.upos == "VERB" and c.subjects:
        return by(CLAIMED, source=speaker(c))
    if c.tree.words[c.head] in c.marker.split():
        holders = (
            named(tree, one) for one in tree.children[c.head] if tree.relations[one] in _MODIFYING
        )
        return by(CLAIMED, source=next(holders, None))
    opens_so = not c.marker and tree.words[start] in c.lexicon.tags
    return by(CLAIMED, source=tree.text(start + 1, end) if opens_so else named(tree, c.head))


def _is_a_view(c: Clause) -> bool:
    is_one = c.relation == "obl" and f"{c.marker} {c.lemma}" in c.lexicon.views
    return is_one and bool(c.parts["nmod"]) and c.tree.words[c.head - 1] != c.marker


def _viewed(c: Clause) -> Stance:
    holders = (named(c.tree, one) for one in c.parts["nmod"] if one > c.head)
    return by(CLAIMED, source=owner(c.tree, c.head) or next(holders, None))


def is_tag(c: Clause) -> bool:
    """Whether it is the ", she said", the "as she says" or the "or so they say" of its parent."""
    if c.upos != "VERB" or signature_in(c.lexicon.finite, c.lemma).affirmed != CLAIMED:
        return False
    start = _phrase(c)[0]
    opens_so = (
        c.marker in c.lexicon.tags or " ".join(c.tree.words[start : start + 2]) in c.lexicon.tags
    )
    is_complete = c.parts["ccomp"] or c.parts["xcomp"] or c.parts["obj"]
    return (opens_so or c.relation == "parataxis") and bool(c.subjects) and not is_complete


def _is_a_bare_tag(c: Clause) -> bool:
    """ "So der Minister"."""
    is_beside = c.relation in ("parataxis", "appos", "conj") and not c.is_clause
    return is_beside and c.lexicon.verbless_tags.any_of(c.tree.words[_phrase(c)[0] : c.head])


def _sets_a_condition(c: Clause) -> bool:
    """Whether the clause that it hangs from holds only if it does."""
    tree, lexicon = c.tree, c.lexicon
    if c.relation == "csubj":
        return tree.words[tree.first[c.head]] in lexicon.generics and not c.is_past
    if c.relation not in ("advcl", "obl"):
        return False
    if is_condition(c):
        return not lexicon.conceding.any_of(tree.words[tree.first[c.head] : c.head])
    is_general = c.is_finite and not (c.is_past or c.parent.is_past)
    return is_general and c.marker in lexicon.general_times


def _status_of_adverb(c: Clause) -> str | None:
    tree, adverbs = c.tree, c.lexicon.adverbs
    if c.relation == "advmod" and tree.words[c.head] in adverbs:
        return adverbs[tree.words[c.head]]
    own = (c.head, *tree.dependents(c.head, "case", "det", "amod", "fixed", "advmod"))
    return adverbs.get(" ".join([tree.words[word] for word in sorted(own)])) if own[1:] else None


def _adverb(c: Clause) -> Stance:
    status = _status_of_adverb(c) or POSSIBLE
    # What is "almost empty" is so in part.
    return by(POSSIBLE if status == DENIED and c.parent.upos != "VERB" else status, c.head)


def _is_to_come(c: Clause) -> bool:
    """The present tense with a time to come, as in "the shop opens next week"."""
    tree, lexicon, verb = c.tree, c.lexicon, c.parent
    if c.relation not in ("obl", "advmod") or PRESENT not in verb.features or verb.is_past:
        return False
    words = tree.words[tree.first[c.head] : tree.last[c.head] + 1]
    own = (tree.words[c.head], *tree.words_under(c.head, "amod"), " ".join(words[-2:]))
    is_a_period = tree.words[c.head] in lexicon.periods and lexicon.to_come.any_of(own)
    return (is_a_period or own[0] in lexicon.days_to_come) and not (verb.modals or verb.negation)


MODIFIERS = Table(
    lambda c: c.marker or c.tree.words[c.head],
    Rule("attribution", _is_attribution, _attributed),
    Rule("someone's view", _is_a_view, _viewed),
    Rule("speech tag", is_tag, lambda c: by(CLAIMED, source=speaker(c))),
    Rule("tag without a verb", _is_a_bare_tag, _attributed),
    Rule("under a condition", _sets_a_condition, just(CONDITIONAL)),
    Rule("adverb", _status_of_adverb, _adverb),
    Rule("time to come", _is_to_come, just(PLANNED)),
)
