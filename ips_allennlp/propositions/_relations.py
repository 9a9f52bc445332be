"""The words of a triple's relation: "never paid", "will pick up", "refused to pay"."""

from ips_allennlp.propositions._building import particles_of
from ips_allennlp.propositions._clauses import Clause, spelled
from ips_allennlp.propositions._tree import Tree
from ips_allennlp.propositions._types import Argument, Proposition
from ips_allennlp.propositions._voice import active

_PLURAL_PRONOUNS = {"i", "you", "we", "they", "me", "us", "them"}
_CORRELATIVES = ("neither", "nor")


def relation_of(
    tree: Tree, proposition: Proposition, clause: Clause, subject: Argument | None, is_agent: bool
) -> str:
    """`is_agent` says that the subject follows the "by" of a passive, which is then made active."""
    verb = proposition.predicate
    helpers = set(clause.helpers)
    for argument in proposition.arguments:
        if argument.role in ("ARGM-MOD", "ARGM-NEG"):
            helpers.update(range(argument.start, argument.end))
    correlatives = {word for word in helpers if tree.words[word] in _CORRELATIVES}
    helpers -= correlatives
    if subject is not None and is_agent:
        before = spelled(tree, sorted(word for word in helpers if word < verb)).split()
        is_singular = _is_singular(tree, subject.head)
        words = active(before, tree.words[verb], tree.lemma(verb), is_singular)
    else:
        helpers.update(_leading_verbs(tree, clause, subject))
        words = [spelled(tree, [*sorted(word for word in helpers if word < verb), verb])]
    after = {*particles_of(tree, verb, proposition.sense), *helpers}
    relation = " ".join([*words, spelled(tree, sorted(word for word in after if word > verb))])
    is_denied = correlatives or proposition.negation == "without"
    return denied(relation.strip()) if is_denied else relation.strip()


def denied(relation: str) -> str:
    return relation if {"not", "never"}.intersection(relation.split()) else f"not {relation}"


def _leading_verbs(tree: Tree, clause: Clause, subject: Argument | None) -> list[int]:
    """The "refused to" of "they refused to pay", without which the triple would say they paid.

    Where the infinitive has another subject, as in "they asked us to pay", it is only the "to".
    """
    found: list[int] = []
    word = clause.head
    while True:
        if tree.relations[word] == "conj" and not tree.dependents(word, "nsubj", "aux", "cop"):
            if tree.tag(word) != tree.tag(tree.heads[word]):
                return found
            word = tree.heads[word]
        found += (
            mark for mark in tree.dependents(word, "mark") if tree.words[mark] in ("to", "na")
        )
        governor = tree.heads[word]
        if tree.relations[word] != "xcomp" or tree.dependents(governor, "obj", "iobj"):
            return found
        if subject is not None and governor < subject.head < word:
            return found
        found += [governor, *tree.dependents(governor, "cop", "compound")]
        found += clause.at(governor).helpers
        word = governor


def _is_singular(tree: Tree, head: int) -> bool:
    return tree.tag(head) not in ("NNS", "NNPS") and tree.words[head] not in _PLURAL_PRONOUNS
