"""What `score` and `compare` share: pairing files, and choosing graphs and a scorer."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ips_allennlp.cli import _options
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import ENHANCED, ROLES, SYNTAX, Sentence
from ips_allennlp.formats import SDP_GRAPH, Source, resolve
from ips_allennlp.scoring import REPRESENTATIONS, ConllScorer, SdpScorer, align

Counts = tuple[int, int, int]


class Scored(NamedTuple):
    """One system's result on one task."""

    scorer: SdpScorer | ConllScorer
    by_sentence: list[Counts]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--representation",
        type=str.lower,
        choices=REPRESENTATIONS,
        help="default: guessed from the gold labels",
    )
    parser.add_argument("--no-tops", action="store_true", help="leave out the virtual arcs to tops")
    parser.add_argument(
        "--no-punctuation", action="store_true", help="leave out arcs that touch punctuation"
    )
    parser.add_argument(
        "--task",
        help="score this graph as SDP, where a file holds several; or names or coreference",
    )
    parser.add_argument("--json", action="store_true", help="print fractions as JSON")
    _options.add_input_and_output(parser)


def check_files(options: argparse.Namespace, *inputs: str) -> None:
    _options.check_output(options)
    if inputs.count("-") > 1:
        raise InputError("only one file can come from standard input")


def score_tasks(
    options: argparse.Namespace,
    gold: str,
    systems: Sequence[str],
    *,
    breakdowns: bool = False,
    keep_counts: bool = False,
    on_pair: Callable[[str, SdpScorer | ConllScorer, Sentence, Sentence], None] | None = None,
) -> dict[str, list[Scored]]:
    """For each gold file's task, each system's result.

    `on_pair` is given the task, the scorer and each gold and system sentence that it scores.
    """
    check_files(options, gold, *systems)
    golds = resolve(gold)
    if len({source.task for source in golds}) < len(golds):
        raise InputError("several of these files have one task; score them one at a time", gold)
    results = {}
    for source in golds:
        files = [source, *(_counterpart(source, system, len(golds)) for system in systems)]
        first, rows = _options.peek(align(*(_options.read(file, options) for file in files)))
        task = options.task or (source.task if source.is_named else None)
        is_conll = not task and {SYNTAX, ROLES} <= set(first[0].graphs)
        if is_conll and (
            options.no_tops or options.no_punctuation or options.representation or breakdowns
        ):
            raise InputError(
                "a tree with roles gets the CoNLL scores, which have no tops, representations or "
                "breakdowns; to score one graph as SDP, add --task syntax or --task srl"
            )
        results[source.task] = own = [
            Scored(_scorer(options, is_conll, breakdowns), []) for _ in systems
        ]
        for expected, *found in rows:
            for (scorer, by_sentence), sentence in zip(own, found, strict=True):
                pair = _scored_pair(scorer, expected, sentence, task, source.task)
                counts = scorer.add(*pair)
                if on_pair is not None:
                    on_pair(source.task, scorer, *pair)
                if keep_counts:
                    by_sentence.append(counts)
    return results


def _scored_pair(
    scorer: SdpScorer | ConllScorer,
    gold: Sentence,
    system: Sentence,
    task: str | None,
    file_task: str,
) -> tuple[Sentence, Sentence]:
    if isinstance(scorer, ConllScorer):
        if system.graphs and not {SYNTAX, ROLES} & set(system.graphs):
            raise system.error("gold has a tree and roles; choose --task syntax or --task srl")
        return gold, system
    name = _graph_name(gold, task, file_task)
    if not task and name == SYNTAX and {SYNTAX, ENHANCED} <= set(system.graphs):
        raise system.error("choose HEAD with --task syntax, or DEPS with --task enhanced")
    other = _graph_name(system, task, name if name in system.graphs else file_task)
    return _only(gold, name), _only(system, other)


def _scorer(
    options: argparse.Namespace, is_conll: bool, breakdowns: bool
) -> SdpScorer | ConllScorer:
    if is_conll:
        return ConllScorer()
    return SdpScorer(
        options.representation,
        tops=not options.no_tops,
        punctuation=not options.no_punctuation,
        breakdowns=breakdowns,
    )


def _counterpart(gold: Source, system: str, tasks: int) -> Source:
    """The system's file for a gold file: the one named for its task, or one that holds it."""
    sources = resolve(system)
    if tasks > 1 and sources[0].path == "-":
        raise InputError("standard input cannot be read once for each task")
    if len(sources) > 1 or (tasks > 1 and gold.task not in next(sources[0].read()).graphs):
        sources = [
            source for source in sources if gold.task in (source.task, *source.task.split("-"))
        ]
    if len(sources) != 1:
        raise InputError(
            f"{len(sources)} files here are named for the task '{gold.task}', where one is needed",
            system,
        )
    return sources[0]


def _graph_name(sentence: Sentence, demanded: str | None, hint: str | None) -> str | None:
    if not sentence.graphs and sentence.origin.format in ("tt", "text", "iob"):
        advice = "" if sentence.names is None else "; for its names, add --task names"
        raise sentence.error(f"this file holds no graphs to score{advice}")
    if demanded and len(sentence.graphs) > 1 and demanded not in sentence.graphs:
        sentence.graph(demanded)
    preferred = demanded or hint
    if (
        sentence.origin.format == "json"
        and len(set(sentence.graphs) - {SYNTAX}) > 1
        and preferred not in sentence.graphs
    ):
        raise sentence.error(f"choose one of the graphs {', '.join(sentence.graphs)} with --task")
    return sentence.graph_name(preferred)


def _only(sentence: Sentence, name: str | None) -> Sentence:
    return (
        sentence
        if len(sentence.graphs) < 2
        else replace(sentence, graphs={SDP_GRAPH: sentence.graph(name)})
    )
