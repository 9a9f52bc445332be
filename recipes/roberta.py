"""Builds the `roberta` model. Run it again after an interruption, and it goes on where it was."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import ips_allennlp
from ips_allennlp.core.graph import Sentence
from ips_allennlp.runtime import Parser
from recipes import gold, names
from recipes.copies import english_copies
from recipes.examples import example_sentences, read_examples
from recipes.packing import finish, pack
from recipes.runs import Recipe, read
from recipes.vocabulary import write_vocabulary

# The sense vectors are a third of the weights, and lose nothing as bytes.
_TABLES = {"heads.1.senses.vectors.weight": None}


def write_gold(recipe: Recipe) -> None:
    corpora, some = recipe.corpora, recipe.some
    dev = gold.ewt_with_phrases(corpora, "dev"), gold.redwoods(corpora, "dev")
    recipe.write(
        {
            "ewt": some(gold.ewt_with_phrases(corpora, "train")),
            "gum": some(gold.gum(corpora, "train")),
            "redwoods": some(gold.redwoods(corpora, "train")),
            "dev": chain(*map(some, dev)),
        }
    )


def first_model(recipe: Recipe, run: str) -> Parser:
    """A short run on the treebanks alone, so that no earlier model has a part in this one."""
    if not (path := Path(f"{run}.tar.gz")).exists():
        pack(recipe.trained("roberta", run), path)
    return ips_allennlp.load(path, entities=False)


def write_labelled(recipe: Recipe, parser: Parser) -> None:
    """The corpora whose labels can be used only with a tree."""

    def examples() -> Iterator[Sentence]:
        found = recipe.some(read_examples(recipe.corpora).items())
        yield from example_sentences(dict(found), parser)

    encyclopedic = names.conventional(recipe.some(names.encyclopedic(recipe.corpora)), parser)
    recipe.write({"examples": examples(), "encyclopedic": encyclopedic})


def main() -> None:
    recipe = Recipe.begin(__doc__)
    write_gold(recipe)
    recipe.write({"copies": english_copies(read("ewt", "gum"), share=0.7)})
    write_vocabulary(recipe.config("roberta", "english_treebanks"), recipe.corpora)
    write_labelled(recipe, first_model(recipe, "english_treebanks"))
    recipe.trained("roberta", "roberta")
    finish(recipe, recipe.trained("roberta", "closing"), _TABLES)


if __name__ == "__main__":
    main()
