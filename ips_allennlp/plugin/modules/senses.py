"""The head that chooses a sense by its meaning (Blevins and Zettlemoyer 2020)."""

from collections.abc import Callable

import torch
from allennlp.modules import Embedding
from overrides import overrides
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ips_allennlp.plugin.modules.phrases import PhraseFinder
from ips_allennlp.plugin.modules.states import word_states

# The weight of telling a sense from all others, beside telling it from its own word's.
_ALL_SENSES_WEIGHT = 0.2


class SenseChooser(nn.Module):
    """Scores a word in its context against a vector for each sense.

    If it `is_open`, it also serves languages for whose words the lexicon lists no senses.
    """

    def __init__(
        self, encoding_dim: int, vectors: Embedding, labels: list[str], is_open: bool = False
    ) -> None:
        super().__init__()
        self.labels, self.is_open = labels, is_open
        self.vectors = vectors
        self.meaning = nn.Linear(encoding_dim, vectors.get_output_dim())

    @overrides(check_signature=False)
    def forward(self, encoded: Tensor, sentence: Tensor, word: Tensor, senses: Tensor) -> Tensor:
        """(batch, words, encoding), twice (predicates,), (predicates, candidates) -> the last"""
        meanings = self.meaning(word_states(encoded, sentence, word))
        return (self.vectors(senses) * meanings.unsqueeze(1)).sum(2)

    def among_all(self, encoded: Tensor, sentence: Tensor, word: Tensor) -> Tensor:
        """(batch, words, encoding), twice (predicates,) -> (predicates, senses)"""
        return self.meaning(word_states(encoded, sentence, word)) @ self.vectors.weight.detach().T

    def loss(self, encoded: Tensor, senses: Tensor) -> Tensor:
        """`senses` has rows of [sentence, word, the right sense, other candidates or below 0]."""
        sentence, word, candidates = senses[:, 0], senses[:, 1], senses[:, 2:]
        scores = self(encoded, sentence, word, candidates.clamp(min=0))
        among_own = -scores.masked_fill(candidates < 0, -torch.inf).log_softmax(1)[:, 0].sum()
        # Words with one sense thus teach the vectors' space too. The vectors do not follow this
        # loss, which would wear away what a rare sense has from its description.
        everywhere = self.among_all(encoded, sentence, word)
        among_all = cross_entropy(everywhere, candidates[:, 0], reduction="sum")
        return among_own + (1 if self.is_open else _ALL_SENSES_WEIGHT) * among_all


def role_readers(
    phrases: PhraseFinder | None, senses: SenseChooser | None
) -> dict[str, Callable[..., Tensor]]:
    """The functions of these heads, which score chosen words, by the decoder's names for them."""
    readers: dict[str, Callable[..., Tensor]] = {}
    if phrases is not None:
        readers["phrases"] = phrases.forward
    if senses is not None:
        readers["senses"] = senses.forward
    if senses is not None and senses.is_open:
        readers["all_senses"] = senses.among_all
    return readers
