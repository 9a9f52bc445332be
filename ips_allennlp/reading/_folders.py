"""The documents in a folder."""

import os
from collections.abc import Callable, Iterator

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.lines import opened
from ips_allennlp.reading._kinds import is_document

# Browsers keep a saved page's pictures and scripts in a folder of its name and such an ending.
_BESIDE_A_PAGE = ("_files", "-Dateien", "_fichiers", "_archivos", "_arquivos", "_bestanden")


def documents_in(
    folder: str, encoding: str | None, pass_over: Callable[[str], None]
) -> Iterator[str]:
    """Their paths, at any depth and by name. Hidden files and Office's locks go unmentioned."""
    entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    names = {entry.name for entry in entries}
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name in ("Thumbs.db", "desktop.ini"):
            continue
        if entry.is_dir(follow_symlinks=False) and not _is_beside_a_page(entry.name, names):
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
