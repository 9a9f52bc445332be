"""Runs the graphs of exported-model format 1 as if they were today's.

Past the encoder they have no padding: NULL, ROOT and all the words are nodes in one list.
"""

import numpy

from ips_allennlp.runtime.decoding import FIRST_WORD
from ips_allennlp.runtime.network import Arrays, RunGraph

_BY_WORD = ("pos", "lemmas", "upos", "frames")


def run_format1(run: RunGraph, graph: str, arrays: Arrays) -> Arrays:
    kind = graph.partition(".")[0]
    if kind == "encoder":
        layout = _layout(arrays)
        outputs = {**run(graph, {**arrays, **layout}), **layout}
        nodes = layout["nodes"]
    else:
        nodes = arrays["nodes"]
        outputs = run(graph, {**arrays, **_as_nodes(kind, arrays)})
    if kind == "step":
        outputs["scores"] += arrays["pair_scores"][arrays["sentence"], arrays["word"]]
    by_word = {name: outputs[name][nodes[:, FIRST_WORD:]] for name in _BY_WORD if name in outputs}
    return {**outputs, **by_word}


def _layout(arrays: Arrays) -> Arrays:
    batch, length = arrays["places"].shape
    sentence, word = arrays["places"].nonzero()
    # (batch, transitions): each transition's node. Padding has NULL's, and is masked later.
    nodes = numpy.zeros((batch, FIRST_WORD + length), numpy.int64)
    nodes[:, :FIRST_WORD] = range(FIRST_WORD)
    nodes[sentence, FIRST_WORD + word] = FIRST_WORD + numpy.arange(len(word))
    # A transformer's vectors are the only inputs with three axes.
    vectors = {name: own.swapaxes(0, 1) for name, own in arrays.items() if own.ndim == 3}
    return {
        **vectors,
        "places": arrays["places"].T,
        "lengths": arrays["lengths"].clip(1).astype(numpy.int32),
        "real": word * batch + sentence,
        "nodes": nodes,
    }


def _as_nodes(kind: str, arrays: Arrays) -> Arrays:
    if kind == "task":
        return {}
    nodes, sentence, word = arrays["nodes"], arrays["sentence"], FIRST_WORD + arrays["word"]
    if kind == "step":
        return {"node": nodes[sentence, word], "chosen": nodes[sentence[:, None], arrays["chosen"]]}
    ends = numpy.column_stack([word, FIRST_WORD + arrays["predicate"]])
    return {"ends": nodes[sentence[:, None], ends]}
