"""A task's predicate selection model: equation 4."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from allennlp.common import FromParams
from overrides import overrides
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from ips_allennlp.decoding import DISTANCE_KINDS, distance_kinds
from ips_allennlp.ips._mlp import ThreeBranchMlp
from ips_allennlp.ips._rows import FIRST_WORD, Rows, Scorer
from ips_allennlp.ips.state_encoders import StateEncoder


class Encoded(NamedTuple):
    """A batch as the shared networks see it."""

    mask: Tensor  # (batch, words)
    candidates: Tensor  # (batch, transitions, encoding): h_NULL, h_ROOT, then each word's h
    state_input: Tensor  # from StateEncoder.prepare
    for_labels: Tensor  # (batch, words, labeller's encoding)

    def take(self, members: Tensor) -> "Encoded":
        if len(members) == len(self.mask):
            return self
        return Encoded(*(tensor.index_select(0, members) for tensor in self))


@dataclass(frozen=True)
class SelectionSettings(FromParams):
    """
    hidden_dim, dropout : Of the three-branch MLP.
    biaffine_dim : If above 0, adds a biaffine score of the pair, computed once a sentence.
    distance_dim : If above 0, the MLP also reads the pair's signed distance.
    max_chunk_elements : Bounds memory, as the MLP's first layer is run on no more at once.
    """

    hidden_dim: int
    dropout: float = 0.0
    biaffine_dim: int = 0
    distance_dim: int = 0
    max_chunk_elements: int = 2**24


class Selector(nn.Module):
    def __init__(
        self, settings: SelectionSettings, encoding_dim: int, state_dim: int, flag_dim: int
    ) -> None:
        super().__init__()
        parts = {
            "word": encoding_dim,
            "candidate": encoding_dim,
            "state": state_dim,
            "flag": flag_dim,
        }
        self.distances = None
        if settings.distance_dim:
            parts["distance"] = settings.distance_dim
            self.distances = nn.Embedding(DISTANCE_KINDS, settings.distance_dim)
        self.mlp = ThreeBranchMlp(parts, settings.hidden_dim, 1, settings.dropout)
        self.biaffine = (
            _Biaffine(encoding_dim, settings.biaffine_dim) if settings.biaffine_dim else None
        )
        self._max_chunk_elements = settings.max_chunk_elements

    def scorer(self, encoded: Encoded, state_encoder: StateEncoder, flags: Tensor) -> Scorer:
        """Does all that is the same at every step, and returns the function that does the rest.

        `flags` is (3, flag): f_NULL, f_NOARC and f_ARC.
        """
        mlp, mask = self.mlp, encoded.mask
        words = encoded.candidates[:, FIRST_WORD:]
        length, width = mask.size(1), mask.size(1) + FIRST_WORD
        transitions = torch.arange(width, device=mask.device)
        real = torch.cat([mask.new_ones(len(mask), FIRST_WORD), mask], 1)  # (batch, transitions)

        by_word = mlp.project("word", words).flatten(0, 1)  # (batch * words, first layer)
        # Equation 3. An arc that exists is outside T_i, so only f_NULL and f_NOARC reach a score.
        by_flag = mlp.project("flag", flags).index_select(0, transitions.clamp(max=1))
        by_candidate = (
            mlp.project("candidate", encoded.candidates) + by_flag
        )  # (batch, transitions, first layer)
        pair_scores = (
            None
            if self.biaffine is None
            else self.biaffine(words, encoded.candidates).flatten(0, 1)
        )
        by_distance = (
            None if self.distances is None else mlp.project("distance", self.distances.weight)
        )
        kinds = torch.from_numpy(distance_kinds(length)).to(mask.device)

        def score_chunk(*fields: Tensor) -> Tensor:
            rows = Rows(*fields)
            flat = rows.sentence * length + rows.word
            by_row = by_word.index_select(0, flat).unsqueeze(1)
            # (rows, transitions, first layer)
            projected = by_candidate.index_select(0, rows.sentence)
            projected += by_row + self._project_states(encoded, state_encoder, rows, real)
            if by_distance is not None:
                projected += by_distance.index_select(0, kinds[rows.word].flatten()).view_as(
                    projected
                )
            scores = mlp(projected).squeeze(-1)  # (rows, transitions)
            if pair_scores is not None:
                scores = scores + pair_scores.index_select(0, flat)
            is_self = transitions == rows.word.unsqueeze(1) + FIRST_WORD
            scores = scores.to(torch.promote_types(scores.dtype, torch.float32))
            return scores.masked_fill(rows.selected | is_self | ~real[rows.sentence], -torch.inf)

        def score(rows: Rows) -> Tensor:
            size = max(1, self._max_chunk_elements // (width * mlp.width))
            if len(rows.word) <= size:
                return score_chunk(*rows)
            chunks = (
                rows.take(slice(start, start + size)) for start in range(0, len(rows.word), size)
            )
            if torch.is_grad_enabled():
                # Recomputed in the backward pass, or every chunk would stay in memory.
                return torch.cat(
                    [checkpoint(score_chunk, *chunk, use_reentrant=False) for chunk in chunks]
                )
            return torch.cat([score_chunk(*chunk) for chunk in chunks])

        return score

    def _project_states(
        self, encoded: Encoded, encoder: StateEncoder, rows: Rows, real: Tensor
    ) -> Tensor:
        """(rows, transitions or 1, first layer). A sentence's empty rows share one state."""
        places = torch.arange(len(rows.word), device=real.device)
        keys = torch.where(rows.selected.any(1), len(real) + places, rows.sentence)
        distinct, shared = keys.unique(return_inverse=True)
        examples = torch.empty_like(distinct).scatter_(0, shared, places)
        states = encoder(encoded.state_input, rows.take(examples), real)
        return self.mlp.project("state", states).index_select(0, shared)


class _Biaffine(nn.Module):
    def __init__(self, input_dim: int, size: int) -> None:
        super().__init__()
        self.word = nn.Sequential(
            nn.Linear(input_dim, size), nn.LeakyReLU(0.1), nn.Linear(size, size)
        )
        self.candidate = nn.Sequential(nn.Linear(input_dim, size), nn.LeakyReLU(0.1))

    @overrides(check_signature=False)
    def forward(self, words: Tensor, candidates: Tensor) -> Tensor:
        """(batch, words, transitions). A term in the word alone would cancel in the softmax."""
        return self.word(words) @ self.candidate(candidates).transpose(1, 2)
