"""The joint parser's decoding, on NumPy arrays, and the stacks that its training uses too."""

from ips_allennlp.runtime.decoding.joint._batch import Observer, decode
from ips_allennlp.runtime.decoding.joint._confidence import FEATURES
from ips_allennlp.runtime.decoding.joint._inputs import JointInput, Reading, mark_numbers
from ips_allennlp.runtime.decoding.joint._inventory import Inventory, padded
from ips_allennlp.runtime.decoding.joint._memory import (
    SENSE,
    STACKS,
    Memory,
    Network,
    Table,
)
from ips_allennlp.runtime.decoding.joint._search import search
from ips_allennlp.runtime.decoding.joint._trace import (
    DISTANCES,
    FACTS,
    LINKS,
    WORDS,
    Trace,
    traces_of,
)

__all__ = [
    "DISTANCES",
    "FACTS",
    "FEATURES",
    "LINKS",
    "SENSE",
    "STACKS",
    "WORDS",
    "Inventory",
    "JointInput",
    "Memory",
    "Network",
    "Observer",
    "Reading",
    "Table",
    "Trace",
    "decode",
    "mark_numbers",
    "padded",
    "search",
    "traces_of",
]
