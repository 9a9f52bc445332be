"""The tables of words that each language's folder has beside its lexicon."""

from collections.abc import Iterator
from pathlib import Path

FOLDER = Path(__file__).parent


def rows_of(path: Path) -> Iterator[tuple[str, str, list[str]]]:
    """A line has classes, a tab, and entries such as `1=january,jan`. Meanings may be left out."""
    for line in path.read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            names, entries = line.split("\t")
            for entry in entries.split():
                meaning, _, words = entry.rpartition("=")
                # A comma that stands alone is a word.
                own = words.split(",") if names != "traits" and words != "," else [words]
                for name in names.split():
                    yield name, meaning.replace("_", " "), [word.replace("~", " ") for word in own]
