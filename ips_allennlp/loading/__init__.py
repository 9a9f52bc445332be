"""Opens stored models on the back end that they need. It stands above both back ends."""

from ips_allennlp.loading._choice import LateCoreference, open_backend, open_coreference
from ips_allennlp.loading._twins import Twin

__all__ = ["LateCoreference", "Twin", "open_backend", "open_coreference"]
