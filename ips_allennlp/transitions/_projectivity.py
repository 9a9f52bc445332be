"""The pseudo-projective transform (Nivre and Nilsson 2005), with their Head encoding.

A tree is each word's (head, label); the root word's head is the sentence's length.
"""

from collections import deque
from collections.abc import Iterator

Tree = list[tuple[int, str]]

# A lifted arc is labelled `own label↑the true head's label`.
LIFTED = "↑"


def dominates(tree: Tree, ancestor: int, word: int) -> bool:
    while word != ancestor and word < len(tree):
        word = tree[word][0]
    return word == ancestor


def projectivize(tree: Tree) -> Tree:
    """Lifts the shortest non-projective arc by one head, until there is none."""
    lifted = list(tree)
    while True:
        crossing = [
            (abs(head - word), word)
            for word, (head, _) in enumerate(lifted)
            if not all(
                dominates(lifted, head, inner)
                for inner in range(min(head, word) + 1, max(head, word))
            )
        ]
        if not crossing:
            return lifted
        word = min(crossing)[1]
        true_head, label = tree[word]
        lifted[word] = lifted[lifted[word][0]][0], label + LIFTED + tree[true_head][1]


def deprojectivize(tree: Tree) -> Tree:
    """Lowers each lifted arc to the nearest word with the recorded label. The result is a tree."""
    lowered = [(head, label.partition(LIFTED)[0]) for head, label in tree]
    children: list[list[int]] = [[] for _ in range(len(tree) + 1)]
    for word, (head, _) in enumerate(tree):
        children[head].append(word)

    def below(top: int, without: int) -> Iterator[int]:
        queue = deque(children[top])
        while queue:
            word = queue.popleft()
            if word != without:
                yield word
                queue.extend(children[word])

    for word in list(below(len(tree), without=-1)):
        head, wanted = lowered[word][0], tree[word][1].partition(LIFTED)[2]
        if wanted:
            target = next(
                (other for other in below(head, word) if lowered[other][1] == wanted), head
            )
            children[head].remove(word)
            children[target].append(word)
            lowered[word] = target, lowered[word][1]
    return lowered
