"""The marks that are a part of a phrase although they look like punctuation at its edge."""

import re

from ips_allennlp.propositions.tree import Tree

_QUANTITY = re.compile(r"[.,]?\d|[A-Z]{0,2}[$€£¥₹₩¢]")
_COMPARISON = re.compile(r"[<>≤≥≈~±∓≠]=?|[<>]|\+/?-")
# One of these is a sign only if it touches its number, and nothing before it.
_SIGNS = ("-", "−", "–", "+")
_SUFFIXES = ("+", "%", "°", "‰")


def sign_start(tree: Tree, start: int) -> int:
    """Where a phrase begins with the sign and the comparison of its first number."""
    # No sign has a letter, and most phrases follow a word.
    if tree.words[start - 1].isalpha():
        return start
    while start and (_QUANTITY.match(tree.words[start].upper()) or _is_sign(tree, start)):
        if not _is_sign(tree, start - 1):
            break
        start -= 1
    return start


def _is_sign(tree: Tree, word: int) -> bool:
    text, following = tree.words[word], "".join(tree.words[word + 1 : word + 2]).upper()
    leads_on = _QUANTITY.match(following) or (following in (*_SIGNS, "/") and word + 2 < tree.size)
    if text == "/":
        return bool(word) and tree.words[word - 1] == "+" and following in _SIGNS
    if text not in _SIGNS:
        return bool(leads_on and _COMPARISON.fullmatch(text))
    # Between two words or numbers, it is a hyphen or the dash of a range.
    is_joint = tree.is_glued(word) and (
        tree.words[word - 1][-1].isalnum() or tree.words[word - 1] == "%"
    )
    return bool(leads_on) and tree.is_glued(word + 1) and not is_joint


def mark_end(tree: Tree, end: int) -> int:
    """Where a phrase ends with its last number's mark, or its last abbreviation's full stop."""
    while tree.is_glued(end):
        last, mark = tree.sentence.tokens[end - 1], tree.words[end]
        is_suffix = mark in _SUFFIXES and (last[-1].isdigit() or last in _SUFFIXES)
        if not (is_suffix or (mark == "." and tree.writing.keeps_its_stop(last))):
            break
        end += 1
    return end
