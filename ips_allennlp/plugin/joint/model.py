"""The joint parser as an AllenNLP model."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError, check_dimensions_match
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import InputVariationalDropout, Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from overrides import overrides
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from ips_allennlp.core.graph import ROLES, SYNTAX, Sentence
from ips_allennlp.plugin.joint._confidence import Calibration, Step, edge_features
from ips_allennlp.plugin.joint._inventory import Inventory
from ips_allennlp.plugin.joint._network import Network
from ips_allennlp.plugin.joint._stack_lstm import take
from ips_allennlp.plugin.joint._trace import Trace
from ips_allennlp.plugin.modules import summed_over_workers
from ips_allennlp.plugin.modules.parser_model import ParserModel, length_mask
from ips_allennlp.plugin.readers import JointInput
from ips_allennlp.plugin.readers.namespaces import IGNORED, ROLE_LABELS, SYNTAX_LABELS, entries
from ips_allennlp.runtime.transitions import Action, Kind, State, graphs_of
from ips_allennlp.scoring import ConllScorer

_MODES = {"joint": [SYNTAX, ROLES], "syntax": [SYNTAX], "semantics": [ROLES]}
_UNMARKED = 2


@Model.register("joint_stack_lstm")
class JointParser(ParserModel):
    """Builds a dependency tree and semantic roles in one left-to-right pass.

    # Parameters

    mode : `joint`, `syntax` or `semantics`.
    encoder : A contextual encoder under the buffer.
    stack_dim, stack_layers : Of the four stack LSTMs. Words and partial parses have `stack_dim`.
    direct_features : The hidden layer also reads the words on top of the stacks and the
        buffer, and how the tree built so far relates the two that may get a role.
    hide_predicates : The share of training sentences shown without their predicates' marks,
        from which the model learns to find predicates in raw text.
    calibrate : Gives edges a `confidence`, which is fitted at each validation during training.
    """

    default_predictor = "joint_stack_lstm"

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        mode: str = "joint",
        encoder: Optional[Seq2SeqEncoder] = None,
        stack_dim: int = 100,
        stack_layers: int = 2,
        hidden_dim: int = 100,
        action_dim: int = 100,
        label_dim: int = 20,
        sense_dim: int = 100,
        dropout: float = 0.2,
        direct_features: bool = False,
        hide_predicates: float = 0.0,
        initializer: Optional[InitializerApplicator] = None,
        calibrate: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        if mode not in _MODES:
            raise ConfigurationError(f"mode must be one of {', '.join(_MODES)}, not '{mode}'")
        self._tasks = _MODES[mode]
        for task, namespace, other in (
            (SYNTAX, SYNTAX_LABELS, "semantics"),
            (ROLES, ROLE_LABELS, "syntax"),
        ):
            if task in self._tasks and not entries(vocab, namespace):
                raise ConfigurationError(
                    f"the training data has no {task} arcs; "
                    f"use the `conll2009` reader, or mode '{other}'"
                )
        input_dim = text_field_embedder.get_output_dim()
        self.embedder = text_field_embedder
        self.marks = nn.Embedding(3, input_dim)
        nn.init.normal_(self.marks.weight, std=0.1)
        self.encoder = encoder
        if encoder is not None:
            check_dimensions_match(
                input_dim, encoder.get_input_dim(), "embedding size", "encoder input size"
            )
            input_dim = encoder.get_output_dim()
        self._inventory = Inventory(vocab)
        self.network = Network(
            self._inventory,
            input_dim,
            stack_dim=stack_dim,
            stack_layers=stack_layers,
            hidden_dim=hidden_dim,
            action_dim=action_dim,
            label_dim=label_dim,
            sense_dim=sense_dim,
            dropout=dropout,
            direct_features=direct_features,
        )
        self._dropout = InputVariationalDropout(dropout)
        self._hide_predicates = hide_predicates
        self._scorer = ConllScorer()
        self.calibration = Calibration()
        self._calibrates = calibrate
        # Only a validation that follows training calibrates. `allennlp evaluate` changes nothing.
        self._has_learnt = False
        if initializer is not None:
            initializer(self)

    @property
    @overrides
    def tasks(self) -> list[str]:
        return list(self._tasks)

    @property
    @overrides
    def has_confidence(self) -> bool:
        return self._calibrates and self.calibration.is_fitted

    @overrides(check_signature=False)
    def forward(
        self,
        words: TextFieldTensors,
        lengths: Tensor,
        sentences: list[Sentence],
        inputs: list[JointInput],
        derivations: Optional[list[list[Action]]] = None,
        is_padding: bool = False,
    ) -> dict[str, Any]:
        """Gives the `loss` if there are `derivations`, and outside training the `predictions`.

        A batch that `is_padding` only keeps a worker in step, and counts for nothing.
        """
        if self.training:
            self._has_learnt = True
            inputs = [
                replace(own, marks=None) if random.random() < self._hide_predicates else own
                for own in inputs
            ]
        encoded = self._encode(words, lengths, inputs)
        output: dict[str, Any] = {}
        if derivations is not None:
            for sentence, actions in zip(sentences, derivations, strict=True):
                if SYNTAX in self._tasks and not actions[0].is_syntactic:
                    raise sentence.error("there is no tree here to train on or to score against")
            loss = (
                self._loss(encoded, inputs, derivations)
                / lengths.sum().clamp(min=1)
                * (not is_padding)
            )
            output["loss"] = self._checked_loss(loss, sentences)
        if not self.training:
            is_scored = derivations is not None and not is_padding
            observes = is_scored and self._calibrates and self._has_learnt
            output["predictions"] = self._decode(
                encoded, inputs, sentences, [self._tasks] * len(inputs), observes
            )
            if is_scored:
                for gold, parsed in zip(sentences, output["predictions"], strict=True):
                    self._scorer.add(gold, parsed)
        return output

    @overrides
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        if reset and self._calibrates and self._has_learnt and not self.training:
            self.calibration.fit()
            self._has_learnt = False
        total = ConllScorer()
        total.counts = (summed_over_workers if reset else Counter)(self._scorer.counts)
        if reset:
            self._scorer = ConllScorer()
        scores = total.scores() if total.counts else {}
        return {name: scores[name] for name in scores if reset or name in ("LAS", "semantic_F1")}

    @overrides
    def parse_batch(self, batch: dict[str, Any], tasks: Sequence[Sequence[str]]) -> list[Sentence]:
        encoded = self._encode(batch["words"], batch["lengths"], batch["inputs"])
        return self._decode(encoded, batch["inputs"], batch["sentences"], tasks)

    def _encode(
        self, words: TextFieldTensors, lengths: Tensor, inputs: Sequence[JointInput]
    ) -> Tensor:
        embedded = self.embedder(words)  # (batch, words, embedding)
        width = embedded.size(1)
        # Syntax alone is parsed without knowing the predicates.
        marks = [(own.marks if ROLES in self._tasks else None) or () for own in inputs]
        numbers = [[*map(int, own), *[_UNMARKED] * (width - len(own))] for own in marks]
        embedded = self._dropout(
            embedded + self.marks(torch.tensor(numbers, device=lengths.device))
        )
        if self.encoder is None:
            return embedded
        return self._dropout(self.encoder(embedded, length_mask(lengths.clamp(min=1), width)))

    def _states(self, inputs: Sequence[JointInput]) -> list[State]:
        return [
            State(len(own.lemmas), SYNTAX in self._tasks, ROLES in self._tasks, own.marks)
            for own in inputs
        ]

    def _loss(
        self, encoded: Tensor, inputs: Sequence[JointInput], derivations: Sequence[list[Action]]
    ) -> Tensor:
        """The oracle fixes every pointer in advance, so all steps are scored in one pass."""
        network, inventory = self.network, self._inventory
        traces, memory, by_word = network.start(encoded, self._states(inputs))
        snapshots, allowed, targets, histories = [], [], [], []
        sense_steps, sense_candidates, sense_targets = [], [], []
        for trace, own, actions in zip(traces, inputs, derivations, strict=True):
            history = []
            for action in actions:
                if (SYNTAX if action.is_syntactic else ROLES) not in self._tasks:
                    continue
                number, is_known = inventory.number(action)
                history.append(number)
                snapshots.append(trace.snapshot())
                allowed.append(trace.state.allowed())
                # The gold action is barred where FILLPRED and PRED disagree.
                targets.append(number if is_known and action.kind in allowed[-1] else IGNORED)
                if action.kind == Kind.M_PRED:
                    senses = inventory.senses(own.lemmas[trace.state.front])
                    number = senses.get(action.label, inventory.sense_count)
                    if action.label in senses:
                        sense_steps.append(len(snapshots) - 1)
                        sense_candidates.append(list(senses.values()))
                        sense_targets.append(sense_candidates[-1].index(number))
                trace.apply(action, number)
            histories.append(torch.tensor(history))

        device = encoded.device
        padded = pad_sequence(histories, batch_first=True, padding_value=-1).to(
            device
        )  # (batch, steps)
        summaries = network.history.summaries_of_prefixes(
            network.action_embedding(padded.clamp(min=0))
        )
        hidden = network.hidden(
            memory, by_word, snapshots, summaries[padded >= 0]
        )  # (all steps, hidden)
        scores = network.score_actions(hidden, allowed)
        loss = cross_entropy(scores, torch.tensor(targets, device=device), reduction="sum")
        if sense_steps:
            scores = network.score_senses(take(hidden, sense_steps), sense_candidates)
            loss = loss + cross_entropy(
                scores, torch.tensor(sense_targets, device=device), reduction="sum"
            )
        return loss

    @torch.no_grad()
    def _decode(
        self,
        encoded: Tensor,
        inputs: Sequence[JointInput],
        sentences: Sequence[Sentence],
        tasks: Sequence[Sequence[str]],
        observes: bool = False,
    ) -> list[Sentence]:
        """With `observes`, the parses are compared with the sentences' graphs, to calibrate."""
        has_confidence, parses = self.has_confidence, []
        finals = self._follow_best_actions(encoded, inputs)
        for sentence, wanted, (state, steps) in zip(sentences, tasks, finals, strict=True):
            graphs = graphs_of(state)
            for task in wanted if has_confidence or observes else ():
                features = edge_features(task, graphs[task], state, steps)
                if observes:
                    self.calibration.observe(task, sentence, graphs[task], features)
                if has_confidence:
                    graphs[task] = self.calibration.with_confidence(task, graphs[task], features)
            parses.append(replace(sentence, graphs={task: graphs[task] for task in wanted}))
        return parses

    def _follow_best_actions(
        self, encoded: Tensor, inputs: Sequence[JointInput]
    ) -> list[tuple[State, list[Step]]]:
        """All unfinished sentences take their next action together."""
        network, inventory = self.network, self._inventory
        traces, memory, by_word = network.start(encoded, self._states(inputs))
        active = list(zip(traces, inputs, strict=True))
        steps: dict[Trace, list[Step]] = {trace: [] for trace in traces}
        history = network.history.empty.expand(len(active), -1)  # (active, state)
        while active:
            snapshots = [trace.snapshot() for trace, _ in active]
            hidden = network.hidden(
                memory, by_word, snapshots, history[:, -network.history.lstm.hidden_size :]
            )
            scores = network.score_actions(hidden, [trace.state.allowed() for trace, _ in active])
            best = scores.argmax(1)
            chances = network.chances(scores, best).tolist()
            history = network.history(network.action_embedding(best), history)
            chosen = [(inventory.actions[number], number) for number in best.tolist()]

            if places := [
                place for place, (action, _) in enumerate(chosen) if action.kind == Kind.M_PRED
            ]:
                senses = [
                    inventory.senses(active[place][1].lemmas[active[place][0].state.front])
                    for place in places
                ]
                scores = network.score_senses(
                    take(hidden, places), [list(own.values()) for own in senses]
                )
                for place, own, choice in zip(
                    places, senses, scores.argmax(1).tolist(), strict=True
                ):
                    sense, number = list(own.items())[choice]
                    chosen[place] = Action(Kind.M_PRED, sense), number

            for (trace, _), (action, number), odds in zip(active, chosen, chances, strict=True):
                trace.apply(action, number)
                steps[trace].append(Step(action.kind, *odds))
            going = [place for place, (trace, _) in enumerate(active) if not trace.state.is_final]
            if len(going) < len(active):
                active, history = [active[place] for place in going], take(history, going)
        return [(trace.state, steps[trace]) for trace in traces]
