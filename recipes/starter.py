"""Builds the starter, which `roberta` teaches. Run again after an interruption, it goes on."""

from collections.abc import Iterator
from pathlib import Path

import torch

import ips_allennlp
from ips_allennlp.core.graph import ROLES, Sentence
from ips_allennlp.plugin.archives import load_stored
from ips_allennlp.plugin.ips.model import IpsParser
from recipes import gold, labelling, names, roberta
from recipes.copies import english_copies
from recipes.examples import read_examples
from recipes.open_text import open_text
from recipes.packing import finish
from recipes.runs import Recipe, read
from recipes.sense_vectors import write_reduced
from recipes.vocabulary import write_vocabulary, write_words
from recipes.word_vectors import STEP, write_vectors

_GOLD = ("ewt", "gum", "redwoods")
_LABELLED = [f"{name}.labelled" for name in (*_GOLD, "examples", "encyclopedic", "text")]
_TABLES = {
    "embedder.token_embedder_vectors.weight": STEP,
    "embedder.token_embedder_words._embedder.weight": None,
}


def write_text(recipe: Recipe) -> None:
    def text() -> Iterator[Sentence]:
        yield from recipe.some(open_text(recipe.corpora, gold.held_out(recipe.corpora)))

    recipe.write({"text": text()})


def write_labelled(recipe: Recipe) -> None:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    teacher = ips_allennlp.load(recipe.teacher, device=device, entities=False)
    if next(teacher.parse_sentences([Sentence(("Hello",))], facts=False)).names is None:
        raise SystemExit(
            f"the teacher {recipe.teacher} finds no names; run python -m recipes.roberta, and "
            "give its model as --teacher"
        )

    def examples() -> Iterator[Sentence]:
        found = recipe.some(read_examples(recipe.corpora).items())
        yield from labelling.labelled_examples(teacher, dict(found))

    encyclopedic = names.conventional(recipe.some(names.encyclopedic(recipe.corpora)), teacher)
    given = {name: read(name) for name in (*_GOLD, "text")} | {"encyclopedic": encyclopedic}
    files = {f"{name}.labelled": labelling.labelled(teacher, own) for name, own in given.items()}
    copies = english_copies(read(*_LABELLED), share=0.4)
    recipe.write({**files, "examples.labelled": examples(), "copies": copies})


def write_tables(recipe: Recipe) -> None:
    if Path("vocabulary").exists():
        return
    write_vectors(recipe.corpora, Path("vectors.txt"), size=160)
    # The student's senses start from the teacher's.
    senses = load_stored(recipe.teacher, IpsParser)[0].head(ROLES).senses
    write_reduced(senses.labels, senses.vectors.weight.detach().numpy(), Path("senses.txt"), 64)
    write_words(read(*_GOLD, *_LABELLED), Path("words.txt"), count=24_000)
    # Labels come from people's data alone, so that no slip of the teacher becomes one.
    write_vocabulary(
        recipe.config("starter", "starter"),
        recipe.corpora,
        [f"{name}.jsonl" for name in _GOLD],
        min_counts={"characters": 3},
        lists={"vectors": "vectors.txt", "words": "words.txt"},
    )


def main() -> None:
    recipe = Recipe.begin(__doc__)
    roberta.write_gold(recipe)
    write_text(recipe)
    write_labelled(recipe)
    write_tables(recipe)
    finish(recipe, recipe.trained("starter", "starter"), _TABLES)


if __name__ == "__main__":
    main()
