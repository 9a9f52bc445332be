"""The joint parser's transition system and its oracle, as plain symbols. It needs no torch."""

from ips_allennlp.transitions._graphs import graphs_of, replay
from ips_allennlp.transitions._oracle import Oracle, oracle
from ips_allennlp.transitions._steps import Step, steps_of
from ips_allennlp.transitions._system import Action, Kind, State

__all__ = ["Action", "Kind", "Oracle", "State", "Step", "graphs_of", "oracle", "replay", "steps_of"]
