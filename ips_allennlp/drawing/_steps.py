"""The joint parser's transitions as a table: action, stacks, buffer and arc."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ips_allennlp.core.graph import ROLES, SYNTAX, Sentence
from ips_allennlp.drawing._layout import display_width, printable
from ips_allennlp.transitions import steps_of

_HEADER = ("action", "syntactic stack", "semantic stack", "buffer", "arc")
# The words at the bottom of a stack and at the end of the buffer would make the table too wide.
_MOST_WORDS = 4


class StepTable(NamedTuple):
    name: str
    rows: list[Sequence[str]]

    @property
    def widths(self) -> list[int]:
        return [max(map(display_width, column)) for column in zip(*self.rows, strict=True)]


def step_tables(sentence: Sentence, steps: bool) -> Iterator[StepTable]:
    """None for what IPS parsed, whose arcs have their own steps, or for other kinds of graph."""
    graphs = [sentence.graphs[name] for name in (SYNTAX, ROLES) if name in sentence.graphs]
    has_own = any(edge.step is not None for graph in graphs for edge in graph.edges)
    is_derivable = not has_own and SYNTAX in sentence.graphs and _is_a_tree(sentence)
    if not (steps and sentence.tokens and (sentence.transitions or is_derivable)):
        return
    words = [*map(printable, sentence.tokens), "ROOT"]
    rows: list[Sequence[str]] = [_HEADER]
    for step in steps_of(sentence):
        stacks = ([words[word] for word in own] for own in (step.syntactic, step.semantic))
        buffer = _shortened(words[step.front :][::-1])[::-1]
        arc = " → ".join(words[word] for word in step.arc or ())
        rows.append(
            (printable(step.action), *map(" ".join, (*map(_shortened, stacks), buffer)), arc)
        )
    yield StepTable("transitions" if sentence.transitions else "the oracle's transitions", rows)


def _is_a_tree(sentence: Sentence) -> bool:
    graph = sentence.graphs[SYNTAX]
    attached = sorted(edge.target for edge in graph.rooted_edges())
    return attached == [*range(len(sentence.tokens))] and graph.is_acyclic()


def _shortened(words: list[str]) -> list[str]:
    return words if len(words) <= _MOST_WORDS + 1 else ["…", *words[-_MOST_WORDS:]]
