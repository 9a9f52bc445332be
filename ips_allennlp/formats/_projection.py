"""Roles that a model projected from another language, of which many are missing."""

from collections.abc import Iterator
from dataclasses import replace

from ips_allennlp.core.graph import SYNTAX, Graph, Sentence

_MAY_BE_PREDICATES = ("VERB", "AUX", "NOUN", "ADJ")
_NEVER_ARGUMENTS = ("punct", "det", "case", "fixed", "flat", "conj", "cop", "appos", "goeswith")
_SHARED = ("nsubj", "csubj", "obj", "iobj", "obl", "advmod", "aux")
_CONTROLLED = ("xcomp", "advcl", "conj", "acl", "ccomp", "csubj")


def with_unknown_roles(roles: Graph, sentence: Sentence) -> Graph:
    """Marks as unknown each predicate and role that the tree allows and the graph lacks.

    Whatever else is absent stays a wrong answer, or a model would never learn to stop.
    """
    tree = sentence.graph(SYNTAX)
    links = {edge.target: (edge.source, edge.label.partition(":")[0]) for edge in tree.edges}
    tags = sentence.upos or ("VERB",) * len(sentence.tokens)
    given = {edge[:2] for edge in roles.edges} | {(word, word) for word in roles.frames}
    allowed = {
        (word, other)
        for word, tag in enumerate(tags)
        if tag in _MAY_BE_PREDICATES or word in roles.frames
        for other in (word, *_within_reach(word, links))
    }
    return replace(roles, unknown=frozenset(allowed - given))


def _within_reach(word: int, links: dict[int, tuple[int, str]]) -> Iterator[int]:
    """A clause's own dependents, and those that it may share with the clauses above it."""

    def dependents(head: int) -> dict[int, str]:
        return {other: relation for other, (own, relation) in links.items() if own == head}

    head, relation = links.get(word, (word, ""))
    if relation == "aux":
        return
    clause = head if relation == "cop" else word
    own = dependents(clause)
    yield clause
    yield from (other for other, relation in own.items() if relation not in _NEVER_ARGUMENTS)
    has_subject = "nsubj" in own.values()
    # The bound keeps a file's cycle from going round for ever.
    for _ in links:
        clause, relation = links.get(clause, (clause, ""))
        if relation in ("acl", "amod", "xcomp"):
            yield clause
        if has_subject or relation not in _CONTROLLED or relation == "acl":
            return
        above = dependents(clause)
        yield from (other for other, relation in above.items() if relation in _SHARED)
        has_subject = "nsubj" in above.values()
