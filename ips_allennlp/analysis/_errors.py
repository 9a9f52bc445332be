"""Counts a system's right and wrong arcs from several sides."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from typing import Any, NamedTuple

from ips_allennlp.analysis._mistakes import KINDS, NO_WORD, WRONG_LABEL, Arc, Mistake, find_mistakes
from ips_allennlp.core.graph import Edge, Graph, Sentence
from ips_allennlp.scoring import precision_recall_f

_SIDES = ("gold", "system", "correct")
_ARC_LENGTHS = ("0", "1", "2", "3", "4", "5-9", "10+", "tops", "senses")
_SENTENCE_LENGTHS = ("1-10", "11-20", "21-30", "31-40", "41-50", "51+")


class BadSentence(NamedTuple):
    """A sentence twice, with only the arcs that were scored."""

    name: str
    system: Sentence
    gold: Sentence
    missed: int
    wrong: int
    # Mistakes that arcs over the words cannot show.
    notes: list[str]


class ErrorAnalysis:
    """Accumulates over sentences, of which it keeps only the `worst` few."""

    def __init__(self, worst: int = 5, confusions: int = 15) -> None:
        self._worst_count = worst
        self._confusion_count = confusions
        self._sentences: Counter[str] = Counter()
        self._exact = 0
        # For each way of grouping arcs, the counts that `precision_recall_f` takes.
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._labels: set[str] = set()
        self._mistakes: Counter[tuple[str, str | None, str | None]] = Counter()
        self._examples: dict[tuple[str, str | None, str | None], str] = {}
        self._worst: list[tuple[tuple[int, int, int], BadSentence]] = []

    def add(self, sentence: Sentence, gold: Set[Arc], system: Set[Arc]) -> None:
        """`gold` and `system` are the sentence's arcs as a scorer's `arcs` gives them."""
        size = _SENTENCE_LENGTHS[min(max(len(sentence.tokens) - 1, 0) // 10, 5)]
        self._sentences[size] += 1
        self._exact += gold == system
        for side, arcs in zip(_SIDES, (gold, system, gold & system), strict=True):
            self._counts["total"][f"all {side}"] += len(arcs)
            self._counts["size"][f"{size} {side}"] += len(arcs)
            self._counts["label"].update(f"{_label(arc)} {side}" for arc in arcs)
            self._counts["length"].update(f"{_length(arc)} {side}" for arc in arcs)
            self._labels.update(map(_label, arcs))

        name = sentence.id or str(self._sentences.total())
        mistakes = list(find_mistakes(gold, system))
        for mistake in mistakes:
            expected, found = (arc and _label(arc) for arc in (mistake.gold, mistake.system))
            key = mistake.kind, expected, found
            self._mistakes[key] += 1
            self._examples.setdefault(key, f"{name}: {_in_words(mistake, sentence.tokens)}")
        if mistakes:
            # Of sentences with as many errors, the shorter and then the earlier is shown.
            rank = len(gold ^ system), -len(sentence.tokens), -self._sentences.total()
            heapq.heappush(self._worst, (rank, _bad_sentence(name, sentence, gold, system)))
            if len(self._worst) > self._worst_count:
                heapq.heappop(self._worst)

    def worst(self) -> list[BadSentence]:
        """The sentences with the most missed and wrong arcs, from the worst."""
        return [sentence for _, sentence in sorted(self._worst, reverse=True)]

    def summary(self) -> dict[str, Any]:
        """Plain data, with scores as fractions."""
        sentences = self._sentences.total()
        by_label = self._groups("label", sorted(self._labels))
        kinds: Counter[str] = Counter()
        mistakes = []
        for key, count in self._mistakes.most_common():
            kinds[key[0]] += count
            names = dict(zip(("kind", "gold", "system"), key, strict=True))
            mistakes.append({**names, "count": count, "example": self._examples[key]})
        confusions = [one for one in mistakes if one["kind"] == WRONG_LABEL]
        others = [one for one in mistakes if one["kind"] != WRONG_LABEL]
        return {
            "sentences": sentences,
            **_scores(self._counts["total"], "all"),
            "LM": self._exact / max(sentences, 1),
            "kinds": {kind: kinds[kind] for kind in KINDS},
            "by_label": dict(sorted(by_label.items(), key=lambda row: -row[1]["gold"])),
            "by_length": self._groups("length", _ARC_LENGTHS),
            "by_sentence_length": {
                size: {"sentences": self._sentences[size], **_scores(self._counts["size"], size)}
                for size in _SENTENCE_LENGTHS
                if self._sentences[size]
            },
            "confusions": confusions[: self._confusion_count],
            "other_mistakes": others[: self._confusion_count],
            "worst": [
                {"id": one.name, "missed": one.missed, "wrong": one.wrong} for one in self.worst()
            ],
        }

    def _groups(self, grouping: str, names: Sequence[str]) -> dict[str, Mapping[str, float]]:
        groups = {name: _scores(self._counts[grouping], name) for name in names}
        return {name: own for name, own in groups.items() if own["gold"] or own["system"]}


def _scores(counts: Counter[str], group: str) -> dict[str, float]:
    scores = dict(zip(("LP", "LR", "LF"), precision_recall_f(counts, group), strict=True))
    return {**{side: counts[f"{group} {side}"] for side in _SIDES}, **scores}


def _label(arc: Arc) -> str:
    return f"<sense {arc[2]}>" if arc[1] == NO_WORD else arc[2]


def _length(arc: Arc) -> str:
    source, target, _ = arc
    if NO_WORD in (source, target):
        return "tops" if source == NO_WORD else "senses"
    length = abs(source - target)
    return str(length) if length < 5 else "5-9" if length < 10 else "10+"


def _in_words(mistake: Mistake, words: Sequence[str]) -> str:
    """The system's arc, then gold's where it joins other words."""
    spelled = (
        " → ".join(words[end] for end in arc[:2] if end != NO_WORD)
        for arc in (mistake.system, mistake.gold)
        if arc is not None
    )
    return next(spelled) if mistake.kind == WRONG_LABEL else ", for ".join(spelled)


def _bad_sentence(name: str, sentence: Sentence, gold: Set[Arc], system: Set[Arc]) -> BadSentence:
    def drawn(arcs: Set[Arc]) -> Sentence:
        edges = tuple(Edge(*arc) for arc in sorted(arcs) if NO_WORD not in arc[:2])
        tops = tuple(target for source, target, _ in sorted(arcs) if source == NO_WORD)
        return Sentence(sentence.tokens, graphs={"": Graph(edges, tops)})

    notes = []
    for kind, expected, found in find_mistakes(gold, system):
        source, target, _ = expected or found or (0, 0, "")
        if target == NO_WORD or (source == NO_WORD and kind == WRONG_LABEL):
            has, wants = (_label(arc) if arc else "none" for arc in (found, expected))
            notes.append(f"{sentence.tokens[max(source, target)]}: {has}, for {wants}")
    return BadSentence(
        name, drawn(system), drawn(gold), len(gold - system), len(system - gold), notes
    )
