"""How often a verb of another language had each of English PropBank's senses in training."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from os.path import commonprefix
from pathlib import Path

FOLDER = Path(__file__).parent
# In a language's folder, if it has one: a lemma, a sense and their count on each line.
FILE = "senses.tsv"
_SHORTEST_STEM = 3


def sense_counts(lemma: str) -> Mapping[str, int]:
    """Summed over the languages, since a verb that two of them share mostly means the same."""
    return _table().get(lemma, {})


def nearest_verb(word: str, lemma: str) -> str:
    """A known verb whose stem keeps more of the word than `lemma` does, or else `lemma`.

    A learnt rule may cut too much. A lemma that keeps next to nothing is an irregular verb's.
    """
    word = word.lower()
    kept = len(commonprefix([word, lemma.lower()]))  # noqa: RUF071 (these are no paths)
    if kept >= _SHORTEST_STEM:
        for end in range(len(word) - 1, kept, -1):
            if len(verbs := _by_stem().get(word[:end], [])) == 1:
                return verbs[0]
    return lemma


@cache
def _by_stem() -> dict[str, list[str]]:
    verbs = defaultdict(list)
    for verb in _table():
        verbs[verb[:-2]].append(verb)
    return verbs


@cache
def _table() -> dict[str, Counter[str]]:
    table: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(FOLDER.glob(f"*/{FILE}")):
        for line in path.read_text("utf-8").splitlines():
            lemma, sense, count = line.split("\t")
            table[lemma][sense] += int(count)
    return table
