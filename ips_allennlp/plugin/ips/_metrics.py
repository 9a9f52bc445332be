"""The IPS parser's metrics, from the same scorer as `ips score`."""

from collections import Counter
from collections.abc import Sequence

from ips_allennlp.core.graph import Sentence
from ips_allennlp.plugin.modules import summed_over_workers
from ips_allennlp.scoring import SdpScorer, micro_average


class IpsMetrics:
    def __init__(self, tasks: Sequence[str]) -> None:
        self._scorers = {task: SdpScorer() for task in tasks}
        self._rewards: Counter[str] = Counter()
        # The counts behind the last figures that were reset.
        self.last_counts: dict[str, dict[str, int]] = {}

    def add_parse(self, task: str, gold: Sentence, parsed: Sentence) -> None:
        self._scorers[task].add(gold, parsed, task)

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
