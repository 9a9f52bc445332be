"""Other processes for a large input: most of a small model's time is Python, under one lock."""

from ips_allennlp.runtime.workers._cluster import Cluster
from ips_allennlp.runtime.workers._kept import Kept
from ips_allennlp.runtime.workers._local import WORTH_STARTING, LocalWorkers
from ips_allennlp.runtime.workers._ordering import Workers
from ips_allennlp.runtime.workers._work import Job

__all__ = ["WORTH_STARTING", "Cluster", "Job", "Kept", "LocalWorkers", "Workers"]
