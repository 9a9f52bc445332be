"""The treebanks of the other languages, with the roles that were projected onto them."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ips_allennlp import formats
from ips_allennlp.core.graph import ROLES, SYNTAX, Edge, Graph, Sentence
from ips_allennlp.propositions import Tree

LANGUAGES = ("de", "es", "fr", "nl", "pt")
# The features that statuses and phrases depend on. With the UPOS they make a word's tag.
_FEATURES = ("Mood", "Polarity", "PronType", "Reflex", "Tense", "VerbForm")
# Roles that a word with this relation to its verb never has.
_IMPOSSIBLE = {"nsubj:pass": ("ARG0", "ARGM"), "nsubj": ("ARGM",), "obj": ("ARGM-MOD", "ARGM-NEG")}


def trees(corpora: Path, language: str, split: str) -> Iterator[Sentence]:
    for one in formats.read(corpora / f"languages/{language}.{split}.conllu.gz"):
        upos, features = one.columns["upos"], one.columns.get("feats", ("_",) * len(one.tokens))
        lemmas = tuple(map(_lemma, one.tokens, one.lemmas or one.tokens))
        tags = tuple(map(_tag, upos, features))
        graphs = {SYNTAX: one.graph(SYNTAX)}
        yield Sentence(one.tokens, lemmas, tags, graphs, one.id, columns={"upos": upos})


def with_roles(corpora: Path, language: str, split: str) -> Iterator[Sentence]:
    with gzip.open(
        corpora / f"languages/{language}.{split}.jsonl.gz", "rt", encoding="utf-8"
    ) as lines:
        for sentence, line in zip(trees(corpora, language, split), lines, strict=True):
            roles = _roles(sentence, json.loads(line)["propositions"])
            yield replace(sentence, graphs={**sentence.graphs, ROLES: roles})


def _tag(upos: str, features: str) -> str:
    return "|".join([upos, *(one for one in features.split("|") if one.startswith(_FEATURES))])


def _lemma(word: str, lemma: str) -> str:
    """Dutch lemmas mark a compound's joints, and hold a particle that may stand elsewhere."""
    first, *rest = lemma.partition("|")[0].split("_")
    is_apart = rest and first.lower() not in word.lower()
    return "".join(rest if is_apart else (first, *rest)) or word


def _roles(sentence: Sentence, propositions: list[dict[str, Any]]) -> Graph:
    """What the tree rules out is a slip of the projection. Phrases come from the tree too."""
    tree, allowed = Tree(sentence), formats.with_unknown_roles(Graph(), sentence).unknown
    frames, edges = {}, []
    for one in propositions:
        verb = one["predicate"]
        if tree.upos[verb] == "VERB" or (tree.relations[verb], one["sense"]) == ("cop", "be.01"):
            frames[verb] = one["sense"]
            edges += (
                Edge(verb, word, argument["role"])
                for argument in one["arguments"]
                if (verb, word := argument["head"]) in allowed and word != verb
                if tree.heads[word] != verb
                or not argument["role"].startswith(_IMPOSSIBLE.get(tree.labels[word], ()))
            )
    phrases = {edge[:2]: _phrase(tree, edge, edges) for edge in edges}
    return formats.with_unknown_roles(Graph(tuple(edges), (), frames, phrases=phrases), sentence)


def _phrase(tree: Tree, edge: Edge, edges: list[Edge]) -> tuple[int, int]:
    """The head with its branches, up to one that holds the predicate or another of its roles."""
    head, start, end = edge.target, edge.target, edge.target + 1
    barred = {edge.source, *(one.target for one in edges if one.source == edge.source)} - {head}
    is_a_clause = tree.branch_to(edge.source, head) is not None and tree.upos[head] == "VERB"
    for child in sorted(
        () if is_a_clause else tree.children[head], key=lambda one: abs(one - head)
    ):
        wider = min(start, tree.first[child]), max(end, tree.last[child] + 1)
        is_outside = tree.relations[child] in ("punct", "cc", "cop", "aux", "parataxis")
        if not is_outside and barred.isdisjoint(range(*wider)):
            start, end = wider
    while tree.upos[end - 1] == "PUNCT" and tree.words[end - 1] in ",.;:" and end - 1 > head:
        end -= 1
    while tree.upos[start] == "PUNCT" and tree.words[start] in ",.;:" and start < head:
        start += 1
    return start, end
