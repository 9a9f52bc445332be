"""The files that a command's FILE arguments name: files, patterns and whole folders."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ips_allennlp.core.errors import InputError
from ips_allennlp.formats import Source, resolve


def sources(names: list[str], encoding: str | None) -> list[Source]:
    if names.count("-") > 1:
        raise InputError("standard input can be read only once")
    for name in names:
        is_prose = " " in name and not re.search(r"[/\\*]|\.\w+$", name)
        if is_prose and not os.path.exists(name):
            cause = "no such file; to parse a text, pipe it in: echo 'Dogs bark.' | ips parse"
            raise InputError(cause, name[:60])
    found: list[Source] = []
    for source in resolve(names):
        paths = [source.path]
        if source.path != "-" and os.path.isdir(source.path):
            paths = [path for path in _files_in(source.path) if not _is_new_output(path)]
            if not paths:
                raise InputError("this folder holds no files", source.path)
        found += [replace(source, path=path, encoding=encoding) for path in paths]
    return found


def _files_in(folder: str) -> Iterator[str]:
    """The files at any depth, by name. Hidden ones, and Office's lock files, are no documents."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith((".", "~$")) or entry.name in ("Thumbs.db", "desktop.ini"):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _files_in(entry.path)
        else:
            yield entry.path


def _is_new_output(path: str) -> bool:
    """The shell makes the file of `> FILE` before the command runs, and it may lie in a folder."""
    with suppress(OSError, ValueError):
        own = os.stat(path)
        return not own.st_size and os.path.samestat(own, os.stat(sys.stdout.fileno()))
    return False
