"""What this package's AllenNLP models share."""

import os
from collections.abc import Sequence
from typing import Any

import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.params import remove_keys_from_params
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.modules import Embedding
from overrides import overrides
from torch import Tensor

from ips_allennlp.core.errors import ArchiveError, InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.plugin.compat import embedded_namespace
from ips_allennlp.plugin.modules._weights import FORMAT_VERSION, read_weights
from ips_allennlp.plugin.readers import transformer_files


class StoredModel(Model):
    """A model whose archive has a format version, and loads without trust or network."""

    description = "a model of ips_allennlp"
    leaves_parameters_unused = True  # `compat` tells distributed training so.

    def __init__(self, vocab: Vocabulary, **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        # Stored with the weights, it reaches every archive and checkpoint.
        self.register_buffer("format_version", torch.tensor(FORMAT_VERSION))
        self._built_sizes = {name: vocab.get_vocab_size(name) for name in vocab.get_namespaces()}

    @classmethod
    @overrides(check_signature=False)
    def from_params(cls, params: Any, *args: Any, **extras: Any) -> Any:
        if isinstance(params, Params):
            for section in transformer_files.transformer_sections(params.params):
                if not section.get("load_weights", True):
                    transformer_files.use_saved(section, extras.get("serialization_dir"))
        return super().from_params(params, *args, **extras)

    @overrides(check_signature=False)
    def extend_embedder_vocab(self, embedding_sources_mapping: Any = None) -> None:
        """Gives new words their vectors from the named files, and takes back all other additions.

        A random vector serves a word worse than the unknown word's does, and a trained head has
        no score for a new label. A run `from_archive` adds both, and trains them.
        """
        sources = embedding_sources_mapping or {}
        tables = {name: own for name, own in self.named_modules() if isinstance(own, Embedding)}
        if unknown := sorted(set(sources) - set(tables)):
            raise ConfigurationError(
                f"there is no embedding {unknown[0]}; the model has {', '.join(tables) or 'none'}"
            )
        extended = {embedded_namespace(tables[name]) for name in sources}
        for namespace, size in self._built_sizes.items():
            by_index = self.vocab.get_index_to_token_vocabulary(namespace)
            while namespace not in extended and len(by_index) > size:
                entry = by_index.pop(len(by_index) - 1)
                del self.vocab.get_token_to_index_vocabulary(namespace)[entry]
        super().extend_embedder_vocab(sources)

    @classmethod
    @overrides(check_signature=False)
    def _load(
        cls, config: Params, serialization_dir: Any, weights_file: Any = None, cuda_device: int = -1
    ) -> Model:
        """Unlike AllenNLP's, this runs no pickled code and fetches no pretrained weights."""
        weights = read_weights(weights_file or os.path.join(serialization_dir, "best.th"))
        settings = config.params.get("vocabulary") or {}
        vocab = Vocabulary.from_files(
            os.path.join(serialization_dir, "vocabulary"),
            *(settings.get("padding_token"), settings.get("oov_token")),
        )
        params = config.get("model")
        remove_keys_from_params(params)
        for section in transformer_files.transformer_sections(params.params):
            section["load_weights"] = False
        model = Model.from_params(vocab=vocab, params=params, serialization_dir=serialization_dir)
        try:
            model.load_state_dict(weights)
        except RuntimeError as error:
            cause = " ".join(str(error).split())[:300]
            raise ArchiveError(f"the weights do not fit the config: {cause}") from None
        return model.cuda(cuda_device) if cuda_device >= 0 else model


class ParserModel(StoredModel):
    """A model whose `parse_batch` maps a batch's input fields to sentences with graphs."""

    description = "a parser"

    @property
    def tasks(self) -> list[str]:
        """The names of the graphs that the model predicts."""
        raise NotImplementedError

    @property
    def has_confidence(self) -> bool:
        """Whether its edges have a confidence."""
        return False

    @property
    def languages(self) -> tuple[str, ...] | None:
        """Those that it is for, if it says."""
        return None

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


def length_mask(lengths: Tensor, width: int) -> Tensor:
    """(batch,) -> (batch, width)"""
    return torch.arange(width, device=lengths.device) < lengths.unsqueeze(1)
