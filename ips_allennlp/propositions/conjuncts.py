"""The members of a coordinated phrase, as in "Kim and Lee"."""

from ips_allennlp.propositions._marks import sign_start
from ips_allennlp.propositions._types import Phrase
from ips_allennlp.propositions.spans import trimmed
from ips_allennlp.propositions.tree import Tree


def conjuncts_of(tree: Tree, head: int, start: int, end: int) -> tuple[Phrase, ...]:
    """Empty unless the phrase is a coordination. A clause's verbs have propositions of their own.

    A conjunct is without its conjunction and its preposition.
    """
    if end - start < 3 or tree.upos[head] in ("VERB", "AUX"):
        return ()
    heads = [head, *(word for word in tree.dependents(head, "conj") if head < word < end)]
    copulas = tree.dependents(head, "cop") if len(heads) > 1 else []
    if len(heads) == 1 or any(start <= word < end for word in copulas):
        return ()
    starts = [start, *(tree.first[word] for word in heads[1:])]
    phrases = []
    for word, left, right in zip(heads, starts, [*starts[1:], end], strict=True):
        if not start <= left <= word < right:
            return ()
        floor, left = left, after_markers(tree, word, left)
        # The tree may give a conjunction, or the mark before a number, to the other conjunct.
        stop = right
        while stop - 1 > word and (_is_link(tree, stop - 1) or tree.upos[stop - 1] == "PUNCT"):
            stop -= 1
        left, stop = trimmed(tree, left, stop, floor, right, word, word)
        mention = tree.mention(word)
        text, entity = tree.text(left, stop), mention.entity if mention else None
        phrases.append(Phrase(word, left, stop, text, *tree.characters(left, stop), entity))
    return tuple(phrases)


def after_markers(tree: Tree, head: int, start: int) -> int:
    """Where a phrase begins once its conjunction and its preposition are passed."""
    while start < head and not tree.is_hyphenated(start):
        is_marker = tree.relations[start] in ("cc", "case") and tree.heads[start] > start
        # That of a modifier, as in "at least two", is part of the phrase.
        is_marker = is_marker and not _modifies(tree, tree.heads[start], head)
        if not (is_marker or _is_link(tree, start) or tree.relations[start] == "fixed"):
            break
        start += 1
    return min(start, sign_start(tree, start))


def _modifies(tree: Tree, word: int, head: int) -> bool:
    return word < head and tree.branch_to(word, head) is not None


def _is_link(tree: Tree, word: int) -> bool:
    is_conjunction = tree.labels[word] == "cc" or tree.upos[word] == "CCONJ"
    return (is_conjunction and tree.labels[word] != "cc:preconj") or tree.words[word] in (
        ",",
        ";",
        "&",
    )
