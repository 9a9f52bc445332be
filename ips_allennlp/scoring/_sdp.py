"""The scores of SemEval 2015 Task 18."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Graph, Sentence
from ips_allennlp.scoring._counts import precision_recall_f, ratio, tally

Arc = tuple[int, int, str]

REPRESENTATIONS = ("dm", "pas", "psd")
_ROOT = -1
_TOP_LABEL = "<top>"
_PUNCTUATION = frozenset(".,:()")
_PAS_CORE = frozenset(
    f"{category}_{role}"
    for category, roles in {
        "adj": "ARG1 ARG2 MOD",
        "coord": "ARG1 ARG2",
        "prep": "ARG1 ARG2 ARG3 MOD",
        "verb": "ARG1 ARG2 ARG3 ARG4 MOD",
    }.items()
    for role in roles.split()
)
_LENGTHS = ("1", "2", "3", "4", "5-9", "10+")


def _is_core(label: str, representation: str) -> bool:
    if representation == "pas":
        return label in _PAS_CORE
    return representation != "psd" or label.endswith("-arg")


class SdpScorer:
    """Accumulates counts over pairs of graphs, in constant memory.

    `representation` decides which labels are core in predications and frames. By default it
    is guessed from the gold labels. `counts` can be summed across scorers.
    """

    def __init__(
        self,
        representation: str | None = None,
        *,
        tops: bool = True,
        punctuation: bool = True,
        breakdowns: bool = False,
    ) -> None:
        if representation not in (None, *REPRESENTATIONS):
            raise InputError(f"the representation must be one of {', '.join(REPRESENTATIONS)}")
        self.counts: Counter[str] = Counter()
        self._representation = representation
        self._tops = tops
        self._punctuation = punctuation
        self._breakdowns = breakdowns
        # For gold, system and correct arcs: how many there are of each (label, length).
        self._kinds: list[Counter[tuple[str, int]]] = [Counter(), Counter(), Counter()]

    @property
    def representation(self) -> str:
        if self._representation is not None:
            return self._representation
        likeliest = max(("pas", "psd"), key=lambda name: self.counts[f"{name} labels"])
        return likeliest if self.counts[f"{likeliest} labels"] else "dm"

    def arcs(
        self, gold: Sentence, system: Sentence, task: str | None = None
    ) -> tuple[set[Arc], set[Arc]]:
        """The gold and system arcs that `add` counts. A top is an arc from position -1."""
        expected, found = map(self._arcs, *_graphs_and_tags(gold, system, task))
        return expected, found

    def add(
        self, gold: Sentence, system: Sentence, task: str | None = None
    ) -> tuple[int, int, int]:
        """Scores one sentence, and returns its gold, system and correct labelled arc counts.

        `task` chooses among a sentence's graphs, where it has one of that name.
        """
        counts = self.counts
        graphs, tags = _graphs_and_tags(gold, system, task)
        expected, found = map(self._arcs, graphs, tags)
        unlabelled = [{arc[:2] for arc in arcs} for arcs in (expected, found)]
        tally(counts, "L", expected, found)
        tally(counts, "U", *unlabelled)
        counts["sentences"] += 1
        counts["LM"] += expected == found
        counts["UM"] += unlabelled[0] == unlabelled[1]

        labels = {label for _, _, label in expected}
        counts["pas labels"] += not labels.isdisjoint(_PAS_CORE)
        counts["psd labels"] += any(label.endswith("-arg") for label in labels)
        self._add_predications(graphs, tags)

        correct = expected & found
        if self._breakdowns:
            for kinds, arcs in zip(self._kinds, (expected, found, correct), strict=True):
                kinds.update(
                    (label, 0 if source == _ROOT else abs(source - target))
                    for source, target, label in arcs
                )
        return len(expected), len(found), len(correct)

    def _add_predications(
        self, graphs: Sequence[Graph], tags: Sequence[Sequence[str] | None]
    ) -> None:
        counts, (gold, system) = self.counts, graphs
        expected, found = map(_verbs, graphs, tags)
        for kind in "PF":
            counts[f"{kind} gold"] += len(expected)
            counts[f"{kind} system"] += len(found)
        for word in expected.keys() & found.keys():
            differing = expected[word] ^ found[word]
            has_frame = gold.frames.get(word) == system.frames.get(word)
            # The guess is known only at the end of a stream, so all three are counted until then.
            for name in REPRESENTATIONS:
                if not differing or not any(_is_core(label, name) for _, _, label in differing):
                    counts[f"{name} P correct"] += 1
                    counts[f"{name} F correct"] += has_frame

    def _arcs(self, graph: Graph, tags: Sequence[str]) -> set[Arc]:
        arcs = {edge[:3] for edge in graph.edges}
        if self._tops:
            arcs.update((_ROOT, top, _TOP_LABEL) for top in graph.tops)
        if not self._punctuation:
            marks = {word for word, tag in enumerate(tags) if tag in _PUNCTUATION}
            arcs = {arc for arc in arcs if arc[0] not in marks and arc[1] not in marks}
        return arcs

    def scores(self) -> dict[str, float]:
        """Fractions under the official names."""
        return micro_average([self])

    def by_label(self) -> dict[str, dict[str, float]]:
        labels = sorted({label for kinds in self._kinds for label, _ in kinds})
        return self._breakdown(labels, 0)

    def by_length(self) -> dict[str, dict[str, float]]:
        """Tops and self-arcs have no length, and are left out."""
        return self._breakdown(_LENGTHS, 1)

    def _breakdown(self, groups: Sequence[str], field: int) -> dict[str, dict[str, float]]:
        if not self._breakdowns:
            raise ValueError("create the scorer with breakdowns=True")
        counts: Counter[str] = Counter()
        for side, kinds in zip(("gold", "system", "correct"), self._kinds, strict=True):
            for (label, length), count in kinds.items():
                span = str(length) if length < 5 else "5-9" if length < 10 else "10+"
                counts[f"{(label, span)[field]} {side}"] += count
        return {
            group: {
                "gold": counts[f"{group} gold"],
                "system": counts[f"{group} system"],
                **dict(zip(("LP", "LR", "LF"), precision_recall_f(counts, group), strict=True)),
            }
            for group in groups
        }


def _graphs_and_tags(
    gold: Sentence, system: Sentence, task: str | None
) -> tuple[Sequence[Graph], Sequence[Sequence[str]]]:
    gold_name = gold.graph_name(task)
    graphs = gold.graph(gold_name), system.graph(system.graph_name(task or gold_name))
    # As in the official scorer each file's own tags count; output without tags gets gold's.
    system_tags = system.pos if set(system.pos or "_") != {"_"} else gold.pos
    return graphs, (gold.pos or (), system_tags or ())


def _verbs(graph: Graph, tags: Sequence[str] | None) -> dict[int, set[Arc]]:
    """The arcs that leave each verbal predicate. Those to punctuation always count here."""
    verbs: dict[int, set[Arc]] = {
        word: set() for word in graph.predicates if tags and tags[word].startswith("V")
    }
    for edge in graph.edges:
        if edge.source in verbs:
            verbs[edge.source].add(edge[:3])
    return verbs


def micro_average(scorers: Iterable[SdpScorer]) -> dict[str, float]:
    """The scores of the tasks' pooled counts."""
    counts: Counter[str] = Counter()
    for scorer in scorers:
        prefix = f"{scorer.representation} "
        counts.update({name.removeprefix(prefix): count for name, count in scorer.counts.items()})
    scores: dict[str, float] = {}
    for kind in "LUPF":
        scores.update(
            zip((kind + "P", kind + "R", kind + "F"), precision_recall_f(counts, kind), strict=True)
        )
        if kind in "LU":
            scores[kind + "M"] = ratio(counts[kind + "M"], counts["sentences"])
    return scores


def macro_average(scorers: Iterable[SdpScorer]) -> dict[str, float]:
    """The mean of the tasks' scores."""
    scores = [scorer.scores() for scorer in scorers]
    return {name: sum(task[name] for task in scores) / len(scores) for name in scores[0]}
