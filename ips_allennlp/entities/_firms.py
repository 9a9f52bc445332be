"""The organisation that a text is about, which news calls "the firm", "the club" or just "it"."""

from ips_allennlp.core.names import ORGANISATION, PERSON, PLACE
from ips_allennlp.entities._clashes import Judge
from ips_allennlp.entities._entity import NEUTER, Entity, Reference
from ips_allennlp.entities._syntax import is_an_actor
from ips_allennlp.entities._weighing import chances_by_entity
from ips_allennlp.propositions.features import SUPERLATIVE

Placed = tuple[Entity, float] | None
# It is looked for in this many sentences before.
_REACH = 3
# Of several, the text is about one that it has mentioned this many times as often as any other.
DOMINANCE = 3
# Beside another firm, the model must give it this chance at least.
_PLAUSIBLE = 0.05
# The training data has too few cases of some rules to measure them. They count as "the firm" does.
_LIKELY = 0.9


def the_firm(judge: Judge) -> Placed:
    """ "The company" or "the Dutch bank", unless the model is sure of another name."""
    one, tree = judge.reference, judge.reference.tree
    is_a_firm = one.noun in judge.words.firms or (_is_of_a_trade(judge) and is_a_speaker(one))
    if not is_a_firm or one.is_plural or one.relation == "appos":
        return None
    # "The world's biggest bank" has its article on its owner.
    is_ranked = any(SUPERLATIVE in tree.features[own] for own in tree.dependents(one.word, "amod"))
    owners = tree.labelled(one.word, "nmod:poss") if is_ranked else []
    is_definite = owners or _has_an_article(judge)
    others = [own for own in tree.dependents(one.word, "nmod", "conj") if own not in owners]
    # "The maker of pumps said" tells what it makes, and not which it is.
    if others and is_a_speaker(one):
        others = [own for own in others if not (tree.upos[own] == "NOUN" and own > one.word)]
    others += (own for own in tree.dependents(one.word, "appos") if tree.upos[own] != "NOUN")
    if not is_definite or others:
        return None
    if judge.origins and (firm := _of_its_origin(judge)):
        return firm, 1.0
    is_described = bool(tree.dependents(one.word, "amod", "compound"))
    if not (firm := in_focus(judge, must_be_alone=is_described)):
        return None
    chances = chances_by_entity(one)
    rivals = (own for own in chances if own is not firm and own.names and chances[own] > 0.5)
    if any(map(judge.allows, rivals)):
        return None
    # What a subject buys or sues is as often "the company" as it is itself.
    least = _PLAUSIBLE if one.relation == "nsubj" else 0.5
    is_doubtful = chances.get(firm, 0) < least and judge.has_rival_to(firm, 2)
    return None if is_doubtful else (firm, 1.0)


def is_a_speaker(one: Reference) -> bool:
    """Whether it is the subject of a verb such as "say" or "plan"."""
    return one.relation == "nsubj" and is_an_actor(one.tree, one.word)


def _has_an_article(judge: Judge) -> bool:
    one = judge.reference
    return not judge.words.articles.keys().isdisjoint(one.tree.words_under(one.word, "det"))


def _is_of_a_trade(judge: Judge) -> bool:
    """ "The data seller" is a firm, where "the seller" alone may be anyone."""
    one = judge.reference
    return one.noun in judge.words.traders and bool(one.tree.dependents(one.word, "compound"))


def _of_its_origin(judge: Judge) -> Entity | None:
    """ "The Dutch bank" is the only one at hand that has been called Dutch."""
    recent = {own.entity for own in judge.context.since(judge.reference.sentence - _REACH)}
    found = [own for own in recent if own.may_be_a_firm and own.is_from(judge.origins)]
    return found[0] if len(found) == 1 and judge.allows(found[0]) else None


def acting_it(judge: Judge) -> Placed:
    """An "it" that says or plans something."""
    one = judge.reference
    firm = is_an_actor(one.tree, one.word) and in_focus(judge)
    return (firm, 1.0) if firm else None


def two_firms(judge: Judge) -> Placed:
    """ "The two firms" or "the companies", where just two have lately been named."""
    one, tree = judge.reference, judge.reference.tree
    if not (one.is_plural and one.noun in judge.words.firms and one.word == one.head):
        return None
    own = tree.words[tree.first[one.head] + len(tree.dependents(one.head, "case")) : one.head]
    if " ".join(own) not in judge.words.pairs or tree.dependents(one.head, "nmod", "acl", "appos"):
        return None
    recent = reversed(list(judge.context.since(one.sentence - 1)))
    firms = tuple(dict.fromkeys(own.entity for own in recent if own.entity.may_be_a_firm))
    is_a_pair = len(firms) == 2 and all(is_surely_a_firm(judge, own) for own in firms)
    return (Entity(members=firms, is_plural=True), _LIKELY) if is_a_pair else None


def the_reporter(judge: Judge) -> Placed:
    """ "The newspaper" or "the regulator" is the one that has just spoken of the text's firm."""
    one, tree = judge.reference, judge.reference.tree
    if one.noun not in judge.words.reporters or one.is_plural or not is_an_actor(tree, one.word):
        return None
    if tree.dependents(one.word, "nmod", "appos") or not _has_an_article(judge):
        return None
    found = {
        own.entity
        for own in judge.context.since(one.sentence - 1)
        if own.entity.names and _speaks(own) and own.entity.likely_type not in (PERSON, PLACE)
    }
    found.discard(judge.context.main_firm)
    return (found.pop(), _LIKELY) if len(found) == 1 else None


def _speaks(one: Reference) -> bool:
    """Also in "a Times report said" and "the Times, which said"."""
    tree = one.tree
    word = tree.heads[one.head] if one.relation == "compound" else one.head
    clauses = tree.labelled(word, "acl:relcl")
    words = (word, *(own for clause in clauses for own in tree.dependents(clause, "nsubj")))
    return any(is_an_actor(tree, own) for own in words)


def in_focus(judge: Judge, must_be_alone: bool = False) -> Entity | None:
    """The one that is spoken of here, unless the document is far more about another."""
    firm, main = _nearest(judge, must_be_alone), judge.context.main_firm
    noun = judge.reference.noun
    if not main or main is firm or not judge.allows(main):
        return firm
    if firm and (_is_called(firm, noun, judge) or main.mentions < DOMINANCE * firm.mentions):
        return firm
    # Where no other firm is at hand, it is the document's own.
    recent = judge.context.since(judge.reference.sentence - 1)
    has_rival = any(own.entity.may_be_a_firm and own.entity is not main for own in recent)
    is_clear = main.mentions >= DOMINANCE or judge.context.has_one_firm
    is_clear = is_clear and is_surely_a_firm(judge, main)
    return main if is_clear and not (has_rival or firm) else None


def _nearest(judge: Judge, must_be_alone: bool) -> Entity | None:
    """The only one that has lately been a subject, or else one that dominates the others."""
    one = judge.reference
    recent = [own for own in judge.context.since(one.sentence - _REACH) if own.is_shown]
    firms = {own.entity for own in recent if own.entity.may_be_a_firm}
    firms = set(filter(judge.allows, firms))
    firms = {own for own in firms if _is_called(own, one.noun, judge)} or firms
    recent = [own for own in recent if own.entity in firms]
    if subjects := list(filter(_is_topical, recent)):
        last = subjects[0].sentence
        firms = {own.entity for own in subjects if own.sentence >= last - 1}
        firms |= {own.entity for own in recent if must_be_alone and own.sentence >= last}
        if len(firms) == 1:
            return firms.pop()
    counts = sorted([1, *(own.mentions for own in firms)])
    if must_be_alone or not firms or counts[-1] < DOMINANCE * counts[-2]:
        return None
    return max(firms, key=lambda own: own.mentions)


def is_surely_a_firm(judge: Judge, entity: Entity) -> bool:
    is_called_one = not judge.words.firms.keys().isdisjoint(entity.nouns)
    return entity.likely_type == ORGANISATION or is_called_one or entity.forms.get(NEUTER, 0) > 1


def _is_called(entity: Entity, noun: str, judge: Judge) -> bool:
    """A noun such as "bank", unlike "company", tells one firm from another."""
    is_telling = judge.words.firms.get(noun) == "telling"
    return is_telling and (noun in entity.nouns or noun in entity.names[0].words)


def _is_topical(one: Reference) -> bool:
    """A subject, or the "Orion" of one such as "shares in Orion" or "Orion's profits"."""
    tree, head = one.tree, one.tree.heads[one.head]
    if one.relation in ("nmod", "compound") and tree.upos[head] == "NOUN":
        is_main = tree.relations[tree.heads[head]] in ("root", "ccomp")
        return tree.relations[head] == "nsubj" and is_main
    return one.relation == "nsubj"
