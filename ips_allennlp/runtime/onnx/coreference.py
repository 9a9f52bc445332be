"""Runs an exported coreference model on ONNX Runtime."""

from collections.abc import Mapping, Sequence

from overrides import overrides

from ips_allennlp import entities
from ips_allennlp.core.graph import Sentence
from ips_allennlp.entities import Scores, Window, WindowScorer
from ips_allennlp.runtime.exported import Manifest
from ips_allennlp.runtime.onnx.embedding import Embedding, usable_cores
from ips_allennlp.runtime.onnx.sessions import Sessions


class OnnxCoreference(WindowScorer):
    def __init__(
        self, manifest: Manifest, files: Mapping[str, bytes], threads: int | None = None
    ) -> None:
        self._sessions = Sessions(files, manifest.is_for_integers)
        self.embedding = Embedding(manifest, self._sessions, threads or usable_cores())

    @overrides
    def scores(self, windows: Sequence[Window]) -> list[Scores]:
        words = self.embedding.arrays([Sentence(window.tokens) for window in windows])
        arrays = entities.batched(windows, words["places"].shape[1])
        return entities.by_window(windows, self._sessions.run("encoder", words | arrays))
