"""Builds the `roberta` model. Run it again after an interruption, and it goes on where it was."""

from pathlib import Path

from ips_allennlp.core.graph import SYNTAX
from recipes import gold
from recipes.examples import example_sentences
from recipes.packing import pack
from recipes.restyling import restyled
from recipes.runs import begin, config, trained, write_once
from recipes.vocabulary import write_vocabulary

CORPORA = {
    "corpora": "has redwoods-dm/, ud-ewt/, ewt-graphs/, ewt-spans/, ewt-factuality/, gum/, carb/ "
    "and propbank-frames.tar.gz"
}
_TABLES = {"heads.1.senses.vectors.weight": None}


def write_gold(corpora: Path) -> None:
    ewt, gum = list(gold.ewt_with_phrases(corpora, "train")), list(gold.gum(corpora, "train"))
    write_once(
        {
            "ewt": ewt,
            "gum": gum,
            "redwoods": gold.redwoods(corpora, "train"),
            "restyled": restyled(one for one in (*ewt, *gum) if SYNTAX in one.graphs),
            "examples": example_sentences(corpora),
            "dev": (*gold.ewt_with_phrases(corpora, "dev"), *gold.redwoods(corpora, "dev")),
        }
    )


def main() -> None:
    write_gold(corpora := begin(__doc__, CORPORA).corpora)
    write_vocabulary(config("roberta", "supervised"), corpora)
    trained("roberta", "supervised")
    pack(trained("roberta", "roberta"), Path("model.tar.gz"), _TABLES)
    print(f"The model is {Path('model.tar.gz').resolve()}")


if __name__ == "__main__":
    main()
