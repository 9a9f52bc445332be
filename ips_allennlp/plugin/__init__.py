"""The AllenNLP plugin: all that imports torch or AllenNLP. Importing it registers every part."""

from ips_allennlp.core.installing import require_training

require_training()

from allennlp.common.util import import_module_and_submodules  # noqa: E402

from ips_allennlp.plugin import compat  # noqa: E402

compat.mend_allennlp()
for _part in ("readers", "modules", "ips", "joint", "coreference", "predictor", "training"):
    import_module_and_submodules(f"{__name__}.{_part}")
if compat.is_command():
    compat.extend_command()
