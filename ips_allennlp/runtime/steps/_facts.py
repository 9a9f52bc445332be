"""From graphs to propositions and triples, and then what of all that the user asked for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ips_allennlp.core.graph import ROLES, Edge, Graph
from ips_allennlp.documents import Document, ParsedSentence
from ips_allennlp.facts import FactFinder, is_negation
from ips_allennlp.runtime.steps._step import PROPOSITIONS
from ips_allennlp.text import ENGLISH


class FindFacts:
    needs = (ROLES,)
    gives = (PROPOSITIONS,)

    def __call__(self, parts: Iterable[Document]) -> Iterator[Document]:
        find = FactFinder()
        for part in parts:
            find.foresee(part, part.language)
            sentences = [
                one.with_facts(find, part.language) if ROLES in one.graphs else one for one in part
            ]
            find = find if part.is_continued else FactFinder()
            yield replace(part, sentences=sentences)


@dataclass(frozen=True)
class KeepWanted:
    """Leaves out the graphs that only other steps needed, and all that is under `min_confidence`.

    It comes last, so a threshold takes propositions away whole and changes none.
    """

    unwanted: tuple[str, ...]
    min_confidence: float
    needs = ()
    gives = ()

    def __call__(self, parts: Iterable[Document]) -> Iterator[Document]:
        for part in parts:
            yield replace(
                part, sentences=[self._kept(one, part.language or ENGLISH) for one in part]
            )

    def _kept(self, sentence: ParsedSentence, language: str) -> ParsedSentence:
        graphs = {
            name: self._confident(graph, sentence, language) if self.min_confidence else graph
            for name, graph in sentence.graphs.items()
            if name not in self.unwanted
        }
        facts, least = sentence.facts, self.min_confidence
        if facts is not None:
            facts = facts._replace(
                propositions=tuple(one for one in facts.propositions if one.confidence >= least),
                triples=tuple(one for one in facts.triples if one.proposition.confidence >= least),
            )
        return replace(sentence, graphs=graphs, facts=facts)

    def _confident(self, graph: Graph, sentence: ParsedSentence, language: str) -> Graph:
        def stays(edge: Edge) -> bool:
            # A task that had no validation data has no confidence, so nothing speaks against it.
            is_sure = edge.confidence is None or edge.confidence >= self.min_confidence
            # Without its negation, a graph would say the opposite of its sentence.
            return is_sure or is_negation(edge, sentence.tokens, language)

        return replace(graph, edges=tuple(filter(stays, graph.edges)))
