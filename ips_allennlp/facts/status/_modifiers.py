"""What a clause's attributions, conditions and adverbs make of it. These rules ask of each one."""

from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.phrases import tidied
from ips_allennlp.facts.signatures import signature_in
from ips_allennlp.facts.stance import STATED, Stance, by
from ips_allennlp.facts.status._rules import Action, Rule, Table, just
from ips_allennlp.facts.status._shapes import is_condition
from ips_allennlp.facts.status._sources import named, owner, speaker
from ips_allennlp.propositions.features import GERUND, PRESENT
from ips_allennlp.propositions.statuses import CLAIMED, CONDITIONAL, DENIED, PLANNED, POSSIBLE


def modified(clause: Clause, before: int | None = None) -> Stance:
    """Of all its modifiers, or of those `before` a word; and of the quotation that it is in."""
    tree, quoted, stance = clause.tree, clause.clauses.setting.quoted, STATED
    if clause.head in quoted and quoted.issuperset(clause.subjects):
        # A quoted word or two is a term, and nobody's statement.
        is_whole = (
            clause.subjects or clause.is_root or (clause.is_finite and clause.relation != "conj")
        )
        stance = by(CLAIMED).because("quotation", "") if is_whole else stance
    for word in tree.children[clause.head]:
        if (table := MODIFIERS.get(tree.relations[word])) and (before is None or word < before):
            stance = stance.then(table(clause.clauses[word]))
    return stance


def _phrase(c: Clause) -> tuple[int, int]:
    return tidied(c.tree, c.tree.first[c.head], c.tree.last[c.head] + 1, c.head)


def _is_attribution(c: Clause) -> bool:
    """ "According to Kim", or with the word after the name, as in "Kim zufolge"."""
    lexicon, last = c.lexicon, c.tree.last[c.head]
    if c.marker in lexicon.attributions or (last > c.head and c.is_in(last, "attributions")):
        return True
    is_a_source = c.upos == "PROPN" or c.has_word("det", "definite")
    return c.marker in lexicon.before_sources and c.relation == "obl" and is_a_source


def _attributed(c: Clause) -> Stance:
    tree, (start, end) = c.tree, _phrase(c)
    if c.upos == "VERB" and c.subjects:
        return by(CLAIMED, source=speaker(c))
    if tree.words[c.head] in c.marker.split():
        return by(CLAIMED, source=next((named(tree, one) for one in c.parts["nmod"]), None))
    opens_so = not c.marker and tree.words[start] in c.lexicon.verbless_tags and start + 1 < end
    return by(CLAIMED, source=tree.text(start + 1, end) if opens_so else named(tree, c.head))


def _is_a_view(c: Clause) -> bool:
    is_one = c.relation == "obl" and f"{c.marker} {c.lemma}" in c.lexicon.views
    return is_one and bool(c.parts["nmod"]) and c.tree.words[c.head - 1] != c.marker


def _viewed(c: Clause) -> Stance:
    holders = (named(c.tree, one) for one in c.parts["nmod"] if one > c.head)
    return by(CLAIMED, source=owner(c.tree, c.head) or next(holders, None))


def _is_a_tag(c: Clause) -> bool:
    """Whether it is the ", she said", the "as she says" or the "or so they say" of its parent.

    The roles tell of a verb that the lexicon lacks, if they give it that clause.
    """
    if c.upos != "VERB" or not c.subjects or c.parts["ccomp"] or c.parts["xcomp"] or c.parts["obj"]:
        return False
    if c.lemma not in c.lexicon.finite:
        return c.relation == "parataxis" and any(c.parent.head in slot.heads for slot in c.slots)
    start = _phrase(c)[0]
    opens_so = c.lexicon.tags.any_of((c.marker, " ".join(c.tree.words[start : start + 2])))
    is_speech = signature_in(c.lexicon.finite, c.lemma).affirmed == CLAIMED
    return is_speech and (opens_so or c.relation == "parataxis")


def _is_a_bare_tag(c: Clause) -> bool:
    """ "So der Minister"."""
    tags = c.lexicon.verbless_tags
    return (
        bool(tags) and not c.is_clause and tags.any_of(c.tree.words[c.tree.first[c.head] : c.head])
    )


def _sets_a_condition(c: Clause) -> bool:
    """Whether the clause that it hangs from holds only if it does."""
    tree, lexicon = c.tree, c.lexicon
    if is_condition(c):
        return not lexicon.conceding.any_of(tree.words[tree.first[c.head] : c.head])
    is_general = c.is_finite and not (c.is_past or c.parent.is_past)
    return is_general and lexicon.general_times.any_of((c.marker, *c.marker.split()[1:]))


def _is_whoever(c: Clause) -> bool:
    return c.tree.words[c.tree.first[c.head]] in c.lexicon.generics and not c.is_past


def _is_an_exception(c: Clause) -> bool:
    first = c.tree.first[c.head]
    return c.marker in c.lexicon.exceptions or c.lexicon.exceptions.any_of(
        c.tree.words[first : min(first + 2, c.head)]
    )


def _under(depends: bool) -> Action:
    return lambda c: Stance(conditions=(c.tree.text(*_phrase(c)),), depends=depends)


def _status_of_adverb(c: Clause) -> str | None:
    tree, adverbs = c.tree, c.lexicon.adverbs
    if c.relation == "advmod" and tree.words[c.head] in adverbs:
        # In "sell or otherwise dispose of", it only offers another way.
        is_a_way = tree.words[c.head - 1] in c.lexicon.choices and c.parent.leans_on is not None
        return None if is_a_way else adverbs[tree.words[c.head]]
    if c.relation == "advmod" and (pair := " ".join(tree.words[c.head : c.head + 2])) in adverbs:
        return adverbs[pair]
    own = tree.dependents(c.head, "case", "det", "amod", "fixed", "advmod")
    return (
        adverbs.get(" ".join([tree.words[one] for one in sorted([c.head, *own])])) if own else None
    )


def _adverb(c: Clause) -> Stance:
    status = _status_of_adverb(c) or POSSIBLE
    # What is "almost empty" is so in part.
    return by(POSSIBLE if status == DENIED and c.parent.upos != "VERB" else status, c.head)


def _is_an_unknown_comment(c: Clause) -> bool:
    """An adverb that opens its clause and comments on all of it may take it back."""
    word, lexicon = c.tree.words[c.head], c.lexicon
    if not word.endswith(tuple(lexicon.adverb_endings)) or word in lexicon.plain_adverbs:
        return False
    # In a story it may as well say how, as in "slowly, she stood up".
    roles = ("ARGM-ADV",) if c.parent.is_past else ("ARGM-ADV", "ARGM-MNR")
    is_a_comment = any(slot.role in roles and c.head in slot.heads for slot in c.parent.slots)
    return is_a_comment and c.head < c.parent.first and c.tree.words[c.head + 1] == ","


def _is_to_come(c: Clause) -> bool:
    """The present tense with a time to come, as in "the shop opens next week" or "in two weeks"."""
    tree, lexicon, verb, word = c.tree, c.lexicon, c.parent, c.tree.words[c.head]
    if verb.features.isdisjoint((PRESENT, GERUND)) or verb.is_past or verb.modals or verb.negation:
        return False
    if c.head in c.clauses.setting.ahead:
        return True
    if c.marker in lexicon.ahead and c.lemma in lexicon.durations and not c.parts["amod"]:
        return bool(c.parts["nummod"]) or c.has_word("det", "indefinite")
    own = (*tree.words_under(c.head, "amod"), " ".join(tree.words[c.head + 1 : c.head + 3]))
    return word in lexicon.days_to_come or (word in lexicon.periods and lexicon.to_come.any_of(own))


def _table(*rules: Rule) -> Table:
    return Table(lambda c: c.marker or c.tree.words[c.head], *rules)


_ATTRIBUTION = Rule("attribution", _is_attribution, _attributed)
_TAG = Rule("speech tag", _is_a_tag, lambda c: by(CLAIMED, source=speaker(c)))
_BARE_TAG = Rule("tag without a verb", _is_a_bare_tag, _attributed)
_CONDITION = Rule("under a condition", _sets_a_condition, _under(True))
_EXCEPTION = Rule("exception", _is_an_exception, _under(False))
_ADVERB = Rule("adverb", _status_of_adverb, _adverb)
_WHOEVER = Rule("whoever", _is_whoever, just(CONDITIONAL))
_TO_COME = Rule("time to come", _is_to_come, just(PLANNED))
# By the modifier's relation.
MODIFIERS = {
    "advmod": _table(
        _ADVERB, Rule("unknown comment", _is_an_unknown_comment, just(POSSIBLE)), _TO_COME
    ),
    "obl": _table(
        _ATTRIBUTION,
        Rule("someone's view", _is_a_view, _viewed),
        _CONDITION,
        _EXCEPTION,
        _ADVERB,
        _TO_COME,
    ),
    "advcl": _table(_ATTRIBUTION, _TAG, _CONDITION, _EXCEPTION, _ADVERB, _WHOEVER),
    "parataxis": _table(_ATTRIBUTION, _TAG, _BARE_TAG, _ADVERB),
    "conj": _table(_TAG, _BARE_TAG),
    "dep": _table(_BARE_TAG),
    "csubj": _table(_WHOEVER),
}
