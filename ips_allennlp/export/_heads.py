"""One task's graphs: what is computed once a batch, at each step, and for each arc.

A term of equation 4 that is the same for all of a row's transitions cancels in the softmax,
so such terms are left out.
"""

from functools import partial, reduce

import numpy
from onnx import TensorProto

from ips_allennlp.decoding import DISTANCE_KINDS, FIRST_WORD
from ips_allennlp.export._builder import FLOAT, INT64, Builder
from ips_allennlp.export._encoder import Config, kind_of, padded_bilstm_layer, unsupported


class HeadGraphs:
    def __init__(self, model: Config, number: int) -> None:
        self._head = f"heads.{number}"
        self._mlp = f"{self._head}.selector.mlp"
        self._for_labels = "for_labels" if model.get("label_encoder") else "hidden"
        self._state = kind_of(model["state_encoder"])
        if self._state not in ("predicate_sum", "row_lstm"):
            raise unsupported("state encoder", self._state)

    def _branches(self, graph: Builder, projected: str) -> list[str]:
        """The first layer of the two branches that have more, and the linear branch's score."""
        return graph.split(projected, [2 * graph.shape(f"{self._mlp}.middle.weight")[0], 1])

    def _by_distance(self, graph: Builder) -> list[str] | None:
        if f"{self._mlp}.first.distance.weight" not in graph.weights:
            return None
        table = graph.weight(f"{self._head}.selector.distances.weight")
        return self._branches(graph, graph.linear(table, f"{self._mlp}.first.distance"))

    def task(self, graph: Builder) -> None:
        hidden = graph.input("hidden", FLOAT, None, graph.shape("null_and_root")[1])
        nodes = graph.input("nodes", INT64, None, None)  # (batch, transitions)
        kinds = graph.input("kinds", INT64, None, None)  # (words, transitions)
        biaffine, frames = f"{self._head}.selector.biaffine", f"{self._head}.frames._layers"
        layers = {
            "word": f"{self._mlp}.first.word",
            "candidate": f"{self._mlp}.first.candidate",
            "state": "state_encoder.projection",
            "left": f"{biaffine}.word.0",
            "right": f"{biaffine}.candidate.0",
            "frames": f"{frames}.0" if self._for_labels == "hidden" else "",
        }
        layers = {part: name for part, name in layers.items() if f"{name}.weight" in graph.weights}
        first = dict(zip(layers, graph.linears(hidden, list(layers.values())), strict=True))

        graph.output("by_word", self._branches(graph, first["word"])[0])
        if self._state == "predicate_sum":
            by_state = graph.linear(first["state"], f"{self._mlp}.first.state")
            graph.output("by_state", self._branches(graph, by_state)[0])
        # Equation 3: NULL, which is node 0, has f_NULL, and every open arc has f_NOARC.
        flags = graph.linear(graph.weight("flags"), f"{self._mlp}.first.flag")
        by_flag = graph.op("Gather", flags, graph.op("Min", nodes, 1))
        candidates = graph.op("Add", graph.op("Gather", first["candidate"], nodes), by_flag)
        by_candidate, linear = self._branches(graph, candidates)
        graph.output("by_candidate", by_candidate)

        # (batch, words, transitions)
        by_distance = self._by_distance(graph)
        table = (
            graph.op("Squeeze", by_distance[1], [1])
            if by_distance
            else numpy.zeros(DISTANCE_KINDS, numpy.float32)
        )
        scores = graph.op("Transpose", linear, perm=[0, 2, 1])
        scores = graph.op("Add", scores, graph.op("Gather", table, kinds))
        if "left" in first:
            left, right = (
                graph.op("LeakyRelu", first[one], alpha=0.1) for one in ("left", "right")
            )
            words = graph.op("Slice", nodes, [FIRST_WORD], [2**31], [1])
            left = graph.op("Gather", graph.linear(left, f"{biaffine}.word.2"), words)
            right = graph.op("Transpose", graph.op("Gather", right, nodes), perm=[0, 2, 1])
            scores = graph.op("Add", scores, graph.op("MatMul", left, right))
        graph.output("pair_scores", scores)

        if f"{frames}.0.weight" in graph.weights:
            inner = first.get("frames") or graph.linear(
                graph.input("for_labels", FLOAT, None, None), f"{frames}.0"
            )
            graph.output(
                "frames", graph.linear(graph.op("LeakyRelu", inner, alpha=0.1), f"{frames}.2")
            )

    def step(self, graph: Builder) -> None:
        """The part of equation 4 that depends on the state: (rows, transitions)."""
        size = 2 * graph.shape(f"{self._mlp}.middle.weight")[0]
        sentence = graph.input("sentence", INT64, None)
        by_word = graph.input("by_word", FLOAT, None, size)
        by_row = graph.op("Gather", by_word, graph.input("node", INT64, None))
        by_row, linear = graph.op("Unsqueeze", by_row, [1]), None
        if self._state == "predicate_sum":
            by_state = graph.input("by_state", FLOAT, None, size)
            by_state = graph.op("Gather", by_state, graph.input("chosen", INT64, None, None))
            by_state = graph.op("ReduceSum", by_state, [1])
        else:
            by_state = graph.linear(self._row_states(graph, sentence), f"{self._mlp}.first.state")
            by_state, linear = self._branches(graph, by_state)
        candidates = graph.input("by_candidate", FLOAT, None, None, size)
        terms = [graph.op("Gather", candidates, sentence)]  # (rows, transitions, first layer)
        shape = graph.op("Shape", terms[0])
        # ONNX Runtime copies short rows several times faster than it broadcasts them.
        terms.append(graph.op("Expand", graph.op("Add", by_row, by_state), shape))
        if by_distance := self._by_distance(graph):
            kinds = graph.input("kinds", INT64, None, None)
            kinds = graph.op("Gather", kinds, graph.input("word", INT64, None))
            terms.append(graph.op("Gather", by_distance[0], kinds))
        projected = graph.op("Reshape", reduce(partial(graph.op, "Add"), terms), [-1, size])
        scores = _hidden_branches(graph, self._mlp, projected)
        scores = graph.op("Reshape", scores, graph.op("Slice", shape, [0], [2]))
        if linear is not None:
            scores = graph.op("Add", scores, graph.op("Squeeze", linear, [2]))
        graph.output("scores", scores)

    def _row_states(self, graph: Builder, sentence: str) -> str:
        """Equations 1 and 2: (rows, transitions, state)"""

        def before(vector: str, sequence: str) -> str:
            first = graph.op("Shape", graph.op("Slice", sequence, [0], [1]))
            return graph.op(
                "Concat", graph.op("Expand", graph.weight(vector), first), sequence, axis=0
            )

        words = graph.op(
            "Gather", graph.input("embedded", FLOAT, None, None, None), sentence, axis=1
        )
        selected = graph.op("Transpose", graph.input("selected", TensorProto.BOOL, None, None))
        selected = graph.op("Unsqueeze", graph.op("Slice", selected, [1], [2**31]), [2])
        # (1 + words, rows, embedding)
        cells = graph.op(
            "Where",
            selected,
            before("state_encoder.root", words),
            graph.weight("state_encoder.none"),
        )
        lengths = graph.op("Gather", graph.input("lengths", TensorProto.INT32, None), sentence)
        lengths = graph.op("Add", lengths, numpy.int32(1))
        states = padded_bilstm_layer(graph, "state_encoder.lstm", 0, cells, lengths)
        return graph.op("Transpose", before("state_encoder.null", states), perm=[1, 0, 2])

    def labels(self, graph: Builder) -> None:
        """Equation 7: (arcs, labels)"""
        mlp = f"{self._head}.labeller.mlp"
        outputs, hidden = graph.shape(f"{mlp}.deep_output.weight")
        nodes = graph.input(
            self._for_labels, FLOAT, None, graph.shape(f"{mlp}.first.pair.weight")[1] // 2
        )
        pairs = graph.op("Flatten", graph.op("Gather", nodes, graph.input("ends", INT64, None, 2)))
        inner, linear = graph.split(graph.linear(pairs, f"{mlp}.first.pair"), [2 * hidden, outputs])
        graph.output("scores", graph.op("Add", _hidden_branches(graph, mlp, inner), linear))


def _hidden_branches(graph: Builder, mlp: str, projected: str) -> str:
    """The sum of the three-layer and the two-layer branch of the MLP in section 3.2."""
    outputs, hidden = graph.shape(f"{mlp}.deep_output.weight")
    deep, shallow = graph.split(graph.op("Relu", projected), [hidden, hidden])
    deep = graph.op("Relu", graph.linear(deep, f"{mlp}.middle"))
    branches = {f"{mlp}.deep_output": deep, f"{mlp}.shallow_output": shallow}
    if outputs > 1:
        return graph.op("Add", *(graph.linear(value, layer) for layer, value in branches.items()))
    # A product with one row has a fast kernel, and one with one column has none: (1, pairs)
    products = (
        graph.op("Gemm", graph.weight(f"{layer}.weight"), value, transB=1)
        for layer, value in branches.items()
    )
    return graph.op("Transpose", graph.op("Add", *products))
