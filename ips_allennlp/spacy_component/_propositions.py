"""Propositions, values and entities whose phrases are spans of a Doc."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from ips_allennlp.core.values import Value
from ips_allennlp.documents import Document, ParsedSentence
from ips_allennlp.propositions import Argument, Mention, Proposition
from ips_allennlp.spacy_component._storage import sentences_of, sentences_touching

_GROUP = "ips_entity_"


@dataclass(frozen=True)
class SpanProposition:
    """The predicate's label is its sense, and each argument's label is its role.

    `details` has the rest, such as negation, and has its arguments in the same order.
    """

    predicate: Span
    arguments: tuple[Span, ...]
    details: Proposition

    @property
    def status(self) -> str:
        return self.details.status

    @property
    def source(self) -> str | None:
        return self.details.source

    @property
    def condition(self) -> str | None:
        return self.details.condition

    def argument(self, role: str) -> Span | None:
        """The first argument with this role, if there is one."""
        return next((span for span in self.arguments if span.label_ == role), None)

    def __str__(self) -> str:
        return str(self.details)


@dataclass(frozen=True)
class SpanValue:
    """The span's label is the value's kind, and `details` has its `value` and `unit`."""

    span: Span
    details: Value


def propositions_in(part: Doc | Span) -> list[SpanProposition] | None:
    """The propositions whose predicate is in a Doc or a span, or None if it has no parse."""
    whole, sentences = _parsed(part)
    if sentences is None:
        return None
    return [
        SpanProposition(
            _span(whole.doc, one, one.sense or one.lemma),
            tuple(_span(whole.doc, argument, argument.role) for argument in one.arguments),
            one,
        )
        for sentence in sentences
        for one in sentence.propositions
        if whole.start_char <= (one.start_char or 0) < whole.end_char
    ]


def values_in(part: Doc | Span) -> list[SpanValue] | None:
    """The dates and amounts that begin in a Doc or a span, or None if it has no parse."""
    whole, sentences = _parsed(part)
    if sentences is None:
        return None
    return [
        SpanValue(_span(whole.doc, one, one.kind), one)
        for sentence in sentences
        for one in (sentence.facts.values if sentence.facts else ())
        if whole.start_char <= (one.start_char or 0) < whole.end_char
    ]


def _parsed(part: Doc | Span) -> tuple[Span, Sequence[ParsedSentence] | None]:
    if isinstance(part, Doc):
        return part[:], sentences_of(part)
    return part, sentences_touching(part) or None


def set_entity_groups(doc: Doc, document: Document) -> None:
    for key in [key for key in doc.spans if key.startswith(_GROUP)]:
        del doc.spans[key]
    for number, name, mentions in document.entities:
        doc.spans[f"{_GROUP}{number}"] = [_span(doc, one, name or "") for one in mentions]


def set_names(doc: Doc, document: Document) -> None:
    """They become the entities of a Doc that has none. A later recogniser may add to them."""
    spans = [
        doc.char_span(offsets[start][0], offsets[end - 1][1], kind, alignment_mode="expand")
        for sentence in document
        if (offsets := sentence.offsets)
        for start, end, kind, *_ in sentence.names or ()
    ]
    if spans and not doc.ents:
        # Two names may lie in one of spaCy's tokens.
        doc.set_ents(filter_spans(spans), default="unmodified")


def _span(doc: Doc, phrase: Proposition | Argument | Mention | Value, label: str) -> Span:
    # A later component may have merged the tokens at a phrase's edge.
    return doc.char_span(phrase.start_char, phrase.end_char, label, alignment_mode="expand")
