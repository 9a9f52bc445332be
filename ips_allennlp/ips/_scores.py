"""Answers the decoder's questions about one batch, from the torch networks."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import torch
from numpy.typing import NDArray
from overrides import overrides
from torch import Tensor

from ips_allennlp import decoding
from ips_allennlp.ips._labelling import Tagger
from ips_allennlp.ips._rows import Rows, Scorer
from ips_allennlp.ips._selection import Encoded

Array = NDArray[Any]


class TorchScores(decoding.Scores):
    def __init__(
        self,
        encoded: Encoded,
        heads: Mapping[str, Any],
        taggers: Mapping[str, Tagger],
        scorer_of: Callable[[str], Scorer],
    ) -> None:
        self._encoded = encoded
        self._heads = heads
        self._taggers = taggers
        self._scorer_of = cache(scorer_of)

    @overrides(check_signature=False)
    def tags(self, name: str) -> Array:
        return self._taggers[name](self._encoded.for_labels).argmax(2).cpu().numpy()

    @overrides(check_signature=False)
    def frames(self, task: str) -> Array:
        return _array(self._heads[task].frames(self._encoded.for_labels))

    @overrides(check_signature=False)
    def transitions(self, task: str, rows: decoding.Rows) -> Array:
        selected = rows.selected(self._encoded.candidates.size(1))
        with torch.no_grad():
            own = Rows(*map(self._tensor, (rows.sentence, rows.word, selected)))
            return _array(self._scorer_of(task)(own))

    @overrides(check_signature=False)
    def labels(self, task: str, sentence: Array, word: Array, predicate: Array) -> Array:
        ends = map(self._tensor, (sentence, word, predicate))
        return _array(self._heads[task].labeller(self._encoded.for_labels, *ends))

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self._encoded.mask.device)


def _array(scores: Tensor) -> Array:
    """NumPy has no bfloat16, and float16 is too coarse for a softmax."""
    return scores.detach().to("cpu", torch.promote_types(scores.dtype, torch.float32)).numpy()
