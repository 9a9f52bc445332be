"""A teacher labels text for the student. What people labelled always wins over the teacher."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import tee
from pathlib import Path
from typing import Any, NamedTuple

import torch
from joblib import Parallel, cpu_count, delayed
from more_itertools import constrained_batches

import ips_allennlp
from ips_allennlp import formats
from ips_allennlp.core.collector import collect_seldom
from ips_allennlp.core.graph import ROLES, Edge, Graph, Sentence
from ips_allennlp.runtime import Parser
from ips_allennlp.runtime.decoding import HAPPENED
from recipes import names
from recipes.copies import english_copies
from recipes.examples import Example, with_examples
from recipes.runs import Recipe

# From the teacher and a part of a corpus to that part's sentences with their labels.
Labelling = Callable[[Parser, Any], Iterable[Sentence]]
# The copies go by what a part shows of each verb, so it is as large as a treebank.
_WORDS_A_PART = 250_000
# Each holds the teacher and CUDA's context in the GPU's memory.
_MOST_PROCESSES_A_GPU = 14
_COPIED_SHARE = 0.4


class Exemplified(NamedTuple):
    """A sentence of PropBank's, with the examples that it serves as."""

    tokens: tuple[str, ...]
    examples: list[Example]


def write_labelled(
    recipe: Recipe, corpora: Mapping[str, tuple[Labelling, Iterable[Sentence | Exemplified]]]
) -> None:
    """Writes each in parts, as labelled/NAME.N.jsonl and copies/NAME.N.jsonl, on all cores."""
    processes = min(cpu_count(), _MOST_PROCESSES_A_GPU) if recipe.has_gpu else recipe.workers
    parts = (
        (f"{name}.{number}.jsonl", labelling, part)
        for name, (labelling, sentences) in corpora.items()
        for number, part in enumerate(
            constrained_batches(sentences, _WORDS_A_PART, get_len=lambda one: len(one.tokens))
        )
    )
    for folder in ("labelled", "copies"):
        Path(folder).mkdir(exist_ok=True)
    Parallel(processes, pre_dispatch="all", batch_size=1)(
        delayed(_write_part)(recipe, *part)
        for part in parts
        if not Path("labelled", part[0]).exists()
    )


def _write_part(recipe: Recipe, file: str, labelling: Labelling, part: Sequence[Any]) -> None:
    sentences = list(labelling(_teacher(recipe), part))
    if copies := list(english_copies(sentences, _COPIED_SHARE)):
        formats.write(copies, Path("copies", file), "json")
    formats.write(sentences, Path("labelled", file), "json")


@cache
def _teacher(recipe: Recipe) -> Parser:
    collect_seldom()
    torch.backends.cuda.matmul.allow_tf32 = True
    device, words = ("cuda", 16_000) if recipe.has_gpu else ("cpu", 2000)
    return ips_allennlp.load(
        recipe.teacher, device=device, entities=False, threads=1, batch_words=words
    )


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


def labelled_names(teacher: Parser, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    return labelled(teacher, names.conventional(sentences, teacher))


def labelled_examples(teacher: Parser, examples: Sequence[Exemplified]) -> Iterator[Sentence]:
    parses = labelled(teacher, (Sentence(one.tokens) for one in examples))
    for parse, one in zip(parses, examples, strict=True):
        yield with_examples(parse, one.examples)


def _bare(graph: Graph) -> Graph:
    """Without the teacher's probabilities, which would only fill memory."""
    return replace(graph, edges=tuple(Edge(*edge[:3]) for edge in graph.edges))
