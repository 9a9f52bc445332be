"""Policy gradient, fine-tuning, the console, and the trainer's other parts."""

from ips_allennlp import compat  # noqa: F401
from ips_allennlp.training import _console, _run_setup

_console.install()
_run_setup.install()
