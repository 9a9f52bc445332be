"""The heads that tag words, which either parser may have."""

from typing import Any

from overrides import overrides
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ips_allennlp.core.names import NAMES
from ips_allennlp.lexicon.rewriting import NO_FRAME
from ips_allennlp.plugin.modules.parser_model import ParserModel
from ips_allennlp.plugin.readers import namespaces
from ips_allennlp.plugin.readers.namespaces import NAME_TAGS, UPOS_TARGETS
from ips_allennlp.runtime.decoding import HAPPENED, Scheme, TaskScheme
from ips_allennlp.text import ENGLISH


class Tagger(nn.Module):
    """One of `labels` for each word: a frame, a POS tag or a lemma rule."""

    def __init__(self, encoding_dim: int, hidden_dim: int, labels: list[str]) -> None:
        super().__init__()
        self.labels = labels
        self._layers = nn.Sequential(
            nn.Linear(encoding_dim, hidden_dim),
            nn.LeakyReLU(0.1),
            nn.Linear(hidden_dim, len(labels)),
        )

    def loss(self, encoded: Tensor, targets: Tensor) -> Tensor:
        """(batch, words, encoding), (batch, up to words) -> the summed cross-entropy"""
        is_known = targets >= 0
        scores = self._layers(encoded[:, : targets.size(1)][is_known])
        return cross_entropy(scores, targets[is_known], reduction="sum")

    def right(self, encoded: Tensor, targets: Tensor) -> tuple[int, int]:
        """Likewise -> the words that it gets right, and those that have a target"""
        best = self._layers(encoded[:, : targets.size(1)]).argmax(2)
        return int((best == targets).sum()), int((targets >= 0).sum())

    @overrides(check_signature=False)
    def forward(self, encoded: Tensor) -> Tensor:
        """(..., encoding) -> (..., labels)"""
        return self._layers(encoded)


class TaggingModel(ParserModel):
    """A parser with a tagger for each kind of label in its vocabulary: tags, lemmas, names."""

    def __init__(
        self,
        vocab: Any,
        english_lexicon: bool,
        languages: list[str] | None,
        tag_weight: float,
        name_weight: float | None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self._tag_weight = tag_weight
        self._name_weight = tag_weight if name_weight is None else name_weight
        self._english_lexicon, self._languages = english_lexicon, tuple(languages or ())
        # In any language but English, a word may have any sense.
        self._has_open_senses = any(language != ENGLISH for language in self._languages)

    @property
    @overrides
    def has_confidence(self) -> bool:
        return self.scheme().has_confidence

    @property
    @overrides
    def languages(self) -> tuple[str, ...] | None:
        return self.scheme().languages

    def scheme(self) -> Scheme:
        """The names, rules and calibration with which this model's scores are decoded."""
        return Scheme(
            {task: self._task_scheme(task) for task in self.tasks},
            {name: tuple(tagger.labels) for name, tagger in self._taggers().items()},
            self._english_lexicon,
            has_factuality=self._judge() is not None,
            trained_languages=self._languages,
            names=() if self.name_tagger is None else tuple(self.name_tagger.labels),
        )

    def _task_scheme(self, task: str) -> TaskScheme:
        raise NotImplementedError

    def _tagger(self, namespace: str, encoding_dim: int, hidden_dim: int) -> Tagger | None:
        labels = namespaces.entries(self.vocab, namespace)
        return Tagger(encoding_dim, hidden_dim, labels) if set(labels) - {NO_FRAME} else None

    def _add_taggers(self, *sizes: int) -> None:
        self.pos_tagger = self._tagger(namespaces.POS_TARGETS, *sizes)
        self.lemmatizer = self._tagger(namespaces.LEMMA_RULES, *sizes)
        self.upos_tagger = self._tagger(UPOS_TARGETS, *sizes)
        self.name_tagger = self._tagger(NAME_TAGS, *sizes)
        columns = sorted(filter(namespaces.is_column, self.vocab.get_namespaces()))
        self.column_taggers = nn.ModuleDict(
            {name: own for name in columns if (own := self._tagger(name, *sizes))}
        )

    def _tag_outputs(self, states: Tensor) -> dict[str, Tensor]:
        """(batch, words, encoding) -> what the decoder reads of each word."""
        tags = {name: tagger(states).argmax(2) for name, tagger in self._taggers().items()}
        if (judge := self._judge()) is not None:
            tags[HAPPENED] = judge(states).softmax(2)[:, :, judge.labels.index("yes")]
        if self.name_tagger is not None:
            tags[NAMES] = self.name_tagger(states)  # (batch, words, labels)
        return tags

    def _taught(self, tags: dict[str, Tensor] | None) -> dict[str, Any]:
        """The taggers that a batch has targets for, by their namespaces."""
        taggers = {
            namespaces.POS_TARGETS: self.pos_tagger,
            namespaces.LEMMA_RULES: self.lemmatizer,
            UPOS_TARGETS: self.upos_tagger,
            NAME_TAGS: self.name_tagger,
            **self.column_taggers,
        }
        return {
            name: own for name, own in taggers.items() if own is not None and name in (tags or ())
        }

    def _tag_losses(self, states: Tensor, tags: dict[str, Tensor] | None) -> list[Tensor]:
        return [
            (self._name_weight if name == NAME_TAGS else self._tag_weight)
            * tagger.loss(states, (tags or {})[name])
            for name, tagger in self._taught(tags).items()
        ]

    def _judge(self) -> Any:
        """The head that says whether an event happened, if the data has taught that."""
        judge = dict(self.column_taggers).get(namespaces.column(HAPPENED))
        return judge if isinstance(judge, Tagger) and "yes" in judge.labels else None

    def _taggers(self) -> dict[str, Tagger]:
        taggers = {"upos": self.upos_tagger}
        if self.pos_tagger is not None and self.lemmatizer is not None:
            taggers.update(pos=self.pos_tagger, lemmas=self.lemmatizer)
        return {name: tagger for name, tagger in taggers.items() if tagger is not None}
