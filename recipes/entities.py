"""Builds both coreference models. Run it again after an interruption, and it goes on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from allennlp.data import Vocabulary

import ips_allennlp
from ips_allennlp import entities, formats
from ips_allennlp.core.graph import SYNTAX, Edge, Graph, Place, Sentence
from ips_allennlp.entities import WindowMaker, WindowScorer
from ips_allennlp.formats import Mark
from ips_allennlp.loading import open_coreference
from ips_allennlp.propositions import Tree
from ips_allennlp.runtime import Parser
from recipes.open_text import UNRELATED
from recipes.packing import pack
from recipes.passages import passages
from recipes.runs import Recipe, read
from recipes.starter import write_text
from recipes.vocabulary import listed, write_words
from recipes.word_vectors import STEP, write_vectors

FILES = {"gum": "conllu.gz", "litbank": "conll.gz", "gap": "tsv.gz"}


def write_marked(recipe: Recipe, run: str, parser: Parser) -> None:
    """Each model learns from the trees and names of the parser that it will serve."""
    if not recipe.is_trial and parser.parse("Hello").sentences[0].names is None:
        raise SystemExit(f"{run} finds no names; run python -m recipes.{run}, and ship it")
    corpora = {
        f"{run}.{name}.{split}": recipe.corpora / f"{name}/{split}.{ending}"
        for name, ending in FILES.items()
        for split in ("train", "dev")
    }
    recipe.write({name: _parsed(recipe, path, parser) for name, path in corpora.items()})


def write_tables(recipe: Recipe) -> None:
    write_vectors(recipe.corpora, Path("vectors.txt"), count=36_000, size=80)
    write_words(read("text"), Path("words.txt"), count=4_000)
    lists = listed({"vectors": "vectors.txt", "words": "words.txt"})
    Vocabulary(tokens_to_add=lists).save_to_files("vocabulary")


def labelled(teacher: WindowScorer, text: Iterable[Sentence]) -> Iterator[Sentence]:
    """The trees are the starter's, as the student's will be."""
    running = (one for one in text if not (one.document or "").startswith(UNRELATED))
    for document in formats.by_document(_starter().parse_sentences(running, [SYNTAX])):
        windows = list(WindowMaker().windows(list(map(Tree, document))))
        marks = entities.marks_of(
            entities.links_of(windows, teacher.scores(windows)), entities.CHAINS
        )
        yield from with_marks(document, marks, document[0].document or "")


@cache
def _starter() -> Parser:
    return ips_allennlp.load(language="en", entities=False)


def _parsed(recipe: Recipe, path: Path, parser: Parser) -> Iterator[Sentence]:
    """The reader would parse these files itself, but again for each run and each reading."""
    documents = list(recipe.some(entities.read_marked(formats.resolve_one(path))))
    words = (Sentence(one.tokens) for document in documents for one in document.sentences)
    parses = parser.parse_sentences(words, [SYNTAX])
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


def main() -> None:
    recipe = Recipe.begin(__doc__)
    device = "cuda" if recipe.has_gpu else "cpu"
    if not (larger := Path("roberta.tar.gz")).exists():
        parser = ips_allennlp.load(recipe.teacher, device=device, language="en", entities=False)
        write_marked(recipe, "roberta", parser)
        pack(recipe.trained("coreference", "roberta"), larger)
    write_marked(recipe, "starter", _starter())
    write_text(recipe)
    write_tables(recipe)
    teacher = open_coreference(larger, device)
    texts = {"labelled": read("text"), "passages": recipe.some(passages())}
    recipe.write({name: labelled(teacher, text) for name, text in texts.items()})
    tables = {"embedder.token_embedder_vectors.weight": STEP}
    pack(recipe.trained("coreference", "starter"), Path("starter.tar.gz"), tables)
    print(f"The models are roberta.tar.gz and starter.tar.gz in {Path.cwd()}")


if __name__ == "__main__":
    main()
