"""JSON lines: a parser's input and its output."""

import json
from dataclasses import replace
from typing import Any

from ips_allennlp.errors import InputError
from ips_allennlp.formats._columns import graph_with_tops
from ips_allennlp.formats._json_fields import checked, items, load_record, record_id
from ips_allennlp.formats._losses import Losses
from ips_allennlp.graph import ROOT_LABEL, Edge, Graph, Origin, Sentence

_NO_ORIGIN = Origin()
_KEYS = {
    *("id", "sentence", "text", "text_start", "tokens", "lemmas", "pos", "offsets"),
    *("tasks", "columns", "graphs"),
}


def read(line: str, origin: Origin) -> Sentence:
    return from_record(load_record(line), replace(origin, record=line))


def from_record(record: dict[str, Any], origin: Origin = _NO_ORIGIN) -> Sentence:
    """The inverse of `Sentence.to_json`. Errors name `origin`'s file and line."""
    sentence_id = record_id(checked(record, dict, "each input"))
    try:
        return _sentence(record, sentence_id, origin)
    except InputError as error:
        raise InputError(error.cause, origin.path, origin.line, sentence_id) from None


def _sentence(record: dict[str, Any], sentence_id: str | None, origin: Origin) -> Sentence:
    text_key = "sentence" if "sentence" in record else "text"
    text = record.get(text_key)
    if text is None and record.get("tokens") is None:
        raise InputError('expected "sentence" (a string) or "tokens" (a list of strings)')
    tokens = tuple(items(record, "tokens", str))
    if "" in tokens:
        raise InputError(f"token {tokens.index('')} is empty")

    def per_token(values: list[Any], key: str) -> tuple[Any, ...]:
        if len(values) != len(tokens):
            raise InputError(f'"{key}" has {len(values)} items for {len(tokens)} tokens')
        return tuple(values)

    def column(holder: dict[str, Any], key: str) -> tuple[str, ...] | None:
        return None if holder.get(key) is None else per_token(items(holder, key, str), key)

    offsets = None
    if record.get("offsets") is not None:
        offsets = per_token([_span(span) for span in items(record, "offsets", list)], "offsets")
    columns = checked(record.get("columns") or {}, dict, '"columns"')
    graphs = checked(record.get("graphs") or {}, dict, '"graphs"')
    tasks = record.get("tasks")
    return Sentence(
        tokens,
        column(record, "lemmas"),
        column(record, "pos"),
        {
            name: _graph(checked(graph, dict, "a graph"), len(tokens))
            for name, graph in graphs.items()
        },
        sentence_id,
        None if text is None else checked(text, str, f'"{text_key}"'),
        offsets,
        checked(record.get("text_start", 0), int, '"text_start"'),
        (tasks,) if isinstance(tasks, str) else tuple(items(record, "tasks", str)) or None,
        {name: cells for name in columns if (cells := column(columns, name))},
        replace(origin, extra_keys=tuple(key for key in record if key not in _KEYS)),
    )


def _span(span: list[Any]) -> tuple[int, int]:
    if len(span) != 2:
        raise InputError('each item of "offsets" must be [start, end]')
    return checked(span[0], int, "an offset"), checked(span[1], int, "an offset")


def _graph(record: dict[str, Any], length: int) -> Graph:
    def position(value: Any, name: str) -> int:
        if not 0 <= checked(value, int, name) < length:
            raise InputError(f"{name} {value} is outside the sentence of {length} tokens")
        return int(value)

    edges = []
    for edge in items(record, "edges", dict):
        probability, step = edge.get("probability"), edge.get("step")
        for name in ("probability", "confidence"):
            if type(edge.get(name)) not in (int, float, type(None)):
                raise InputError(f'"{name}" must be a number')
        edges.append(
            Edge(
                position(edge.get("source"), '"source"'),
                position(edge.get("target"), '"target"'),
                checked(edge.get("label"), str, '"label"'),
                probability,
                None if step is None else checked(step, int, '"step"'),
                edge.get("confidence"),
            )
        )
    tops = [position(top, "top") for top in items(record, "tops", int)]
    top_labels = items(record, "top_labels", str) or [ROOT_LABEL] * len(tops)
    frames = checked(record.get("frames") or [None] * length, list, '"frames"')
    if len(frames) != length or len(top_labels) != len(tops):
        raise InputError('"frames" needs one item a token, and "top_labels" one a top')
    return replace(
        graph_with_tops(edges, dict(zip(tops, top_labels, strict=True))),
        frames={
            word: checked(frame, str, "a frame")
            for word, frame in enumerate(frames)
            if frame not in (None, "_")
        },
        bare_predicates=frozenset(
            position(word, "predicate") for word in items(record, "bare_predicates", int)
        ),
    )


def write(sentence: Sentence, task: str | None, losses: Losses) -> str:
    origin = sentence.origin
    if task in sentence.graphs:
        losses.add_unwritten(replace(sentence, origin=Origin()), [task], sentence.columns)
        sentence = replace(sentence, graphs={str(task): sentence.graph(task)})
    record = sentence.to_json()
    if origin.format == "json" and origin.record is not None:
        if read(origin.record, origin) == sentence:
            return origin.record + "\n"
        original = load_record(origin.record)
        record.update((key, original[key]) for key in origin.extra_keys)
        if record_id(original) == sentence.id:
            record["id"] = original.get("id")
    else:
        losses.add_unwritten(sentence, sentence.graphs, sentence.columns)
    return json.dumps(record, ensure_ascii=False) + "\n"
