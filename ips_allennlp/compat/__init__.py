"""Mends the archived AllenNLP 2.10.1 for today's libraries. Importing this applies it all."""

from ips_allennlp._installing import require_training

require_training()

from ips_allennlp.compat import _commands, _libraries, _trainer, _transformers  # noqa: E402
from ips_allennlp.compat._settings import (  # noqa: E402
    embedded_namespace,
    indexed_feature,
    unknown_token,
)

__all__ = ["embedded_namespace", "indexed_feature", "unknown_token"]

_libraries.apply()
_transformers.apply()
_trainer.apply()
_commands.apply()
