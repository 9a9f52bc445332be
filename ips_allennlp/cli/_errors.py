"""Show where a system goes wrong: by label and length, confusions, and the worst sentences."""

import argparse
import json
import os
import shutil
import sys
from collections import defaultdict

from ips_allennlp.cli import _options, _scoring
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.scoring import ConllScorer, SdpScorer

_KINDS = {".html": "html", ".htm": "html", ".json": "json", ".txt": "text", "": "text"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "gold", metavar="GOLD", help="a file, or a quoted glob with one file for each task"
    )
    parser.add_argument("system", metavar="SYSTEM", help="likewise; - for standard input")
    parser.add_argument(
        "--to", choices=("text", "html", "json"), help="default: by the output's extension, or text"
    )
    for flag, default, meaning in (
        ("--worst", 5, "draw the N worst sentences"),
        ("--confusions", 15, "list the N commonest confusions and other mistakes"),
    ):
        parser.add_argument(
            flag, type=_count, default=default, metavar="N", help=f"{meaning}; default: {default}"
        )
    _scoring.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    from ips_allennlp.analysis import ErrorAnalysis, to_html, to_text

    kind = _kind(options)
    analyses: dict[str, ErrorAnalysis] = defaultdict(
        lambda: ErrorAnalysis(options.worst, options.confusions)
    )

    def add(task: str, scorer: SdpScorer | ConllScorer, gold: Sentence, system: Sentence) -> None:
        if isinstance(scorer, SdpScorer):
            analyses[options.task or task].add(gold, *scorer.arcs(gold, system))
            return
        for name, arcs in scorer.arcs(gold, system).items():
            analyses[f"{task}: {name}"].add(gold, *arcs)

    _scoring.score_tasks(options, options.gold, [options.system], on_pair=add)
    if kind == "json":
        summaries = {task: analysis.summary() for task, analysis in analyses.items()}
        _options.emit([json.dumps(summaries, indent=1), "\n"], options)
    elif kind == "html":
        _options.emit(to_html(analyses, f"{options.system} against {options.gold}"), options)
    else:
        is_terminal = options.output == "-" and sys.stdout.isatty()
        width = shutil.get_terminal_size().columns if is_terminal else 100
        _options.emit(to_text(analyses, width), options)


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number, not '{text}'")
    return int(text)


def _kind(options: argparse.Namespace) -> str:
    if options.to or options.json:
        return options.to or "json"
    extension = os.path.splitext(options.output.lower().removesuffix(".gz"))[1]
    if extension not in _KINDS:
        cause = "a report's name must end in .txt, .html or .json; or choose the kind with --to"
        raise InputError(cause, options.output)
    return _KINDS[extension]
