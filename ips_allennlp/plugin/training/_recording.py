"""Keeps a run's record: its config, its commit, the hashes of its inputs, and its scores."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import ips_allennlp
from ips_allennlp.core.errors import InputError
from ips_allennlp.models.bases import BASE_FILES, Base, checksum
from ips_allennlp.models.record import RECORD, Record, Sitting, read_record
from ips_allennlp.plugin.archives import located
from ips_allennlp.plugin.readers import sources_of

_DATA_KEYS = ("train_data_path", "validation_data_path", "test_data_path")
_ARCHIVE_KEYS = ("archive", "parser")
_WEIGHTS_KEY = "weights_file_path"
_FILE_KEYS = (*_ARCHIVE_KEYS, _WEIGHTS_KEY, "pretrained_file", "directory")
_BEST = "best_validation_"
_SCORES = ("LF", "UF", "F1", "LAS", "UAS")


def begin_record(config: dict[str, Any], run: Path) -> None:
    record = read_record(run) or Record(config, started_from=dict(_earlier_records(config)))
    hashes = {name: checksum(path) for name, path in sorted(_inputs(config)) if path.is_file()}
    sitting = Sitting(ips_allennlp.__version__, *_commit(), hashes)
    if sitting not in record.sittings[-1:]:
        record.sittings.append(sitting)
    record.write(run / RECORD)


def end_record(run: str, metrics: Mapping[str, Any]) -> None:
    if (record := read_record(run)) is not None:
        record.scores = {
            name.removeprefix(_BEST): round(100 * score, 2)
            for name, score in metrics.items()
            if name.startswith(_BEST) and name.endswith(_SCORES)
        }
        record.write(Path(run, RECORD))


def _inputs(config: dict[str, Any]) -> Iterator[tuple[str, Path]]:
    """A file that is missing is left for its reader to report."""
    for key in _DATA_KEYS:
        with suppress(InputError):
            yield from ((one.path, Path(one.path)) for one in sources_of(config.get(key)))
    for key, name in set(_settings(config)):
        if key == "base":
            yield from ((f"{name}/{file}", Base.named(name).file(file)) for file in BASE_FILES)
        elif key in _FILE_KEYS:
            yield name, (path := located(name))
            if key == "directory":
                yield from ((f"{name}/{one.name}", one) for one in path.glob("[!.]*"))


def _earlier_records(config: dict[str, Any]) -> Iterator[tuple[str, Record]]:
    """Those of its archives, and of the runs whose weights it starts from."""
    for key, name in _settings(config):
        if key not in (*_ARCHIVE_KEYS, _WEIGHTS_KEY) or not (path := located(name)).exists():
            continue
        if record := read_record(path.parent if key == _WEIGHTS_KEY else path):
            yield name, record


def _settings(section: Any) -> Iterator[tuple[str, str]]:
    """Every key whose value is a string, however deep."""
    pairs = section.items() if isinstance(section, dict) else ()
    for key, value in enumerate(section) if isinstance(section, list) else pairs:
        yield from [(str(key), value)] if isinstance(value, str) else _settings(value)


def _commit() -> tuple[str | None, bool]:
    """An installed package may lie within someone else's repository, which says nothing of it."""
    root = Path(ips_allennlp.__file__).parents[1]

    def git(*arguments: str) -> str:
        command = ["git", "-C", os.fspath(root), *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    with suppress(OSError, subprocess.CalledProcessError):
        if (root / ".git").exists():
            return git("rev-parse", "HEAD"), bool(git("status", "--porcelain", "-uno"))
    return None, False
