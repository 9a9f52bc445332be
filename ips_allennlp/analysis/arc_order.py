"""The order in which arcs were made: the paper's Figures 4, 6 and 7, and Table 6."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from ips_allennlp.core.files import replacing
from ips_allennlp.core.graph import Graph

_STEPS = (1, 2, 3, 4)
_LONGEST, _DEEPEST = 10, 3


class ArcOrder:
    """Counts the arcs of words with at least `min_heads` predicates, by step."""

    def __init__(self, min_heads: int) -> None:
        self._min_heads = min_heads
        self._lengths: dict[int, Counter[int]] = {step: Counter() for step in _STEPS}
        self._tree_distances: dict[int, Counter[int]] = {step: Counter() for step in _STEPS}
        self._is_cyclic: Counter[bool] = Counter()

    def add(self, graph: Graph, tree: Graph | None) -> None:
        degrees = Counter(edge.target for edge in graph.edges)
        heads = {edge.target: edge.source for edge in tree.edges} if tree else {}
        for source, target, _, _, step, _ in graph.edges:
            if step in self._lengths and degrees[target] >= self._min_heads:
                self._lengths[step][abs(source - target)] += 1
                # Positive where the predicate is above its argument in the tree.
                if distance := _height(heads, source, target) or -_height(heads, target, source):
                    self._tree_distances[step][distance] += 1

    def add_unrepaired(self, graph: Graph) -> None:
        self._is_cyclic[not graph.is_acyclic()] += 1

    def summary(self) -> dict[str, Any]:
        steps = [
            {
                "step": step,
                "arcs": lengths.total(),
                "mean_length": _mean(lengths),
                "adjacent": lengths[1] / lengths.total() if lengths else None,
                "mean_tree_distance": _mean(self._tree_distances[step]),
                "lengths": dict(sorted(lengths.items())),
                "tree_distances": dict(sorted(self._tree_distances[step].items())),
            }
            for step, lengths in self._lengths.items()
        ]
        return {"steps": steps, "cyclic": self._is_cyclic[True] / max(1, self._is_cyclic.total())}


def _height(heads: Mapping[int, int], upper: int, lower: int) -> int:
    """How many arcs `upper` is above `lower`, or 0 if it is not."""
    for height in range(1, len(heads) + 1):
        if lower not in heads:
            break
        lower = heads[lower]
        if lower == upper:
            return height
    return 0


def _mean(counts: Counter[int]) -> float | None:
    return (
        sum(value * count for value, count in counts.items()) / counts.total() if counts else None
    )


def plot(orders: Mapping[str, ArcOrder], path: str) -> None:
    """One row for each model and task: distributions by step, then means by step."""
    try:
        from matplotlib.figure import Figure
    except ModuleNotFoundError:
        raise ModuleNotFoundError("plots need matplotlib: pip install matplotlib") from None

    summaries = {name: order.summary()["steps"] for name, order in orders.items()}
    views = [("lengths", "mean_length", "arc length in words", list(range(1, _LONGEST + 1)))]
    if any(step["tree_distances"] for steps in summaries.values() for step in steps):
        distances = [value for value in range(-_DEEPEST, _DEEPEST + 1) if value]
        views.append(
            ("tree_distances", "mean_tree_distance", "signed distance in the tree", distances)
        )
    figure = Figure((7.5 * len(views), 2.7 * len(orders)), layout="constrained")
    rows = figure.subplots(
        len(orders), 2 * len(views), squeeze=False, sharey="col", width_ratios=[2, 1] * len(views)
    )
    for axes, (name, steps) in zip(rows, summaries.items(), strict=True):
        axes[0].set_title(name, loc="left", fontsize=10, parse_math=False)
        for (key, mean, label, values), shares, means in zip(
            views, axes[::2], axes[1::2], strict=True
        ):
            for step in steps:
                clipped: Counter[int] = Counter()
                for value, count in step[key].items():
                    clipped[min(max(value, values[0]), values[-1])] += count
                heights = [clipped[value] / max(1, clipped.total()) for value in values]
                shares.plot(
                    values,
                    heights,
                    marker="o",
                    markersize=3,
                    label=f"step {step['step']} ({clipped.total()})",
                )
            shares.set(
                xlabel=f"{label} (the ends hold all beyond)", ylabel="share of arcs", xticks=values
            )
            shares.legend(fontsize=8)
            measured = [step for step in steps if step[mean] is not None]
            means.plot(
                [step["step"] for step in measured],
                [step[mean] for step in measured],
                marker="o",
                color="black",
            )
            means.set(xlabel="step", ylabel=f"mean {label.split(' in ')[0]}", xticks=_STEPS)
    with replacing(path) as temporary:
        figure.savefig(temporary, format=path.rpartition(".")[2].lower(), dpi=110)
