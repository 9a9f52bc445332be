"""The reader for the joint parser."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Optional

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance
from overrides import overrides

from ips_allennlp.core.graph import ROLES, SYNTAX, Graph, Sentence
from ips_allennlp.formats import is_blank
from ips_allennlp.plugin.readers._base import CorpusReader, OpaqueField
from ips_allennlp.plugin.readers._graph_fields import GraphsField, TagsField
from ips_allennlp.plugin.readers._joint_fields import DerivationField
from ips_allennlp.runtime.decoding.joint import Reading
from ips_allennlp.transitions import oracle, replay

logger = logging.getLogger(__name__)


@DatasetReader.register("conll2009")
class Conll2009Reader(CorpusReader):
    """Streams trees and roles from CoNLL-2009, CoNLL-2008 and Universal Propositions files.

    # Parameters

    columns : `predicted` or `gold` lemmas and POS tags. A file with only one kind gives that.
    predicates : With `given`, the model is told which words are predicates, where the format
        says (CoNLL-2009 and Universal Propositions). With `found` it is never told.
    learn_tags : The model learns the data's tags, lemmas and names, so raw text needs no tagger.
        Its heads for senses and phrases need this too.
    word_labels : Further labels of words that it then learns, as the `columns` of the reader `sdp`.
    """

    def __init__(
        self,
        columns: str = "predicted",
        predicates: str = "given",
        learn_tags: bool = False,
        word_labels: Optional[list[str]] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if columns not in ("predicted", "gold") or predicates not in ("given", "found"):
            raise ConfigurationError(
                "columns must be predicted or gold, and predicates given or found"
            )
        if learn_tags and self.tag_namespaces():
            raise ConfigurationError(
                "with learn_tags, no indexer may read the tags to be predicted"
            )
        self.reading = Reading(columns, predicates)
        self._learns_tags, self._word_labels = learn_tags, word_labels or []

    @overrides
    def _read(self, file_path: Any) -> Iterator[Instance]:
        sentences = (
            sentence for source in self._sources(file_path) for sentence in self._sentences(source)
        )
        counts: Counter[str] = Counter()
        for sentence in self.shard_iterable(sentences):
            actions = (
                oracle(sentence) if SYNTAX in sentence.graphs or ROLES in sentence.graphs else []
            )
            if actions:
                _count_derivable(sentence, replay(len(sentence.tokens), actions), counts)
            instance = self._instance_from_file(sentence)
            lemmas = self.reading.input_of(sentence).lemmas
            instance.add_field("derivations", DerivationField(sentence, actions, lemmas))
            if self._learns_tags:
                self._add_word_targets(instance, sentence)
            yield instance
        if counts:
            logger.log(
                logging.INFO if counts["whole"] == counts["sentences"] else logging.WARNING,
                "%s: the transitions derive %d of %d sentences whole, "
                "%d of %d heads and %d of %d roles",
                file_path,
                *(
                    counts[name]
                    for name in (
                        "whole",
                        "sentences",
                        f"{SYNTAX} derived",
                        SYNTAX,
                        f"{ROLES} derived",
                        ROLES,
                    )
                ),
            )

    @overrides
    def input_tags(self, sentence: Sentence) -> tuple[Sequence[str] | None, Sequence[str] | None]:
        return self.reading.tags(sentence)

    @overrides
    def input_instance(self, sentence: Sentence) -> Instance:
        instance = super().input_instance(sentence)
        instance.add_field("inputs", OpaqueField(self.reading.input_of(sentence)))
        return instance

    def _add_word_targets(self, instance: Instance, sentence: Sentence) -> None:
        has_tags = not is_blank(sentence.pos) or sentence.upos
        labels = {name: sentence.columns.get(name, ()) for name in self._word_labels}
        named = None if sentence.names is None else sentence
        instance.add_field("tags", TagsField(sentence if has_tags else None, labels, named))
        own = {ROLES: graph} if (graph := sentence.graphs.get(ROLES)) else {}
        golds = {task: replace(sentence, graphs=own) for task in own}
        instance.add_field("roles", GraphsField(golds, is_lone=False, propbank_tasks=[ROLES]))


def _count_derivable(gold: Sentence, derived: dict[str, Graph], counts: Counter[str]) -> None:
    is_whole = True
    for name, graph in derived.items():
        expected, found = (
            {edge[:3] for edge in own.rooted_edges()}
            for own in (gold.graphs.get(name, Graph()), graph)
        )
        counts[name] += len(expected)
        counts[f"{name} derived"] += len(expected & found)
        is_whole = is_whole and expected == found
    counts["sentences"] += 1
    counts["whole"] += is_whole
