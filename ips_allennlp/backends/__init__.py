"""Run a model's networks: `onnx` for exported models, and `torch` for any archive."""

from ips_allennlp.backends._choice import open_backend
from ips_allennlp.backends._stored import (
    FOLDER,
    FORMAT_VERSION,
    MANIFEST,
    WEIGHTS,
    Manifest,
    Pieces,
)

__all__ = ["FOLDER", "FORMAT_VERSION", "MANIFEST", "WEIGHTS", "Manifest", "Pieces", "open_backend"]
