"""The models in the package, and where a model's files are, apart from how they are loaded."""

from ips_allennlp.models._bundled import BUNDLED, STARTER, coreference_for, path_of

__all__ = ["BUNDLED", "STARTER", "coreference_for", "path_of"]
