"""From the head words of a predicate's arguments to their phrases."""

from typing import NamedTuple

from ips_allennlp.propositions._tree import Tree

# How an argument's head stands to its predicate in the tree.
DEPENDENT, COMPLEMENT, MODIFIED, PREMODIFIED, DISTANT = range(5)

_CLAUSE_PARTS = {"nsubj", "csubj", "cop", "aux", "mark", "expl", "discourse", "vocative"}
_LOOSE = {"parataxis", "list", "reparandum", "dislocated"}
_OPENERS = {"(": ")", "[": "]", "{": "}", "“": "”", "<": ">", '"': '"', "‘": "'"}
_CLOSERS = {closer: opener for opener, closer in _OPENERS.items()}


class Slot(NamedTuple):
    """An argument as the graph gives it. It has several heads where it is no subtree."""

    role: str
    heads: tuple[int, ...]
    confidence: float


def spans_of(tree: Tree, predicate: int, slots: list[Slot]) -> list[tuple[int, int]]:
    """The start and end of each slot's phrase. Slots come in the order of the sentence.

    No phrase holds the predicate or overlaps another.
    """
    spans: list[tuple[int, int]] = []
    anchors = {predicate, *(head for slot in slots for head in slot.heads)}
    for number, slot in enumerate(slots):
        left, right = slot.heads[0], slot.heads[-1]
        floor = spans[-1][1] if spans else 0
        ceiling = slots[number + 1].heads[0] if number + 1 < len(slots) else tree.size
        if predicate < left:
            floor = max(floor, predicate + 1)
        else:
            ceiling = min(ceiling, predicate)
        start = _edge(tree, predicate, left, slot.role, anchors, floor - 1)
        end = _edge(tree, predicate, right, slot.role, anchors, ceiling) + 1
        spans.append(trimmed(tree, start, end, floor, ceiling, left, right))
    return spans


def stance(tree: Tree, predicate: int, head: int) -> int:
    clause = tree.clause_head(predicate)
    if head == clause:
        return COMPLEMENT
    parent = tree.heads[head]
    if parent in (predicate, clause):
        return DEPENDENT
    if tree.first[head] <= predicate <= tree.last[head]:
        branch = tree.branch_to(predicate, head)
        if branch is not None:
            is_before = branch < head and tree.relations[branch] in ("amod", "compound")
            return PREMODIFIED if is_before else MODIFIED
    return DISTANT


def _edge(tree: Tree, predicate: int, head: int, role: str, anchors: set[int], limit: int) -> int:
    """The outermost word of the head's phrase on the side of `limit`, which it stops short of."""
    is_left = limit < head
    if (tree.first if is_left else tree.last)[head] == head or role == "ARGM-MOD":
        return head
    own = stance(tree, predicate, head)
    edge = head
    children = tree.children[head]
    for child in reversed(children) if is_left else children:
        if (child < head) != is_left:
            continue
        if not _belongs(tree, predicate, head, child, own, role):
            break
        outer = tree.first[child] if is_left else tree.last[child]
        if outer > limit if is_left else outer < limit:
            edge = min(edge, outer) if is_left else max(edge, outer)
            continue
        # The child's subtree reaches the limit. Only what the word there does not govern is kept.
        if (
            own in (DEPENDENT, COMPLEMENT, DISTANT)
            and (child > limit) == is_left
            and child != limit
        ):
            if is_left:
                inner = tree.last[limit] + 1
                edge = min(edge, inner) if inner <= child else edge
            else:
                inner = tree.first[limit] - 1
                edge = max(edge, inner) if inner >= child else edge
        break
    return edge


def _belongs(tree: Tree, predicate: int, head: int, child: int, own: int, role: str) -> bool:
    """Whether a dependent of the head is a part of the argument."""
    relation = tree.relations[child]
    if role == "ARGM-PRR":
        return False
    if relation == "cc" and child < head:
        return (own == DEPENDENT and tree.relations[head] != "conj") or tree.labels[child] != "cc"
    if own == DEPENDENT:
        return True
    if own == DISTANT:
        return relation != "case" or child > head or role not in ("ARG0", "ARG1")
    if own == COMPLEMENT and _is_outer_copula(tree, predicate, head):
        return True
    if relation in _CLAUSE_PARTS and (own != COMPLEMENT or relation != "mark"):
        return False
    if own == COMPLEMENT:
        if relation == "conj":
            return not _is_clause(tree, child)
        return relation not in _LOOSE
    if tree.first[child] <= predicate <= tree.last[child]:
        return False
    if own == PREMODIFIED:
        return relation in ("compound", "amod", "flat", "nummod")
    if tree.upos[head] in ("VERB", "AUX"):
        return True
    return relation not in ("case", "advmod", "obl", "advcl", *_LOOSE)


def _is_outer_copula(tree: Tree, copula: int, head: int) -> bool:
    """Whether its complement is a whole clause, as in "the trouble is that it leaks"."""
    return any(
        tree.labels[word].endswith(":outer") and word < copula for word in tree.children[head]
    ) and any(copula < word < head for word in tree.dependents(head, "mark", "nsubj"))


def _is_clause(tree: Tree, word: int) -> bool:
    if tree.dependents(word, "nsubj", "csubj", "cop", "aux", "expl"):
        return True
    return tree.upos[word] == "VERB" and tree.tag(word) not in ("VBN", "VBG")


def trimmed(
    tree: Tree, start: int, end: int, floor: int, ceiling: int, left: int, right: int
) -> tuple[int, int]:
    """Drops punctuation at the edges, but for a bracket or a quote whose partner is inside."""
    upos, words = tree.upos, tree.words
    while start < left and upos[start] == "PUNCT":
        start += 1
    while end - 1 > right and upos[end - 1] == "PUNCT":
        end -= 1
    while end < ceiling and words[end] in _CLOSERS:
        if not _lacks(words[start:end], words[end], _CLOSERS[words[end]]):
            break
        end += 1
    while start > floor and words[start - 1] in _OPENERS:
        if not _lacks(words[start:end], words[start - 1], _OPENERS[words[start - 1]]):
            break
        start -= 1
    return start, end


def _lacks(words: list[str], mark: str, partner: str) -> bool:
    if mark == partner:
        return words.count(mark) % 2 == 1
    return words.count(partner) > words.count(mark)
