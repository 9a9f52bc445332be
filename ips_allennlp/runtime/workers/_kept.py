"""Finished shares on disk, so that a run which was cut short goes on from where it was."""

import hashlib
import pickle
import shutil
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.files import replacing
from ips_allennlp.core.lines import EmptyFileError, NoDocumentError

# What a handler does with an error depends on its class.
_ERRORS = {one.__name__: one for one in (EmptyFileError, NoDocumentError)}


class Outcome(NamedTuple):
    results: list[Any]
    errors: list[InputError]
    # The name of each one's logger, and its message.
    warnings: list[tuple[str, str]]


class Kept:
    """A folder beside the `output`, with plain data, since a pickle there could run code."""

    def __init__(self, output: str) -> None:
        path = Path(output)
        self._folder = path.with_name(f".{path.name[:100]}.shares")

    def place(self, *work: object) -> Path:
        """It depends on the share's text, on the model, and on every setting."""
        digest = hashlib.sha256()
        pickler = pickle.Pickler(_Hashing(digest), pickle.HIGHEST_PROTOCOL)
        # Otherwise equal data would differ by which of its strings are one object.
        pickler.fast = True
        pickler.dump(work)
        return self._folder / digest.hexdigest()

    def read(self, place: Path) -> Outcome:
        results, errors, warnings = msgspec.msgpack.decode(place.read_bytes())
        return Outcome(
            results, [_ERRORS.get(kind, InputError)(*own) for kind, own in errors], warnings
        )

    def write(self, place: Path, outcome: Outcome) -> None:
        self._folder.mkdir(0o700, exist_ok=True)
        errors = [(type(one).__name__, one.args) for one in outcome.errors]
        with replacing(place) as temporary:
            temporary.write_bytes(
                msgspec.msgpack.encode((outcome.results, errors, outcome.warnings))
            )

    def remove(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


class _Hashing(NamedTuple):
    digest: Any

    def write(self, content: bytes) -> None:
        self.digest.update(content)
