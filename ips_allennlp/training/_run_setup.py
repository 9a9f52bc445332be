"""Completes a config as `allennlp train` begins, so that the run's archive stands alone."""

import os
import shutil
from pathlib import Path
from typing import Any

from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.training import util as training_util

from ips_allennlp.dataset_readers import transformer_files
from ips_allennlp.modules.archives import is_parser_config, unpacked
from ips_allennlp.training._console import quieten_for
from ips_allennlp.training.finetuning import complete_from_archive

_create_folder = training_util.create_serialization_dir


def install() -> None:
    """AllenNLP has no hook before it writes the config, and calls this function just before."""
    training_util.create_serialization_dir = _set_up_run  # type: ignore[assignment]


def _set_up_run(params: Params, run: str | os.PathLike[str], recover: bool, force: bool) -> None:
    config: dict[str, Any] = params.params
    quieten_for(config)
    source = complete_from_archive(config)
    if source is not None and Path(source).resolve().is_relative_to(Path(run).resolve()):
        raise ConfigurationError(
            f"the run's folder {run} holds the archive that it starts from; choose another folder"
        )
    has_transformer = is_parser_config(config) and any(
        transformer_files.transformer_sections(config)
    )
    files = Path(run, transformer_files.FOLDER)
    # A run that an earlier release began can be recovered only with its config unchanged.
    bundles = has_transformer and (files.exists() or not recover)
    if bundles and files.name not in (included := config.get("include_in_archive") or []):
        config["include_in_archive"] = [*included, files.name]

    _create_folder(params, run, recover, force)

    if bundles and source is not None:
        with unpacked(source) as folder:
            if (folder / files.name).is_dir():
                shutil.copytree(folder / files.name, files, dirs_exist_ok=True)
    if bundles:
        transformer_files.save(config, run)
