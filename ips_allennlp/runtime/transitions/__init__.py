"""The joint parser's transition system and its oracle, as plain symbols. It needs no torch."""

from ips_allennlp.runtime.transitions._oracle import graphs_of, oracle, replay
from ips_allennlp.runtime.transitions._system import Action, Kind, State

__all__ = ["Action", "Kind", "State", "graphs_of", "oracle", "replay"]
