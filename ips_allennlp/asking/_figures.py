"""A firm's figures, which news gives to it by a verb: "Keldra posted a rise in profits"."""

from ips_allennlp.asking._words import FIGURES, SHOWING
from ips_allennlp.propositions import Tree

_SHARING_A_SUBJECT = ("advcl", "conj", "xcomp")


def has_moved(tree: Tree, noun: int) -> bool:
    """Whether it is the "profits" of "a rise in profits"."""
    is_in = tree.relations[noun] == "nmod" and tree.words_under(noun, "case") == ["in"]
    return is_in and tree.lemmas[tree.heads[noun]] in tree.lexicon.moving


def owners_by_a_verb(tree: Tree, noun: int) -> list[int]:
    """The Keldra of "Keldra posted a loss" and of "Keldra failed with debts of $5m"."""
    first = tree.heads[noun] if tree.relations[noun] == "conj" else noun
    first = tree.heads[first] if has_moved(tree, first) else first
    verb, relation = tree.heads[first], tree.relations[first]
    is_shown = relation == "obj" and tree.lemmas[verb] in SHOWING
    is_with = relation == "obl" and tree.words_under(first, "case") == ["with"]
    if tree.lemmas[noun] not in FIGURES or not (is_shown or is_with):
        return []
    if _has_a_name(tree, [first, noun, *tree.dependents(verb, "obl")]):
        # Whoever "reported a loss at Keldra" has lost nothing.
        return []
    while not tree.dependents(verb, "nsubj") and tree.relations[verb] in _SHARING_A_SUBJECT:
        verb = tree.heads[verb]
    return tree.labelled(verb, "nsubj")


def _has_a_name(tree: Tree, nouns: list[int]) -> bool:
    """In these phrases, and other than that of a day or a month."""
    for noun in nouns:
        nouns += tree.dependents(noun, "nmod", "compound")
    names = (tree.words[one] for one in nouns if tree.upos[one] == "PROPN")
    return not all(one in tree.lexicon.periods for one in names)
