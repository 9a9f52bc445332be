"""Builds both coreference models. Run it again after an interruption, and it goes on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import ips_allennlp
from ips_allennlp import entities, formats
from ips_allennlp.core.graph import SYNTAX, Edge, Graph, Place, Sentence
from ips_allennlp.formats import Mark
from recipes.runs import write_once

FILES = {"gum": "conllu.gz", "litbank": "conll.gz", "gap": "tsv.gz"}


def prepare(corpora: Path) -> None:
    write_once(
        {
            f"{name}.{split}": _parsed(corpora / f"{name}/{split}.{ending}")
            for name, ending in FILES.items()
            for split in ("train", "dev")
        }
    )


def _parsed(path: Path) -> Iterator[Sentence]:
    """The reader would parse these files itself, but again for each run and each reading."""
    documents = list(entities.read_marked(formats.resolve_one(path)))
    words = (Sentence(one.tokens) for document in documents for one in document.sentences)
    parses = ips_allennlp.load().parse_sentences(words, [SYNTAX])
    for number, document in enumerate(documents):
        own = [next(parses) for _ in document.sentences]
        yield from with_marks(own, document.entities, f"{path.parent.name}-{number}")


def with_marks(
    parses: Sequence[Sentence], marked: list[set[Mark]], name: str
) -> Iterator[Sentence]:
    """One document's trees, with its entities in the column `coref`."""
    mentions: list[list[tuple[int, int, int]]] = [[] for _ in parses]
    for entity, marks in enumerate(marked):
        for mark in marks:
            mentions[mark.sentence].append((entity, mark.start, mark.end))
    for number, (parse, own) in enumerate(zip(parses, mentions, strict=True), 1):
        tree = parse.graph(SYNTAX)
        yield replace(
            parse,
            graphs={SYNTAX: Graph(tuple(Edge(*edge[:3]) for edge in tree.edges), tree.tops)},
            columns={**parse.columns, formats.COREF: formats.coref_column(len(parse.tokens), own)},
            place=Place(name, number),
        )
