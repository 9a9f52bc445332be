"""Parse, and write the least confident sentences first, to be corrected and trained on."""

import argparse
import heapq
from statistics import fmean

from ips_allennlp.cli import _options, _parse
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--top", type=_options.positive, metavar="N", help="write only N sentences; default: all"
    )
    _parse.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    if options.min_confidence is not None:
        raise InputError("--min-confidence would hide the arcs that sentences are ranked by")
    parses, writer = _parse.parses_and_writer(options)
    parses = (parse for parse in parses if parse.tokens)
    if options.top is None:
        ranked = sorted(parses, key=mean_confidence)
    else:
        ranked = heapq.nsmallest(options.top, parses, key=mean_confidence)
    writer.write(ranked, options.output)


def mean_confidence(parse: Sentence) -> float:
    """A sentence without arcs comes last: most are headings and fragments, with little to teach."""
    found = [edge.confidence for graph in parse.graphs.values() for edge in graph.edges]
    known = [confidence for confidence in found if confidence is not None]
    if len(known) < len(found):
        raise InputError(
            "this model gives no confidence; train it again with validation data, "
            "or fine-tune it with configs/ips_finetune.jsonnet"
        )
    return fmean(known) if known else 1.0
