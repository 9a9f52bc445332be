"""The peers' own models, from their scoring layers on. Importing this needs their packages."""

from typing import Any

import torch
from allennlp.data import Vocabulary
from allennlp.modules import TextFieldEmbedder
from allennlp.modules.seq2seq_encoders import PassThroughEncoder
from allennlp_models.structured_prediction.models import GraphParser
from overrides import overrides
from supar.models import BiaffineSemanticDependencyModel, VISemanticDependencyModel
from torch import Tensor

from benchmarks.peers.model import NO_ARC, Charts, PairScorer


@PairScorer.register("supar_biaffine")
class SuparBiaffine(PairScorer):
    """Dozat and Manning (2018). `settings` are arguments of SuPar's model."""

    _MODEL = BiaffineSemanticDependencyModel

    def __init__(self, input_dim: int, labels: int, settings: dict[str, Any]) -> None:
        super().__init__()
        self.model = self._MODEL(
            1, labels, feat=[], n_lstm_hidden=input_dim // 2, n_lstm_layers=0, **settings
        )
        self.model.encode = _given

    @overrides
    def loss(self, nodes: Tensor, mask: Tensor, gold: Tensor) -> Tensor:
        pairs = _pairs(mask)
        loss = self.model.loss(*self.model(nodes), gold, pairs)
        # SuPar gives a mean over pairs. `vi` gives its marginals too.
        return (loss[0] if isinstance(loss, tuple) else loss) * pairs.sum()

    @overrides
    def charts(self, nodes: Tensor, mask: Tensor) -> Charts:
        arcs, labels = self.model(nodes)
        return Charts(arcs[..., 1] - arcs[..., 0], labels)


@PairScorer.register("supar_vi")
class SuparVi(SuparBiaffine):
    """Wang, Huang and Tu (2019): second-order parts, by mean-field inference."""

    _MODEL = VISemanticDependencyModel

    @overrides
    def charts(self, nodes: Tensor, mask: Tensor) -> Charts:
        *parts, labels = self.model(nodes)
        return Charts(self.model.inference.mfvi(*parts, _pairs(mask)), labels)


def _given(nodes: Tensor, features: None) -> Tensor:
    return nodes


def _pairs(mask: Tensor) -> Tensor:
    pairs = mask.unsqueeze(1) & mask.unsqueeze(2)
    pairs[:, 0] = False  # The root is no one's argument.
    return pairs


@PairScorer.register("graph_parser")
class AllennlpGraphParser(PairScorer):
    """`settings` are arguments of allennlp-models' `GraphParser`."""

    def __init__(self, input_dim: int, labels: int, settings: dict[str, Any]) -> None:
        super().__init__()
        vocab = Vocabulary(tokens_to_add={"labels": list(map(str, range(labels)))})
        self.model = GraphParser(
            vocab, _GivenNodes(input_dim), PassThroughEncoder(input_dim), **settings
        )

    @overrides
    def loss(self, nodes: Tensor, mask: Tensor, gold: Tensor) -> Tensor:
        arcs = (gold != NO_ARC).sum()
        if not arcs:  # Its loss is divided by the number of arcs.
            return 0 * nodes.sum()
        return self.model(_field(nodes, mask), arc_tags=gold.float())["loss"] * arcs

    @overrides
    def charts(self, nodes: Tensor, mask: Tensor) -> Charts:
        output = self.model(_field(nodes, mask))
        return Charts(torch.logit(output["arc_probs"], 1e-7), output["arc_tag_probs"].log())


def _field(nodes: Tensor, mask: Tensor) -> dict[str, dict[str, Tensor]]:
    return {"given": {"nodes": nodes, "mask": mask}}


class _GivenNodes(TextFieldEmbedder):
    def __init__(self, size: int) -> None:
        super().__init__()
        self._size = size

    @overrides
    def get_output_dim(self) -> int:
        return self._size

    @overrides(check_signature=False)
    def forward(self, field: dict[str, dict[str, Tensor]]) -> Tensor:
        return field["given"]["nodes"]
