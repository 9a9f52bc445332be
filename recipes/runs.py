"""Training runs that go on where they were when a recipe is started again."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[1]


def config(library: str, name: str) -> Path:
    """The config `name` of `training_configs/<library>.libsonnet`, as a file in this folder."""
    path = Path(f"{name}.jsonnet")
    source = _ROOT / "training_configs" / f"{library}.libsonnet"
    path.write_text(f"(import {json.dumps(str(source))}).{name}")
    return path


def trained(library: str, name: str, packages: Sequence[str] = ()) -> Path:
    """The run's folder, once it has its archive. `packages` register further components."""
    run = Path(name)
    if not (run / "model.tar.gz").exists():
        command = [sys.executable, "-m", "allennlp", "train", config(library, name), "-s", name]
        command.append("--recover" if any(run.glob("model_state*")) else "--force")
        command += [f"--include-package={package}" for package in ("ips_allennlp", *packages)]
        # The LSTMs compile a kernel for each shape of batch, and by default too few are kept.
        settings = {"ONEDNN_PRIMITIVE_CACHE_CAPACITY": "20000", "PYTHONPATH": str(_ROOT)}
        subprocess.run(command, check=True, env={**os.environ, **settings})
    return run
