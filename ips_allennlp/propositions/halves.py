"""Half of a contraction, such as the "wo" of "won't", as the whole word that it stands for."""

from ips_allennlp.core.graph import Sentence
from ips_allennlp.propositions.tree import Tree


def whole_words(sentence: Sentence) -> list[str]:
    tree = Tree(sentence)
    return [whole_word(tree, word) for word in range(tree.size)]


def whole_word(tree: Tree, word: int) -> str:
    """Names such as "Ai" and "Wan" stay, since no other half follows them."""
    token, halves = tree.sentence.tokens[word], tree.writing.halves
    if not (
        _is_second(tree, word) or (tree.words[word] in halves and _is_second(tree, word + 1, "n"))
    ):
        return token
    whole = halves.get(" ".join(tree.words[word - 1 : word + 1])) or halves[tree.words[word]]
    return whole.upper() if token.isupper() else whole.title() if token[0].isupper() else whole


def spelled(tree: Tree, word: int) -> str:
    """A word of a verb group, in lower case and without contraction."""
    own, in_full = tree.words[word], tree.lexicon.in_full
    if own in tree.writing.halves:
        own = whole_word(tree, word).lower()
    return in_full.get(f"{own}={tree.lemmas[word]}") or in_full.get(own, own)


def whole_text(tree: Tree, start: int, end: int) -> str:
    """A phrase as written, but for a half whose other half is outside it."""
    halves = tree.writing.halves
    if tree.words[start] not in halves and tree.words[end - 1] not in halves:
        return tree.text(start, end)
    if end - start == 1:
        return whole_word(tree, start)
    first = [whole_word(tree, start)] * _is_second(tree, start)
    last = [whole_word(tree, end - 1)] * (
        tree.words[end - 1] in halves and _is_second(tree, end, "n")
    )
    start, end = start + len(first), end - len(last)
    return " ".join([*first, *([tree.text(start, end)] if start < end else []), *last])


def _is_second(tree: Tree, word: int, beginning: str = "") -> bool:
    own = "".join(tree.words[word : word + 1])
    if own not in tree.writing.halves or not own.startswith(beginning):
        return False
    return "'" in own or (own[0] == "n" and (tree.is_glued(word) or not tree.sentence.offsets))
