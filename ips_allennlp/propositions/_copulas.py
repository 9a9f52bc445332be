"""Parts the two clauses that Universal Dependencies hangs from one word."""

from collections.abc import Sequence

from ips_allennlp.core.graph import Edge, Graph

_OUTER_SUBJECTS = ("nsubj:outer", "csubj:outer")


def with_outer_clauses(tree: Graph, upos: Sequence[str]) -> Graph:
    """In "the plan is to sell", "is" becomes a verb with a clause, and each has its own status."""
    for outer in [edge for edge in tree.edges if edge.label in _OUTER_SUBJECTS]:
        head = outer.source
        own = [edge for edge in tree.edges if edge.source == head]
        copulas = [edge.target for edge in own if edge.label == "cop" and edge.target < head]
        if not copulas:
            continue
        copula = min(copulas)
        has_subject = any(edge.label in ("nsubj", "nsubj:pass", "expl") for edge in own)
        with_subjects = {edge.source for edge in tree.edges if edge.label.startswith("nsubj")}
        moved = {
            edge.target
            for edge in own
            if edge.target < copula
            # The "not" of "is not that", and the last clause of "is to sell, but Kim objects".
            or (edge.target == copula + 1 and (edge.label, upos[edge.target]) == ("advmod", "PART"))
            or (edge.label == "conj" and edge.target in with_subjects and not has_subject)
        }
        edges = [Edge(copula, head, "ccomp")]
        for edge in tree.edges:
            if edge.target == head:
                edges.append(edge._replace(target=copula))
            elif edge.source == head and edge.target in moved:
                edges.append(edge._replace(source=copula, label=edge.label.removesuffix(":outer")))
            elif edge[:2] != (head, copula):
                edges.append(edge)
        tree = Graph(tuple(edges), tuple(copula if top == head else top for top in tree.tops))
    return tree
