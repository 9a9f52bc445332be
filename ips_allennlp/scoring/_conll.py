"""The scores of the CoNLL 2008 and 2009 shared tasks."""

from collections import Counter

from ips_allennlp.core.graph import ROLES, SYNTAX, Graph, Sentence
from ips_allennlp.scoring._counts import harmonic_mean, precision_recall_f, ratio, tally

# (predicate, argument, role), or (predicate, _SENSE, sense)
_Dependency = tuple[int, int, str]
_SENSE = -1


class ConllScorer:
    """Accumulates counts over pairs of sentences with a `syntax` and an `srl` graph."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()

    def arcs(
        self, gold: Sentence, system: Sentence
    ) -> dict[str, tuple[set[_Dependency], set[_Dependency]]]:
        """The gold and system arcs that `add` counts. A sense is an arc to position -1."""
        return {
            name: (own(gold.graphs.get(name, Graph())), own(system.graphs.get(name, Graph())))
            for name, own in ((SYNTAX, _heads), (ROLES, _dependencies))
        }

    def add(self, gold: Sentence, system: Sentence) -> tuple[int, int, int]:
        """Scores one sentence, and returns its gold, system and correct semantic counts."""
        counts, arcs = self.counts, self.arcs(gold, system)
        trees, (expected, found) = arcs[SYNTAX], arcs[ROLES]
        counts["words"] += len(gold.tokens)
        counts["LAS"] += len(trees[0] & trees[1])
        counts["UAS"] += len({arc[:2] for arc in trees[0]} & {arc[:2] for arc in trees[1]})
        tally(counts, "semantic", expected, found)
        tally(counts, "proposition", _propositions(expected), _propositions(found))
        return len(expected), len(found), len(expected & found)

    def scores(self) -> dict[str, float]:
        counts = self.counts
        las = ratio(counts["LAS"], counts["words"])
        precision, recall, f1 = precision_recall_f(counts, "semantic")
        correct = counts["LAS"] + counts["semantic correct"]
        return {
            "LAS": las,
            "UAS": ratio(counts["UAS"], counts["words"]),
            "semantic_precision": precision,
            "semantic_recall": recall,
            "semantic_F1": f1,
            "proposition_F1": precision_recall_f(counts, "proposition")[2],
            "macro_F1": harmonic_mean((precision + las) / 2, (recall + las) / 2),
            "micro_F1": harmonic_mean(
                ratio(correct, counts["words"] + counts["semantic system"]),
                ratio(correct, counts["words"] + counts["semantic gold"]),
            ),
        }


def _heads(tree: Graph) -> set[tuple[int, int, str]]:
    return {edge[:3] for edge in tree.rooted_edges()}


def _sense_number(sense: str) -> str:
    """Of `lemma.NN` only the number counts."""
    _, dot, number = sense.rpartition(".")
    return (number.lstrip("0") or "0") if dot and number.isdigit() else sense


def _dependencies(roles: Graph) -> set[_Dependency]:
    senses = {(word, _SENSE, _sense_number(sense)) for word, sense in roles.frames.items()}
    return senses | {edge[:3] for edge in roles.edges}


def _propositions(dependencies: set[_Dependency]) -> set[frozenset[_Dependency]]:
    by_predicate: dict[int, set[_Dependency]] = {}
    for dependency in dependencies:
        by_predicate.setdefault(dependency[0], set()).add(dependency)
    return set(map(frozenset, by_predicate.values()))
