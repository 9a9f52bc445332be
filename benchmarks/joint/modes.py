"""The joint parser against syntax alone and roles alone, with predicates given.

Each run starts from the pretrained base, and reads the same words.
"""

import ips_allennlp
from benchmarks.joint.runs import FIGURES, counts, exported
from benchmarks.measuring import print_table
from benchmarks.training import gain, labelled_f
from recipes import joint
from recipes.runs import Recipe, read


def main() -> None:
    recipe = Recipe.begin(__doc__)
    joint.prepare(recipe)
    golds = list(read("dev"))
    together, *alone = (
        counts(golds, ips_allennlp.load(model).parse_sentences(golds, facts=False))
        for mode in ("joint", "syntax", "semantics")
        for model in [exported(recipe, f"{mode}_mode")]
    )
    rows = (
        [name, labelled_f(own[task]), labelled_f(together[task]), gain(own[task], together[task])]
        for (task, name), own in zip(FIGURES.items(), alone, strict=True)
    )
    print_table(["", "alone", "joint", "gain"], rows)


if __name__ == "__main__":
    main()
