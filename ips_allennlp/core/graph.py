"""Sentences and graphs as plain data. Positions index a sentence's tokens from 0."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ips_allennlp.core.blocks import PLAIN, Block
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.names import Name

# The names of the graphs in formats that hold more than one.
SYNTAX = "syntax"
ENHANCED = "enhanced"
ROLES = "srl"

ROOT_LABEL = "root"
# How PropBank marks "take a walk": the role of the noun, and the ending of the verb's sense.
PREDICATING_NOUN, LIGHT_SENSE = "ARGM-PRR", ".LV"


class Edge(NamedTuple):
    """An arc from the predicate `source` to its argument `target`.

    `probability` is that of the parser's action among those open at its `step`. `confidence` is
    the chance that the labelled arc is right.
    """

    source: int
    target: int
    label: str
    probability: float | None = None
    step: int | None = None
    confidence: float | None = None

    def to_json(self) -> dict[str, Any]:
        # This is spelt out because it runs for every arc of the output.
        source, target, label, probability, step, confidence = self
        record: dict[str, Any] = {"source": source, "target": target, "label": label}
        if probability is not None:
            record["probability"] = probability
        if step is not None:
            record["step"] = step
        if confidence is not None:
            record["confidence"] = confidence
        return record


@dataclass(frozen=True)
class Graph:
    """One analysis of a sentence: a semantic graph, a set of roles or a tree."""

    edges: tuple[Edge, ...] = ()
    tops: tuple[int, ...] = ()
    frames: Mapping[int, str] = field(default_factory=dict)
    # Words that a file marks as predicates although no arc leaves them.
    bare_predicates: frozenset[int] = frozenset()
    # The relation of a top to the root, where it is not ROOT_LABEL.
    top_labels: Mapping[int, str] = field(default_factory=dict)
    # The start and the end of an argument's phrase, by its edge's source and target.
    phrases: Mapping[tuple[int, int], tuple[int, int]] = field(default_factory=dict)
    # Only the words in `frames` were annotated: others may be predicates too.
    is_partial: bool = False
    # Sources and targets of which the data does not say whether they have an edge. A word paired
    # with itself may be a predicate.
    unknown: frozenset[tuple[int, int]] = frozenset()
    # A parser's own chance for each sense, by its word, and for each phrase, by its edge's ends.
    chances: Mapping[int | tuple[int, int], float] = field(
        default_factory=dict, compare=False, repr=False
    )
    # Its chance that the event of each predicate happened, if it has learnt that.
    happened: Mapping[int, float] = field(default_factory=dict, compare=False, repr=False)

    @property
    def predicates(self) -> list[int]:
        return sorted(self.bare_predicates.union(edge.source for edge in self.edges))

    def top_label(self, top: int) -> str:
        return self.top_labels.get(top, ROOT_LABEL)

    def rooted_edges(self) -> list[Edge]:
        """Each top as an edge from position -1, then the edges."""
        return [*(Edge(-1, top, self.top_label(top)) for top in self.tops), *self.edges]

    def is_acyclic(self) -> bool:
        arcs = {(edge.source, edge.target) for edge in self.edges}
        while arcs:
            targets = {target for _, target in arcs}
            reached = {arc for arc in arcs if arc[0] in targets}
            if len(reached) == len(arcs):
                return False
            arcs = reached
        return True


@dataclass(frozen=True)
class Origin:
    """Where a sentence was read, and what only its own format can write back."""

    path: str | None = None
    line: int | None = None
    format: str | None = None
    header: bool = False
    comments: tuple[str, ...] = ()
    # CoNLL-U ranges and empty nodes, each with the number of words before it.
    extra_rows: tuple[tuple[int, str], ...] = ()
    # Universal Propositions leaves the role columns of a few sentences empty.
    lacks_roles: bool = False
    # The line of a JSON format, with the keys in it that mean nothing to us.
    record: str | None = None
    extra_keys: tuple[str, ...] = ()


class Place(NamedTuple):
    """The document that a sentence came from, and where in it the sentence stands."""

    document: str
    # Counted from 1 within the document.
    sentence: int = 1
    # The character of the document at which the sentence's `text` begins, where that is known.
    offset: int | None = None
    # Given when several files are read, and the document's name does not tell them apart.
    file: str | None = None
    language: str | None = None
    # Cells of the document's own record, which the user asked to have beside the results.
    fields: Mapping[str, str] | None = None

    def to_json(self) -> dict[str, Any]:
        keys = ("document", "sentence_number", "document_offset", "file", "language", "fields")
        return {key: value for key, value in zip(keys, self, strict=True) if value is not None}


@dataclass(frozen=True)
class Sentence:
    """Words with their tags, and any number of named graphs over them.

    A sentence with `text` and no `tokens` has yet to be split into words. `offsets` index
    the text that was parsed, in which this sentence's `text` begins at `text_start`.
    `columns` holds a file's other columns by name, so that they can be written back.
    """

    tokens: tuple[str, ...] = ()
    lemmas: tuple[str, ...] | None = None
    pos: tuple[str, ...] | None = None
    graphs: Mapping[str, Graph] = field(default_factory=dict)
    id: str | None = None
    text: str | None = None
    offsets: tuple[tuple[int, int], ...] | None = None
    text_start: int = 0
    # The tasks that a JSON record asks a parser for.
    tasks: tuple[str, ...] | None = None
    columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
    origin: Origin = field(default=Origin(), compare=False, repr=False)
    place: Place | None = field(default=None, compare=False, repr=False)
    # What a reader sees of `text`, if that has markup. The tokens are this one's words.
    plain_text: str | None = None
    # In order, and none overlapping. None where nobody has looked for them.
    names: tuple[Name, ...] | None = None
    block: Block = field(default=PLAIN, compare=False, repr=False)
    # The actions by which the joint parser built its graphs.
    transitions: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def readable_text(self) -> str | None:
        return self.text if self.plain_text is None else self.plain_text

    @property
    def document(self) -> str | None:
        return None if self.place is None else self.place.document

    @property
    def upos(self) -> tuple[str, ...] | None:
        """The Universal POS tags. `pos` holds a treebank's own, such as the Penn Treebank's."""
        return self.columns.get("upos")

    def graph_name(self, preferred: str | None = None) -> str | None:
        """`preferred` if there is such a graph; else roles, else any other, else the tree."""
        if preferred in self.graphs:
            return preferred
        return min(self.graphs, key=lambda name: (name != ROLES, name == SYNTAX), default=None)

    def graph(self, name: str | None = None) -> Graph:
        """The graph called `name`; by default the main one, which may be empty."""
        if name is not None and name not in self.graphs:
            raise self.error(f"no graph '{name}'; there are: {', '.join(self.graphs) or 'none'}")
        name = self.graph_name(name)
        return Graph() if name is None else self.graphs[name]

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.origin.path, self.origin.line, self.id)

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {"id": self.id}
        if self.place is not None:
            record.update(self.place.to_json())
        record.update(self.block.to_json())
        record["tokens"] = list(self.tokens)
        record.update((key, value) for key, value in self._optional_fields() if value)
        if self.names is not None:
            record["names"] = [name.to_json() for name in self.names]
        record["graphs"] = {name: self._graph_json(graph) for name, graph in self.graphs.items()}
        if self.transitions:
            record["transitions"] = list(self.transitions)
        return record

    def _optional_fields(self) -> Iterator[tuple[str, Any]]:
        yield "lemmas", list(self.lemmas or ())
        yield "pos", list(self.pos or ())
        yield "text", self.text
        yield "plain_text", self.plain_text
        yield "text_start", self.text_start
        yield "offsets", [list(span) for span in self.offsets or ()]
        yield "tasks", list(self.tasks or ())
        yield "columns", {name: list(cells) for name, cells in self.columns.items()}

    def _graph_json(self, graph: Graph) -> dict[str, Any]:
        record: dict[str, Any] = {
            "tops": list(graph.tops),
            "edges": [edge.to_json() for edge in graph.edges],
            "frames": [graph.frames.get(word) for word in range(len(self.tokens))],
        }
        for edge in record["edges"] if graph.phrases else ():
            if phrase := graph.phrases.get((edge["source"], edge["target"])):
                edge["phrase"] = list(phrase)
        if graph.is_partial:
            record["partial"] = True
        if graph.unknown:
            record["unknown"] = sorted(map(list, graph.unknown))
        if graph.bare_predicates:
            record["bare_predicates"] = sorted(graph.bare_predicates)
        if graph.top_labels:
            record["top_labels"] = [graph.top_label(top) for top in graph.tops]
        return record
