"""The paper's equations as written: one sentence, every word, every step, with a model's weights.

Transitions are numbered 0 for NULL, 1 for ROOT and 2 + j for word j. A graph is one set of
transitions for each word.
"""

import networkx
import torch

from ips_allennlp.plugin.ips.state_encoders import RowLstm
from ips_allennlp.runtime.decoding import distance_kinds


def bilstm(module, inputs):
    """(sequences, length, input), without padding."""
    inputs = inputs.transpose(0, 1)
    for layer, (ahead, back) in enumerate(zip(module._forwards, module._backwards, strict=True)):
        outputs = torch.cat([ahead(inputs)[0], back(inputs.flip(0))[0].flip(0)], -1)
        inputs = inputs + outputs if layer and module._residual else outputs
    return inputs.transpose(0, 1)


def mlp(module, x):
    first = torch.cat([layer.weight for layer in module.first.values()], 1)
    bias = next(iter(module.first.values())).bias
    (w3, w2, w1), (b3, b2, b1) = first.split(module._sizes), bias.split(module._sizes)
    three = module.deep_output(module.middle((x @ w3.T + b3).relu()).relu())
    two = module.shallow_output((x @ w2.T + b2).relu())
    return three + two + x @ w1.T + b1


class Literal:
    def __init__(self, model, task, words):
        self.model, self.head = model, model.head(task)
        self.u = model.embedder(words)[0]
        self.n = len(self.u)
        self.h = bilstm(model.encoder, self.u[None])[0]
        self.h_labels = (
            bilstm(model.label_encoder, self.u[None])[0] if model.label_encoder else self.h
        )
        self.candidates = torch.cat([model.null_and_root, self.h])

    def states(self, graph):
        encoder, width = self.model.state_encoder, self.n + 2
        if not isinstance(encoder, RowLstm):
            sums = [encoder.projection(self.candidates[sorted(row)]).sum(0) for row in graph]
            return torch.stack(sums)[:, None].expand(-1, width, -1)
        u = [None, encoder.root, *self.u]
        # Equations 1 and 2
        cells = [
            torch.stack([u[j] if j in row else encoder.none for j in range(1, width)])
            for row in graph
        ]
        return torch.cat(
            [encoder.null.expand(self.n, 1, -1), bilstm(encoder.lstm, torch.stack(cells))], 1
        )

    def scores(self, graph):
        """Equation 4: (words, transitions)"""
        selector, width = self.head.selector, self.n + 2
        # Equation 3
        flags = [[0] + [2 if j in row else 1 for j in range(1, width)] for row in graph]
        parts = [
            self.h[:, None].expand(-1, width, -1),
            self.candidates[None].expand(self.n, -1, -1),
            self.states(graph),
            self.model.flags[torch.tensor(flags)],
        ]
        if selector.distances is not None:
            parts.append(selector.distances(torch.from_numpy(distance_kinds(self.n))))
        scores = mlp(selector.mlp, torch.cat(parts, -1))[..., 0]
        if selector.biaffine is not None:
            scores = (
                scores
                + selector.biaffine.word(self.h) @ selector.biaffine.candidate(self.candidates).T
            )
        barred = [[j in row or j == i + 2 for j in range(width)] for i, row in enumerate(graph)]
        return scores.masked_fill(torch.tensor(barred), -torch.inf)

    def label_scores(self, word, predicate):
        """Equation 7"""
        return mlp(
            self.head.labeller.mlp, torch.cat([self.h_labels[word], self.h_labels[predicate]])
        )

    def loss(self, gold, labels):
        """Equation 6 on the left-to-right path, with one NULL a word; then the labels' loss."""
        paths = [[*sorted(row), 0] for row in gold]
        total = 0
        for step in range(max(map(len, paths))):
            log_p = self.scores([set(path[:step]) - {0} for path in paths]).log_softmax(1)
            total = total - sum(
                log_p[i, path[step]] for i, path in enumerate(paths) if step < len(path)
            )
        for (predicate, word), label in labels.items():
            total = total - self.label_scores(word, predicate).log_softmax(0)[label]
        return total

    def parse(self, acyclic):
        """The tops, and each arc as (source, target, label, step) with its probability."""
        graph, refused = (
            [set() for _ in range(self.n)],
            torch.zeros(self.n, self.n + 2, dtype=torch.bool),
        )
        tops, arcs, step = set(), {}, 0
        while True:
            step += 1
            log_p = self.scores(graph).masked_fill(refused, -torch.inf).log_softmax(1)
            chosen = log_p.argmax(1).tolist()
            if acyclic:
                repair(graph, chosen, log_p, refused)
            if not any(chosen):
                return tops, arcs
            for i, j in enumerate(chosen):
                graph[i] |= {j} - {0}
                if j == 1:
                    tops.add(i)
                elif j:
                    label = self.head.labeller.labels[self.label_scores(i, j - 2).argmax()]
                    arcs[j - 2, i, label, step] = log_p[i, j].exp().item()

    def policy_loss(self, gold, sample, max_steps):
        """Algorithm 1 and equation 10. Gives the loss and the rewards."""
        graph, flags, paid = [set() for _ in range(self.n)], set(), set()
        total, rewards = 0, []
        for _ in range(max_steps):
            log_p = self.scores(graph).log_softmax(1)
            best = log_p.argmax(1).tolist()
            for i in set(range(self.n)) - flags:
                if graph[i] == gold[i] and best[i] == 0:
                    flags.add(i)
                    transition = 0
                elif any(best):
                    transition = sample(log_p[i][None]).item()
                else:
                    continue
                if transition:
                    reward = 1 if transition in gold[i] else -1
                    graph[i].add(transition)
                else:
                    reward = int(graph[i] == gold[i] and i not in paid)
                    paid |= {i} if reward else set()
                rewards.append(reward)
                total = total - reward * log_p[i, transition]
            if not any(best):
                break
        return total + 0 * self.h.sum(), rewards


def repair(graph, chosen, log_p, refused):
    """Appendix A.1. Changes `chosen` and `refused`."""

    def on_cycles(words):
        arcs = [(j - 2, i) for i, row in enumerate(graph) for j in row if j > 1]
        new = [(chosen[i] - 2, i) for i in words if chosen[i] > 1]
        whole = networkx.DiGraph(arcs + new)
        return [i for j, i in new if networkx.has_path(whole, i, j)]

    words = set(range(len(graph)))
    while on_cycles(words):
        reduced = set()
        while suspects := on_cycles(words - reduced):
            reduced.add(min(suspects, key=lambda i: (log_p[i, chosen[i]].item(), i)))
        for i in reduced:
            refused[i, chosen[i]] = True
            chosen[i] = log_p[i].masked_fill(refused[i], -torch.inf).argmax().item()
