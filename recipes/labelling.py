"""A teacher labels text for the student. What people labelled always wins over the teacher."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import tee

from ips_allennlp.core.graph import ROLES, Edge, Graph, Sentence
from ips_allennlp.runtime import Parser
from ips_allennlp.runtime.decoding import HAPPENED
from recipes.examples import Example, with_examples


def labelled(teacher: Parser, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Each sentence gains the graphs, tags, names and judgements that it lacks."""
    given, asked = tee(sentences)
    for sentence, parse in zip(given, teacher.parse_sentences(asked, facts=False), strict=True):
        graphs = {task: _bare(graph) for task, graph in parse.graphs.items()}
        cells = list(sentence.columns.get(HAPPENED) or "_" * len(parse.tokens))
        for word, chance in parse.graph(ROLES).happened.items():
            if cells[word] == "_":
                cells[word] = "yes" if chance > 0.5 else "no"
        columns = {**parse.columns, HAPPENED: tuple(cells)}
        names = parse.names if sentence.names is None else sentence.names
        yield replace(parse, graphs={**graphs, **sentence.graphs}, columns=columns, names=names)


def labelled_examples(
    teacher: Parser, examples: Mapping[tuple[str, ...], list[Example]]
) -> Iterator[Sentence]:
    for parse in labelled(teacher, map(Sentence, examples)):
        yield with_examples(parse, examples[parse.tokens])


def _bare(graph: Graph) -> Graph:
    """Without the teacher's probabilities, which would only fill memory."""
    return replace(graph, edges=tuple(Edge(*edge[:3]) for edge in graph.edges))
