"""Writes each language's `senses.tsv` from its training file.

python -m recipes.sense_counts CORPORA
"""

import argparse
from collections import Counter
from pathlib import Path

from ips_allennlp.core.graph import ROLES
from ips_allennlp.languages.sense_counts import FILE, FOLDER
from recipes.languages import LANGUAGES, with_roles


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path, help="has languages/")
    corpora = arguments.parse_args().corpora
    for code in LANGUAGES:
        counts = Counter(
            ((one.lemmas or one.tokens)[word].lower(), sense)
            for one in with_roles(corpora, code, "train")
            for word, sense in one.graph(ROLES).frames.items()
        )
        lines = (f"{lemma}\t{sense}\t{count}\n" for (lemma, sense), count in sorted(counts.items()))
        (FOLDER / code / FILE).write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
