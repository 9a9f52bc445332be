"""The figures of a model's card, from the words of the dev files alone."""

import gzip
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import numpy

from ips_allennlp import Sentence, formats
from ips_allennlp.core.graph import SYNTAX
from ips_allennlp.runtime import Parser
from ips_allennlp.scoring import NameScorer, SdpScorer
from recipes.names import SCORED_TYPES, read_names
from recipes.runs import Recipe

Record = dict[str, Any]
Figures = Iterator[tuple[str, float]]

DEV_FILES = {
    "dm": "redwoods-dm/dm.dev.sdp.gz",
    "srl": "ewt-graphs/srl.dev.sdp",
    SYNTAX: "ud-ewt/en_ewt-ud-dev.conllu.gz",
    "enhanced": "ewt-graphs/enhanced.dev.sdp",
}
_NAME_CORPORA = {"en": "ewt", "pt": "pt", "de": "de"}


def card_scores(parser: Parser, recipe: Recipe) -> dict[str, float]:
    """In percent, the calibration errors too."""
    figures: dict[str, float] = {}
    for task in (task for task in DEV_FILES if task in parser.tasks):
        golds = list(recipe.some(formats.read(recipe.corpora / DEV_FILES[task])))
        figures.update(graph_figures(parser, golds, task))
    for code in (code for code in parser.languages or () if code != "en"):
        golds = list(recipe.some(formats.read(recipe.corpora / f"languages/{code}.dev.conllu.gz")))
        figures[f"{code}_LAS"] = dict(graph_figures(parser, golds, SYNTAX))[f"{SYNTAX}_LF"]
    figures.update(_proposition_figures(parser, recipe))
    figures.update(_name_figures(parser, recipe))
    return {name: round(100 * figure, 2) for name, figure in figures.items()}


def graph_figures(parser: Parser, golds: Sequence[Sentence], task: str) -> Figures:
    parses, scorer = _parses(parser, golds, task), SdpScorer()
    for pair in zip(golds, parses, strict=True):
        scorer.add(*pair, task)
    yield from ((f"{task}_{name}", scorer.scores()[name]) for name in ("LF", "UF"))
    yield f"{task}_calibration_error", _calibration_error(golds, parses, task)
    for column in ("upos", "pos", "lemmas") if task == SYNTAX else ():
        wanted, found = (
            [cell for one in side for cell in getattr(one, column) or ()]
            for side in (golds, parses)
        )
        if len(wanted) == len(found) > 0:
            yield column, float(numpy.mean(numpy.array(wanted, object) == found))


def _parses(parser: Parser, golds: Sequence[Sentence], task: str) -> list[Sentence]:
    return list(parser.parse_sentences((Sentence(one.tokens) for one in golds), task, facts=False))


def _calibration_error(golds: Sequence[Sentence], parses: Sequence[Sentence], task: str) -> float:
    """The expected calibration error of edges' confidence, over ten bins of equal width."""
    pairs = []
    for gold, parse in zip(golds, parses, strict=True):
        arcs = {edge[:3] for edge in gold.graph(gold.graph_name(task)).edges}
        pairs += [(edge.confidence or 0, edge[:3] in arcs) for edge in parse.graph().edges]
    confidence, is_right = numpy.array(pairs, float).reshape(-1, 2).T
    bins = (10 * confidence).astype(int).clip(max=9)
    return float(abs(numpy.bincount(bins, confidence - is_right)).sum() / max(1, len(pairs)))


def _proposition_figures(parser: Parser, recipe: Recipe) -> Figures:
    """A phrase is right with its predicate, its role and both ends, and a sense by its name."""
    golds = list(recipe.some(_records(recipe.corpora / "ewt-spans/dev.jsonl.gz")))
    words = (Sentence(tuple(one["tokens"])) for one in golds)
    counts: Counter[str] = Counter()
    for gold, parse in zip(golds, parser.parse_sentences(words, facts=True), strict=True):
        found = msgspec.to_builtins(parse.propositions)
        for name, items in (("span", spans), ("sense", senses)):
            wanted, given = (
                {item for one in own for item in items(one)}
                for own in (gold["propositions"], found)
            )
            counts.update({name: 2 * len(wanted & given), f"all {name}": len(wanted) + len(given)})
    yield from ((f"{name}_F1", counts[name] / counts[f"all {name}"]) for name in ("span", "sense"))


def senses(proposition: Record) -> Iterator[tuple[object, ...]]:
    yield proposition["predicate"], proposition["sense"]


def spans(proposition: Record) -> Iterator[tuple[object, ...]]:
    for argument in proposition["arguments"]:
        yield proposition["predicate"], argument["role"], argument["start"], argument["end"]


def _records(path: Path) -> Iterator[Record]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def _name_figures(parser: Parser, recipe: Recipe) -> Figures:
    for corpus in (_NAME_CORPORA[code] for code in parser.languages or () if code in _NAME_CORPORA):
        golds, scorer = list(recipe.some(read_names(recipe.corpora, corpus, "dev"))), NameScorer()
        for gold, parse in zip(golds, _parses(parser, golds, SYNTAX), strict=True):
            if parse.names is None:
                return
            scored = tuple(name for name in parse.names if name.type in SCORED_TYPES)
            scorer.add(gold, replace(parse, names=scored))
        yield f"names_{corpus}_F1", scorer.scores()["F1"]
