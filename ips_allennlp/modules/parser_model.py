"""What both parsers share as AllenNLP models."""

import os
from collections.abc import Sequence
from typing import Any

import torch
from allennlp.common import Params
from allennlp.common.params import remove_keys_from_params
from allennlp.data import Vocabulary
from allennlp.models import Model
from overrides import overrides
from torch import Tensor

from ips_allennlp.errors import ArchiveError, InputError
from ips_allennlp.graph import Sentence
from ips_allennlp.modules._weights import FORMAT_VERSION, read_weights


class ParserModel(Model):
    """A model whose `parse_batch` maps a batch's input fields to sentences with graphs."""

    leaves_parameters_unused = True  # `compat` tells distributed training so.

    def __init__(self, vocab: Vocabulary, **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        # Stored with the weights, it reaches every archive and checkpoint.
        self.register_buffer("format_version", torch.tensor(FORMAT_VERSION))

    @property
    def tasks(self) -> list[str]:
        """The names of the graphs that the model predicts."""
        raise NotImplementedError

    def parse_batch(self, batch: dict[str, Any], tasks: Sequence[Sequence[str]]) -> list[Sentence]:
        """Parses each sentence of a batch for its own tasks, replacing any graphs it has."""
        raise NotImplementedError

    def _checked_loss(self, loss: Tensor, sentences: Sequence[Sentence]) -> Tensor:
        if self.training and not torch.isfinite(loss):
            origin = sentences[0].origin
            raise InputError(
                f"the loss became {loss.item()} in the batch that holds this sentence; lower the "
                "learning rate, set trainer.grad_norm, or look for NaN in pretrained vectors",
                *(origin.path, origin.line, sentences[0].id),
            )
        return loss

    @classmethod
    @overrides(check_signature=False)
    def _load(
        cls, config: Params, serialization_dir: Any, weights_file: Any = None, cuda_device: int = -1
    ) -> Model:
        """Unlike AllenNLP's, this runs no pickled code and fetches no pretrained weights."""
        weights = read_weights(weights_file or os.path.join(serialization_dir, "best.th"))
        vocab = Vocabulary.from_files(os.path.join(serialization_dir, "vocabulary"))
        params = config.get("model")
        remove_keys_from_params(params)
        _skip_pretrained_weights(params.params)
        model = Model.from_params(vocab=vocab, params=params, serialization_dir=serialization_dir)
        try:
            model.load_state_dict(weights)
        except RuntimeError as error:
            cause = " ".join(str(error).split())[:300]
            raise ArchiveError(f"the weights do not fit the config: {cause}") from None
        return model.cuda(cuda_device) if cuda_device >= 0 else model


def _skip_pretrained_weights(config: Any) -> None:
    if isinstance(config, dict):
        if str(config.get("type")).startswith("pretrained_transformer"):
            config["load_weights"] = False
        for value in config.values():
            _skip_pretrained_weights(value)


def length_mask(lengths: Tensor, width: int) -> Tensor:
    """(batch,) -> (batch, width)"""
    return torch.arange(width, device=lengths.device) < lengths.unsqueeze(1)
