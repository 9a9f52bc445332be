"""Indexed instances held as bytes, which take a third of the memory of their objects."""

import copyreg
import io
import pickle
from typing import Any

import torch
from allennlp.data import DatasetReader, Instance, Vocabulary
from allennlp.data.fields import TextField


def _as_array(tensor: torch.Tensor) -> Any:
    """A tensor's own way to be pickled takes longer than all the rest of an instance."""
    return torch.as_tensor, (tensor.numpy(),)


class PackedInstances:
    """The token indexers are left out, as when AllenNLP sends an instance between processes."""

    def __init__(self, reader: DatasetReader, vocab: Vocabulary) -> None:
        self._reader, self._vocab = reader, vocab
        self._packed: list[bytes] = []

    def append(self, instance: Instance) -> None:
        instance.index_fields(self._vocab)
        for field in instance.fields.values():
            if isinstance(field, TextField):
                field.token_indexers = None  # type: ignore[assignment]
        file = io.BytesIO()
        pickler = pickle.Pickler(file, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = {**copyreg.dispatch_table, torch.Tensor: _as_array}
        pickler.dump(instance)
        self._packed.append(file.getvalue())

    def __getitem__(self, place: int) -> Instance:
        instance = pickle.loads(self._packed[place])
        self._reader.apply_token_indexers(instance)
        return instance
