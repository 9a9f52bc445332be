"""Training runs that go on where they were when a recipe is started again."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

import torch
from joblib import cpu_count

from ips_allennlp import formats
from ips_allennlp.core.collector import collect_seldom
from ips_allennlp.core.graph import Sentence
from ips_allennlp.models.bases import CONFIG, Base

Item = TypeVar("Item")
_ROOT = Path(__file__).resolve().parents[1]
_TRIAL_SENTENCES = 100
_MOST_LOADERS = 12
_KEPT_MEMORY = (
    "glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=4000000000:glibc.malloc.hugetlb=1"
)


@dataclass(frozen=True)
class Recipe:
    """A recipe's options. Its files are in the working folder, and each is there whole or not."""

    corpora: Path
    workers: int = 1
    is_trial: bool = False
    base: str | None = None
    teacher: str = "roberta"

    @classmethod
    def begin(cls, description: str | None) -> "Recipe":
        """Reads the command line, and goes into the folder `work`."""
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("corpora", type=Path, help="what python -m recipes.corpora wrote")
        parser.add_argument("work", type=Path, help="keeps each step's result")
        parser.add_argument(
            "--workers",
            type=int,
            default=1 if torch.cuda.is_available() else 2,
            help="processes that train on the CPU; with 1, a GPU is used if there is one",
        )
        parser.add_argument(
            "--trial", action="store_true", help="pass through every step, on a few sentences"
        )
        parser.add_argument("--base", help="another RoBERTa to adapt, by its name or folder")
        parser.add_argument("--teacher", default="roberta", help="the model that is learnt from")
        options = parser.parse_args()
        base, teacher = (
            os.path.abspath(one) if one and os.path.exists(one) else one
            for one in (options.base, options.teacher)
        )
        recipe = cls(options.corpora.resolve(), options.workers, options.trial, base, teacher)
        options.work.mkdir(parents=True, exist_ok=True)
        # The configs name their data by relative paths, so that a model holds no path of a machine.
        os.chdir(options.work)
        collect_seldom()
        return recipe

    @property
    def has_gpu(self) -> bool:
        return self.workers == 1 and torch.cuda.is_available()

    def some(self, items: Iterable[Item]) -> Iterator[Item]:
        """All of them, unless this is a trial."""
        return islice(items, _TRIAL_SENTENCES if self.is_trial else None)

    def write(self, files: Mapping[str, Iterable[Sentence]]) -> None:
        """Each as NAME.jsonl, unless that is there. So give generators, which then never run."""
        for name, sentences in files.items():
            if not (path := Path(f"{name}.jsonl")).exists():
                formats.write(sentences, path, "json")

    def config(self, library: str, name: str) -> Path:
        """The config `name` of `training_configs/<library>.libsonnet`, as a file in this folder."""
        settings: dict[str, object] = {"workers": self.workers, "is_trial": self.is_trial}
        if self.has_gpu:
            settings.update(loaders=min(_MOST_LOADERS, cpu_count() - 1))
        if self.base is not None:
            width = json.loads(Base.named(self.base).file(CONFIG).read_bytes())["hidden_size"]
            settings.update(base=self.base, width=width)
        source = json.dumps(str(_ROOT / "training_configs" / f"{library}.libsonnet"))
        path = Path(f"{name}.jsonnet")
        path.write_text(f"((import {source}) + {json.dumps(settings)}).{name}")
        return path

    def trained(self, library: str, name: str) -> Path:
        """The run's folder, once it has finished. One that is interrupted writes no metrics."""
        run = Path(name)
        if not all((run / file).exists() for file in ("model.tar.gz", "metrics.json")):
            command = [sys.executable, "-m", "allennlp", "train", self.config(library, name)]
            command += ["-s", name, "--include-package", "ips_allennlp"]
            command.append("--recover" if any(run.glob("model_state*")) else "--force")
            settings = {
                # A step's large tensors reuse the last step's memory, in place of new pages.
                "GLIBC_TUNABLES": _KEPT_MEMORY,
                "TORCH_ALLOW_TF32_CUBLAS_OVERRIDE": "1",
                "PYTHONPATH": os.pathsep.join(filter(None, [str(_ROOT), os.getenv("PYTHONPATH")])),
                **({"OMP_NUM_THREADS": "1"} if self.workers > 1 else {}),
            }
            subprocess.run(command, check=True, env={**os.environ, **settings})
        return run


def read(*names: str) -> Iterator[Sentence]:
    """What `Recipe.write` wrote."""
    for name in names:
        yield from formats.read(f"{name}.jsonl")
