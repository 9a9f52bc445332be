"""Draw graphs as arcs over their sentences."""

import argparse
import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ips_allennlp.cli import _options
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Graph, Sentence
from ips_allennlp.drawing import html_page, svg_page, to_text
from ips_allennlp.formats import SDP_GRAPH, Source, resolve, resolve_one
from ips_allennlp.scoring import align

_EXTENSIONS = {".txt": "text", ".svg": "svg", ".html": "html", ".htm": "html"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="*",
        default=["-"],
        help="files of the same sentences are stacked; default: standard input",
    )
    parser.add_argument(
        "--to", choices=("text", "svg", "html"), help="default: by the output's extension, or text"
    )
    parser.add_argument("--task", action="append", help="draw only this graph; can be repeated")
    parser.add_argument("--gold", metavar="FILE", help="mark the errors against this file")
    parser.add_argument(
        "--steps",
        action="store_true",
        help="number IPS's arcs by their steps, or list the joint parser's transitions",
    )
    parser.add_argument("--id", action="append", help="draw only this sentence; can be repeated")
    parser.add_argument(
        "--first", type=_options.positive, metavar="N", help="draw only the first N sentences"
    )
    _options.add_input_and_output(parser)


def run(options: argparse.Namespace) -> None:
    pairs = islice(_pairs(options), options.first)
    kind = _options.output_format(options, _EXTENSIONS, "text")
    if kind == "html":
        _options.emit(html_page(pairs, steps=options.steps), options)
    elif kind == "svg":
        _options.emit(svg_page(pairs, steps=options.steps), options)
    else:
        width = (
            shutil.get_terminal_size().columns
            if options.output == "-" and sys.stdout.isatty()
            else None
        )
        _options.emit((to_text(*pair, steps=options.steps, width=width) for pair in pairs), options)


def _pairs(options: argparse.Namespace) -> Iterator[tuple[Sentence, Sentence | None]]:
    sources = resolve(options.files)
    golds = [resolve_one(options.gold)] if options.gold else []
    unseen = set(options.id or ())
    for sentences in align(*(_options.read(source, options) for source in golds + sources)):
        own = sentences[len(golds) :]
        if options.id and own[0].id not in options.id:
            continue
        unseen.discard(own[0].id)
        sentence = replace(own[0], graphs=_graphs(sources, own))
        if not sentence.graphs and sentence.text and not sentence.tokens:
            raise sentence.error("this is plain text; parse it first: ips parse FILE | ips draw")
        if options.task:
            sentence = replace(
                sentence, graphs={task: sentence.graph(task) for task in options.task}
            )
        if not golds:
            yield sentence, None
            continue
        gold = replace(sentences[0], graphs=_graphs(golds, sentences[:1]))
        shared = {name: graph for name, graph in sentence.graphs.items() if name in gold.graphs}
        if not shared and len(sentence.graphs) > 1:
            raise sentence.error(
                f"choose which of {', '.join(sentence.graphs)} the gold file is, with --task"
            )
        yield replace(sentence, graphs=shared or sentence.graphs), gold
    if unseen:
        raise InputError(f"no sentence has the id {', '.join(sorted(unseen))}", sources[0].path)


def _graphs(sources: list[Source], sentences: tuple[Sentence, ...]) -> dict[str, Graph]:
    graphs: dict[str, Graph] = {}
    for source, sentence in zip(sources, sentences, strict=True):
        for name, graph in sentence.graphs.items():
            name = source.task if name == SDP_GRAPH and source.path != "-" else name
            graphs[f"{name} ({source.path})" if name in graphs else name] = graph
    return graphs
