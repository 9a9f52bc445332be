"""Runs either parser's AllenNLP model."""

import os
from collections.abc import Sequence
from copy import copy
from typing import Any

import torch
from allennlp.data import Batch
from allennlp.nn.util import move_to_device
from overrides import overrides

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.plugin.modules.parser_model import ParserModel
from ips_allennlp.plugin.readers import CorpusReader, describe_input
from ips_allennlp.plugin.readers.sdp import SdpReader
from ips_allennlp.runtime import Backend, WordIndexer, missing_tags

if hasattr(os, "register_at_fork"):
    # A forked child would wait for ever for its parent's OpenMP threads.
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


class TorchBackend(Backend):
    # Torch spreads each operation over the cores itself.
    concurrency = 1

    def __init__(
        self,
        model: ParserModel,
        reader: CorpusReader,
        *,
        device: str | None = None,
        threads: int | None = None,
    ) -> None:
        self._model = model if device is None else on_device(model, device)
        if threads:
            torch.set_num_threads(threads)
        self.tasks = model.tasks
        self.limits = reader.limits
        self.has_confidence = model.has_confidence
        self.languages = model.languages
        self._reader = reader
        self._needed_tags = reader.needed_tags(model.vocab)
        # The joint parser's fields, and indexers other than ours, need AllenNLP's instances.
        inputs = [describe_input(*one, model.vocab) for one in reader.token_indexers.items()]
        self._indexer = None
        if type(reader) is SdpReader and all(inputs):
            self._indexer = WordIndexer(list(filter(None, inputs)), reader.normalizes)

    @overrides
    def missing_tags(self, sentence: Sentence) -> list[str]:
        return missing_tags(self._needed_tags, *self._reader.input_tags(sentence))

    @overrides
    def parse(self, sentences: list[Sentence], tasks: Sequence[Sequence[str]]) -> list[Sentence]:
        tensors = move_to_device(self._tensors(sentences), next(self._model.parameters()).device)
        with torch.no_grad():
            return self._model.parse_batch({**tensors, "sentences": sentences}, tasks)

    @overrides
    def without_cycle_repair(self) -> Backend:
        if not hasattr(self._model, "acyclic_tasks"):
            raise InputError("only IPS models choose an order")
        model: Any = copy(self._model)
        model.acyclic_tasks = set()
        return TorchBackend(model, self._reader)

    def _tensors(self, sentences: list[Sentence]) -> dict[str, Any]:
        if self._indexer is None:
            instances = [self._reader.input_instance(sentence) for sentence in sentences]
            for instance in instances:
                self._reader.apply_token_indexers(instance)
            batch = Batch(instances)
            batch.index_instances(self._model.vocab)
            return batch.as_tensor_dict()
        lengths, places, numbers = self._indexer.arrays(sentences)
        words = {
            name: {"tokens" if own.ndim == 1 else "characters": torch.from_numpy(own[places])}
            for name, own in numbers.items()
        }
        return {"words": words, "lengths": torch.from_numpy(lengths)}


def on_device(model: Any, device: str) -> Any:
    try:
        return model.to(torch.device(device))
    except (RuntimeError, AssertionError) as error:
        cause = str(error).split("\n")[0]
        raise InputError(f"cannot use the device '{device}': {cause}") from None
