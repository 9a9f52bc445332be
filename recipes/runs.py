"""Training runs that go on where they were when a recipe is started again."""

import argparse
import gc
import json
import os
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ips_allennlp import formats
from ips_allennlp.core.graph import Sentence

_ROOT = Path(__file__).resolve().parents[1]


def begin(description: str | None, folders: Mapping[str, str]) -> argparse.Namespace:
    """Reads a recipe's command line, and goes into the folder `work`."""
    parser = argparse.ArgumentParser(description=description)
    for name, meaning in {**folders, "work": "keeps each step's result"}.items():
        parser.add_argument(name, type=lambda text: Path(text).resolve(), help=meaning)
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    # The configs name their data by relative paths, so that a model holds no path of a machine.
    os.chdir(options.work)
    # The corpora are millions of lasting objects, which the collector would scan again and again.
    gc.set_threshold(200_000)
    return options


def write_once(files: Mapping[str, Iterable[Sentence]]) -> None:
    """As NAME.jsonl. A file appears only when it is whole, so one that is there is done."""
    for name, sentences in files.items():
        if not (path := Path(f"{name}.jsonl")).exists():
            formats.write(sentences, path, "json")


def config(library: str, name: str) -> Path:
    """The config `name` of `training_configs/<library>.libsonnet`, as a file in this folder."""
    path = Path(f"{name}.jsonnet")
    source = _ROOT / "training_configs" / f"{library}.libsonnet"
    path.write_text(f"(import {json.dumps(str(source))}).{name}")
    return path


def trained(library: str, name: str, packages: Sequence[str] = ()) -> Path:
    """The run's folder, once it has its archive. AllenNLP takes a GPU if there is one."""
    run = Path(name)
    if not (run / "model.tar.gz").exists():
        command = [sys.executable, "-m", "allennlp", "train", config(library, name), "-s", name]
        command.append("--recover" if any(run.glob("model_state*")) else "--force")
        command += [f"--include-package={package}" for package in ("ips_allennlp", *packages)]
        settings = {
            # The LSTMs compile a kernel for each shape of batch, and by default too few are kept.
            "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "20000",
            "TORCH_ALLOW_TF32_CUBLAS_OVERRIDE": "1",
            "PYTHONPATH": str(_ROOT),
        }
        subprocess.run(command, check=True, env={**os.environ, **settings})
    return run
