"""Builds the `multilingual` model. Run it again after an interruption, and it goes on."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ips_allennlp.core.graph import ROLES, SYNTAX, Sentence
from recipes import gold, languages, names
from recipes.copies import english_copies
from recipes.packing import finish
from recipes.restyling import restyled
from recipes.roberta import first_model, write_labelled
from recipes.runs import Recipe, read
from recipes.vocabulary import write_vocabulary

# People have marked names in this one's training data, and in no other's.
_NAMED = "pt"


def write_treebanks(recipe: Recipe) -> None:
    corpora, some = recipe.corpora, recipe.some
    own = {code: languages.with_roles(corpora, code, "train") for code in languages.LANGUAGES}
    own[_NAMED] = names.with_names(own[_NAMED], names.read_names(corpora, _NAMED, "train"))
    own.update(en=_english(corpora, "train"), gum=gold.gum(corpora, "train"))
    # Projected roles are too incomplete to choose an epoch by.
    dev = [languages.trees(corpora, code, "dev") for code in languages.LANGUAGES]
    recipe.write(
        {
            **{name: some(sentences) for name, sentences in own.items()},
            "copies": english_copies(read("en", "gum"), share=0.7),
            "restyled": restyled(read(*languages.LANGUAGES)),
            "dev": chain(*map(some, (_english(corpora, "dev"), *dev))),
        }
    )


def _english(corpora: Path, split: str) -> Iterator[Sentence]:
    for one in gold.ewt_with_phrases(corpora, split):
        graphs = {task: one.graphs[task] for task in (SYNTAX, ROLES) if task in one.graphs}
        yield replace(one, graphs=graphs)


def main() -> None:
    recipe = Recipe.begin(__doc__)
    write_treebanks(recipe)
    write_vocabulary(
        recipe.config("roberta", "all_treebanks"),
        recipe.corpora,
        min_counts={"syntax_arc_labels": 5, "lemma_rule_labels": 2, "pos_labels": 3},
    )
    first = first_model(recipe, "all_treebanks")
    write_labelled(recipe, first)
    unnamed = (code for code in languages.LANGUAGES if code != _NAMED)
    recipe.write({f"{code}.named": names.self_labelled(read(code), first) for code in unnamed})
    finish(recipe, recipe.trained("roberta", "multilingual"))


if __name__ == "__main__":
    main()
