"""Write the training configs and fixtures to a folder."""

import argparse
import shutil
from pathlib import Path

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.installing import training_advice
from ips_allennlp.core.templates import TEMPLATES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)


def run(options: argparse.Namespace) -> None:
    copies = {
        options.folder / path.relative_to(TEMPLATES): path
        for name in ("training_configs", "fixtures")
        for path in sorted((TEMPLATES / name).rglob("*"))
        if path.is_file()
    }
    for target, source in copies.items():
        if target.exists() and target.read_bytes() != source.read_bytes():
            raise InputError("exists with other content, so nothing was written", str(target))
    for target, source in copies.items():
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    # With this file, the `allennlp` commands need no --include-package in that folder.
    if not (plugins := options.folder / ".allennlp_plugins").exists():
        plugins.write_text("ips_allennlp\n")
    alias = options.folder / "configs"
    if not alias.exists():
        try:
            alias.symlink_to("training_configs", target_is_directory=True)
        except OSError:
            # Windows allows links only to some users.
            shutil.copytree(options.folder / "training_configs", alias)
    print(f"In {options.folder}, run:")
    print("  allennlp train configs/ips_mtl.jsonnet -s runs/first --include-package ips_allennlp")
    if advice := training_advice():
        print(f"But first: {advice}")
