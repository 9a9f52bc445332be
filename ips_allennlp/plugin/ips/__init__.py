"""Iterative predicate selection (Kurita and Søgaard 2019)."""

from ips_allennlp.plugin.ips._metrics import metrics_from_counts
from ips_allennlp.plugin.ips._rollout import RolloutSettings

__all__ = ["RolloutSettings", "metrics_from_counts"]
