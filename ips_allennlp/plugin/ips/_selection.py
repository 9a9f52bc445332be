"""A task's predicate selection model: equation 4."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from allennlp.common import FromParams
from overrides import overrides
from torch import Tensor, nn
from torch.nn.functional import embedding, pad
from torch.utils.checkpoint import checkpoint

from ips_allennlp.plugin.ips._mlp import ThreeBranchMlp
from ips_allennlp.plugin.ips._rows import FIRST_WORD, NULL, Rows, Scorer
from ips_allennlp.plugin.ips.state_encoders import StateEncoder
from ips_allennlp.runtime.decoding import DISTANCE_KINDS, distance_kinds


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


class Prepared(NamedTuple):
    """The terms of equation 4 that are the same at every step."""

    by_word: Tensor  # (batch, words, first layer)
    by_candidate: Tensor  # (batch, transitions, first layer)
    pair_scores: Tensor  # (batch, words, transitions)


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
        self.pairs_at_once = settings.max_chunk_elements // self.mlp.width

    def prepare(self, candidates: Tensor, flags: Tensor) -> Prepared:
        """`candidates` is as in `Encoded`, and `flags` (3, flag): f_NULL, f_NOARC and f_ARC."""
        transitions = torch.arange(candidates.size(1), device=candidates.device)
        # Equation 3. An arc that exists is outside T_i, so only f_NULL and f_NOARC reach a score.
        by_flag = self.mlp.project("flag", flags).index_select(0, (transitions > NULL).long())
        by_candidate = self.mlp.project("candidate", candidates) + by_flag
        # The words are cut out last, so that an exported model rounds its input only once.
        by_word = self.mlp.project("word", candidates)[:, FIRST_WORD:]
        if self.biaffine is None:
            pair_scores = candidates.new_zeros(by_word.size(0), by_word.size(1), candidates.size(1))
        else:
            pair_scores = self.biaffine(candidates)
        return Prepared(by_word, by_candidate, pair_scores)

    def project_states(
        self, encoder: StateEncoder, state_input: Tensor, rows: Rows, mask: Tensor
    ) -> Tensor:
        """(rows, transitions or 1, first layer)"""
        real = torch.cat([mask.new_ones(mask.size(0), FIRST_WORD), mask], 1)
        if not encoder.is_costly or torch.jit.is_tracing():
            return self.mlp.project("state", encoder(state_input, rows, real))
        # A sentence's empty rows share one state.
        places = torch.arange(len(rows.word), device=real.device)
        keys = torch.where(rows.selected.any(1), len(real) + places, rows.sentence)
        distinct, shared = keys.unique(return_inverse=True)
        examples = torch.empty_like(distinct).scatter_(0, shared, places)
        states = encoder(state_input, rows.take(examples), real)
        return self.mlp.project("state", states).index_select(0, shared)

    @overrides(check_signature=False)
    def forward(self, prepared: Prepared, states: Tensor, kinds: Tensor, rows: Rows) -> Tensor:
        """Equation 4: (rows, transitions). `kinds` is what `distance_kinds` gives."""
        flat = rows.sentence * prepared.by_word.size(1) + rows.word
        by_row = prepared.by_word.flatten(0, 1).index_select(0, flat).unsqueeze(1) + states
        # (rows, transitions, first layer)
        projected = prepared.by_candidate.index_select(0, rows.sentence)
        # ONNX Runtime copies short rows several times faster than it broadcasts them.
        by_row = by_row.expand_as(projected)
        # So does torch in bfloat16.
        projected += by_row.contiguous() if by_row.dtype == torch.bfloat16 else by_row
        if self.distances is not None:
            by_distance = self.mlp.project("distance", self.distances.weight)
            # Rows of one position share their distances.
            positions, shared = rows.word.unique(return_inverse=True)
            by_position = embedding(kinds.index_select(0, positions), by_distance)
            projected += by_position.index_select(0, shared)
        pair_scores = prepared.pair_scores.flatten(0, 1).index_select(0, flat)
        return self.mlp(projected.flatten(0, 1)).view_as(pair_scores) + pair_scores

    def scorer(self, encoded: Encoded, state_encoder: StateEncoder, flags: Tensor) -> Scorer:
        """For training: does all that is the same at every step, and returns what does the rest."""
        prepared, mask = self.prepare(encoded.candidates, flags), encoded.mask
        transitions = torch.arange(mask.size(1) + FIRST_WORD, device=mask.device)
        is_padding = pad(~mask, (FIRST_WORD, 0))  # (batch, transitions)
        kinds = torch.from_numpy(distance_kinds(mask.size(1))).to(mask.device)

        def score_chunk(*fields: Tensor) -> Tensor:
            rows = Rows(*fields)
            states = self.project_states(state_encoder, encoded.state_input, rows, mask)
            scores = self(prepared, states, kinds, rows)
            scores = scores.to(torch.promote_types(scores.dtype, torch.float32))
            is_self = transitions == rows.word.unsqueeze(1) + FIRST_WORD
            is_closed = rows.selected | is_self | is_padding[rows.sentence]
            return scores.masked_fill(is_closed, -torch.inf)

        def score(rows: Rows) -> Tensor:
            size = max(1, self.pairs_at_once // len(transitions))
            if len(rows.word) <= size:
                return score_chunk(*rows[:3])
            chunks = (
                rows.take(slice(start, start + size))[:3]
                for start in range(0, len(rows.word), size)
            )
            if torch.is_grad_enabled():
                # Recomputed in the backward pass, or every chunk would stay in memory.
                return torch.cat(
                    [checkpoint(score_chunk, *chunk, use_reentrant=False) for chunk in chunks]
                )
            return torch.cat([score_chunk(*chunk) for chunk in chunks])

        return score


class _Biaffine(nn.Module):
    def __init__(self, input_dim: int, size: int) -> None:
        super().__init__()
        self.word = nn.Sequential(
            nn.Linear(input_dim, size), nn.LeakyReLU(0.1), nn.Linear(size, size)
        )
        self.candidate = nn.Sequential(nn.Linear(input_dim, size), nn.LeakyReLU(0.1))

    @overrides(check_signature=False)
    def forward(self, candidates: Tensor) -> Tensor:
        """(batch, words, transitions). A term in the word alone would cancel in the softmax."""
        return self.word(candidates)[:, FIRST_WORD:] @ self.candidate(candidates).transpose(1, 2)
