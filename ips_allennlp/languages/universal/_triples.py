"""Propositions as subject, relation and object, in the words and the voice of the sentence."""

from collections.abc import Iterator
from itertools import product

from ips_allennlp.languages.universal._clauses import Clause
from ips_allennlp.languages.universal._lists import Lists
from ips_allennlp.propositions import Argument, Proposition, Tree, Triple
from ips_allennlp.propositions.conjuncts import after_markers
from ips_allennlp.propositions.stance import marked

_NOT_FURTHER = ("ARGM-DIS", "ARGM-LVB", "C-V", "R-")


def triples_of(
    tree: Tree, clause: Clause, proposition: Proposition, lists: Lists
) -> Iterator[Triple]:
    """Each but a fact has its status in brackets, since a table may hold several languages."""
    adverbs = [word for word in clause.negations if tree.words[word] in lists.negations]
    halves = [
        word
        for head in clause.chain
        for word in tree.children[head]
        if tree.words[word] in lists.half_negations
    ]
    group = sorted({*clause.group, *clause.particles, *adverbs, *halves * bool(clause.negations)})
    arguments = [
        one
        for one in proposition.arguments
        if one.head not in group and not one.role.startswith(_NOT_FURTHER)
    ]
    numbered = sorted(
        (one for one in arguments if one.role[3:4].isdigit()), key=lambda one: one.role
    )
    subject = _subject(tree, clause, numbered)
    others = [one for one in numbered if one is not subject]
    others = others or [one for one in arguments if one is not subject and _preposition(tree, one)]
    object_ = min(
        others,
        key=lambda one: (
            bool(_preposition(tree, one)) and not (clause.is_passive and one.role == "ARG0")
        ),
        default=None,
    )
    if subject is None and object_ is None:
        return
    further = tuple((one.role, one.text) for one in arguments if one not in (subject, object_))
    words = [tree.words[word] for word in group]
    preposition = _preposition(tree, object_) if object_ else range(0)
    # The preposition of "zum" or "au" cannot be parted from its article.
    if preposition and tree.is_contracted(preposition.stop):
        preposition = range(0)
    relation = " ".join([*words, *(tree.words[word] for word in preposition)]).replace("' ", "'")
    things = (
        [tree.text(preposition.stop, object_.end)]
        if object_ and preposition
        else _members(tree, object_, lists)
    )
    for doer, thing in product(_members(tree, subject, lists), things):
        yield marked(Triple(doer, relation, thing, further, proposition))


def _subject(tree: Tree, clause: Clause, numbered: list[Argument]) -> Argument | None:
    own = (one for one in numbered if tree.relations[one.head] in ("nsubj", "csubj"))
    wanted = "ARG1" if clause.is_passive else "ARG0"
    above = (one for one in numbered if one.role == wanted and tree.heads[one.head] != clause.head)
    return next(own, None) or next(above, None)


def _preposition(tree: Tree, argument: Argument) -> range:
    if tree.relations[argument.start] != "case":
        return range(0)
    return range(argument.start, after_markers(tree, argument.head, argument.start))


def _members(tree: Tree, argument: Argument | None, lists: Lists) -> list[str]:
    """Only an object is parted, since no list here tells what subjects do only together."""
    if argument is None:
        return [""]
    words = tree.words[argument.start : argument.end]
    is_plain = lists.choices.isdisjoint(words) and lists.negations.isdisjoint(words)
    if argument.conjuncts and is_plain and tree.relations[argument.head] == "obj":
        return [one.text for one in argument.conjuncts]
    return [argument.text]
