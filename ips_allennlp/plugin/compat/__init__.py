"""Every change that this package makes to AllenNLP. It changes no other library.

Importing the plugin calls `mend_allennlp` and sets the hooks. The rest is asked for by the
`allennlp` command, or by a run of one of our parsers.
"""

from ips_allennlp.plugin.compat import _importing, _trainer, _transformers
from ips_allennlp.plugin.compat._command import extend_command, is_command
from ips_allennlp.plugin.compat._runs import (
    after_logging_begins,
    after_training,
    around_run_folder,
    compress_archives_quickly,
    hide_finished_bars,
)
from ips_allennlp.plugin.compat._settings import (
    embedded_namespace,
    indexed_feature,
    read_share,
    unknown_token,
)

__all__ = [
    "after_logging_begins",
    "after_training",
    "around_run_folder",
    "compress_archives_quickly",
    "embedded_namespace",
    "extend_command",
    "hide_finished_bars",
    "indexed_feature",
    "is_command",
    "mend_allennlp",
    "read_share",
    "unknown_token",
]


def mend_allennlp() -> None:
    """What AllenNLP 2.10.1 does wrong, or fails at on today's torch and transformers."""
    _importing.mend()
    _transformers.mend()
    _trainer.mend()
