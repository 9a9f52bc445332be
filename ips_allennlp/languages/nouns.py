"""The English of another language's commonest nouns, from its `nouns.tsv`."""

from functools import cache

from ips_allennlp.languages.tables import FOLDER, rows_of


def in_english(lemma: str, word: str, language: str) -> str:
    """Or else its own lemma. A model may give a feminine noun a masculine one."""
    table = _table(language)
    return table.get(lemma) or table.get(word.lower().removesuffix("s"), lemma)


@cache
def _table(language: str) -> dict[str, str]:
    path = FOLDER / language / "nouns.tsv"
    rows = rows_of(path) if path.is_file() else ()
    return {word: english for _, english, words in rows for word in words}


@cache
def translations(noun: str) -> list[str]:
    """In all languages."""
    tables = (_table(path.parent.name) for path in sorted(FOLDER.glob("*/nouns.tsv")))
    return [word for table in tables for word, english in table.items() if english == noun]
