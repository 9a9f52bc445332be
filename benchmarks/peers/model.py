"""A parser that scores all pairs of words at once, in the place of IPS's selection model.

All else is IPS's own: the embeddings, the encoder, the frame tagger, and decoding within the rules.
So a difference in LF is owed to how arcs and labels are scored and learnt.
"""

from typing import Any, NamedTuple

import torch
from allennlp.common import Lazy, Registrable
from allennlp.data import Vocabulary
from allennlp.models import Model
from numpy.typing import NDArray
from overrides import overrides
from torch import Tensor, nn
from torch.nn.functional import pad

from ips_allennlp.plugin.ips.model import IpsParser
from ips_allennlp.plugin.modules.bilstm import has_fast_bfloat16
from ips_allennlp.runtime import decoding
from ips_allennlp.runtime.decoding import ROOT

Array = NDArray[Any]
NO_ARC = -1


class Charts(NamedTuple):
    """Node 0 is the root. A chart's row is the argument, and its column the predicate."""

    arcs: Tensor  # (batch, nodes, nodes): log-odds
    labels: Tensor  # (batch, nodes, nodes, labels)


class PairScorer(nn.Module, Registrable):
    """The model passes `input_dim` and `labels`, the number of labels."""

    def loss(self, nodes: Tensor, mask: Tensor, gold: Tensor) -> Tensor:
        """Summed over the batch. `gold` is a chart of label numbers and `NO_ARC`."""
        raise NotImplementedError

    def charts(self, nodes: Tensor, mask: Tensor) -> Charts:
        """From (batch, nodes, input_dim) and (batch, nodes)."""
        raise NotImplementedError


@Model.register("peer")
class PeerParser(IpsParser):
    """For one task. An arc is chosen if its log-odds are above `threshold`."""

    def __init__(self, vocab: Vocabulary, scorer: Lazy[PairScorer], **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        (self._task,) = self.tasks
        # The peers label the arc to a top too.
        self._top_label = len(self.head(self._task).labeller.labels)
        self.scorer = scorer.construct(
            input_dim=self.encoder.get_output_dim(), labels=self._top_label + 1
        )
        self.threshold = 0.0

    @overrides(check_signature=False)
    def _supervised_loss(self, batch: Any, graphs: dict[str, Any], tags: Any) -> Tensor:
        targets, frames = graphs[self._task], self.head(self._task).frames
        nodes, mask = _nodes(batch)
        sentence, word, predicate, label = targets["arcs"].unbind(1)
        gold = torch.full((*mask.shape, mask.size(1)), NO_ARC, device=mask.device)
        gold[sentence, word + 1, predicate + 1] = label.where(label >= 0, self._top_label)
        # On a CPU their heaviest products train in mixed precision, as the encoder does.
        with torch.autocast("cpu", torch.bfloat16, enabled=self.training and has_fast_bfloat16()):
            loss = self.scorer.loss(nodes, mask, gold)
        if frames is not None:
            loss = loss + self._tag_weight * frames.loss(batch.for_labels, targets["frames"])
        return loss

    @overrides(check_signature=False)
    def _scores(self, encoded: Any) -> Any:
        charts = self.scorer.charts(*_nodes(encoded))
        return _ChartScores(super()._scores(encoded), charts, self.threshold)


def _nodes(encoded: Any) -> tuple[Tensor, Tensor]:
    return encoded.candidates[:, ROOT:], pad(encoded.mask, (1, 0), value=True)


class _ChartScores(decoding.Scores):
    """NULL scores the threshold, so a word selects just the arcs that are above it."""

    def __init__(self, taggers: decoding.Scores, charts: Charts, threshold: float) -> None:
        self._taggers = taggers
        # (batch, words, transitions)
        self._transitions = pad(charts.arcs[:, 1:], (1, 0), value=threshold).numpy(force=True)
        self._labels = charts.labels[:, 1:, 1:, :-1].numpy(force=True)

    @overrides(check_signature=False)
    def tags(self, name: str) -> Array:
        return self._taggers.tags(name)

    @overrides(check_signature=False)
    def frames(self, task: str) -> Array:
        return self._taggers.frames(task)

    @overrides(check_signature=False)
    def transitions(self, task: str, rows: decoding.Rows) -> Array:
        return self._transitions[rows.sentence, rows.word]

    @overrides(check_signature=False)
    def head(self, task: str, name: str, **ends: Array) -> Array:
        return self._labels[ends["sentence"], ends["word"], ends["predicate"]]
