"""The IPS parser's metrics, from the same scorer as `ips score`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import mean
from typing import Any

from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.names import NAMES, Name
from ips_allennlp.plugin.modules import summed_over_workers
from ips_allennlp.scoring import SdpScorer, micro_average


class IpsMetrics:
    def __init__(self, tasks: Sequence[str]) -> None:
        self._scorers = {task: SdpScorer() for task in tasks}
        self._rewards: Counter[str] = Counter()
        # For each thing but arcs that the data teaches: twice the right answers, and all answers.
        self._right: Counter[str] = Counter()
        self._answers: Counter[str] = Counter()
        # The counts behind the last figures that were reset.
        self.last_counts: dict[str, dict[str, int]] = {}

    def add_parse(self, task: str, gold: Sentence, parsed: Sentence) -> None:
        self._scorers[task].add(gold, parsed, task)
        wanted, found = gold.graph(), parsed.graphs[task]
        self._add_items(f"{task} frames", wanted.frames, found.frames)
        if wanted.phrases:
            self._add_items(f"{task} phrases", wanted.phrases, found.phrases)

    def add_tags(self, name: str, right: int, words: int) -> None:
        self._right[name] += 2 * right
        self._answers[name] += 2 * words

    def add_names(self, wanted: Sequence[Name], found: Sequence[Name]) -> None:
        self._add_items(NAMES, *({name[:2]: name.type for name in own} for own in (wanted, found)))

    def _add_items(self, name: str, wanted: Mapping[Any, Any], found: Mapping[Any, Any]) -> None:
        self._right[name] += 2 * len(wanted.items() & found.items())
        self._answers[name] += len(wanted) + len(found)

    def add_rewards(self, reward: float, transitions: int) -> None:
        self._rewards.update({"reward": reward, "transitions": transitions})

    def get(self, reset: bool) -> dict[str, float]:
        # Workers meet only at a reset, when they all ask.
        total = summed_over_workers if reset else Counter
        counts = {task: dict(total(scorer.counts)) for task, scorer in self._scorers.items()}
        metrics = metrics_from_counts(counts)
        rewards = total(self._rewards)
        if rewards["transitions"]:
            metrics["mean_reward"] = rewards["reward"] / rewards["transitions"]
        if not reset:
            # For the progress bar.
            return {name: metrics[name] for name in ("LF", "mean_reward") if name in metrics}
        right, answers = total(self._right), total(self._answers)
        if answers[NAMES]:
            metrics["names_F1"] = metrics["overall"] = right[NAMES] / answers[NAMES]
        if "LF" in metrics:
            others = (right[name] / count for name, count in answers.items() if count)
            metrics["overall"] = mean([metrics["LF"], mean([metrics["LF"], *others])])
        self._right, self._answers = Counter(), Counter()
        self.last_counts = {task: own for task, own in counts.items() if own}
        self._scorers = {task: SdpScorer() for task in self._scorers}
        self._rewards.clear()
        return metrics


def metrics_from_counts(counts: dict[str, dict[str, int]]) -> dict[str, float]:
    scorers = {task: SdpScorer() for task, own in counts.items() if own}
    for task, scorer in scorers.items():
        scorer.counts.update(counts[task])
    metrics = micro_average(scorers.values()) if scorers else {}
    for task, scorer in scorers.items():
        metrics.update({f"{task}_{name}": score for name, score in scorer.scores().items()})
    return metrics
