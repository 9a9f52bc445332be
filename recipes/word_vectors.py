"""Small word vectors for the commonest words, from those of the corpus `word-vectors`."""

import argparse
from pathlib import Path

import numpy
from sklearn.decomposition import PCA

from recipes.corpora.spacy_vectors import FILE

# Values are multiples of this that fit 8 bits, so that the package stores them exactly.
STEP = 1 / 32


def write_vectors(corpora: Path, path: Path, count: int = 70_000, size: int = 160) -> None:
    """Writes GloVe's text format."""
    found = numpy.load(corpora / FILE)[:count]
    table = found["vector"] / numpy.linalg.norm(found["vector"], axis=1, keepdims=True)
    # Commoner words weigh more in the choice of axes, since they are most of any text.
    reduced = PCA(size, random_state=0).fit(table[:25_000]).transform(table)
    steps = numpy.round(0.5 * reduced / reduced.std() / STEP).clip(-127, 127)
    with path.open("w", encoding="utf-8") as lines:
        for word, row in zip(found["word"], (steps * STEP).tolist(), strict=True):
            print(word, *row, file=lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="has word-vectors/")
    parser.add_argument("path", type=Path, help="the file to write")
    write_vectors(**vars(parser.parse_args()))
