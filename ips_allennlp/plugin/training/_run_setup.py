"""Completes a config as `allennlp train` begins, so that the run's archive stands alone."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from allennlp.common import Params
from allennlp.common.checks import ConfigurationError

from ips_allennlp.models.record import RECORD
from ips_allennlp.plugin.archives import is_config_of, unpacked
from ips_allennlp.plugin.compat import compress_archives_quickly
from ips_allennlp.plugin.modules.parser_model import StoredModel
from ips_allennlp.plugin.readers import transformer_files
from ips_allennlp.plugin.training._console import quieten_for
from ips_allennlp.plugin.training._recording import begin_record
from ips_allennlp.plugin.training.finetuning import complete_from_archive


def set_up_run(
    create_folder: Callable[..., None],
    params: Params,
    run: str | os.PathLike[str],
    recover: bool,
    force: bool,
) -> None:
    config: dict[str, Any] = params.params
    quieten_for(config)
    source = complete_from_archive(config)
    if source is not None and Path(source).resolve().is_relative_to(Path(run).resolve()):
        raise ConfigurationError(
            f"the run's folder {run} holds the archive that it starts from; choose another folder"
        )
    is_ours = is_config_of(config, StoredModel)
    has_transformer = is_ours and any(transformer_files.transformer_sections(config))
    files = Path(run, transformer_files.FOLDER)
    # A run that an earlier release began can be recovered only with its config unchanged.
    bundles = has_transformer and (files.exists() or not recover)
    records = is_ours and (Path(run, RECORD).exists() or not recover)
    for name in [files.name] * bundles + [RECORD] * records:
        if name not in (included := config.get("include_in_archive") or []):
            config["include_in_archive"] = [*included, name]

    create_folder(params, run, recover, force)
    if is_ours:
        compress_archives_quickly()
    if records:
        begin_record(config, Path(run))

    if bundles and source is not None:
        with unpacked(source) as folder:
            if (folder / files.name).is_dir():
                shutil.copytree(folder / files.name, files, dirs_exist_ok=True)
    if bundles:
        transformer_files.save(config, run)
