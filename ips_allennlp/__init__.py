"""Semantic dependency parsing for AllenNLP. Importing this imports neither torch nor AllenNLP."""

import os
from typing import TYPE_CHECKING

from ips_allennlp.errors import ArchiveError, InputError
from ips_allennlp.graph import Edge, Graph, Sentence
from ips_allennlp.limits import Limits

if TYPE_CHECKING:
    from ips_allennlp.predictors.parser import Parser

__version__ = "0.1.0"
__all__ = ["ArchiveError", "Edge", "Graph", "InputError", "Limits", "Sentence", "load"]

_STARTER = os.path.join(os.path.dirname(__file__), "starter", "model.tar.gz")
_STARTER = os.environ.get("IPS_TEST_STARTER", _STARTER)


def load(
    archive: str | os.PathLike[str] | None = None,
    *,
    device: str = "cpu",
    limits: Limits | None = None,
    spacy_model: str | None = None,
    batch_words: int = 2000,
    int8: bool = False,
) -> "Parser":
    """The starter model, or an archive of either parser.

    `spacy_model` names the spaCy pipeline that splits text, and tags it for a model that reads
    tags; `blank:LANG` is a language's tokenizer alone. `limits` default to the archive's own.
    `int8` can be faster on a CPU, but lets a close decision depend on the sentence's batch.
    """
    from ips_allennlp.modules.archives import load_model
    from ips_allennlp.predictors.parser import Parser

    model, reader = load_model(_STARTER if archive is None else archive)
    return Parser(
        model,
        reader,
        device=device,
        limits=limits,
        spacy_model=spacy_model,
        batch_words=batch_words,
        int8=int8,
    )
