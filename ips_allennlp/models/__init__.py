"""Where a model's files are, apart from how they are loaded."""

from ips_allennlp.models._bases import base_file

__all__ = ["base_file"]
