"""An exported model's ONNX graphs, each loaded when it is first run."""

from typing import Any

import onnxruntime
from numpy.typing import NDArray

from ips_allennlp.backends._stored import FOLDER, WEIGHTS
from ips_allennlp.backends._weights import add_weights
from ips_allennlp.errors import ArchiveError

Arrays = dict[str, NDArray[Any]]


class Sessions:
    def __init__(self, files: dict[str, bytes], int8: bool) -> None:
        self.files = files
        self._int8 = int8
        self._loaded: dict[str, tuple[Any, list[str], list[str]]] = {}
        self._weights: list[object] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Sessions, (self.files, self._int8)

    def run(self, graph: str, arrays: Arrays) -> Arrays:
        """Feeds the graph those of `arrays` that it reads."""
        session, inputs, outputs = self.load(graph)
        results = session.run(outputs, {name: arrays[name] for name in inputs})
        return dict(zip(outputs, results, strict=True))

    def load(self, graph: str) -> tuple[Any, list[str], list[str]]:
        # Two threads may both load a graph. A lock would be left held in a forked child.
        if graph not in self._loaded:
            session = self._session(f"{FOLDER}{graph}{'.int8' * self._int8}.onnx")
            inputs, outputs = session.get_inputs(), session.get_outputs()
            self._loaded[graph] = (
                session,
                [one.name for one in inputs],
                [one.name for one in outputs],
            )
        return self._loaded[graph]

    def _session(self, name: str) -> Any:
        options = onnxruntime.SessionOptions()
        # Batches run side by side instead. ONNX Runtime's own threads would not survive a fork.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # No two batches have one shape, and each graph's arena would keep its largest for ever.
        options.enable_mem_pattern = options.enable_cpu_mem_arena = False
        options.log_severity_level = 3
        try:
            self._weights.append(add_weights(options, self.files[name], self.files[WEIGHTS]))
            return onnxruntime.InferenceSession(self.files[name], options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors have no narrower class in common.
            cause = " ".join(str(error).split())[:300]
            raise ArchiveError(f"the exported model's {name} cannot be loaded: {cause}") from None
