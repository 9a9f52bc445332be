"""How a worker gets a parser that is like the main one."""

import os
import pickle
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ips_allennlp.core.errors import ArchiveError
from ips_allennlp.core.version import VERSION
from ips_allennlp.loading._choice import Exported, LateCoreference, open_backend
from ips_allennlp.models import STARTER
from ips_allennlp.runtime import Backend, Parser
from ips_allennlp.runtime.exported import read_exported
from ips_allennlp.runtime.unpacked import Unpacked
from ips_allennlp.runtime.workers import Cluster, LocalWorkers, Workers

_BUNDLED = Path(STARTER).parents[1]
# Whoever asks for smaller batches wants results sooner than a share would give them.
_WHOLE_BATCH = 2000


class Twin(NamedTuple):
    """`paths` are the parser's and any coreference model's, and `options` are `Parser`'s."""

    paths: list[str]
    device: str
    int8: bool
    options: dict[str, Any]

    def here(self, backend: Backend, count: int | None) -> Workers | None:
        """Threads serve a transformer or torch as well, and need no copy of its weights each.

        With `int8` a parse depends on its batch, and so would on how the input is shared.
        """
        if self.options["batch_words"] < _WHOLE_BATCH:
            return None
        embedding = getattr(backend, "embedding", None)
        if embedding is None or embedding.transformers or self.int8:
            return None
        paths = list(map(os.path.abspath, self.paths))
        count = 1 if backend.concurrency < 2 else count
        return LocalWorkers(self._replace(paths=paths).sharing, paths, count)

    def sharing(self, folder: Path) -> bytes:
        """Unpacks the models, and gives the loader of workers that map their weights from there."""
        unpacked: list[Exported | None] = []
        for number, path in enumerate(self.paths):
            files = Unpacked(folder / str(number))
            if exported := read_exported(path):
                files.write(exported[1])
            unpacked.append(exported and (exported[0], files))
        return pickle.dumps(partial(_load, self, None, unpacked))

    def on_a_cluster(self, address: str) -> Workers:
        """A bundled model is found in each worker's own package, and any other by its path."""
        wholes = [Path(one).absolute() for one in self.paths]
        paths = [
            str(one.relative_to(_BUNDLED) if _BUNDLED in one.parents else one) for one in wholes
        ]
        loader = partial(_load, self._replace(paths=paths), _identity(wholes))
        return Cluster(pickle.dumps(loader), address)


def _identity(paths: list[Path]) -> list[str | None]:
    from ips_allennlp.models.bases import checksum

    return [VERSION, *(checksum(one) if one.is_file() else None for one in paths)]


def _load(
    twin: Twin,
    identity: list[str | None] | None,
    unpacked: Sequence[Exported | None] = (None, None),
) -> Parser:
    model, *others = paths = [_BUNDLED / one for one in twin.paths]
    if identity is not None and _identity(paths) != identity:
        raise ArchiveError("a worker lacks this model, or has another release of it", str(model))
    scorer = LateCoreference(others[0], twin.device, 1, unpacked[1]) if others else None
    backend = open_backend(model, twin.device, twin.int8, 1, unpacked[0])
    return Parser(backend, coreference=scorer, **twin.options)
