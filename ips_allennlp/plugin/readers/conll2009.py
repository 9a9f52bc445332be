"""The reader for the joint parser."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance
from overrides import overrides

from ips_allennlp.core.graph import ROLES, SYNTAX, Graph, Sentence
from ips_allennlp.formats import is_blank
from ips_allennlp.plugin.readers._base import CorpusReader, OpaqueField
from ips_allennlp.plugin.readers._joint_fields import DerivationField, JointInput
from ips_allennlp.runtime.transitions import oracle, replay

logger = logging.getLogger(__name__)


@DatasetReader.register("conll2009")
class Conll2009Reader(CorpusReader):
    """Streams trees and roles from CoNLL-2009, CoNLL-2008 and Universal Propositions files.

    # Parameters

    columns : `predicted` or `gold` lemmas and POS tags. A file with only one kind gives that.
    predicates : With `given`, the model is told which words are predicates, where the format
        says (CoNLL-2009 and Universal Propositions). With `found` it is never told.
    """

    def __init__(
        self, columns: str = "predicted", predicates: str = "given", **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        if columns not in ("predicted", "gold") or predicates not in ("given", "found"):
            raise ConfigurationError(
                "columns must be predicted or gold, and predicates given or found"
            )
        self._columns = columns
        self._predicates = predicates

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
            instance.add_field(
                "derivations", DerivationField(sentence, actions, self._lemmas(sentence))
            )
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
        if self._columns == "gold":
            return sentence.lemmas, sentence.pos
        lemmas, tags = (sentence.columns.get(name) for name in ("predicted_lemma", "predicted_pos"))
        return sentence.lemmas if is_blank(lemmas) else lemmas, sentence.pos if is_blank(
            tags
        ) else tags

    @overrides
    def input_instance(self, sentence: Sentence) -> Instance:
        instance = super().input_instance(sentence)
        instance.add_field(
            "inputs", OpaqueField(JointInput(self._lemmas(sentence), self._marks(sentence)))
        )
        return instance

    def _lemmas(self, sentence: Sentence) -> tuple[str, ...]:
        lemmas = self.input_tags(sentence)[0] or ["_"] * len(sentence.tokens)
        return tuple(
            word.lower() if lemma == "_" else lemma
            for word, lemma in zip(sentence.tokens, lemmas, strict=True)
        )

    def _marks(self, sentence: Sentence) -> tuple[bool, ...] | None:
        if self._predicates == "found":
            return None
        if "is_predicate" in sentence.columns:
            return tuple(cell == "Y" for cell in sentence.columns["is_predicate"])
        if sentence.origin.format in ("conll2009", "conllu") and ROLES in sentence.graphs:
            # FILLPRED is kept as a column only where it says something else than this.
            return tuple(
                word in sentence.graphs[ROLES].frames for word in range(len(sentence.tokens))
            )
        return None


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
