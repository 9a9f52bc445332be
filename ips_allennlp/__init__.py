"""Semantic dependency parsing for AllenNLP. Importing this imports neither torch nor AllenNLP."""

import os
import sys
from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ips_allennlp.core.errors import ArchiveError, InputError
from ips_allennlp.core.graph import Edge, Graph, Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.core.version import VERSION
from ips_allennlp.models import STARTER, coreference_for, path_of

if TYPE_CHECKING:
    from ips_allennlp.index import Index
    from ips_allennlp.runtime import Parser

__version__ = VERSION
__all__ = [
    "STARTER",
    "ArchiveError",
    "Edge",
    "Graph",
    "InputError",
    "Limits",
    "Sentence",
    "load",
    "open_index",
]


def load(
    archive: str | os.PathLike[str] | None = None,
    *,
    device: str = "cpu",
    limits: Limits | None = None,
    spacy_model: str | None = None,
    batch_words: int = 2000,
    int8: bool = False,
    threads: int | None = None,
    min_confidence: float | None = None,
    language: str | None = None,
    entities: bool | str | os.PathLike[str] = True,
    aliases: str | os.PathLike[str] | Mapping[str, str] | None = None,
    scheduler: str | None = None,
) -> "Parser":
    """The starter model, an exported model, or an archive of either parser.

    `spacy_model` names the spaCy pipeline that splits text, and tags it for a model that reads
    tags; `blank:LANG` is a language's tokenizer alone. `limits` default to the archive's own.
    `int8` runs your own float model faster, but lets a close decision depend on the batch.
    `threads` defaults to the cores that the process may use, and is also the number of worker
    processes for a large input. Propositions and edges whose
    confidence is under `min_confidence` are left out. `language` is that of every text, which is
    otherwise identified, and not parsed if the model does not know it. `entities` may be
    false, or name a coreference model in place of the one that goes with an English parser.
    `aliases` is a table with the columns `alias` and `name`, or a mapping from alias to name.
    With a Dask `scheduler`'s address, `pipe` parses on its workers.
    """
    from ips_allennlp.documents import read_aliases
    from ips_allennlp.loading import LateCoreference, Twin, open_backend, open_coreference
    from ips_allennlp.runtime import Parser

    if aliases is not None and entities is False:
        raise InputError("aliases name entities, so they cannot be used without those")
    own_names = None if aliases is None else read_aliases(aliases)
    backend, coreference = open_backend(path_of(archive), device, int8, threads), None
    if not isinstance(entities, bool):
        coreference = open_coreference(entities, device, threads)
    elif entities and "en" in (backend.languages or ()):
        coreference = LateCoreference(coreference_for(archive), device, threads)
    options: dict[str, Any] = {"limits": limits, "spacy_model": spacy_model, "aliases": own_names}
    options |= {"batch_words": batch_words, "min_confidence": min_confidence, "language": language}
    named = coreference_for(archive) if isinstance(entities, bool) else entities
    paths = [path_of(archive), *[named] * (coreference is not None)]
    twin = Twin([os.fspath(one) for one in paths], device, int8, options)
    workers = twin.on_a_cluster(scheduler) if scheduler else twin.here(backend, threads)
    return Parser(backend, coreference=coreference, workers=workers, **options)


def open_index(path: str | os.PathLike[str]) -> "Index":
    """The file that `ips index` wrote, for `Parser.ask`."""
    from ips_allennlp.index import Index

    return Index(path)


# AllenNLP imports only the module that `.allennlp_plugins` names.
if "allennlp.commands" in sys.modules:
    import_module("ips_allennlp.plugin")
