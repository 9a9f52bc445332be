"""DM-style graphs from the Redwoods treebank. Converting needs PyDelphin."""

from ips_allennlp.formats.redwoods._profiles import Item, find_profiles, read_profile
from ips_allennlp.formats.redwoods._splits import COMMIT, CORPORA, Split

__all__ = ["COMMIT", "CORPORA", "Item", "Split", "find_profiles", "read_profile"]
