"""What the joint parser is told of a sentence beside its words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy

from ips_allennlp.core.graph import ROLES, Sentence
from ips_allennlp.formats import is_blank
from ips_allennlp.runtime.decoding._rows import Indices

_UNMARKED = 2
Column = tuple[str, ...] | None


@dataclass(frozen=True)
class JointInput:
    """The lemmas that senses are chosen by, and which words are predicates, if that is given."""

    lemmas: tuple[str, ...]
    marks: tuple[bool, ...] | None


@dataclass(frozen=True)
class Reading:
    """The settings of the reader `conll2009`, which an exported model keeps."""

    columns: str
    predicates: str

    def tags(self, sentence: Sentence) -> tuple[Column, Column]:
        """The lemmas and POS tags that the model is shown."""
        if self.columns == "gold":
            return sentence.lemmas, sentence.pos
        lemmas, tags = (sentence.columns.get(name) for name in ("predicted_lemma", "predicted_pos"))
        lemmas = sentence.lemmas if is_blank(lemmas) else lemmas
        return lemmas, sentence.pos if is_blank(tags) else tags

    def input_of(self, sentence: Sentence) -> JointInput:
        given = zip(
            sentence.tokens, self.tags(sentence)[0] or "_" * len(sentence.tokens), strict=True
        )
        lemmas = tuple(word.lower() if lemma == "_" else lemma for word, lemma in given)
        return JointInput(lemmas, self._marks(sentence))

    def _marks(self, sentence: Sentence) -> tuple[bool, ...] | None:
        if self.predicates == "found":
            return None
        if "is_predicate" in sentence.columns:
            return tuple(cell == "Y" for cell in sentence.columns["is_predicate"])
        if sentence.origin.format in ("conll2009", "conllu") and ROLES in sentence.graphs:
            # FILLPRED is kept as a column only where it says something else than this.
            frames = sentence.graphs[ROLES].frames
            return tuple(word in frames for word in range(len(sentence.tokens)))
        return None


def mark_numbers(inputs: Sequence[JointInput], width: int, has_roles: bool) -> Indices:
    """(batch, words): 0 and 1 where that is given. Syntax alone is parsed without knowing it."""
    numbers = numpy.full((len(inputs), width), _UNMARKED, numpy.int64)
    for row, own in zip(numbers, inputs, strict=True):
        if own.marks and has_roles:
            row[: len(own.marks)] = own.marks
    return numbers
