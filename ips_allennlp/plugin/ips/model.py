"""The IPS parser as an AllenNLP model."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Optional

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError, check_dimensions_match
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Embedding, InputVariationalDropout, Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from overrides import overrides
from torch import Tensor, nn

from ips_allennlp.core.graph import Sentence
from ips_allennlp.plugin.ips._head import TaskHead
from ips_allennlp.plugin.ips._labelling import Labeller
from ips_allennlp.plugin.ips._metrics import IpsMetrics
from ips_allennlp.plugin.ips._oracle import oracle_loss
from ips_allennlp.plugin.ips._rollout import RolloutSettings, roll_out
from ips_allennlp.plugin.ips._rows import FIRST_WORD, Scorer, gold_matrix
from ips_allennlp.plugin.ips._selection import Encoded, SelectionSettings, Selector
from ips_allennlp.plugin.ips.graphs import task_graphs
from ips_allennlp.plugin.ips.state_encoders import StateEncoder
from ips_allennlp.plugin.modules.bilstm import has_fast_bfloat16
from ips_allennlp.plugin.modules.graphs import Graph, as_array, run_graph
from ips_allennlp.plugin.modules.parser_model import length_mask
from ips_allennlp.plugin.modules.phrases import PhraseFinder
from ips_allennlp.plugin.modules.senses import SenseChooser
from ips_allennlp.plugin.modules.tagging import TaggingModel
from ips_allennlp.plugin.readers import namespaces
from ips_allennlp.plugin.readers.namespaces import NAME_TAGS
from ips_allennlp.runtime import decoding
from ips_allennlp.runtime.network import NetworkScores

# Each task's part of a batch, as `GraphsField` describes it.
Targets = dict[str, dict[str, Any]]


@Model.register("ips")
class IpsParser(TaggingModel):
    """Iterative predicate selection, with one head for each task in the training data.

    # Parameters

    text_field_embedder : u(w) in the paper.
    encoder : The sentence encoder, which all tasks share.
    state_encoder : The encoder of the partial graph, which all tasks share.
    selection : The sizes of each task's selection model.
    label_encoder : The labelling model's own encoder. Without one it shares `encoder`.
    flag_dim : q in the paper.
    tag_hidden_dim : Of the heads for frames, POS tags and lemmas.
    tag_weight : The weight of those heads' losses.
    name_weight : That of the head for names, if it is to be another.
    acyclic_tasks : The tasks whose cycles are repaired. Names that the data lacks are ignored.
    input_dropout, encoder_dropout : On the encoders' input and output.
    english_lexicon : Corrects predicted lemmas with a list of English words and irregular forms.
    graph_rules : Decodes within the rules that each task's training graphs obey.
    calibrate : Gives each edge a confidence, which is fitted anew at each validation.
    phrase_dims : For each task whose arguments have phrases, the size of the head that finds them.
    sense_vectors : For each task whose senses are chosen by meaning, a vector for each sense in
        the namespace `<task>_sense_labels`.
    languages : The codes of those that it is for. In any but English, a word may have any sense.
    bfloat16 : Trains the heads in that precision on the CPUs that have instructions for it.
        Policy gradient and parsing never use it.
    """

    default_predictor = "ips"

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        encoder: Seq2SeqEncoder,
        state_encoder: Lazy[StateEncoder],
        selection: SelectionSettings,
        label_encoder: Optional[Seq2SeqEncoder] = None,
        label_hidden_dim: int = 128,
        label_dropout: float = 0.0,
        flag_dim: int = 16,
        tag_hidden_dim: int = 128,
        tag_weight: float = 0.5,
        acyclic_tasks: Optional[list[str]] = None,
        input_dropout: float = 0.0,
        encoder_dropout: float = 0.0,
        initializer: Optional[InitializerApplicator] = None,
        english_lexicon: bool = False,
        graph_rules: bool = False,
        calibrate: bool = True,
        phrase_dims: Optional[dict[str, int]] = None,
        sense_vectors: Optional[dict[str, Embedding]] = None,
        languages: Optional[list[str]] = None,
        name_weight: Optional[float] = None,
        bfloat16: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, english_lexicon, languages, tag_weight, name_weight, **kwargs)
        embedding_dim, encoding_dim = text_field_embedder.get_output_dim(), encoder.get_output_dim()
        for name, module in (("encoder", encoder), ("label_encoder", label_encoder or encoder)):
            check_dimensions_match(
                embedding_dim, module.get_input_dim(), "embedding size", f"{name} input size"
            )
        self._tasks = namespaces.entries(vocab, namespaces.TASKS)
        if not self._tasks:
            raise ConfigurationError(
                "the vocabulary has no tasks: the `ips` model needs the `sdp` reader, and graphs. "
                "To learn names alone, fine-tune a model with ips_finetune.jsonnet"
            )

        self.embedder = text_field_embedder
        self.encoder = encoder
        self.label_encoder = label_encoder
        self.state_encoder = state_encoder.construct(
            embedding_dim=embedding_dim, encoding_dim=encoding_dim
        )
        self.null_and_root = nn.Parameter(0.1 * torch.randn(FIRST_WORD, encoding_dim))
        self.flags = nn.Parameter(0.1 * torch.randn(3, flag_dim))
        label_dim = (label_encoder or encoder).get_output_dim()

        self.heads = nn.ModuleList()
        for task in self._tasks:
            labels = namespaces.entries(vocab, namespaces.arc_labels(task))
            if not labels:
                raise ConfigurationError(f"the training data of task '{task}' has no arcs at all")
            selector = Selector(selection, encoding_dim, self.state_encoder.output_dim, flag_dim)
            labeller = Labeller(label_dim, label_hidden_dim, labels, label_dropout)
            frames = self._tagger(namespaces.frames(task), label_dim, tag_hidden_dim)
            phrases = senses = None
            if phrase_dims and task in phrase_dims:
                phrases = PhraseFinder(label_dim, phrase_dims[task])
            if sense_vectors and task in sense_vectors:
                names = namespaces.entries(vocab, namespaces.senses(task))
                senses = SenseChooser(label_dim, sense_vectors[task], names, self._has_open_senses)
            self.heads.append(
                TaskHead(selector, labeller, frames, graph_rules, calibrate, phrases, senses)
            )
        self._add_taggers(label_dim, tag_hidden_dim)
        self._is_frozen = self._has_learnt = False
        self._bfloat16 = bfloat16 and has_fast_bfloat16()

        self.acyclic_tasks = set(acyclic_tasks or ())
        self._input_dropout = InputVariationalDropout(input_dropout)
        self._encoder_dropout = InputVariationalDropout(encoder_dropout)
        self._rollout: RolloutSettings | None = None
        self.metrics = IpsMetrics(self._tasks)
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
        graphs: Optional[Targets] = None,
        tags: Optional[dict[str, Tensor]] = None,
        is_padding: bool = False,
    ) -> dict[str, Any]:
        """Gives the `loss` if there are gold `graphs`, and outside training the `predictions`.

        A batch that `is_padding` only keeps a worker in step, and counts for nothing.
        """
        encoded = self.encode(words, lengths)
        output: dict[str, Any] = {}
        if graphs is not None:
            loss = self.loss(encoded, graphs, tags, is_padding) / lengths.sum().clamp(min=1)
            output["loss"] = self._checked_loss(loss * (not is_padding), sentences)
        if not self.training:
            output["predictions"] = self._validate(encoded, sentences, graphs, is_padding)
            if tags and not is_padding:
                self._score_tags(encoded, tags, sentences, output["predictions"])
        return output

    def encode(self, words: TextFieldTensors, lengths: Tensor) -> Encoded:
        return self.contextualize(self._input_dropout(self.embedder(words)), lengths)

    def contextualize(self, embedded: Tensor, lengths: Tensor) -> Encoded:
        """From u(w) in the paper, which is (batch, words, embedding)."""
        # An empty sentence has one stand-in word, which only the encoders see.
        visible = length_mask(lengths + (lengths == 0), embedded.size(1))
        hidden = self._encoder_dropout(self.encoder(embedded, visible))  # (batch, words, encoding)
        for_labels = hidden
        if self.label_encoder is not None:
            for_labels = self._encoder_dropout(self.label_encoder(embedded, visible))
        candidates = torch.cat([self.null_and_root.expand(hidden.size(0), -1, -1), hidden], 1)
        state_input = self.state_encoder.prepare(embedded, candidates)
        return Encoded(length_mask(lengths, embedded.size(1)), candidates, state_input, for_labels)

    def loss(
        self, encoded: Encoded, graphs: Targets, tags: dict[str, Tensor] | None, is_padding: bool
    ) -> Tensor:
        """Summed over the batch: by policy gradient once that has begun, and else supervised."""
        if self.training:
            self._has_learnt = True
            for task, targets in graphs.items():
                self.head(task).count(targets)
        if self.training and self._rollout is not None:
            return self._policy_loss(encoded, graphs, self._rollout, is_padding)
        if not (self._bfloat16 and self.training and encoded.mask.is_cpu):
            return self._supervised_loss(encoded, graphs, tags)
        # Rounded once here, or each head would round the states again.
        rounded = Encoded(encoded.mask, *(states.bfloat16() for states in encoded[1:]))
        with torch.autocast("cpu", torch.bfloat16):
            return self._supervised_loss(rounded, graphs, tags)

    def decode(
        self,
        encoded: Encoded,
        sentences: Sequence[Sentence],
        tasks: Sequence[Sequence[str]],
        observe: decoding.ArcObserver | None = None,
    ) -> list[Sentence]:
        return decoding.decode(self.scheme(), self._scores(encoded), sentences, tasks, observe)

    def shared_outputs(self, encoded: Encoded) -> dict[str, Tensor]:
        """What the graph `encoder` gives: the shared states, and each word's best tags."""
        return {**encoded._asdict(), **self._tag_outputs(encoded.for_labels)}

    def graphs(self) -> dict[str, Graph]:
        """Each task's graphs, which read those outputs, by their names in an exported model."""
        return {
            f"{name}.{number}": graph
            for number, task in enumerate(self._tasks)
            for name, graph in task_graphs(self.head(task), self.state_encoder, self.flags).items()
        }

    @overrides
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        # Only a validation that follows training calibrates. `allennlp evaluate` changes nothing.
        if reset and self._has_learnt and not self.training:
            for task in self._tasks:
                self.head(task).calibrate()
            self._has_learnt = False
        return self.metrics.get(reset)

    @overrides
    def parse_batch(self, batch: dict[str, Any], tasks: Sequence[Sequence[str]]) -> list[Sentence]:
        return self.decode(self.encode(batch["words"], batch["lengths"]), batch["sentences"], tasks)

    @overrides
    def _task_scheme(self, task: str) -> decoding.TaskScheme:
        return self.head(task).scheme(task in self.acyclic_tasks)

    def head(self, task: str) -> Any:
        return self.heads[self._tasks.index(task)]

    @overrides(check_signature=False)
    def train(self, mode: bool = True) -> "IpsParser":
        """Frozen parts have no dropout, so a rollout sees what parsing will see."""
        super().train(mode and not self._is_frozen)
        self.training = mode
        for task in self._tasks:
            self.head(task).selector.train(mode)
        return self

    def start_policy_gradient(self, settings: RolloutSettings | None) -> None:
        """Freezes all but each task's selection model (section 3.4).

        Without `settings` those go on learning from the supervised loss, as a control.
        """
        self._rollout, self._is_frozen = settings, True
        self.train(self.training)
        self.requires_grad_(False)
        for task in self._tasks:
            self.head(task).selector.requires_grad_(True)

    def _scorer(self, task: str, encoded: Encoded) -> Scorer:
        return self.head(task).selector.scorer(encoded, self.state_encoder, self.flags)

    def _supervised_loss(
        self, batch: Encoded, graphs: Targets, tags: dict[str, Tensor] | None
    ) -> Tensor:
        losses = []
        for task, targets in graphs.items():
            encoded, head = batch.take(targets["members"]), self.head(task)
            score, margin = self._scorer(task, encoded), head.null_margin * self.training
            losses.append(oracle_loss(score, encoded.mask, targets, self.training, margin))
            losses.append(head.loss(encoded, targets, self._tag_weight))
        losses += self._tag_losses(batch.for_labels, tags)
        return self._total(losses)

    def _total(self, losses: list[Tensor]) -> Tensor:
        """A batch may have nothing for the parts that learn, and still needs a gradient."""
        return torch.stack(losses).sum() if losses else 0 * next(self.heads.parameters()).sum()

    def _policy_loss(
        self,
        batch: Encoded,
        graphs: Targets,
        settings: RolloutSettings,
        is_padding: bool,
    ) -> Tensor:
        losses = []
        for task, targets in graphs.items():
            encoded = batch.take(targets["members"])
            gold = gold_matrix(targets["arcs"], encoded.mask)
            rollout = roll_out(self._scorer(task, encoded), gold, encoded.mask, settings)
            losses.append(rollout.loss)
            if not is_padding:
                self.metrics.add_rewards(rollout.reward.item(), rollout.transitions)
        return self._total(losses)

    def _score_tags(
        self,
        encoded: Encoded,
        tags: dict[str, Tensor],
        golds: Sequence[Sentence],
        parses: Sequence[Sentence],
    ) -> None:
        for name, tagger in self._taught(tags).items():
            if name != NAME_TAGS:
                self.metrics.add_tags(name, *tagger.right(encoded.for_labels, tags[name]))
        for gold, parse in zip(golds, parses, strict=True):
            if self.name_tagger is not None and gold.names is not None:
                self.metrics.add_names(gold.names, parse.names or ())

    def _validate(
        self,
        encoded: Encoded,
        sentences: list[Sentence],
        given: Targets | None,
        is_padding: bool,
    ) -> list[Sentence]:
        """Parses each sentence for the tasks that it has gold graphs of, and scores it."""
        graphs = given or {}
        tasks = [self.tasks if given is None else [] for _ in sentences]
        for task, gold in graphs.items():
            for place in gold["members"].tolist():
                tasks[place].append(task)
        features: dict[str, Any] = {}
        parses = self.decode(encoded, sentences, tasks, features.__setitem__)
        for task, gold in {} if is_padding else graphs.items():
            own = [parses[place] for place in gold["members"].tolist()]
            for sentence, parse in zip(gold["gold"], own, strict=True):
                self.metrics.add_parse(task, sentence, parse)
            if task in features and self._has_learnt:
                golds = [sentence.graph() for sentence in gold["gold"]]
                parsed = [parse.graphs[task] for parse in own]
                self.head(task).observations.add(features[task], golds, parsed)
        return parses

    def _scores(self, encoded: Encoded) -> decoding.Scores:
        kinds = decoding.distance_kinds(encoded.mask.size(1))
        return NetworkScores(
            partial(run_graph, self.graphs()),
            {
                **self.shared_outputs(encoded),
                "kinds": torch.from_numpy(kinds).to(self.flags.device),
            },
            {task: number for number, task in enumerate(self._tasks)},
            self.head(self._tasks[0]).selector.pairs_at_once,
            as_array,
        )
