"""A teacher labels text for the student. What people labelled always wins over the teacher."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ips_allennlp import formats
from ips_allennlp.core.graph import Edge, Sentence
from ips_allennlp.runtime import Parser
from recipes.examples import Example, with_examples


def label_gold(teacher: Parser, gold: Sequence[Sentence]) -> Iterator[Sentence]:
    """Each corpus gains the graphs and tags that only the other has."""
    asked = (
        replace(one, tasks=tuple(task for task in teacher.tasks if task not in one.graphs))
        for one in gold
    )
    for sentence, parse in zip(gold, teacher.parse_sentences(asked), strict=True):
        yield replace(parse, graphs={**parse.graphs, **sentence.graphs})


def label_examples(
    teacher: Parser, examples: Mapping[tuple[str, ...], list[Example]]
) -> Iterator[Sentence]:
    for parse in label_text(teacher, examples):
        yield with_examples(parse, examples[parse.tokens])


def label_text(teacher: Parser, sentences: Iterable[tuple[str, ...]]) -> Iterator[Sentence]:
    return teacher.parse_sentences(map(Sentence, sentences))


def write_labelled(sentences: Iterable[Sentence], name: str) -> None:
    """Does nothing if the file is there, for it appears only when it is whole."""
    if not (path := Path(f"{name}.jsonl")).exists():
        formats.write(map(_bare, sentences), path, "json")


def _bare(sentence: Sentence) -> Sentence:
    """Without the teacher's probabilities, which would only fill memory."""
    graphs = {
        task: replace(graph, edges=tuple(Edge(*edge[:3]) for edge in graph.edges))
        for task, graph in sentence.graphs.items()
    }
    return replace(sentence, graphs=graphs)
