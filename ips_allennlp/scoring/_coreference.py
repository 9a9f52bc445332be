"""MUC, B³, entity-based CEAF and their mean, as the CoNLL-2012 scorer defines them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence

from ips_allennlp.scoring._counts import harmonic_mean, ratio

Entities = Sequence[Collection[Hashable]]
_METRICS = ("MUC", "B3", "CEAFe")


class CoreferenceScorer:
    """Sums over documents (Pradhan et al. 2014). Mentions match only if they are equal."""

    def __init__(self) -> None:
        self.counts: dict[str, float] = defaultdict(float)

    def add(self, gold: Entities, system: Entities) -> None:
        # A mention that the system repeats counts only in its first entity.
        owners = {one: at for at, own in reversed(list(enumerate(system))) for one in own}
        kept = ([one for one in own if owners[one] == at] for at, own in enumerate(system))
        system = list(filter(None, kept))
        owners = {mention: number for number, own in enumerate(system) for mention in own}
        # By gold and system entity, the number of mentions that the two share.
        shared = Counter(
            (number, owners[mention])
            for number, own in enumerate(gold)
            for mention in own
            if mention in owners
        )
        likeness = _best_likeness(shared, gold, system)
        for place, (side, entities) in enumerate((("gold", gold), ("system", system))):
            mentions = sum(map(len, entities))
            cubed = sum(size**2 / len(entities[pair[place]]) for pair, size in shared.items())
            for metric, right, total in (
                ("MUC", shared.total() - len(shared), mentions - len(entities)),
                ("B3", cubed, mentions),
                ("CEAFe", likeness, len(entities)),
                ("mentions", shared.total(), mentions),
            ):
                self.counts[f"{metric} {side} right"] += right
                self.counts[f"{metric} {side}"] += total

    def scores(self) -> dict[str, float]:
        scores = {}
        for metric in (*_METRICS, "mentions"):
            precision, recall = (
                ratio(self.counts[f"{metric} {side} right"], self.counts[f"{metric} {side}"])
                for side in ("system", "gold")
            )
            scores[f"{metric}_P"], scores[f"{metric}_R"] = precision, recall
            scores[f"{metric}_F1"] = harmonic_mean(precision, recall)
        scores["CoNLL_F1"] = sum(scores[f"{metric}_F1"] for metric in _METRICS) / len(_METRICS)
        return scores


def _best_likeness(shared: Counter[tuple[int, int]], gold: Entities, system: Entities) -> float:
    """CEAF's sum of Dice coefficients, under the best pairing of entities."""
    import networkx

    graph = networkx.Graph()
    for (one, other), size in shared.items():
        graph.add_edge(one, ~other, weight=2 * size / (len(gold[one]) + len(system[other])))
    return sum(
        graph.edges[pair]["weight"]
        for nodes in networkx.connected_components(graph)
        for pair in networkx.max_weight_matching(graph.subgraph(nodes).copy())
    )
