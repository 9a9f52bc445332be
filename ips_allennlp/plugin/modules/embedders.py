"""Token embedders."""

from typing import Optional

import torch
from allennlp.data import Vocabulary
from allennlp.modules import TokenEmbedder
from overrides import overrides
from torch import Tensor, nn

# In every padded namespace of a vocabulary that AllenNLP builds.
_PADDING, _UNKNOWN = 0, 1


@TokenEmbedder.register("word_dropout")
class WordDropout(TokenEmbedder):
    """In training, shows `embedder` a share of the words as unknown.

    With the `singleton_id` indexer, only words seen once are dropped.
    """

    def __init__(self, embedder: TokenEmbedder, rate: float) -> None:
        super().__init__()
        self._embedder = embedder
        self._rate = rate

    @overrides
    def get_output_dim(self) -> int:
        return self._embedder.get_output_dim()

    @overrides(check_signature=False)
    def forward(self, tokens: Tensor, droppable: Optional[Tensor] = None) -> Tensor:
        if self.training:
            droppable = tokens != _PADDING if droppable is None else droppable
            dropped = torch.rand(tokens.shape, device=tokens.device) < self._rate
            tokens = tokens.masked_fill(dropped & droppable, _UNKNOWN)
        return self._embedder(tokens)


@TokenEmbedder.register("word_ends_cnn")
class WordEndsCnn(TokenEmbedder):
    """A convolution and max-pooling over the characters that the `word_ends` indexer gives."""

    def __init__(
        self,
        vocab: Vocabulary,
        output_dim: int,
        embedding_dim: int = 24,
        kernel_size: int = 4,
        vocab_namespace: str = "characters",
    ) -> None:
        super().__init__()
        self._embedding = nn.Embedding(
            vocab.get_vocab_size(vocab_namespace), embedding_dim, _PADDING
        )
        self._filters = nn.Linear(kernel_size * embedding_dim, output_dim)
        self._kernel_size = kernel_size

    @overrides
    def get_output_dim(self) -> int:
        return self._filters.out_features

    @overrides(check_signature=False)
    def forward(self, characters: Tensor) -> Tensor:
        # (batch * words, windows, kernel). ONNX has nothing like `unfold`.
        flat, kernel = characters.flatten(0, -2), self._kernel_size
        shifted = [flat[:, shift : shift + 1 - kernel or None] for shift in range(kernel)]
        windows = torch.stack(shifted, 2)
        is_real = shifted[1] != _PADDING
        if torch.jit.is_tracing():
            features = self._filtered(windows) * is_real.unsqueeze(2)
        else:
            # Most windows hold only padding, and training is faster with the rest picked out.
            features = self._filters.bias.new_zeros(*is_real.shape, self.get_output_dim())
            features[is_real] = self._filtered(windows[is_real]).to(features.dtype)
        # (batch, words, output)
        return 0.5 * features.max(1).values.view(*characters.shape[:-1], self.get_output_dim())

    def _filtered(self, windows: Tensor) -> Tensor:
        """(..., kernel) -> (..., output)"""
        return self._filters(self._embedding(windows).flatten(-2)).relu()
