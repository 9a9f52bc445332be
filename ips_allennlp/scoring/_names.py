"""Precision, recall and F1 of names, as the CoNLL-2003 scorer counts them."""

from collections import Counter
from typing import Any

from ips_allennlp.core.graph import Sentence
from ips_allennlp.scoring._counts import precision_recall_f, tally

_ALL = ""


class NameScorer:
    """A name is right if its first word, its last word and its type all are."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._types: set[str] = set()

    def add(self, gold: Sentence, system: Sentence) -> None:
        both = [{name[:3] for name in one.names or ()} for one in (gold, system)]
        tally(self._counts, _ALL, *both)
        for kind in {name[2] for own in both for name in own}:
            self._types.add(kind)
            tally(self._counts, kind, *({one for one in own if one[2] == kind} for own in both))

    def scores(self) -> dict[str, Any]:
        by_type = {kind: self._scores_of(kind) for kind in sorted(self._types)}
        return {**self._scores_of(_ALL), "by_type": by_type}

    def _scores_of(self, kind: str) -> dict[str, float]:
        counts = {side: self._counts[f"{kind} {side}"] for side in ("gold", "system")}
        figures = precision_recall_f(self._counts, kind)
        return {**counts, **dict(zip(("P", "R", "F1"), figures, strict=True))}
