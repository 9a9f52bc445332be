"""The steps of `Parser.pipe`, in their order. Each takes a stream of documents and gives one.

A long document passes in parts, so a step that needs all of it keeps its state between them.
"""

from ips_allennlp.runtime.steps._entities import FindEntities
from ips_allennlp.runtime.steps._facts import FindFacts, KeepWanted
from ips_allennlp.runtime.steps._graphs import ParseGraphs
from ips_allennlp.runtime.steps._left_out import CountLeftOut, LeftOut
from ips_allennlp.runtime.steps._splitting import SplitText
from ips_allennlp.runtime.steps._step import ErrorHandler, Step, chained
from ips_allennlp.runtime.steps._switching import NoticeSwitches

__all__ = [
    "CountLeftOut",
    "ErrorHandler",
    "FindEntities",
    "FindFacts",
    "KeepWanted",
    "LeftOut",
    "NoticeSwitches",
    "ParseGraphs",
    "SplitText",
    "Step",
    "chained",
]
