"""The words that names are told by, from each language's `names.tsv`."""

import gzip
import re
import unicodedata
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ips_allennlp.languages.tables import FOLDER, rows_of

DATA = Path(__file__).parent / "data"
_ACCENTS = re.compile("[\u0300-\u036f]")


class NameWords:
    """It has each class as an attribute: the class's folded words, each with its meaning."""

    def __init__(self, language: str) -> None:
        classes: dict[str, dict[str, str]] = defaultdict(dict)
        for path in sorted({FOLDER / "universal/names.tsv", *FOLDER.glob(f"{language}/names.tsv")}):
            for name, meaning, words in rows_of(path):
                own = words if name == "endings" else map(folded, words)
                classes[name].update(dict.fromkeys(own, meaning))
        vars(self).update({name: {} for name in classes.pop("classes")}, **classes)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> dict[str, str]: ...


@cache
def words_of(language: str = "*") -> NameWords:
    """By default those of all languages, for a name whose own is not known."""
    return NameWords(language)


@cache
def listed(table: str) -> dict[str, str]:
    """`given_names` with their sex, or `places` with their English name, by key."""
    lines = gzip.decompress((DATA / f"{table}.tsv.gz").read_bytes()).decode().splitlines()
    return dict(line.split("\t") for line in lines)


def folded(text: str) -> str:
    """Without case and without accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).casefold().replace("’", "'")
