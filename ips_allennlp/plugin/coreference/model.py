"""Coreference between head words (Dobrovolskii 2021), as an AllenNLP model."""

from collections.abc import Sequence
from statistics import mean
from typing import Any

import torch
from allennlp.common.checks import check_dimensions_match
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from overrides import overrides
from torch import Tensor, nn
from torch.nn import functional

from ips_allennlp import entities
from ips_allennlp.entities import EDGE_OFFSETS, PAIR_KINDS, STARTS, LinkScorer, Scores, Window
from ips_allennlp.plugin.modules.parser_model import StoredModel, length_mask
from ips_allennlp.plugin.readers import RIGHT, UNKNOWN

Tensors = dict[str, Tensor]
_EDGE_WEIGHT = 0.5
_ACTOR_WEIGHT = 0.3
# Stands for minus infinity, of which a whole row would give no gradient but NaN.
_NEVER = -1e4


@Model.register("coreference")
class CoreferenceModel(StoredModel):
    """Scores each candidate's antecedents, and points at the ends of its phrase.

    # Parameters

    encoder : Reads a window of sentences: each word's embedding, and `kind_dim` for its tags.
    word_dim : Of a word's state, of which a candidate has four.
    hidden_dim : Of a candidate.
    pair_dim, edge_dim : Of the vectors whose products score antecedents, and a phrase's ends.
    names : Also read the parser's names and their types.
    name_dropout : The share of windows that are trained on without their names, so that the model
        also serves a parser that finds none.
    """

    description = "a coreference model"

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        encoder: Seq2SeqEncoder,
        kind_dim: int = 32,
        word_dim: int = 256,
        hidden_dim: int = 384,
        pair_dim: int = 192,
        edge_dim: int = 32,
        dropout: float = 0.2,
        names: bool = False,
        name_dropout: float = 0.15,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        check_dimensions_match(
            text_field_embedder.get_output_dim() + kind_dim,
            encoder.get_input_dim(),
            "embedding size and kind_dim",
            "encoder input size",
        )
        self.embedder, self.encoder = text_field_embedder, encoder
        self.kinds = nn.Embedding(entities.WORD_KINDS, kind_dim)
        nn.init.normal_(self.kinds.weight, std=0.2)
        self.names = nn.Embedding(entities.NAME_TAGS, kind_dim, padding_idx=0) if names else None
        if self.names is not None:
            # A tag that training never shows then changes nothing.
            nn.init.zeros_(self.names.weight)
        self._name_dropout = name_dropout
        self.words = nn.Linear(encoder.get_output_dim(), word_dim)
        self.edges = nn.Linear(word_dim, 2 * edge_dim)
        self.candidates = nn.Linear(4 * word_dim, hidden_dim)
        self._sizes = {
            **{"queries": pair_dim, "keys": pair_dim, "alone": 1, "actor": 1},
            **{"later_kinds": PAIR_KINDS, "earlier_kinds": PAIR_KINDS},
            **{"sides": 2 * edge_dim, "offsets": len(EDGE_OFFSETS)},
            "edge_kinds": 2 * len(entities.EDGE_KINDS),
        }
        self.outputs = nn.Linear(hidden_dim, sum(self._sizes.values()))
        self._dropout = nn.Dropout(dropout)
        self._scorer = LinkScorer()

    @overrides(check_signature=False)
    def forward(
        self, words: TextFieldTensors, documents: list[dict[str, Any]], is_padding: bool = False
    ) -> dict[str, Any]:
        """`documents` is as `WindowsField` gives it, with its answers."""
        by_document = [one["windows"].value for one in documents]
        scores = self.window_scores(words, by_document)
        sizes = [sum(len(window.candidates) for window in own) for own in by_document]
        loss = self._mention_loss(scores, documents)
        for document, *own in zip(
            documents, *(one.split(sizes) for one in scores.values()), strict=True
        ):
            own_scores = dict(zip(scores, own, strict=True))
            loss = loss + _antecedent_loss(self.pairs(own_scores, document["pairs"]), document)
            if not self.training and not is_padding:
                self._measure(document, own_scores)
        return {"loss": loss * (not is_padding) / sum(sizes)}

    def window_scores(
        self, words: TextFieldTensors, by_document: Sequence[Sequence[Window]]
    ) -> Tensors:
        """`scores` for the candidates of all the windows, in order."""
        windows = [window for own in by_document for window in own]
        device, most = self.kinds.weight.device, max(map(len, by_document))
        rows = [most * at + one for at, own in enumerate(by_document) for one in range(len(own))]
        # (documents, windows, words, ...) -> (real windows, words, ...)
        words = {
            name: {key: tensor.flatten(0, 1)[rows] for key, tensor in own.items()}
            for name, own in words.items()
        }
        embedded = self.embedder(words)
        arrays = entities.batched(windows, embedded.size(1)).values()
        return self.scores(embedded, *(torch.from_numpy(array).to(device) for array in arrays))

    def scores(
        self,
        embedded: Tensor,
        kinds: Tensor,
        names: Tensor,
        lengths: Tensor,
        words: Tensor,
        slots: Tensor,
    ) -> Tensors:
        """`slots` are a `Window`'s edges, and `words` its places, through all the padded windows.

        Each result has a row for each candidate. `pairs` joins `queries`, `keys`, `alone` and
        the two `kinds`. `edges` scores EDGE_OFFSETS, and `actor` is a log-odds.
        """
        inputs = torch.cat([self._dropout(embedded), self._tags(kinds, names)], 2)
        states = self.encoder(inputs, length_mask(lengths, inputs.size(1)))
        states = self._hidden(self.words(states)).flatten(0, 1)  # (windows * words, word)
        hidden = self._hidden(self.candidates(functional.embedding(words, states).flatten(1)))
        parts = self.outputs(hidden).split(list(self._sizes.values()), 1)
        scores = dict(zip(self._sizes, parts, strict=True))

        is_closed = slots == entities.CLOSED
        near = words[:, :1] + torch.from_numpy(EDGE_OFFSETS).to(slots.device) * (~is_closed).long()
        sides = []
        for side, query, keys, by_kind in zip(
            (slice(STARTS), slice(STARTS, None)),
            scores.pop("sides").chunk(2, 1),
            self.edges(states).chunk(2, 1),
            scores.pop("edge_kinds").chunk(2, 1),
            strict=True,
        ):
            # (candidates, slots, edge) @ (candidates, edge, 1)
            products = functional.embedding(near[:, side], keys) @ query.unsqueeze(2)
            sides.append(products[:, :, 0] + by_kind.gather(1, slots[:, side]))
        ends = (torch.cat(sides, 1) + scores.pop("offsets")).masked_fill(is_closed, _NEVER)
        return {
            **scores,
            "edges": ends,
            **{name: scores[name][:, 0] for name in ("alone", "actor")},
        }

    @staticmethod
    def pairs(scores: Tensors, kinds: Tensor) -> Tensor:
        """(candidates, 1 + candidates): no antecedent, and then each, whether earlier or not.

        s(i, j) = q_i · k_j + the sum over features f of (u_i + v_j)[f(i, j)]. Each mention thus
        has its own view of a feature: distance matters to a pronoun, and wording to a name.
        """
        kinds, features = kinds.long(), len(kinds)  # (features, later, earlier)
        later = scores["later_kinds"].expand(features, -1, -1).gather(2, kinds)
        earlier = scores["earlier_kinds"].T.expand(features, -1, -1).gather(1, kinds)
        pairs = scores["queries"] @ scores["keys"].T + (later + earlier).sum(0)
        return torch.cat([scores["alone"].unsqueeze(1), pairs], 1)

    @overrides
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        scores = self._scorer.scores() if reset else {}
        if not scores:
            return {}
        self._scorer = LinkScorer()
        return {"F1": mean(scores.values()), **{f"{name}_F1": scores[name] for name in scores}}

    def _tags(self, kinds: Tensor, names: Tensor) -> Tensor:
        """(windows, words, 5) and (windows, words) -> (windows, words, kind)"""
        tags = self.kinds(kinds).sum(2)
        if self.names is None:
            return tags
        if self.training:
            names = names * (torch.rand(len(names), 1, device=names.device) >= self._name_dropout)
        return tags + self.names(names)

    def _hidden(self, inputs: Tensor) -> Tensor:
        return self._dropout(functional.leaky_relu(inputs, 0.1))

    def _mention_loss(self, scores: Tensors, documents: list[dict[str, Any]]) -> Tensor:
        edges, actors = (torch.cat([one[key] for one in documents]) for key in ("edges", "actors"))
        ends = sum(
            functional.cross_entropy(own, edges[:, side], reduction="sum")
            for side, own in enumerate((scores["edges"][:, :STARTS], scores["edges"][:, STARTS:]))
        )
        is_actor = functional.binary_cross_entropy_with_logits(
            scores["actor"], (actors > 0).float(), (actors >= 0).float(), reduction="sum"
        )
        return _EDGE_WEIGHT * ends + _ACTOR_WEIGHT * is_actor

    def _measure(self, document: dict[str, Any], scores: Tensors) -> None:
        windows = document["windows"].value
        links = entities.links_of(windows, entities.by_window(windows, as_arrays(scores)))
        self._scorer.add(document["gold"].value, links)


def as_arrays(scores: Tensors) -> Scores:
    return {name: one.detach().float().cpu().numpy() for name, one in scores.items()}


def _antecedent_loss(pairs: Tensor, document: dict[str, Any]) -> Tensor:
    """The likelihood of all right antecedents together (Lee et al. 2017), among those judged."""
    verdicts = document["verdicts"]
    judged = pairs.masked_fill(verdicts == UNKNOWN, _NEVER).logsumexp(1)
    return (judged - pairs.masked_fill(verdicts != RIGHT, _NEVER).logsumexp(1)).sum()
