"""Semantic dependency parsing for AllenNLP. Importing this imports neither torch nor AllenNLP."""

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from ips_allennlp.core.errors import ArchiveError, InputError
from ips_allennlp.core.graph import Edge, Graph, Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.models import STARTER, path_of

if TYPE_CHECKING:
    from ips_allennlp.runtime import Parser

__version__ = "0.2.0"
__all__ = ["STARTER", "ArchiveError", "Edge", "Graph", "InputError", "Limits", "Sentence", "load"]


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
) -> "Parser":
    """The starter model, an exported model, or an archive of either parser.

    `spacy_model` names the spaCy pipeline that splits text, and tags it for a model that reads
    tags; `blank:LANG` is a language's tokenizer alone. `limits` default to the archive's own.
    `int8` is faster on a CPU, but lets a close decision depend on the sentence's batch.
    `threads` defaults to the cores that the process may use. Propositions and edges whose
    confidence is under `min_confidence` are left out. `language` is that of every text, which is
    otherwise identified, and not parsed if the model does not know it.
    """
    from ips_allennlp.runtime import Parser, open_backend

    return Parser(
        open_backend(path_of(archive), device, int8, threads),
        limits=limits,
        spacy_model=spacy_model,
        batch_words=batch_words,
        min_confidence=min_confidence,
        language=language,
    )


# AllenNLP imports only the module that `.allennlp_plugins` names.
if "allennlp.commands" in sys.modules:
    import_module("ips_allennlp.plugin")
