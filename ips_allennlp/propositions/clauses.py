"""Which words of a tree head a clause, in any language."""

from collections.abc import Callable

from ips_allennlp.propositions.tree import ROOT, Tree

_CLAUSAL = ("xcomp", "ccomp", "csubj", "advcl", "acl")


def is_clause(tree: Tree, word: int) -> bool:
    if tree.relations[word] in ("aux", "cop", "case", "mark"):
        return False
    if tree.upos[word] in ("VERB", "AUX") or tree.relations[word] in _CLAUSAL:
        return True
    if tree.relations[word] == "conj" and tree.upos[word] == "ADJ":
        return bool(tree.dependents(tree.heads[word], "cop") or tree.dependents(word, "cop"))
    return bool(tree.dependents(word, "cop", "nsubj"))


def clause_around(tree: Tree, word: int, is_one: Callable[[Tree, int], bool] = is_clause) -> int:
    """The head of the nearest clause that holds the word, or else the root."""
    while tree.heads[word] != ROOT and not is_one(tree, word):
        word = tree.heads[word]
    return word
