"""Policy gradient, fine-tuning, the console, and the trainer's other parts."""

from ips_allennlp.plugin import compat
from ips_allennlp.plugin.training._console import quieten
from ips_allennlp.plugin.training._recording import end_record
from ips_allennlp.plugin.training._run_setup import set_up_run

# These do nothing unless the run's config names a part of this package.
compat.around_run_folder(set_up_run)
compat.after_training(end_record)
compat.after_logging_begins(quieten)
# The worker of a distributed run has begun its log before it imports this package.
quieten()
