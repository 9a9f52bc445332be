"""Score a system's graphs, names or coreference as the SemEval and CoNLL scorers do."""

import argparse
import json
from typing import Any

from ips_allennlp.cli import _coreference, _names, _options, _scoring
from ips_allennlp.core.names import NAMES
from ips_allennlp.scoring import SdpScorer, macro_average, micro_average

_ROWS = {"L": "labelled", "U": "unlabelled", "P": "predications", "F": "frames"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "gold", metavar="GOLD", help="a file, or a quoted glob with one file for each task"
    )
    parser.add_argument("system", metavar="SYSTEM", help="likewise; - for standard input")
    parser.add_argument("--by-label", action="store_true", help="add scores for each label")
    parser.add_argument("--by-length", action="store_true", help="add scores for each arc length")
    parser.add_argument(
        "--no-singletons",
        action="store_true",
        help="with --task coreference, leave out entities of one mention",
    )
    _scoring.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    if options.task == _coreference.TASK:
        return _coreference.run(options)
    if options.task == NAMES:
        return _names.run(options)
    results = _scoring.score_tasks(
        options, options.gold, [options.system], breakdowns=options.by_label or options.by_length
    )
    scorers = {task: scored.scorer for task, (scored,) in results.items()}
    reports: dict[str, dict[str, Any]] = {}
    for task, scorer in scorers.items():
        reports[task] = dict(scorer.scores())
        if isinstance(scorer, SdpScorer) and options.by_label:
            reports[task]["by_label"] = scorer.by_label()
        if isinstance(scorer, SdpScorer) and options.by_length:
            reports[task]["by_length"] = scorer.by_length()
    sdp = [scorer for scorer in scorers.values() if isinstance(scorer, SdpScorer)]
    averages = {"micro": micro_average(sdp), "macro": macro_average(sdp)} if len(sdp) > 1 else {}

    if options.json:
        output = (
            {"tasks": reports, **averages} if len(reports) > 1 else next(iter(reports.values()))
        )
        _options.emit([json.dumps(output, indent=1, ensure_ascii=False), "\n"], options)
        return
    sections = [
        (
            f"{task}, scored as {scorer.representation.upper()}"
            if isinstance(scorer, SdpScorer)
            else task,
            reports[task],
        )
        for task, scorer in scorers.items()
    ]
    sections += [(f"{name} average", scores) for name, scores in averages.items()]
    _options.emit(["\n".join(_tables(*section) for section in sections)], options)


def _percent(score: float | None) -> str:
    return "" if score is None else f"{100 * score:.2f}"


def _tables(title: str, report: dict[str, Any]) -> str:
    if "LAS" in report:
        return _options.table(
            [title, "%"], [(name, _percent(score)) for name, score in report.items()]
        )
    rows = [
        [f"{name} ({kind})", *(_percent(report.get(kind + part)) for part in "PRFM")]
        for kind, name in _ROWS.items()
    ]
    tables = [_options.table([title, "P", "R", "F", "M"], rows)]
    for group in ("label", "length"):
        if groups := report.get(f"by_{group}"):
            counted = [
                [
                    name,
                    own["gold"],
                    own["system"],
                    *(_percent(own[score]) for score in ("LP", "LR", "LF")),
                ]
                for name, own in groups.items()
            ]
            tables.append(_options.table([group, "gold", "system", "LP", "LR", "LF"], counted))
    return "\n".join(tables)
