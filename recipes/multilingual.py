"""Builds the `multilingual` model. Run it again after an interruption, and it goes on."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ips_allennlp.core.graph import ROLES, SYNTAX, Sentence
from recipes import gold, languages
from recipes.examples import example_sentences
from recipes.packing import pack
from recipes.restyling import restyled
from recipes.runs import begin, config, trained, write_once
from recipes.vocabulary import write_vocabulary

_CORPORA = {
    "corpora": "has languages/, ud-ewt/, ewt-graphs/, ewt-spans/, ewt-factuality/, gum/, carb/ "
    "and propbank-frames.tar.gz"
}


def prepare(corpora: Path) -> None:
    own = {code: list(languages.with_roles(corpora, code, "train")) for code in languages.LANGUAGES}
    english = list(_english(corpora, "train"))
    trees = [one for some in (english, *own.values()) for one in some if SYNTAX in one.graphs]
    # Projected roles are too incomplete to choose an epoch by.
    dev = (one for code in own for one in languages.trees(corpora, code, "dev"))
    write_once(
        {
            **own,
            "en": english,
            "gum": gold.gum(corpora, "train"),
            "restyled": restyled(trees),
            "examples": example_sentences(corpora),
            "dev": (*_english(corpora, "dev"), *dev),
        }
    )
    write_vocabulary(
        config("roberta", "multilingual"),
        corpora,
        min_counts={"syntax_arc_labels": 5, "lemma_rule_labels": 2, "pos_labels": 3},
    )


def _english(corpora: Path, split: str) -> Iterator[Sentence]:
    for one in gold.ewt_with_phrases(corpora, split):
        graphs = {task: one.graphs[task] for task in (SYNTAX, ROLES) if task in one.graphs}
        yield replace(one, graphs=graphs)


def main() -> None:
    prepare(begin(__doc__, _CORPORA).corpora)
    pack(trained("roberta", "multilingual"), Path("model.tar.gz"))
    print(f"The model is {Path('model.tar.gz').resolve()}")


if __name__ == "__main__":
    main()
