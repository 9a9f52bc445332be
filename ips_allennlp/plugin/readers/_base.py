"""What both readers share: limits, sharding, and the fields that a model may read."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Optional

import torch
from allennlp.common import Params
from allennlp.data import DatasetReader, Field, Instance, Token, TokenIndexer, Vocabulary
from allennlp.data.fields import MetadataField, TensorField, TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer
from overrides import overrides

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.limits import DEFAULT_LIMITS, Limits
from ips_allennlp.formats import WHOLE, Share, Source
from ips_allennlp.plugin.compat import indexed_feature
from ips_allennlp.plugin.readers import transformer_files
from ips_allennlp.plugin.readers._sources import sources_of
from ips_allennlp.plugin.readers.namespaces import entries
from ips_allennlp.runtime import missing_tags
from ips_allennlp.text import plain_spelling

logger = logging.getLogger(__name__)

_FEATURES = {"lemma_": "lemmas", "tag_": "pos"}


class OpaqueField(MetadataField):
    """An object that reaches the model as it is. The `bucket` sampler asks every field's length."""

    __slots__ = ()

    def __len__(self) -> int:
        return 0


class _UntaggedSentenceField(OpaqueField):
    """`ips parse` would tag this sentence, so scoring it without tags would give another figure."""

    __slots__ = ("_lacking",)

    def __init__(self, sentence: Sentence, lacking: dict[str, str]) -> None:
        super().__init__(sentence)
        self._lacking = lacking

    @overrides
    def index(self, vocab: Vocabulary) -> None:
        # A model that was trained with blanks among its tags knows how to do without.
        if needed := [
            name for name, own in self._lacking.items() if "_" not in entries(vocab, own)
        ]:
            raise self.metadata.error(
                f"this model reads {' and '.join(needed)}, which the file lacks. Add them, or use "
                "`ips parse`, which runs a tagger, and then `ips score`"
            )


class CorpusReader(DatasetReader):
    """
    # Parameters

    token_indexers : A token's lemma is its `lemma_`, and its POS tag its `tag_`.
    training : Marks the reader of the training data. Only it skips sentences of more than
        `max_training_words`, and only it refuses a file without arcs.
    format : The files' format, where detection is not wanted.
    normalize_quotes : Shows the model all quotes as straight ones.
    max_words, max_word_length, max_line_bytes : Input past these is refused.
    """

    def __init__(
        self,
        token_indexers: Optional[dict[str, TokenIndexer]] = None,
        training: bool = False,
        max_training_words: int = 200,
        format: Optional[str] = None,
        normalize_quotes: bool = True,
        max_words: int = DEFAULT_LIMITS.max_words,
        max_word_length: int = DEFAULT_LIMITS.max_word_length,
        max_line_bytes: int = DEFAULT_LIMITS.max_line_bytes,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            manual_distributed_sharding=True, manual_multiprocess_sharding=True, **kwargs
        )
        self.token_indexers = token_indexers or {"tokens": SingleIdTokenIndexer()}
        self._training = training
        self._max_training_words = max_training_words
        self._format = format
        self.normalizes = normalize_quotes
        self.limits = Limits(max_words, max_word_length, max_line_bytes)

    @classmethod
    @overrides(check_signature=False)
    def from_params(cls, params: Any, *args: Any, **extras: Any) -> Any:
        if isinstance(params, Params):
            for section in transformer_files.transformer_sections(params.params):
                transformer_files.use_saved(section, extras.get("serialization_dir"))
        return super().from_params(params, *args, **extras)

    @overrides(check_signature=False)
    def text_to_instance(
        self,
        tokens: Sequence[str],
        lemmas: Sequence[str] | None = None,
        pos: Sequence[str] | None = None,
    ) -> Instance:
        tags = (tuple(column) if column else None for column in (lemmas, pos))
        instance = self.input_instance(Sentence(tuple(tokens), next(tags), next(tags)))
        self.apply_token_indexers(instance)
        return instance

    @overrides
    def apply_token_indexers(self, instance: Instance) -> None:
        words = instance["words"]
        assert isinstance(words, TextField)
        words.token_indexers = self.token_indexers

    def tag_namespaces(self) -> dict[str, str]:
        """The namespace of `lemmas` and of `pos`, for each that an indexer reads."""
        return {
            _FEATURES[indexed_feature(indexer)]: indexer.namespace or ""
            for indexer in self.token_indexers.values()
            if isinstance(indexer, SingleIdTokenIndexer) and indexed_feature(indexer) in _FEATURES
        }

    def needed_tags(self, vocab: Vocabulary) -> list[str]:
        """A model whose training data left a column blank does not need it."""
        own = self.tag_namespaces()
        return [name for name in own if set(entries(vocab, own[name])[2:]) - {"_"}]

    def input_tags(self, sentence: Sentence) -> tuple[Sequence[str] | None, Sequence[str] | None]:
        """The lemmas and POS tags that the model is shown."""
        return sentence.lemmas, sentence.pos

    def input_instance(self, sentence: Sentence) -> Instance:
        """An instance without answers. The network reads no more of `sentences` than its words."""
        lemmas, tags = (
            column or ["_"] * len(sentence.tokens) for column in self.input_tags(sentence)
        )
        spell = plain_spelling if self.normalizes else str
        tokens = [
            Token(spell(word), lemma_=spell(lemma), tag_=tag)
            for word, lemma, tag in zip(sentence.tokens, lemmas, tags, strict=True)
        ]
        fields: dict[str, Field] = {
            # Embedders cannot take an empty sentence; `lengths` hides the stand-in.
            "words": TextField(tokens or [Token("_", lemma_="_", tag_="_")]),
            "lengths": TensorField(torch.tensor(len(tokens))),
            "sentences": OpaqueField(sentence),
        }
        return Instance(fields)

    def _instance_from_file(self, sentence: Sentence) -> Instance:
        instance, namespaces = self.input_instance(sentence), self.tag_namespaces()
        lacking = missing_tags(namespaces, *self.input_tags(sentence))
        if lacking and sentence.tokens and not self._training:
            field = _UntaggedSentenceField(sentence, {name: namespaces[name] for name in lacking})
            instance.add_field("sentences", field)
        return instance

    def _sources(self, data_path: Any) -> list[Source]:
        return sources_of(data_path)

    def _share(self) -> Share:
        """This process's, among a distributed run's workers and among each loader's."""
        outer, inner = self.get_distributed_info(), self.get_worker_info()
        first, step = WHOLE if outer is None else (outer.global_rank, outer.world_size)
        return (
            (first, step) if inner is None else (first + step * inner.id, step * inner.num_workers)
        )

    def _sentences(self, source: Source, share: Share = WHOLE) -> Iterator[Sentence]:
        sentences: Iterable[Sentence] = source.read(self._format, self.limits, share=share)
        if not self._training:
            yield from sentences
            return
        skipped, has_arcs = 0, False
        for sentence in sentences:
            if not 0 < len(sentence.tokens) <= self._max_training_words:
                skipped += 1
                continue
            has_arcs = has_arcs or self._has_arcs(sentence, source)
            yield sentence
        if skipped:
            logger.warning(
                "%s: training skips %d sentences that are empty or over max_training_words (%d)",
                *(source.path, skipped, self._max_training_words),
            )
        if not has_arcs and share != WHOLE:
            whole = source.read(self._format, self.limits)
            has_arcs = any(self._has_arcs(sentence, source) for sentence in whole)
        if not has_arcs:
            raise InputError("the training data has no arcs at all", source.path, 1)

    def _has_arcs(self, sentence: Sentence, source: Source) -> bool:
        return any(graph.edges for graph in sentence.graphs.values())
