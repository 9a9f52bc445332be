"""Runs a coreference model through torch."""

from collections.abc import Sequence
from typing import Any, Protocol

import torch
from allennlp.data import Batch, Instance
from allennlp.nn.util import move_to_device
from overrides import overrides

from ips_allennlp import entities
from ips_allennlp.entities import Scores, Window, WindowScorer
from ips_allennlp.plugin.coreference.model import CoreferenceModel, as_arrays


class WindowReader(Protocol):
    """What is needed of the reader that the model's config names."""

    def window_instance(self, windows: Sequence[Window]) -> Instance: ...
    def apply_token_indexers(self, instance: Instance) -> None: ...


class TorchCoreference(WindowScorer):
    def __init__(self, model: CoreferenceModel, reader: WindowReader) -> None:
        self._model, self._reader = model, reader

    @overrides
    def scores(self, windows: Sequence[Window]) -> list[Scores]:
        instance = self._reader.window_instance(windows)
        self._reader.apply_token_indexers(instance)
        batch = Batch([instance])
        batch.index_instances(self._model.vocab)
        words: Any = batch.as_tensor_dict()["words"]
        words = move_to_device(words, next(self._model.parameters()).device)
        with torch.no_grad():
            scores = self._model.window_scores(words, [windows])
        return entities.by_window(windows, as_arrays(scores))
