"""Word vectors for the commonest words, from spaCy's `en_core_web_lg` (CC0)."""

import argparse
from pathlib import Path

import numpy
from sklearn.decomposition import PCA
from spacy.vocab import Vocab
from wordfreq import top_n_list

PIPELINE = {"vectors": "the folder of spaCy's en_core_web_lg pipeline"}
# Values are multiples of this that fit 8 bits, so that the package stores them exactly.
STEP = 1 / 32


def write_vectors(pipeline: Path, path: Path, count: int = 70_000, size: int = 160) -> None:
    """Writes GloVe's text format. A word that is never lower-case takes its capitalized vector."""
    vocab = Vocab().from_disk(pipeline / "vocab")
    marks = [*".,;:!?'\"()[]-/$%&", "--", "...", "'s", "n't", "'re", "'ve", "'ll", "'d", "'m"]
    found = {}
    for word in (*marks, *map(str, range(2101)), *top_n_list("en", 3 * count)):
        spellings = [one for one in (word, word.title(), word.upper()) if vocab.has_vector(one)]
        if spellings and len(found) < count:
            found[word] = vocab.get_vector(spellings[0])
    table = numpy.stack(list(found.values()))
    table /= numpy.linalg.norm(table, axis=1, keepdims=True)
    # Commoner words weigh more in the choice of axes, since they are most of any text.
    reduced = PCA(size, random_state=0).fit(table[:25_000]).transform(table)
    steps = numpy.round(0.5 * reduced / reduced.std() / STEP).clip(-127, 127)
    with path.open("w", encoding="utf-8") as lines:
        for word, row in zip(found, (steps * STEP).tolist(), strict=True):
            print(word, *row, file=lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", type=Path, help="the folder of en_core_web_lg")
    parser.add_argument("path", type=Path, help="the file to write")
    write_vectors(**vars(parser.parse_args()))
