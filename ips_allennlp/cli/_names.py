"""`ips score --task names`: precision, recall and F1 of whole names, by type and in all."""

import argparse
import json

from ips_allennlp import formats
from ips_allennlp.cli import _options, _scoring
from ips_allennlp.core.names import NAMES
from ips_allennlp.scoring import NameScorer, align


def run(options: argparse.Namespace) -> None:
    _scoring.check_files(options, options.gold, options.system)
    files = [formats.resolve_one(name) for name in (options.gold, options.system)]
    scorer = NameScorer()
    for pair in align(*(_options.read(file, options) for file in files)):
        for sentence in pair:
            if sentence.names is None and sentence.tokens:
                raise sentence.error("this sentence has no names to score, not even an empty list")
        scorer.add(*pair)
    scores = scorer.scores()
    rows = [
        [kind, own["gold"], own["system"], *(f"{100 * own[key]:.2f}" for key in ("P", "R", "F1"))]
        for kind, own in (*scores["by_type"].items(), ("all", scores))
    ]
    table = _options.table([NAMES, "gold", "system", "P", "R", "F1"], rows)
    _options.emit([json.dumps(scores, indent=1), "\n"] if options.json else [table], options)
