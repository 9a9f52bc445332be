"""Trains from the shipped configs in this process, and scores the archives."""

import json
import logging
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

from _jsonnet import evaluate_snippet
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.util import import_module_and_submodules

import ips_allennlp
from benchmarks.corpus import Corpus, remember
from ips_allennlp import Sentence, formats
from ips_allennlp.core.collector import collect_seldom
from ips_allennlp.runtime import Parser
from ips_allennlp.scoring import SdpScorer, align, paired_bootstrap

Config = dict[str, Any]
Counts = list[tuple[int, int, int]]

SEEDS = ("random_seed", "numpy_seed", "pytorch_seed")
_CONFIGS = Path(__file__).resolve().parents[1] / "training_configs"

import_module_and_submodules("ips_allennlp")


def config(
    expression: str,
    corpus: Corpus,
    tasks: Sequence[str],
    parts: tuple[str, str] = ("fit", "held_out"),
) -> Config:
    """`expression` is Jsonnet, in which `ips` is training_configs/ips.libsonnet.

    It can import the other shipped configs. `parts` are those to train and to validate on.
    """
    source = f"local ips = import 'ips.libsonnet'; {expression}"
    folders = [str(_CONFIGS), str(_CONFIGS / "paper")]
    settings: Config = json.loads(
        evaluate_snippet("benchmark", source, jpathdir=folders, ext_vars=dict(os.environ))
    )
    for key, part in zip(("train_data_path", "validation_data_path"), parts, strict=True):
        settings[key] = {task: str(corpus.path(task, part)) for task in tasks}
    return settings


def supervised(settings: Config) -> Config:
    return {**settings, "trainer": {**settings["trainer"], "callbacks": []}}


def fine_tuning(settings: Config, archive: Path, seed: int, **changes: Any) -> Config:
    """The policy-gradient phase of `settings` alone, from its supervised `archive`."""
    callback = {**settings["trainer"]["callbacks"][0], **changes, "archive": str(archive)}
    return {
        **settings,
        **dict.fromkeys(SEEDS, seed),
        "vocabulary": {"type": "from_files", "directory": str(archive)},
        "trainer": {
            **settings["trainer"],
            "num_epochs": callback["epochs"],
            "callbacks": [callback],
        },
    }


def train(settings: Config, folder: Path) -> Path:
    """Returns the archive. A finished run is kept, and an interrupted one goes on."""
    archive = folder.resolve() / "model.tar.gz"
    folder.parent.mkdir(parents=True, exist_ok=True)
    remember(folder.with_name(f"{folder.name}.json"), json.dumps(settings, sort_keys=True))
    if archive.exists():
        return archive
    collect_seldom()
    # AllenNLP takes over the root logger, and standard output is for the table.
    root = logging.getLogger()
    handlers, level, hook = list(root.handlers), root.level, sys.excepthook
    resumes = any(folder.glob("model_state_*.th"))
    with open(folder.with_name(f"{folder.name}.log"), "a") as log:
        try:
            with redirect_stdout(log), redirect_stderr(log):
                train_model(
                    Params(json.loads(json.dumps(settings))),
                    str(folder),
                    recover=resumes,
                    force=not resumes,
                    file_friendly_logging=True,
                )
        finally:
            root.handlers[:], sys.excepthook = handlers, hook
            root.setLevel(level)
    return archive


def metrics(archive: Path) -> dict[str, Any]:
    return json.loads(archive.with_name("metrics.json").read_text())


def counts(archive: Path, gold: Sequence[Sentence], task: str, part: str) -> Counts:
    """Each sentence's gold, system and correct arcs. The parses stay beside the archive."""
    output = archive.with_name(f"{archive.name.partition('.')[0]}.{task}.{part}.jsonl")
    if not output.exists():
        formats.write(parses(ips_allennlp.load(archive), gold, task), output, "json")
    return scored(gold, formats.read(output))


def parses(parser: Parser, gold: Sequence[Sentence], task: str | None = None) -> list[Sentence]:
    return list(parser.parse_sentences((replace(one, graphs={}) for one in gold), task))


def scored(gold: Sequence[Sentence], parsed: Iterable[Sentence]) -> Counts:
    scorer = SdpScorer()
    return [scorer.add(*pair) for pair in align(gold, parsed)]


def pooled(runs: Sequence[Counts]) -> Counts:
    """Adds up several tasks' or seeds' counts by sentence, which is the bootstrap's unit."""
    if len(set(map(len, runs))) > 1:
        raise SystemExit("the tasks' dev files must hold the same sentences")
    return [tuple(map(sum, zip(*own, strict=True))) for own in zip(*runs, strict=True)]


def labelled_f(by_sentence: Counts) -> float:
    gold, system, correct = map(sum, zip(*by_sentence, strict=True))
    return 200 * correct / (gold + system)


def interval(by_sentence: Counts) -> str:
    """LF with its 95% bootstrap interval, which is that of its gain over finding nothing."""
    result = paired_bootstrap([(gold, 0, 0) for gold, _, _ in by_sentence], by_sentence)
    return f"{100 * result.b:.2f} ({100 * result.low:.1f} to {100 * result.high:.1f})"


def gain(before: Counts, after: Counts) -> str:
    result = paired_bootstrap(before, after)
    low, difference, high = (100 * value for value in (result.low, result.difference, result.high))
    p = f"p = {result.p:.3f}" if result.p >= 0.001 else "p < 0.001"
    return f"{difference:+.2f} ({low:+.2f} to {high:+.2f}), {p}"
