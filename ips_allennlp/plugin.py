"""Importing this registers every AllenNLP component, which `.allennlp_plugins` needs.

That file imports only the module that it names, whereas `--include-package` imports them all.
"""

from allennlp.common.util import import_module_and_submodules

for _package in ("dataset_readers", "modules", "ips", "joint", "predictors", "training"):
    import_module_and_submodules(f"ips_allennlp.{_package}")
