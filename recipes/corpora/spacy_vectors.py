"""The vectors of the commonest English words, from spaCy's `en_core_web_lg` (CC0)."""

import io
from collections.abc import Iterator
from pathlib import Path

import numpy

from recipes.corpora.sources import Download, Output

SOURCE = Download.from_conda("en_core_web_lg", "spacy-model-en_core_web_lg=3.8.0")
# A NumPy array of records, each a `word` and its `vector`, the commonest first.
FILE = "word-vectors/en.npy"

_COUNT = 70_000
_MARKS = (*".,;:!?'\"()[]-/$%&", "--", "...", "'s", "n't", "'re", "'ve", "'ll", "'d", "'m")


def _table(folder: Path) -> Iterator[bytes]:
    """A word that is never lower-case takes its capitalized vector."""
    from spacy.vocab import Vocab
    from wordfreq import top_n_list

    vocab, found = Vocab().from_disk(folder), {}
    for word in (*_MARKS, *map(str, range(2101)), *top_n_list("en", 3 * _COUNT)):
        spellings = [one for one in (word, word.title(), word.upper()) if vocab.has_vector(one)]
        if spellings and len(found) < _COUNT:
            found[word] = vocab.get_vector(spellings[0])
    fields = [("word", f"<U{max(map(len, found))}"), ("vector", "<f4", (vocab.vectors_length,))]
    numpy.save(saved := io.BytesIO(), numpy.array(list(found.items()), fields))
    yield saved.getvalue()


OUTPUTS = [Output(FILE, _table, [SOURCE / "en_core_web_lg/en_core_web_lg-3.8.0/vocab"])]
