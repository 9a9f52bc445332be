"""The models in the package, and where a model's files are, apart from how they are loaded."""

import os

from ips_allennlp.models._bases import base_file

__all__ = ["STARTER", "base_file", "path_of"]

STARTER = os.path.join(os.path.dirname(__file__), "starter", "model.tar.gz")
_BUNDLED = {"starter": STARTER}


def path_of(model: str | os.PathLike[str] | None) -> str | os.PathLike[str]:
    """Wherever a model's path is expected, a bundled model's plain name stands for it."""
    return _BUNDLED.get(model, model) if isinstance(model, str) else model or STARTER
