"""The joint parser as an AllenNLP model."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Optional

import numpy
import torch
from allennlp.common.checks import ConfigurationError, check_dimensions_match
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Embedding, InputVariationalDropout, Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from overrides import overrides
from torch import Tensor, nn

from ips_allennlp.core.graph import ROLES, SYNTAX, Sentence
from ips_allennlp.plugin.joint._calibration import Calibration
from ips_allennlp.plugin.joint._learning import Lesson, transition_loss
from ips_allennlp.plugin.joint._network import Network
from ips_allennlp.plugin.joint._stack_lstm import TensorTable
from ips_allennlp.plugin.modules import summed_over_workers
from ips_allennlp.plugin.modules.graphs import (
    Graph,
    Tensors,
    as_array,
    call_graph,
    run_graph,
    scores_of,
)
from ips_allennlp.plugin.modules.parser_model import length_mask
from ips_allennlp.plugin.modules.phrases import PhraseFinder
from ips_allennlp.plugin.modules.senses import SenseChooser, role_readers
from ips_allennlp.plugin.modules.tagging import TaggingModel
from ips_allennlp.plugin.readers import inventory_of, namespaces
from ips_allennlp.plugin.readers.namespaces import ROLE_LABELS, SYNTAX_LABELS, entries
from ips_allennlp.runtime.decoding import TaskScheme, joint
from ips_allennlp.runtime.decoding.joint import JointInput, Memory, traces_of
from ips_allennlp.runtime.network import JointNetwork
from ips_allennlp.scoring import ConllScorer
from ips_allennlp.transitions import Action, Oracle

_MODES = {"joint": [SYNTAX, ROLES], "syntax": [SYNTAX], "semantics": [ROLES]}


@Model.register("joint_stack_lstm")
class JointParser(TaggingModel):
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
    exploration : The share of training sentences in which the parser draws its own actions, and
        learns what the oracle would have done after each (Ballesteros et al. 2016).
    beam : How many parses of a sentence are followed at once.
    sense_vectors : With a vector for each of PropBank's senses, in the namespace
        `srl_sense_labels`, senses are chosen as IPS does, and not among those seen with a lemma.
    phrase_dim : The size of the head that finds each argument's phrase, if there is to be one.
    tag_hidden_dim, tag_weight, name_weight, english_lexicon, languages : As in the model `ips`.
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
        exploration: float = 0.0,
        beam: int = 1,
        sense_vectors: Optional[Embedding] = None,
        phrase_dim: Optional[int] = None,
        tag_hidden_dim: int = 128,
        tag_weight: float = 0.5,
        english_lexicon: bool = False,
        languages: Optional[list[str]] = None,
        name_weight: Optional[float] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, english_lexicon, languages, tag_weight, name_weight, **kwargs)
        self._tasks = _checked_tasks(vocab, mode)
        if beam < 1 or not 0 <= exploration <= 1:
            raise ConfigurationError("beam must be at least 1, and exploration from 0 to 1")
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
        self.inventory, self.beam = inventory_of(vocab, sense_vectors is None), beam
        self.network = Network(
            self.inventory,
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
        self.phrases = self.senses = None
        if phrase_dim and ROLES in self._tasks:
            self.phrases = PhraseFinder(input_dim, phrase_dim)
        if sense_vectors is not None and ROLES in self._tasks:
            names = entries(vocab, namespaces.senses(ROLES))
            self.senses = SenseChooser(input_dim, sense_vectors, names, self._has_open_senses)
        self._add_taggers(input_dim, tag_hidden_dim)
        self._dropout = InputVariationalDropout(dropout)
        self._hide_predicates, self._exploration = hide_predicates, exploration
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

    @overrides(check_signature=False)
    def forward(
        self,
        words: TextFieldTensors,
        lengths: Tensor,
        sentences: list[Sentence],
        inputs: list[JointInput],
        derivations: Optional[list[list[Action]]] = None,
        tags: Optional[Tensors] = None,
        roles: Optional[dict[str, Any]] = None,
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
        encoded = self.encode(words, lengths, inputs)
        output: dict[str, Any] = {}
        if derivations is not None:
            lessons = self._lessons(encoded, sentences, inputs, derivations)
            loss = self.loss(encoded, inputs, lessons) + self._other_losses(encoded, tags, roles)
            loss = loss / lengths.sum().clamp(min=1) * (not is_padding)
            output["loss"] = self._checked_loss(loss, sentences)
        if not self.training:
            is_scored = derivations is not None and not is_padding
            observes = is_scored and self._calibrates and self._has_learnt
            observe = self.calibration.observe if observes else None
            tasks = [self._tasks] * len(inputs)
            output["predictions"] = self._decode(encoded, sentences, inputs, tasks, observe)
            for gold, parsed in zip(sentences, output["predictions"], strict=True):
                if is_scored:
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
        encoded = self.encode(batch["words"], batch["lengths"], batch["inputs"])
        return self._decode(encoded, batch["sentences"], batch["inputs"], tasks)

    def encode(
        self, words: TextFieldTensors, lengths: Tensor, inputs: Sequence[JointInput]
    ) -> Tensors:
        embedded = self.embedder(words)  # (batch, words, embedding)
        marks = joint.mark_numbers(inputs, embedded.size(1), ROLES in self._tasks)
        return self.contextualize(embedded, lengths, torch.from_numpy(marks).to(lengths.device))

    def contextualize(self, embedded: Tensor, lengths: Tensor, marks: Tensor) -> Tensors:
        """`marks` is (batch, words). `for_labels` in the result is (batch, words, encoding)."""
        states, width = self._dropout(embedded + self.marks(marks)), embedded.size(1)
        if self.encoder is not None:
            # An empty sentence has one stand-in word, which only the encoder sees.
            visible = length_mask(lengths + (lengths == 0), width)
            states = self._dropout(self.encoder(states, visible))
        own = {"mask": length_mask(lengths, width), "for_labels": states}
        return {**own, **self.network.start(states)}

    def shared_outputs(self, encoded: Tensors) -> Tensors:
        """What the graph `encoder` gives: those states, and each word's best tags."""
        return {**encoded, **self._tag_outputs(encoded["for_labels"])}

    def graphs(self) -> dict[str, Graph]:
        """The other graphs, which read those outputs, by their names in an exported model."""
        readers = role_readers(self.phrases, self.senses).items()
        return {
            **{name: scores_of(own) for name, own in self.network.functions().items()},
            **{name: scores_of(own, "for_labels") for name, own in readers},
        }

    def loss(
        self, encoded: Tensors, inputs: Sequence[JointInput], lessons: Sequence[Lesson]
    ) -> Tensor:
        network = JointNetwork(partial(call_graph, self.graphs()), encoded, lambda own: own)
        memory = Memory(network, TensorTable)
        traces = traces_of(memory, inputs, self._tasks)
        return transition_loss(self.network, self.inventory, memory, traces, lessons)

    def _other_losses(
        self, encoded: Tensors, tags: Tensors | None, roles: dict[str, Any] | None
    ) -> Tensor | int:
        states = encoded["for_labels"]
        if roles is None and (self.phrases or self.senses):
            raise ConfigurationError("sense_vectors and phrase_dim need the reader's learn_tags")
        losses = self._tag_losses(states, tags)
        if targets := (roles or {}).get(ROLES):
            own, mask = states[targets["members"]], encoded["mask"][targets["members"]]
            if self.phrases is not None:
                losses.append(self._tag_weight * self.phrases.loss(own, mask, targets["phrases"]))
            if self.senses is not None:
                losses.append(self.senses.loss(own, targets["senses"]))
        return sum(losses)

    def _lessons(
        self,
        encoded: Tensors,
        sentences: Sequence[Sentence],
        inputs: Sequence[JointInput],
        derivations: Sequence[list[Action]],
    ) -> list[Lesson]:
        lessons = []
        for sentence, actions in zip(sentences, derivations, strict=True):
            if SYNTAX in self._tasks and not actions[0].is_syntactic:
                raise sentence.error("there is no tree here to train on or to score against")
            own = [one for one in actions if (SYNTAX if one.is_syntactic else ROLES) in self._tasks]
            lessons.append(Lesson(own))
        if self.training and self._exploration:
            places = [place for place in range(len(inputs)) if random.random() < self._exploration]
            memory = Memory(self._decoder_network(encoded))
            traces = traces_of(memory, inputs, self._tasks)
            drawn = [traces[place] for place in places]
            paths = joint.search(memory, self.inventory, drawn, 1, _gumbel_noise)
            for place, path in zip(places, paths, strict=True):
                taken = [choice.action for choice in path.choices]
                lessons[place] = Lesson(taken, Oracle(sentences[place]))
        return lessons

    def _decoder_network(self, encoded: Tensors) -> JointNetwork:
        return JointNetwork(partial(run_graph, self.graphs()), encoded, as_array)

    def _decode(
        self,
        encoded: Tensors,
        sentences: Sequence[Sentence],
        inputs: Sequence[JointInput],
        tasks: Sequence[Sequence[str]],
        observe: joint.Observer | None = None,
    ) -> list[Sentence]:
        network = self._decoder_network(self.shared_outputs(encoded))
        parts = self.scheme(), self.inventory, self.beam, network
        return joint.decode(*parts, sentences, inputs, tasks, observe)

    @overrides
    def _task_scheme(self, task: str) -> TaskScheme:
        weights = self.calibration.of(task) if self._calibrates else None
        if task != ROLES:
            return TaskScheme((), calibration=weights)
        senses = () if self.senses is None else tuple(self.senses.labels)
        return TaskScheme((), calibration=weights, senses=senses, has_phrases=bool(self.phrases))


def _checked_tasks(vocab: Vocabulary, mode: str) -> list[str]:
    if mode not in _MODES:
        raise ConfigurationError(f"mode must be one of {', '.join(_MODES)}, not '{mode}'")
    for task, namespace, other in (
        (SYNTAX, SYNTAX_LABELS, "semantics"),
        (ROLES, ROLE_LABELS, "syntax"),
    ):
        if task in _MODES[mode] and not entries(vocab, namespace):
            raise ConfigurationError(
                f"the training data has no {task} arcs; "
                f"use the `conll2009` reader, or mode '{other}'"
            )
    return _MODES[mode]


def _gumbel_noise(shape: tuple[int, ...]) -> numpy.ndarray:
    """The best score with this added is a draw from their softmax."""
    return numpy.random.gumbel(size=shape)
