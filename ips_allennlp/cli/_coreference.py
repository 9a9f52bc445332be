"""`ips score --task coreference`: MUC, B³, CEAF and their mean."""

import argparse
import json

from ips_allennlp import formats
from ips_allennlp.cli import _options, _scoring
from ips_allennlp.core.errors import InputError
from ips_allennlp.scoring import CoreferenceScorer, align

TASK = "coreference"
_ROWS = {
    "MUC": "MUC",
    "B3": "B³",
    "CEAFe": "CEAF (entities)",
    "CoNLL": "mean",
    "mentions": "mentions",
}


def run(options: argparse.Namespace) -> None:
    """The gold file says where documents begin."""
    _scoring.check_files(options, options.gold, options.system)
    files = [formats.resolve_one(name) for name in (options.gold, options.system)]
    pairs = list(align(*(_options.read(file, options) for file in files)))
    scorer, system = CoreferenceScorer(), iter([found for _, found in pairs])
    for gold in formats.by_document(expected for expected, _ in pairs):
        both = map(formats.scored_entities, (gold, [next(system) for _ in gold]))
        least = 1 + options.no_singletons
        scorer.add(*([marks for marks in own if len(marks) >= least] for own in both))
    for file, side in zip(files, ("gold", "system"), strict=True):
        if not scorer.counts[f"mentions {side}"]:
            raise InputError("this file marks no coreference at all", file.path, 1)
    scores = scorer.scores()
    rows = [
        [name, *(f"{100 * scores[key]:.2f}" if key in scores else "" for key in keys)]
        for metric, name in _ROWS.items()
        for keys in [[f"{metric}_{part}" for part in ("P", "R", "F1")]]
    ]
    table = _options.table([TASK, "P", "R", "F1"], rows)
    _options.emit([json.dumps(scores, indent=1), "\n"] if options.json else [table], options)
