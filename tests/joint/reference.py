"""The joint parser one sentence and one action at a time, on lists, with a model's weights."""

import torch

from ips_allennlp.runtime.decoding.joint._trace import _DISTANCES
from ips_allennlp.transitions import Action, Kind, State, graphs_of


class Stack:
    def __init__(self, module):
        self.lstm = module.lstm
        cell, hidden = module.empty.view(-1, 2, 1, self.lstm.hidden_size).unbind(1)
        self.states, self.items = [(hidden.contiguous(), cell.contiguous())], []

    def push(self, item):
        self.states.append(self.lstm(item.view(1, 1, -1), self.states[-1])[1])
        self.items.append(item)

    def pop(self):
        self.states.pop()
        return self.items.pop()

    def summary(self):
        return self.states[-1][0][-1, 0]


class Reference:
    def __init__(self, model, inputs):
        """`inputs` is a batch of one."""
        self.net, self.inventory = model.network, model.inventory
        self.lemmas = inputs["inputs"][0].lemmas
        modes = (task in model.tasks for task in ("syntax", "srl"))
        self.state = State(len(self.lemmas), *modes, inputs["inputs"][0].marks)
        (encoded,) = model.encode(inputs["words"], inputs["lengths"], inputs["inputs"])[
            "for_labels"
        ]
        self.words = [*encoded, *self.net.root_and_nothing]
        self.s, self.m, self.b, self.a = map(
            Stack, (self.net.syntactic, self.net.semantic, self.net.buffer, self.net.history)
        )
        for word in reversed(self.words[:-1]):
            self.b.push(self.net.word(word).relu())
        self.attached = {}

    def hidden(self):
        total = self.net.state(
            torch.cat([stack.summary() for stack in (self.s, self.m, self.b, self.a)])
        )
        return (total if self.net.direct is None else total + self.direct_term()).relu()

    def direct_term(self):
        state, direct = self.state, self.net.direct
        s, m = ([-1, -1, *stack] for stack in (state.syntactic_stack, state.semantic_stack))
        b = state.front
        parts = [
            direct.places(self.words[word]).view(5, -1)[place].split(direct._sizes)
            for place, word in enumerate([b, s[-1], m[-1], s[-2], m[-2]])
        ]
        pairs = torch.cat([parts[0][1] * parts[place][1] for place in (1, 2, 4)])
        heads = {word: head for word, (head, _) in state.heads.items()}
        links = [
            m[-1] < 0,
            heads.get(m[-1]) == b,
            heads.get(b) == m[-1],
            heads.get(b, -2) == heads.get(m[-1]),
            True,
        ]
        distance = sum(bound <= b - m[-1] for bound in _DISTANCES) if m[-1] >= 0 else 0
        facts = torch.tensor(
            [links.index(True), distance, self.attached.get(m[-1], 0), self.attached.get(b, 0)]
        )
        return (
            sum(term for term, _ in parts)
            + direct.pairs(pairs)
            + direct.facts.weight[facts + direct._first_facts].sum(0)
        )

    def action_scores(self, hidden):
        allowed = set(self.state.allowed())
        barred = torch.tensor([action.kind not in allowed for action in self.inventory.actions])
        return self.net.action_scores(hidden).masked_fill(barred, -torch.inf)

    def sense_scores(self, hidden):
        senses = self.inventory.senses(self.lemmas[self.state.front])
        numbers = list(senses.values())
        scores = self.net.composer.senses.weight[numbers] @ self.net.sense_query(hidden)
        return list(senses), scores + self.net.sense_bias[numbers]

    def compose(self, use, head, dependent, number):
        composer = self.net.composer
        if use == 2:
            label = composer.sense_label(composer.senses.weight[number])
        else:
            label = composer.arc_label(composer.labels.weight[number]).chunk(2)[use]
        return (composer.ends(torch.cat([head, dependent])).chunk(3)[use] + label).tanh()

    def apply(self, action):
        kind, state, s, m, b = action.kind, self.state, self.s, self.m, self.b
        number, front = self.inventory.number(action)[0], b.items[-1]
        self.a.push(self.net.action_embedding.weight[number])
        if kind == Kind.S_RIGHT:
            s.push(self.compose(0, s.pop(), front, number))
            self.attached[state.front] = number
        if kind in (Kind.S_SHIFT, Kind.S_RIGHT):
            s.push(front)
        elif kind in (Kind.S_LEFT, Kind.S_LEFT_ROOT):
            b.push(self.compose(0, b.pop(), s.pop(), number))
            self.attached[state.syntactic_stack[-1]] = number
        elif kind == Kind.S_REDUCE:
            s.pop()
        elif kind == Kind.M_PRED:
            sense = self.inventory.senses(self.lemmas[state.front]).get(
                action.label, len(self.inventory.seen)
            )
            b.push(self.compose(2, b.pop(), front, sense))
        elif kind in (Kind.M_SELF, Kind.M_LEFT):
            b.push(self.compose(1, b.pop(), front if kind == Kind.M_SELF else m.items[-1], number))
        elif kind == Kind.M_RIGHT:
            m.push(self.compose(1, m.pop(), front, number))
        elif kind == Kind.M_SWAP:
            for item in (m.pop(), m.pop()):
                m.push(item)
        elif kind == Kind.M_REDUCE:
            m.pop()
        else:
            m.push(front)
        before = state.front
        state.apply(action)
        if state.front > before:
            b.pop()

    def loss(self, actions, oracle=None):
        total = 0
        for taken in actions:
            if not (self.state._syntax if taken.is_syntactic else self.state._semantics):
                continue
            hidden, action = self.hidden(), oracle(self.state) if oracle else taken
            number, is_known = self.inventory.number(action) if action else (0, False)
            if is_known:
                total = total - self.action_scores(hidden).log_softmax(0)[number]
            if action and action.kind == Kind.M_PRED:
                senses, scores = self.sense_scores(hidden)
                if action.label in senses:
                    total = total - scores.log_softmax(0)[senses.index(action.label)]
            self.apply(taken)
        return total

    def parse(self):
        while not self.state.is_final:
            hidden = self.hidden()
            action = self.inventory.actions[self.action_scores(hidden).argmax()]
            if action.kind == Kind.M_PRED:
                senses, scores = self.sense_scores(hidden)
                action = Action(Kind.M_PRED, senses[scores.argmax()])
            self.apply(action)
        return graphs_of(self.state)
