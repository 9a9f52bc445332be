"""From parser states to scores."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ips_allennlp.plugin.joint._composition import Composer, Items
from ips_allennlp.plugin.joint._inventory import Inventory
from ips_allennlp.plugin.joint._stack_lstm import StackLstm, Stacks
from ips_allennlp.plugin.joint._trace import DISTANCES, FACTS, LINKS, WORDS, Memory, Trace
from ips_allennlp.runtime.transitions import Kind, State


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
        actions = len(inventory.actions)
        self.root_and_nothing = nn.Parameter(0.1 * torch.randn(2, input_dim))
        self.word = nn.Linear(input_dim, stack_dim)
        self.composer = Composer(stack_dim, actions, label_dim, inventory.sense_count, sense_dim)
        self.syntactic, self.semantic, self.buffer, self.history = (
            StackLstm(size, stack_dim, stack_layers)
            for size in (stack_dim, stack_dim, stack_dim, action_dim)
        )
        self.action_embedding = nn.Embedding(actions, action_dim)
        self.state = nn.Linear(4 * stack_dim, hidden_dim)
        self.direct = _DirectFeatures(input_dim, hidden_dim, actions) if direct_features else None
        self.action_scores = nn.Linear(hidden_dim, actions)
        self.sense_query = nn.Linear(hidden_dim, sense_dim)
        self.sense_bias = nn.Parameter(torch.zeros(inventory.sense_count + 1))
        self._dropout = nn.Dropout(dropout)
        self._kinds: Tensor
        self.register_buffer(
            "_kinds", torch.tensor([action.kind for action in inventory.actions]), persistent=False
        )

    def start(
        self, encoded: Tensor, states: Sequence[State]
    ) -> tuple[list[Trace], Memory, Tensor | None]:
        """Fills the buffers from (batch, words, input)."""
        # (batch * words + 2, input)
        words = torch.cat([encoded.flatten(0, 1), self.root_and_nothing])
        items = Items(self.composer, self.word(words).relu())
        memory = Memory(
            items,
            *(Stacks(lstm, items.vectors) for lstm in (self.syntactic, self.semantic, self.buffer)),
        )
        traces = [
            Trace(state, memory, place * encoded.size(1), len(words) - 2, len(words) - 1)
            for place, state in enumerate(states)
        ]
        return traces, memory, None if self.direct is None else self.direct.by_word(words)

    def hidden(
        self,
        memory: Memory,
        by_word: Tensor | None,
        snapshots: Sequence[tuple[int, ...]],
        history: Tensor,
    ) -> Tensor:
        """y_t: (states, hidden). `history` is the action history's summary."""
        summaries = [
            stacks.summary([snapshot[place] for snapshot in snapshots])
            for place, stacks in enumerate((memory.syntactic, memory.semantic, memory.buffer))
        ]
        hidden = self.state(torch.cat([*summaries, history], 1))
        if self.direct is not None and by_word is not None:
            features = torch.tensor(snapshots, device=history.device)[:, len(summaries) :]
            hidden = hidden + self.direct.term(by_word, *features.split([WORDS, FACTS], 1))
        return self._dropout(hidden.relu())

    def score_actions(self, hidden: Tensor, allowed: Sequence[Sequence[Kind]]) -> Tensor:
        """q + theta y_t: (states, actions), which is -inf for actions that are not allowed."""
        bits = torch.tensor(
            [sum(1 << kind for kind in kinds) for kinds in allowed], device=hidden.device
        )
        is_barred = (bits.unsqueeze(1) >> torch.arange(len(Kind), device=hidden.device)) & 1 == 0
        return _finite(self.action_scores(hidden)).masked_fill(
            is_barred[:, self._kinds], -torch.inf
        )

    def chances(self, scores: Tensor, actions: Tensor) -> Tensor:
        """(states, actions), (states,) -> (states, 2): of each action, and of its whole kind"""
        policy = scores.float().softmax(1).nan_to_num()
        is_alike = self._kinds == self._kinds[actions].unsqueeze(1)
        return torch.stack(
            [policy.gather(1, actions[:, None])[:, 0], (policy * is_alike).sum(1)], 1
        )

    def score_senses(self, hidden: Tensor, candidates: Sequence[list[int]]) -> Tensor:
        """(predicates, most candidates)"""
        width = max(map(len, candidates))
        numbers = torch.tensor(
            [own + [-1] * (width - len(own)) for own in candidates], device=hidden.device
        )
        senses = numbers.clamp(min=0)
        scores = (self.composer.senses(senses) * self.sense_query(hidden).unsqueeze(1)).sum(2)
        bias = self.sense_bias.index_select(0, senses.flatten()).view_as(senses)
        return _finite(scores + bias).masked_fill(numbers < 0, -torch.inf)


def _finite(scores: Tensor) -> Tensor:
    """Broken weights must not let a barred action win. In training they must show in the loss."""
    return scores if scores.requires_grad else scores.nan_to_num()


class _DirectFeatures(nn.Module):
    """Lets the hidden layer read the words on top, and the tree built so far between m and b."""

    def __init__(self, input_dim: int, hidden_dim: int, actions: int) -> None:
        super().__init__()
        # For each place a word can be in: a term of the hidden layer, and a factor for pairs.
        self._sizes = [hidden_dim, hidden_dim // 2]
        self.places = nn.Linear(input_dim, WORDS * sum(self._sizes))
        self.pairs = nn.Linear(3 * self._sizes[1], hidden_dim, bias=False)
        sizes = torch.tensor([0, LINKS, DISTANCES, actions, actions])
        self.facts = nn.EmbeddingBag(int(sizes.sum()), hidden_dim, mode="sum")
        nn.init.normal_(self.facts.weight, std=0.1)
        self._first_facts: Tensor
        self.register_buffer("_first_facts", sizes.cumsum(0)[:-1], persistent=False)

    def by_word(self, words: Tensor) -> Tensor:
        """(words, input) -> (words * WORDS, term and factor)"""
        return self.places(words).view(-1, sum(self._sizes))

    def term(self, by_word: Tensor, words: Tensor, facts: Tensor) -> Tensor:
        """(states, WORDS), (states, FACTS) -> (states, hidden)"""
        rows = words * WORDS + torch.arange(WORDS, device=words.device)
        terms, factors = (
            by_word.index_select(0, rows.flatten())
            .view(len(words), WORDS, -1)
            .split(self._sizes, 2)
        )
        front, s, m, _, under_m = factors.unbind(1)
        pairs = self.pairs(torch.cat([front * s, front * m, front * under_m], 1))
        return terms.sum(1) + pairs + self.facts(facts + self._first_facts)
