"""From the head words of a predicate's arguments to their phrases."""

from collections.abc import Callable

from ips_allennlp.core.graph import PREDICATING_NOUN, ROLES
from ips_allennlp.propositions._marks import mark_end, sign_start
from ips_allennlp.propositions.edges import Side, best_edge
from ips_allennlp.propositions.slots import Slot
from ips_allennlp.propositions.tree import Tree

_OPENERS = {"(": ")", "[": "]", "{": "}", "“": "”", "<": ">", '"': '"', "‘": "'"}
_CLOSERS = {closer: opener for opener, closer in _OPENERS.items()}


def spans_of(
    tree: Tree, predicate: int, slots: list[Slot], edge_of: Callable[[Side], int] = best_edge
) -> list[tuple[int, int]]:
    """The start and end of each slot's phrase. Slots come in the order of the sentence.

    No phrase holds the predicate or overlaps another.
    """
    learnt = [_learnt(tree, predicate, slot) for slot in slots]
    if not tree.has_arcs:
        return [
            own or (one.heads[0], one.heads[-1] + 1) for own, one in zip(learnt, slots, strict=True)
        ]
    spans: list[tuple[int, int]] = []
    for number, slot in enumerate(slots):
        start, last = left, right = slot.heads[0], slot.heads[-1]
        floor = spans[-1][1] if spans else 0
        ceiling = slots[number + 1].heads[0] if number + 1 < len(slots) else tree.size
        if predicate < left:
            # What is written as one word with the predicate, as in "isnt", begins no other phrase.
            has_clitic = tree.is_glued(predicate + 1) and tree.upos[predicate + 1] == "PART"
            floor = max(floor, min(left, predicate + 1 + has_clitic))
        else:
            ceiling = min(ceiling, predicate)
        if tree.upos[left] == "PRON" and tree.is_glued(left) and tree.words[left - 1].isalpha():
            # A pronoun that is written on its verb, as in "venderla", is a phrase by itself.
            last = right = left
        elif own := learnt[number]:
            start, last = max(own[0], floor), min(own[1], ceiling) - 1
            # A learnt phrase may have lost its head's article.
            is_its_own = tree.relations[start - 1] == "det" and tree.heads[start - 1] == left
            start -= is_its_own and start > floor and slot.role != PREDICATING_NOUN
            start -= start > floor and tree.is_a_multiple(start - 1)
            while last > right and _is_a_clitic(tree, last, predicate):
                last -= 1
        else:
            following = learnt[number + 1] if number + 1 < len(slots) else None
            ceiling = min(ceiling, max(following[0], right + 1)) if following else ceiling
            if floor < left:
                start = edge_of(Side(tree, predicate, slots, slot.role, left, floor - 1))
            if right + 1 < ceiling:
                last = edge_of(Side(tree, predicate, slots, slot.role, right, ceiling))
        spans.append(trimmed(tree, start, last + 1, floor, ceiling, left, right))
    return spans


def _learnt(tree: Tree, predicate: int, slot: Slot) -> tuple[int, int] | None:
    """The phrase that the graph itself gives, from a model's head or from a corpus."""
    phrases = tree.sentence.graphs[ROLES].phrases
    first, last = (phrases.get((predicate, head)) for head in (slot.heads[0], slot.heads[-1]))
    return (first[0], last[1]) if first and last else None


def _is_a_clitic(tree: Tree, word: int, verb: int) -> bool:
    """The "se" of "el motor se rompió", which a head that learnt mostly English may take in."""
    is_the_verbs = tree.heads[word] == verb and tree.relations[word] in ("expl", "iobj", "obj")
    return is_the_verbs and word < verb and tree.upos[word] == "PRON"


def trimmed(
    tree: Tree, start: int, end: int, floor: int, ceiling: int, left: int, right: int
) -> tuple[int, int]:
    """Drops punctuation at the edges, but for signs, and brackets whose partner is inside.

    A hyphenated word is kept whole, since "for-profit" is not "not-for-profit".
    """
    upos, words = tree.upos, tree.words
    while start < left and upos[start] == "PUNCT":
        start += 1
    while end - 1 > right and upos[end - 1] == "PUNCT":
        end -= 1
    while start - 2 >= floor and tree.is_hyphenated(start - 2):
        start -= 2
    while end + 2 <= ceiling and tree.is_hyphenated(end - 1):
        end += 2
    start, end = sign_start(tree, start), min(mark_end(tree, end), max(ceiling, end))
    while end < ceiling and words[end] in _CLOSERS:
        if not _lacks(tree, start, end, words[end], _CLOSERS[words[end]]):
            break
        end += 1
    while start > floor and words[start - 1] in _OPENERS:
        if not _lacks(tree, start, end, words[start - 1], _OPENERS[words[start - 1]]):
            break
        start -= 1
    return start, end


def _lacks(tree: Tree, start: int, end: int, mark: str, partner: str) -> bool:
    words = tree.words[start:end]
    if mark != partner or mark not in words:
        return words.count(partner) > words.count(mark)
    # An even number are not yet pairs if the first one closes, as in: Buyer" or "Seller.
    first = start + words.index(mark)
    return (first > start and tree.opens(first) is False) or words.count(mark) % 2 == 1
