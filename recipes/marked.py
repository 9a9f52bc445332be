"""Corpora of coreference as raw text, and whether a name that a mention was given is right."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ips_allennlp import entities, formats
from ips_allennlp.entities.names import parts_of
from ips_allennlp.propositions import Tree

Span = tuple[int, int]
_ATTACHED = re.compile(r"[.,;:!?)”]|['’](s|d|m|ll|re|ve)?|n['’]t")
_OF_ANOTHER = ("nmod:poss", "acl:relcl", "acl")


class Marked(NamedTuple):
    text: str
    entities: list[set[Span]]
    # The characters of the one pronoun that a passage of GAP asks about.
    pronoun: Span | None
    # By the first character of a mention's head, the words of each proper name of its entity.
    names: dict[int, list[set[str]]]
    # By that character and whether the mention is a list, its entity's place in `entities`.
    heads: dict[tuple[int, bool], int]

    def entity_at(self, head: int, is_group: bool) -> int | None:
        return self.heads.get((head, is_group))

    def is_right(self, head: int, name: str) -> bool:
        """One of the entity's names has all of this name's words, and is a list only if this is."""
        words = _words(name)
        return any(
            words <= own and ("and" in words or "and" not in own)
            for own in self.names.get(head, ())
        )


def marked(path: Path) -> list[Marked]:
    return list(map(_marked, entities.read_marked(formats.resolve_one(path))))


def _marked(document: entities.MarkedDocument) -> Marked:
    text, offsets = "", []
    for sentence in document.sentences:
        is_new = any("newpar" in line for line in sentence.origin.comments)
        text += "\n\n" if is_new else " "
        own = sentence.text or "".join(
            one if _ATTACHED.fullmatch(one) else f" {one}" for one in sentence.tokens
        )
        offsets.append(list(_spans(sentence.tokens, text + own, len(text))))
        text += own

    def span(mark: formats.Mark) -> Span:
        return offsets[mark.sentence][mark.start][0], offsets[mark.sentence][mark.end - 1][1]

    trees, names, owners = list(map(Tree, document.sentences)), {}, {}
    for number, entity in enumerate(document.entities):
        heads = [(mark, _head(trees[mark.sentence], mark)) for mark in entity]
        found = [one for mark, head in heads if (one := _name(trees[mark.sentence], mark, head))]
        for mark, head in heads:
            names.setdefault(offsets[mark.sentence][head][0], []).extend(found)
            tree = trees[mark.sentence]
            is_a_list = any(one < mark.end for one in tree.dependents(head, "conj"))
            # Without a tree any word may be the head, and in a name the parser may choose another.
            words = [head, *tree.dependents(head, "flat")] if tree.has_arcs else range(*mark[1:])
            owners |= {(offsets[mark.sentence][word][0], is_a_list): number for word in words}
    pronoun = span(entities.pronoun_of(document)) if document.scheme == entities.PAIRS else None
    return Marked(text, [set(map(span, own)) for own in document.entities], pronoun, names, owners)


def _spans(tokens: Sequence[str], text: str, end: int) -> Iterator[Span]:
    for token in tokens:
        start = text.index(token, end)
        yield start, (end := start + len(token))


def _head(tree: Tree, mark: formats.Mark) -> int:
    words = range(mark.start, mark.end)
    return next(word for word in words if tree.heads[word] not in words)


def _name(tree: Tree, mark: formats.Mark, head: int) -> set[str]:
    """By the corpus's own tree. Its owner's name, as in "Kim's Bakery", is not its own."""
    if tree.upos[head] != "PROPN":
        return set()
    others = [
        range(tree.first[one], tree.last[one] + 1) for one in tree.labelled(head, *_OF_ANOTHER)
    ]
    kept = [word for word in range(mark.start, mark.end) if not any(word in own for own in others)]
    words = _words(" ".join(tree.words[word] for word in kept)) - {"and"}
    words |= _words(tree.text(mark.start, mark.end)) if not others else set()
    is_a_list = any(one < mark.end for one in tree.dependents(head, "conj"))
    return words | {"and"} if is_a_list else words - {"and"}


def _words(name: str) -> set[str]:
    return set(parts_of(name).words)
