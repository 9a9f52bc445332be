"""CaRB's default metric for triples (Bhardwaj, Aggarwal and Mausam 2019)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ips_allennlp.scoring._counts import harmonic_mean, ratio

_FORMS_OF_BE = frozenset(("be", "am", "is", "are", "was", "were", "been", "being"))
# Where a gold relation has one of these, the speaker and the speech may change places.
_REPORTING = ("said", "says", "told", "added", "adds")
# In the gold file, this marks a triple's context, which is not scored.
_CONTEXT = "C: "


class Extraction(NamedTuple):
    """A relation and its arguments, the subject first. Spaces part the words."""

    relation: str
    arguments: Sequence[str]
    confidence: float = 1.0


class _Agreement(NamedTuple):
    precision: float = 0.0
    recall: float = 0.0


def read_carb(lines: Iterable[str]) -> dict[str, list[Extraction]]:
    """Each sentence's gold triples. A line is a sentence, a relation and its arguments."""
    gold: dict[str, list[Extraction]] = {}
    for line in filter(None, map(str.strip, lines)):
        sentence, relation, *cells = map(str.strip, line.split("\t"))
        arguments = [cell for cell in cells if _CONTEXT not in cell]
        gold.setdefault(sentence, []).append(Extraction(relation, arguments))
    return gold


class CarbScorer:
    """Scores at the least confidence that gives the best F1, in steps of 0.01."""

    def __init__(self) -> None:
        self._gold_count = 0
        # For each sentence: each extraction's confidence, and its agreement with each gold one.
        self._sentences: list[list[tuple[float, list[_Agreement]]]] = []

    def add(self, gold: Sequence[Extraction], system: Iterable[Extraction]) -> None:
        """One sentence's triples."""
        self._gold_count += len(gold)
        self._sentences.append(
            [(one.confidence, [_agreement(wanted, one) for wanted in gold]) for one in system]
        )

    def scores(self) -> dict[str, float]:
        confidences = {round(confidence, 2) for own in self._sentences for confidence, _ in own}
        return max(map(self._at, sorted({0.0, *confidences})), key=lambda own: own["F1"])

    def _at(self, least: float) -> dict[str, float]:
        tables = [[row for sure, row in own if sure >= least] for own in self._sentences]
        precision = ratio(sum(map(_paired_precision, tables)), sum(map(len, tables)))
        recall = ratio(sum(map(_best_recall, tables)), self._gold_count)
        f1 = harmonic_mean(precision, recall)
        return {"precision": precision, "recall": recall, "F1": f1, "threshold": least}


def _best_recall(table: list[list[_Agreement]]) -> float:
    """One extraction may recall several gold ones."""
    return sum(max(one.recall for one in column) for column in zip(*table, strict=True))


def _paired_precision(table: list[list[_Agreement]]) -> float:
    """Each gold extraction vouches for one of the system's at most, the best pairs first."""
    columns = [[one.precision for one in column] for column in zip(*table, strict=True)]
    total = 0.0
    while columns and columns[0]:
        best = max(columns, key=max)
        total += max(best)
        row = best.index(max(best))
        columns = [column[:row] + column[row + 1 :] for column in columns if column is not best]
    return total


def _agreement(gold: Extraction, system: Extraction) -> _Agreement:
    wanted, found = _parts(gold), _parts(system)
    agreement = _shared_words(wanted, found)
    if len(found) == 3 and any(verb in gold.relation for verb in _REPORTING):
        return max(agreement, _shared_words(wanted, [found[0], found[2], found[1]]))
    return agreement


def _parts(extraction: Extraction) -> list[Counter[str]]:
    """The words of the relation, of the first argument, and of all other arguments as one."""
    texts = [extraction.relation, *extraction.arguments]
    if len(texts) > 3:
        texts[2:] = [" ".join(texts[2:])]
    return [Counter(text.split()) for text in texts]


def _shared_words(wanted: list[Counter[str]], found: list[Counter[str]]) -> _Agreement:
    """Nothing counts unless the relations share a word and no argument is missing."""
    relation = (wanted[0] & found[0]).total()
    # A system's bare "be" stands for any of its forms.
    if found[0]["be"] > wanted[0]["be"] and not _FORMS_OF_BE.isdisjoint(wanted[0]):
        relation += 1
    if not relation or len(found) < len(wanted):
        return _Agreement()
    pairs = list(zip(wanted, found, strict=False))
    shared = relation + sum((one & other).total() for one, other in pairs[1:])
    return _Agreement(
        shared / sum(other.total() for _, other in pairs),
        shared / sum(one.total() for one in wanted),
    )
