"""How often a verb of another language had each of English PropBank's senses in training."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
# In a language's folder, if it has one: a lemma, a sense and their count on each line.
FILE = "senses.tsv"


def sense_counts(lemma: str) -> Mapping[str, int]:
    """Summed over the languages, since a verb that two of them share mostly means the same."""
    return _table().get(lemma, {})


@cache
def _table() -> dict[str, Counter[str]]:
    table: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(FOLDER.glob(f"*/{FILE}")):
        for line in path.read_text("utf-8").splitlines():
            lemma, sense, count = line.split("\t")
            table[lemma][sense] += int(count)
    return table
