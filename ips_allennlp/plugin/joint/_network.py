"""From parser states to scores. Each public method is one of the joint parser's graphs."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from ips_allennlp.plugin.joint._composition import Composer
from ips_allennlp.plugin.joint._stack_lstm import StackLstm
from ips_allennlp.runtime.decoding.joint import DISTANCES, FACTS, LINKS, STACKS, WORDS, Inventory


class Network(nn.Module):
    def __init__(
        self,
        inventory: Inventory,
        input_dim: int,
        *,
        stack_dim: int,
        stack_layers: int,
        hidden_dim: int,
        action_dim: int,
        label_dim: int,
        sense_dim: int,
        dropout: float,
        direct_features: bool,
    ) -> None:
        super().__init__()
        actions, senses = len(inventory.actions), len(inventory.seen)
        self.root_and_nothing = nn.Parameter(0.1 * torch.randn(2, input_dim))
        self.word = nn.Linear(input_dim, stack_dim)
        self.composer = Composer(stack_dim, actions, label_dim, senses, sense_dim)
        self.syntactic, self.semantic, self.buffer, self.history = (
            StackLstm(size, stack_dim, stack_layers)
            for size in (stack_dim, stack_dim, stack_dim, action_dim)
        )
        self.action_embedding = nn.Embedding(actions, action_dim)
        self.state = nn.Linear(4 * stack_dim, hidden_dim)
        self.direct = _DirectFeatures(input_dim, hidden_dim, actions) if direct_features else None
        self.action_scores = nn.Linear(hidden_dim, actions)
        self.sense_query = nn.Linear(hidden_dim, sense_dim)
        self.sense_bias = nn.Parameter(torch.zeros(senses + 1))
        self._dropout = nn.Dropout(dropout)

    def functions(self) -> dict[str, Callable[..., Tensor]]:
        """By the names that the decoder knows them by."""
        return {
            "labels": self.composer.label_terms,
            "compose": self.composer.compose,
            **{f"push_{name}": getattr(self, name).forward for name in STACKS},
            "hidden": self.hidden if self.direct is None else self.hidden_with_features,
            "actions": self.score_actions,
            "seen_senses": self.score_senses,
        }

    def start(self, encoded: Tensor) -> dict[str, Tensor]:
        """(batch, words, input) -> what stays the same at every step."""
        # (batch * words + 2, input)
        words = torch.cat([encoded.flatten(0, 1), self.root_and_nothing])
        return {
            "items": self.word(words).relu(),
            "action_vectors": self.action_embedding.weight.clone(),
            **{f"empty_{name}": getattr(self, name).empty.clone() for name in STACKS},
            **({} if self.direct is None else {"by_word": self.direct.by_word(words)}),
        }

    def hidden(
        self, syntactic: Tensor, semantic: Tensor, buffer: Tensor, history: Tensor
    ) -> Tensor:
        """y_t = relu(W [S; M; B; A] + d): four times (states, state) -> (states, hidden)"""
        return self._dropout(self._of_stacks(syntactic, semantic, buffer, history).relu())

    def hidden_with_features(
        self,
        syntactic: Tensor,
        semantic: Tensor,
        buffer: Tensor,
        history: Tensor,
        by_word: Tensor,
        features: Tensor,
    ) -> Tensor:
        """Likewise, with the rest of each snapshot, which is (states, WORDS + FACTS)."""
        assert self.direct is not None
        direct = self.direct.term(by_word, *features.split([WORDS, FACTS], 1))
        return self._dropout(
            (self._of_stacks(syntactic, semantic, buffer, history) + direct).relu()
        )

    def _of_stacks(self, *states: Tensor) -> Tensor:
        """A state ends with its stack's summary."""
        return self.state(torch.cat([own[:, -self.word.out_features :] for own in states], 1))

    def score_actions(self, hidden: Tensor) -> Tensor:
        """q + theta y_t: (states, hidden) -> (states, actions)"""
        return self.action_scores(hidden)

    def score_senses(self, hidden: Tensor, senses: Tensor) -> Tensor:
        """(predicates, hidden), (predicates, candidates) -> the latter"""
        scores = (self.composer.senses(senses) * self.sense_query(hidden).unsqueeze(1)).sum(2)
        return scores + self.sense_bias.index_select(0, senses.flatten()).view_as(senses)


class _DirectFeatures(nn.Module):
    """Lets the hidden layer read the words on top, and the tree built so far between m and b."""

    def __init__(self, input_dim: int, hidden_dim: int, actions: int) -> None:
        super().__init__()
        # For each place a word can be in: a term of the hidden layer, and a factor for pairs.
        self._sizes = [hidden_dim, hidden_dim // 2]
        self.places = nn.Linear(input_dim, WORDS * sum(self._sizes))
        self.pairs = nn.Linear(3 * self._sizes[1], hidden_dim, bias=False)
        sizes = torch.tensor([0, LINKS, DISTANCES, actions, actions])
        self.facts = nn.Embedding(int(sizes.sum()), hidden_dim)
        nn.init.normal_(self.facts.weight, std=0.1)
        self._first_facts: Tensor
        self.register_buffer("_first_facts", sizes.cumsum(0)[:-1], persistent=False)

    def by_word(self, words: Tensor) -> Tensor:
        """(words, input) -> (words * WORDS, term and factor)"""
        return self.places(words).view(-1, sum(self._sizes))

    def term(self, by_word: Tensor, words: Tensor, facts: Tensor) -> Tensor:
        """(states, WORDS), (states, FACTS) -> (states, hidden)"""
        rows = words * WORDS + torch.arange(WORDS, device=words.device)
        own = by_word.index_select(0, rows.flatten()).view(-1, WORDS, sum(self._sizes))
        terms, factors = own.split(self._sizes, 2)
        front, s, m, _, under_m = factors.unbind(1)
        pairs = self.pairs(torch.cat([front * s, front * m, front * under_m], 1))
        return terms.sum(1) + pairs + self.facts(facts + self._first_facts).sum(1)
