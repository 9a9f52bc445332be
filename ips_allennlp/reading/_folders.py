"""The documents in a folder."""

import os
from collections.abc import Callable, Iterator

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.lines import opened
from ips_allennlp.reading._kinds import is_document

# Browsers keep a saved page's pictures and scripts in a folder of its name and such an ending.
_BESIDE_A_PAGE = ("_files", "-Dateien", "_fichiers", "_archivos", "_arquivos", "_bestanden")
# What Windows, Spark and Dask leave in a folder.
_BOOKKEEPING = ("Thumbs.db", "desktop.ini", "_SUCCESS", "_metadata", "_common_metadata")


def documents_in(
    folder: str, encoding: str | None, pass_over: Callable[[str], None]
) -> Iterator[str]:
    """Their paths, at any depth and by name. Hidden files and Office's locks go unmentioned."""
    entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    names = {entry.name for entry in entries}
    has_parquet = any(name.endswith(".parquet") and name[0] != "_" for name in names)
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name in _BOOKKEEPING:
            continue
        # Spark keeps its logs and unfinished parts under such names.
        if has_parquet and entry.name.startswith("_"):
            pass_over(entry.path)
        elif entry.is_dir(follow_symlinks=False) and not _is_beside_a_page(entry.name, names):
            yield from documents_in(entry.path, encoding, pass_over)
        elif entry.is_file() and _may_be_document(entry.path, encoding):
            yield entry.path
        else:
            pass_over(entry.path)


def _is_beside_a_page(name: str, names: set[str]) -> bool:
    stems = (name.removesuffix(ending) for ending in _BESIDE_A_PAGE if name.endswith(ending))
    return any(f"{stem}{own}" in names for stem in stems for own in (".html", ".htm"))


def _may_be_document(path: str, encoding: str | None) -> bool:
    try:
        with opened(path) as stream:
            return is_document(path, stream.peek(1024), encoding)
    except InputError:
        # Reading it will name the cause.
        return True
