"""The steps of `Parser.pipe`, in their order. Each takes a stream of documents and gives one.

A long document passes in parts, so a step that needs all of it keeps its state between them.
"""

from ips_allennlp.runtime.steps._facts import FindFacts, KeepWanted
from ips_allennlp.runtime.steps._graphs import ParseGraphs
from ips_allennlp.runtime.steps._left_out import CountLeftOut
from ips_allennlp.runtime.steps._splitting import SplitText
from ips_allennlp.runtime.steps._step import ErrorHandler, Step, chained

__all__ = [
    "CountLeftOut",
    "ErrorHandler",
    "FindFacts",
    "KeepWanted",
    "ParseGraphs",
    "SplitText",
    "Step",
    "chained",
]
