"""A repair looks at one word of a tree, and a table has the repairs for each relation."""

from collections.abc import Callable, Mapping

from ips_allennlp.propositions.tree import Tree

Repair = Callable[[Tree, int], None]


def mend_by_relation(tree: Tree, repairs: Mapping[str, tuple[Repair, ...]]) -> None:
    """A word that one repair has given another relation is left alone by the rest."""
    for word, relation in enumerate(tree.relations):
        for mend in repairs.get(relation, ()):
            if tree.relations[word] == relation:
                mend(tree, word)
