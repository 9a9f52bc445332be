"""From a network's scores to graphs and tags, on NumPy arrays. Every back end decodes here."""

from ips_allennlp.runtime.decoding._batch import ArcObserver, decode
from ips_allennlp.runtime.decoding._confidence import (
    ARC_FEATURES,
    calibrated,
    fit_calibration,
    uncalibrated,
)
from ips_allennlp.runtime.decoding._language import language_by_tags
from ips_allennlp.runtime.decoding._rows import (
    DISTANCE_KINDS,
    FIRST_WORD,
    NULL,
    ROOT,
    Rows,
    distance_kinds,
)
from ips_allennlp.runtime.decoding._rules import SHAPES, GraphRules, count_rules
from ips_allennlp.runtime.decoding._scheme import HAPPENED, Scheme, Scores, TaskScheme

__all__ = [
    "ARC_FEATURES",
    "DISTANCE_KINDS",
    "FIRST_WORD",
    "HAPPENED",
    "NULL",
    "ROOT",
    "SHAPES",
    "ArcObserver",
    "GraphRules",
    "Rows",
    "Scheme",
    "Scores",
    "TaskScheme",
    "calibrated",
    "count_rules",
    "decode",
    "distance_kinds",
    "fit_calibration",
    "language_by_tags",
    "uncalibrated",
]
