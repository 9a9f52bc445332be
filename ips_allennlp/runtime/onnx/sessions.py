"""An exported model's ONNX graphs, each loaded when it is first run."""

import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy

from ips_allennlp.core.errors import ArchiveError
from ips_allennlp.runtime.exported import FOLDER, WEIGHTS
from ips_allennlp.runtime.network import Arrays
from ips_allennlp.runtime.onnx._library import onnxruntime

PROVIDERS = ["CPUExecutionProvider"]


def session_options() -> Any:
    options = onnxruntime.SessionOptions()
    # Batches run side by side instead. ONNX Runtime's own threads would not survive a fork.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # No two batches have one shape, and each graph's arena would keep its largest for ever.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    return options


class Sessions:
    def __init__(self, files: dict[str, bytes], int8: bool) -> None:
        self.files = files
        self._int8 = int8
        self._loaded: dict[str, tuple[Any, list[str], list[str]]] = {}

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
            name = f"{FOLDER}{graph}{'.int8' * self._int8}.onnx"
            try:
                session = self._session(name)
            except Exception as error:  # ONNX Runtime's errors have no narrower class in common.
                cause = " ".join(str(error).split())[:300]
                raise ArchiveError(
                    f"the exported model's {name} cannot be loaded: {cause}"
                ) from None
            inputs, outputs = session.get_inputs(), session.get_outputs()
            names = [one.name for one in inputs], [one.name for one in outputs]
            self._loaded[graph] = session, *names
        return self._loaded[graph]

    def _session(self, name: str) -> Any:
        options = session_options()
        if hasattr(options, "add_external_initializers_from_files_in_memory"):
            whole = numpy.frombuffer(self.files[WEIGHTS], numpy.uint8)
            options.add_external_initializers_from_files_in_memory([WEIGHTS], [whole], [len(whole)])
            return onnxruntime.InferenceSession(self.files[name], options, PROVIDERS)
        # The last ONNX Runtime for Python 3.10 finds weights only in a file beside the graph.
        with tempfile.NamedTemporaryFile(dir=self._on_disk.name, delete=False) as graph:
            graph.write(self.files[name])
        return onnxruntime.InferenceSession(graph.name, options, PROVIDERS)

    @cached_property
    def _on_disk(self) -> "tempfile.TemporaryDirectory[str]":
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        Path(folder.name, WEIGHTS).write_bytes(self.files[WEIGHTS])
        return folder
