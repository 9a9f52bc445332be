"""Show in which order IPS models build arcs: the paper's easy-first analysis."""

import argparse
import json
import os
from dataclasses import replace

import ips_allennlp
from ips_allennlp.analysis.arc_order import ArcOrder, plot
from ips_allennlp.cli import _options
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.files import check_writable
from ips_allennlp.core.graph import SYNTAX
from ips_allennlp.formats import resolve_one
from ips_allennlp.scoring import align


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the sentences to parse")
    parser.add_argument(
        "--model",
        metavar="ARCHIVE",
        action="append",
        help="can be repeated; default: the starter model",
    )
    parser.add_argument(
        "--task", action="append", help="default: the file's own task, or all; can be repeated"
    )
    parser.add_argument("--trees", metavar="FILE", help="syntactic trees of the same sentences")
    parser.add_argument(
        "--min-heads",
        type=_options.positive,
        default=2,
        metavar="N",
        help="count words with at least N predicates; default: 2",
    )
    parser.add_argument(
        "--plot", metavar="IMAGE", help="also draw the figures, as .png, .svg or .pdf"
    )
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--device", default="cpu")
    _options.add_input_and_output(parser)


def run(options: argparse.Namespace) -> None:
    _options.check_output(options)
    source = replace(resolve_one(options.file), is_named=False)
    if source.path == "-":
        raise InputError("this command needs a file, which it reads more than once")
    if options.plot and os.path.splitext(options.plot)[1].lower() not in (".png", ".svg", ".pdf"):
        raise InputError("a plot's name must end in .png, .svg or .pdf", options.plot)
    if options.plot:
        check_writable(options.plot)
    trees_source = options.trees and replace(resolve_one(options.trees), encoding=options.encoding)
    orders: dict[str, ArcOrder] = {}
    for archive in options.model or [None]:
        parser = ips_allennlp.load(archive, device=options.device, limits=_options.limits(options))
        try:
            unrepaired = parser.without_cycle_repair()
        except InputError as error:
            raise InputError(error.cause, archive) from None
        tasks = options.task or ([source.task] if source.task in parser.tasks else parser.tasks)
        own = {task: ArcOrder(options.min_heads) for task in tasks}
        parses = parser.parse_sentences(_options.read(source, options), tasks, facts=False)
        trees = [trees_source.read(limits=_options.limits(options))] if trees_source else []
        for parse, *tree in align(parses, *trees):
            for task, order in own.items():
                order.add(
                    parse.graphs[task], tree[0].graph(tree[0].graph_name(SYNTAX)) if tree else None
                )
        for parse in unrepaired.parse_sentences(_options.read(source, options), tasks, facts=False):
            for task, order in own.items():
                order.add_unrepaired(parse.graphs[task])
        orders.update({f"{archive or 'starter'}: {task}": order for task, order in own.items()})

    if options.plot:
        plot(orders, options.plot)
    summaries = {name: order.summary() for name, order in orders.items()}
    if options.json:
        _options.emit([json.dumps(summaries, indent=1), "\n"], options)
        return
    tables = []
    for name, summary in summaries.items():
        rows = [
            [
                step["step"],
                step["arcs"],
                *(
                    "" if step[key] is None else f"{step[key]:.2f}"
                    for key in ("mean_length", "adjacent", "mean_tree_distance")
                ),
            ]
            for step in summary["steps"]
        ]
        header = [
            "step",
            "arcs",
            "mean length",
            "share adjacent",
            "mean tree distance" if options.trees else "",
        ]
        tables.append(
            f"{name}\n{_options.table(header, rows)}"
            f"cyclic without repair: {summary['cyclic']:.2%}\n"
        )
    _options.emit(["\n".join(tables)], options)
