"""An exported model's ONNX graphs, each loaded when it is first run."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy

from ips_allennlp.core.errors import ArchiveError
from ips_allennlp.runtime.exported import FOLDER, WEIGHTS
from ips_allennlp.runtime.network import Arrays
from ips_allennlp.runtime.onnx._library import onnxruntime
from ips_allennlp.runtime.unpacked import Unpacked

PROVIDERS = ["CPUExecutionProvider"]
# The last ONNX Runtime for Python 3.10 finds weights only in a file beside the graph.
_TAKES_WEIGHTS_FROM_MEMORY = hasattr(
    onnxruntime.SessionOptions, "add_external_initializers_from_files_in_memory"
)


def session_options() -> Any:
    options = onnxruntime.SessionOptions()
    # Batches run side by side instead. ONNX Runtime's own threads would not survive a fork.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # No two batches have one shape, and each graph's arena would keep its largest for ever.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    return options


class Sessions:
    def __init__(self, files: Mapping[str, bytes], int8: bool) -> None:
        self.files = files
        self._int8 = int8
        self._loaded: dict[str, tuple[Any, dict[str, Any], list[str]]] = {}
        self._unpacked: Unpacked | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Sessions, (self.files, self._int8)

    def run(self, graph: str, arrays: Arrays) -> Arrays:
        """Feeds the graph those of `arrays` that it reads."""
        session, inputs, outputs = self.load(graph)
        feed = {name: numpy.asarray(arrays[name], kind) for name, kind in inputs.items()}
        results = session.run(outputs, feed)
        return dict(zip(outputs, results, strict=True))

    def load(self, graph: str) -> tuple[Any, dict[str, Any], list[str]]:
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
            # On Windows, NumPy 1 makes integers of 32 bits, which ONNX Runtime would refuse.
            inputs = {
                one.name: numpy.int64 if one.type == "tensor(int64)" else None
                for one in session.get_inputs()
            }
            self._loaded[graph] = session, inputs, [one.name for one in session.get_outputs()]
        return self._loaded[graph]

    def _session(self, name: str) -> Any:
        options = session_options()
        if _TAKES_WEIGHTS_FROM_MEMORY and not isinstance(self.files, Unpacked):
            whole = numpy.frombuffer(self.files[WEIGHTS], numpy.uint8)
            options.add_external_initializers_from_files_in_memory([WEIGHTS], [whole], [len(whole)])
            return onnxruntime.InferenceSession(self.files[name], options, PROVIDERS)
        own = self.files if isinstance(self.files, Unpacked) else self._on_disk()
        return onnxruntime.InferenceSession(os.fspath(own.path(name)), options, PROVIDERS)

    def _on_disk(self) -> Unpacked:
        """A forked child that outlives its parent makes another."""
        if self._unpacked is None or not self._unpacked.folder.is_dir():
            folder = tempfile.mkdtemp()
            weakref.finalize(self, _remove, folder, os.getpid())
            (unpacked := Unpacked(Path(folder, "model"))).write(self.files)
            self._unpacked = unpacked
        return self._unpacked


def _remove(folder: str, owner: int) -> None:
    """A forked child inherits this call, but the folder is still its parent's."""
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)
