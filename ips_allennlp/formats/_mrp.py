"""Bilexical MRP graphs (flavor 0), one JSON object a line."""

import os
import re
from dataclasses import replace
from datetime import date

from msgspec import Struct, field

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import ENHANCED, SYNTAX, Edge, Graph, Origin, Sentence
from ips_allennlp.formats._columns import blank
from ips_allennlp.formats._json import Text, checked, json_line, load_record, record_id
from ips_allennlp.formats._losses import Losses
from ips_allennlp.formats._sdp import SDP_GRAPH

Span = tuple[int, int]

_KEYS = {"id", "task", "flavor", "framework", "version", "time", "input", "tops", "nodes", "edges"}
# MRP's tools call every Universal Dependencies graph `ud`.
_FRAMEWORKS = {SYNTAX: "ud", ENHANCED: "ud", "basic": "ud"}
_SDP_FRAMEWORKS = ("dm", "pas", "psd", "ccd")
# Words without arcs have no node, so the text between nodes has to be split. Node ids usually
# count words, and tell which of these splits is the right one.
_SPLITS = [
    re.compile(pattern)
    for pattern in (
        r"\S+",
        r"\.\.\.|--|n['’]t|['’](?:s|re|ve|ll|d|m)\b|\w+(?:[-.,/]\w+)*|\S",
        r"\w+|\S",
    )
]


class _Anchor(Struct):
    start: int = field(name="from")
    end: int = field(name="to")


class _Node(Struct):
    id: int
    label: Text | None = None
    anchors: list[_Anchor] | None = None
    properties: list[Text] | None = None
    values: list[Text] | None = None


class _Edge(Struct):
    source: int
    target: int
    label: Text


class _Record(Struct):
    input: Text
    framework: Text = SDP_GRAPH
    # The graph's own name, where `framework` is MRP's name for its kind.
    task: Text | None = None
    nodes: list[_Node] | None = None
    edges: list[_Edge] | None = None
    tops: list[int] | None = None


def read(line: str, origin: Origin) -> Sentence:
    record = load_record(line)
    sentence_id = record_id(record)
    extra_keys = tuple(key for key in record if key not in _KEYS)
    try:
        origin = replace(origin, record=line, extra_keys=extra_keys)
        return _sentence(checked(record, _Record), sentence_id, origin)
    except InputError as error:
        raise InputError(error.cause, origin.path, origin.line, sentence_id) from None


def _anchor(node: _Node, text: str) -> Span:
    anchors = node.anchors or []
    if len(anchors) != 1:
        raise InputError(f"node {node.id} has {len(anchors)} anchors; a bilexical node has one")
    start, end = anchors[0].start, anchors[0].end
    if not 0 <= start < end <= len(text):
        raise InputError(f"node {node.id} is anchored outside the input")
    return start, end


def _words_between(text: str, start: int, end: int, expected: int | None) -> list[Span]:
    splits = [[match.span() for match in split.finditer(text, start, end)] for split in _SPLITS]
    if expected is None:
        # After the last node nothing gives the count; text that we wrote is spaced out already.
        is_spaced = start == 0 or text[start : start + 1].isspace()
        return (
            splits[0] if is_spaced and not re.search(r"\w[.?!,]\W*$", text[start:]) else splits[1]
        )
    return next((spans for spans in splits if len(spans) == expected), splits[1])


def _sentence(record: _Record, sentence_id: str | None, origin: Origin) -> Sentence:
    text = record.input
    spans: list[Span] = []
    positions: dict[int, int] = {}
    values: dict[str, dict[int, str]] = {"label": {}, "pos": {}, "frame": {}}
    unheld = []
    end, last_id = 0, -1
    for node in sorted(record.nodes or (), key=lambda node: _anchor(node, text)):
        span, node_id = _anchor(node, text), node.id
        if span[0] < end or node_id in positions:
            raise InputError(f"node {node_id} overlaps another, so the graph is not bilexical")
        spans += _words_between(text, end, span[0], node_id - last_id - 1)
        positions[node_id] = len(spans)
        names, cells = node.properties or [], node.values or []
        if len(names) != len(cells):
            raise InputError(f"node {node_id} has {len(names)} properties and {len(cells)} values")
        for name, value in [*zip(names, cells, strict=True), ("label", node.label or "_")]:
            if name not in values:
                unheld.append(name)
            elif value != "_":
                values[name][len(spans)] = value
        spans.append(span)
        end, last_id = span[1], node_id
    spans += _words_between(text, end, len(text), None)

    def position(node_id: int) -> int:
        if node_id not in positions:
            raise InputError(f"there is no node {node_id}")
        return positions[node_id]

    edges = [
        Edge(position(edge.source), position(edge.target), edge.label)
        for edge in record.edges or ()
    ]
    tops = sorted(map(position, record.tops or ()))
    name = record.task or record.framework
    lemmas, tags = (
        tuple(values[key].get(word, "_") for word in range(len(spans))) for key in ("label", "pos")
    )
    return Sentence(
        tuple(text[start:end] for start, end in spans),
        lemmas,
        tags,
        {name: Graph(tuple(sorted(edges)), tuple(tops), values["frame"])},
        sentence_id,
        text,
        tuple(spans),
        origin=replace(origin, extra_keys=(*origin.extra_keys, *unheld)),
    )


def _aligned(sentence: Sentence) -> tuple[str, list[Span]]:
    """The sentence's own text if its words can be found in it, and else the words spaced out."""
    spaced = " ".join(sentence.tokens)
    for text in (sentence.readable_text or spaced, spaced):
        spans, end = [], 0
        for token in sentence.tokens:
            start = text.find(token, end)
            if start < 0 or text[end:start].strip():
                break
            end = start + len(token)
            spans.append((start, end))
        else:
            break
    return text, spans


def _framework(task: str) -> str | None:
    """MRP's name for a task's graphs, where it has one: `dm` for `DM` or `erg-dm`."""
    parts = re.split(r"[\W_]+", task.lower())
    known = (_FRAMEWORKS.get(part, part) for part in parts)
    return next((part for part in known if part in ("ud", *_SDP_FRAMEWORKS)), None)


def write(sentence: Sentence, task: str | None, losses: Losses) -> str:
    origin = sentence.origin
    if origin.format == "mrp" and origin.record and read(origin.record, origin) == sentence:
        return origin.record + "\n"
    name = sentence.graph_name(task)
    graph = sentence.graph(name)
    text, spans = _aligned(sentence)
    lemmas, tags = sentence.lemmas or blank(sentence), sentence.pos or blank(sentence)
    linked = {*graph.tops, *graph.frames, *(end for edge in graph.edges for end in edge[:2])}
    nodes = []
    for word, (start, end) in enumerate(spans):
        if word not in linked and " " not in sentence.tokens[word]:
            losses.add(
                "lemmas and tags of words without arcs", (lemmas[word], tags[word]) != ("_", "_")
            )
            continue
        pairs = {"pos": tags[word], "frame": graph.frames.get(word, "_")}
        pairs = {key: value for key, value in pairs.items() if value != "_"}
        properties = {"properties": list(pairs), "values": list(pairs.values())} if pairs else {}
        nodes.append(
            {
                "id": word,
                "label": lemmas[word],
                **properties,
                "anchors": [{"from": start, "to": end}],
            }
        )
    losses.add_unwritten(sentence, [name])
    losses.add("labels of tops", len(graph.top_labels))
    losses.add("predicates without arguments", len(graph.bare_predicates))
    losses.add_scores(graph)
    task = task or name or SDP_GRAPH
    if task == SDP_GRAPH:
        # An SDP file's graph has no name, but the file's own name may tell.
        task = _framework(os.path.basename(origin.path or "")) or task
    framework = _framework(task) or task
    record = {
        "id": sentence.id,
        "flavor": 0,
        "framework": framework,
        **({} if framework == task else {"task": task}),
        "version": 1.0,
        "time": date.today().isoformat(),
        "input": text,
        "tops": list(graph.tops),
        "nodes": nodes,
        "edges": [
            {"source": edge.source, "target": edge.target, "label": edge.label}
            for edge in graph.edges
        ],
    }
    return json_line(record)
