"""One joint parser for six languages, from words and given predicates. It is not shipped.

Give it a folder of its own, and `--teacher multilingual`. Outside English a model projected the
roles, and many are missing, so semantic F1 there says only how well it agrees with those.
"""

from collections.abc import Iterator
from itertools import chain

import ips_allennlp
from benchmarks.joint.runs import FIGURES, counts, exported
from benchmarks.measuring import print_table
from benchmarks.training import labelled_f
from ips_allennlp import Sentence
from recipes import joint, languages
from recipes.runs import Recipe

_CORPORA = ("ewt", *languages.LANGUAGES)


def _sentences(recipe: Recipe, name: str, split: str) -> Iterator[Sentence]:
    if name == "ewt":
        return recipe.some(joint.ewt(recipe.corpora, split))
    return recipe.some(map(joint.with_marks, languages.with_roles(recipe.corpora, name, split)))


def main() -> None:
    recipe = Recipe.begin(__doc__)
    dev = {name: list(_sentences(recipe, name, "dev")) for name in _CORPORA}
    train = {name: _sentences(recipe, name, "train") for name in _CORPORA}
    recipe.write({**train, "dev": chain(*dev.values())})
    joint.write_start(recipe, "languages")
    parser, rows = ips_allennlp.load(exported(recipe, "languages")), []
    for name, golds in dev.items():
        own = counts(golds, parser.parse_sentences(golds, facts=False))
        rows.append([name, *(labelled_f(own[task]) for task in FIGURES)])
    print_table(["dev", *FIGURES.values()], rows)


if __name__ == "__main__":
    main()
