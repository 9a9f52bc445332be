"""Trains the runs of `training_configs/joint.libsonnet`, and counts what each gets right."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.training import Counts
from ips_allennlp import Sentence
from ips_allennlp.core.graph import ROLES, SYNTAX
from ips_allennlp.scoring import ConllScorer
from recipes.joint import TABLES
from recipes.packing import pack
from recipes.runs import Recipe

FIGURES = {SYNTAX: "LAS", ROLES: "semantic F1"}


def exported(recipe: Recipe, run: str) -> Path:
    if not (path := Path(f"{run}.tar.gz")).exists():
        pack(recipe.trained("joint", run), path, None if run == "syntax_mode" else TABLES)
    return path


def counts(golds: Sequence[Sentence], parses: Iterable[Sentence]) -> dict[str, Counts]:
    """By task, each sentence's gold, system and correct arcs, as the CoNLL scorer has them."""
    found: dict[str, Counts] = {task: [] for task in FIGURES}
    for pair in zip(golds, parses, strict=True):
        for task, (wanted, given) in ConllScorer().arcs(*pair).items():
            found[task].append((len(wanted), len(given), len(wanted & given)))
    return found
