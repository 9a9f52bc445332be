"""Precision, recall and F from counts."""

from collections import Counter
from collections.abc import Set
from typing import Any


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def harmonic_mean(precision: float, recall: float) -> float:
    return ratio(2 * precision * recall, precision + recall)


def tally(counts: Counter[str], name: str, gold: Set[Any], system: Set[Any]) -> None:
    counts[f"{name} gold"] += len(gold)
    counts[f"{name} system"] += len(system)
    counts[f"{name} correct"] += len(gold & system)


def precision_recall_f(counts: Counter[str], name: str) -> tuple[float, float, float]:
    precision = ratio(counts[f"{name} correct"], counts[f"{name} system"])
    recall = ratio(counts[f"{name} correct"], counts[f"{name} gold"])
    return precision, recall, harmonic_mean(precision, recall)
