"""Goes on from `roberta` on `deepbank-dm`, and scores both test sets.

It starts from the `--teacher`, by default the shipped one. Ship nothing from this run.
"""

from pathlib import Path

import ips_allennlp
from benchmarks.measuring import print_table
from ips_allennlp import formats
from ips_allennlp.core.graph import Sentence
from ips_allennlp.plugin.archives import load_stored
from ips_allennlp.plugin.ips.model import IpsParser
from ips_allennlp.scoring import SdpScorer
from recipes.packing import pack
from recipes.runs import Recipe
from recipes.starting import write_start


def sentences(recipe: Recipe, split: str) -> list[Sentence]:
    """Words and graphs, without the corpus's automatic tags."""
    read = recipe.some(formats.read(recipe.corpora / f"deepbank-dm/dm.{split}.sdp.gz"))
    return [Sentence(one.tokens, graphs={"dm": one.graph()}, id=one.id) for one in read]


def main() -> None:
    recipe = Recipe.begin(__doc__)
    recipe.write({f"deepbank.{split}": sentences(recipe, split) for split in ("train", "dev")})
    if not Path("vocabulary").exists():
        teacher = load_stored(recipe.teacher, IpsParser)[0]
        write_start(recipe.teacher, teacher.state_dict())
        teacher.vocab.save_to_files("vocabulary")
    if not (model := Path("deepbank.tar.gz")).exists():
        pack(recipe.trained("roberta", "deepbank"), model)
    parser, rows = ips_allennlp.load(model), []
    for split in ("id", "ood"):
        gold, scorer = sentences(recipe, split), SdpScorer()
        parses = parser.parse_sentences((Sentence(one.tokens) for one in gold), "dm")
        for pair in zip(gold, parses, strict=True):
            scorer.add(*pair, "dm")
        rows.append((split, *(100 * scorer.scores()[name] for name in ("LF", "UF"))))
    print_table(["test set", "LF", "UF"], rows)


if __name__ == "__main__":
    main()
