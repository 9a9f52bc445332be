"""LitBank's coreference. Of each ten books by name, eight train and the ninth is dev."""

from collections.abc import Container, Iterator
from functools import partial
from pathlib import Path

from recipes.corpora.sources import Output, Repository

SOURCE = Repository("dbamman/litbank", "3e50db0")


def _books(places: Container[int], folder: Path) -> Iterator[str]:
    for number, name in enumerate(sorted(path.name for path in folder.glob("*.conll"))):
        if number % 10 in places:
            yield (folder / name).read_text("utf-8")


OUTPUTS = [
    Output(f"litbank/{split}.conll.gz", partial(_books, places), [SOURCE / "coref/conll"])
    for split, places in {"train": range(8), "dev": [8]}.items()
]
