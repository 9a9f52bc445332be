"""A pretrained transformer's tokenizer and config, kept in the archive so that it loads offline."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from allennlp.common import cached_transformers
from transformers import AutoConfig

FOLDER = "transformers"


def transformer_sections(config: Any) -> Iterator[dict[str, Any]]:
    """The indexers and embedders in a config that name a pretrained transformer."""
    if isinstance(config, dict):
        if str(config.get("type")).startswith("pretrained_transformer"):
            yield config
        for value in config.values():
            yield from transformer_sections(value)


def save(config: dict[str, Any], run: str | os.PathLike[str]) -> None:
    for section in transformer_sections(config):
        name = section["model_name"]
        if not (folder := _folder(run, name)).exists():
            options = section.get("tokenizer_kwargs") or {}
            cached_transformers.get_tokenizer(name, **options).save_pretrained(folder)
            options = section.get("transformer_kwargs") or {}
            AutoConfig.from_pretrained(name, **options).save_pretrained(folder)


def use_saved(section: dict[str, Any], run: str | os.PathLike[str] | None) -> None:
    """Points a section at the run's own copy. Archives from earlier releases have none."""
    if run is not None and (folder := _folder(run, section["model_name"])).is_dir():
        section["model_name"] = str(folder)


def _folder(run: str | os.PathLike[str], name: str) -> Path:
    # The name may be a path, which cannot serve as a folder's name.
    return Path(run, FOLDER, hashlib.sha256(name.encode()).hexdigest()[:16])
