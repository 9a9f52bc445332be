"""Builds the starter, which `roberta` teaches. Run again after an interruption, it goes on."""

from collections.abc import Iterator
from itertools import chain, starmap
from pathlib import Path

from ips_allennlp.core.graph import ROLES, Sentence
from ips_allennlp.plugin.archives import load_stored
from ips_allennlp.plugin.ips.model import IpsParser
from recipes import gold, labelling, names, roberta
from recipes.examples import read_examples
from recipes.open_text import open_text
from recipes.packing import finish
from recipes.runs import Recipe, read
from recipes.sense_vectors import write_reduced
from recipes.vocabulary import write_vocabulary, write_words
from recipes.word_vectors import STEP, write_vectors

_GOLD = ("ewt", "gum", "redwoods")
_TABLES = {
    "embedder.token_embedder_vectors.weight": STEP,
    "embedder.token_embedder_words._embedder.weight": None,
}


def write_text(recipe: Recipe) -> None:
    def text() -> Iterator[Sentence]:
        yield from recipe.some(open_text(recipe.corpora, gold.held_out(recipe.corpora)))

    recipe.write({"text": text()})


def write_senses(recipe: Recipe) -> None:
    """The student's senses start from the teacher's."""
    if Path("senses.txt").exists():
        return
    teacher = load_stored(recipe.teacher, IpsParser)[0]
    if teacher.name_tagger is None:
        raise SystemExit(
            f"the teacher {recipe.teacher} finds no names; run python -m recipes.roberta, and "
            "give its model as --teacher"
        )
    senses = teacher.head(ROLES).senses
    write_reduced(senses.labels, senses.vectors.weight.detach().numpy(), Path("senses.txt"), 64)


def write_tables(recipe: Recipe) -> None:
    if Path("vocabulary").exists():
        return
    write_vectors(recipe.corpora, Path("vectors.txt"), size=160)
    text = chain(read(*_GOLD, *_GOLD, "text"), recipe.some(names.encyclopedic(recipe.corpora)))
    write_words(text, Path("words.txt"), count=24_000)
    # Labels come from people's data alone, so that no slip of the teacher becomes one.
    write_vocabulary(
        recipe.config("starter", "starter"),
        recipe.corpora,
        [f"{name}.jsonl" for name in _GOLD],
        min_counts={"characters": 3},
        lists={"vectors": "vectors.txt", "words": "words.txt"},
    )


def write_labelled(recipe: Recipe) -> None:
    def examples() -> Iterator[labelling.Exemplified]:
        yield from starmap(labelling.Exemplified, read_examples(recipe.corpora).items())

    if Path("starter").exists():
        return
    corpora = {
        **{name: (labelling.labelled, read(name)) for name in (*_GOLD, "text")},
        "encyclopedic": (labelling.labelled_names, recipe.some(names.encyclopedic(recipe.corpora))),
        "examples": (labelling.labelled_examples, recipe.some(examples())),
    }
    labelling.write_labelled(recipe, corpora)


def main() -> None:
    recipe = Recipe.begin(__doc__)
    roberta.write_gold(recipe)
    write_text(recipe)
    write_senses(recipe)
    write_tables(recipe)
    write_labelled(recipe)
    finish(recipe, recipe.trained("starter", "starter"), _TABLES)


if __name__ == "__main__":
    main()
