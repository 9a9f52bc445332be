"""The files that a command's FILE arguments name: files, patterns and whole folders."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ips_allennlp.core.errors import InputError
from ips_allennlp.formats import Source, resolve


def sources(
    names: list[str], encoding: str | None, passed_over: list[str] | None = None
) -> list[Source]:
    """What a folder has that is no document, or holds earlier results, goes to `passed_over`."""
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
            paths = list(
                _documents_in(source.path, encoding, [] if passed_over is None else passed_over)
            )
            if not paths:
                raise InputError("this folder holds no documents", source.path)
        found += [replace(source, path=path, encoding=encoding) for path in paths]
    return found


def _documents_in(folder: str, encoding: str | None, passed_over: list[str]) -> Iterator[str]:
    from ips_allennlp.documents import holds_results
    from ips_allennlp.reading import documents_in

    for path in documents_in(folder, encoding, passed_over.append):
        if holds_results(path):
            passed_over.append(path)
        elif not _is_new_output(path):
            yield path


def _is_new_output(path: str) -> bool:
    """The shell makes the file of `> FILE` before the command runs, and it may lie in a folder."""
    with suppress(OSError, ValueError):
        own = os.stat(path)
        return not own.st_size and os.path.samestat(own, os.stat(sys.stdout.fileno()))
    return False
