"""What the Python API returns: sentences that give their propositions and draw themselves."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cached_property
from typing import Any, overload

from overrides import overrides

from ips_allennlp import drawing
from ips_allennlp.core.graph import Sentence
from ips_allennlp.propositions import Proposition, Triple, propositions_of, record_of, triples_of

_FIELDS = [field.name for field in fields(Sentence)]
_COMPARED_FIELDS = [field.name for field in fields(Sentence) if field.compare]


class ParsedSentence(Sentence):
    """A parser's result. It equals a plain `Sentence` with the same content."""

    @classmethod
    def of(cls, sentence: Sentence) -> "ParsedSentence":
        if isinstance(sentence, cls):
            return sentence
        return cls(*[getattr(sentence, name) for name in _FIELDS])

    @cached_property
    def propositions(self) -> tuple[Proposition, ...]:
        """Each predicate with its arguments as phrases. They need the task `srl`."""
        return propositions_of(self)

    @cached_property
    def triples(self) -> tuple[Triple, ...]:
        """Subject, relation and object for each verb, and for each conjunct."""
        return triples_of(self)

    def to_records(self) -> list[dict[str, Any]]:
        """A flat record for each proposition, as `pandas.DataFrame` takes them."""
        return list(map(record_of, self.propositions))

    def to_networkx(self, task: str | None = None) -> Any:
        """A `MultiDiGraph` of one task, by default the first, with a node for each token."""
        import networkx

        graph = self.graph(task or next(iter(self.graphs), None))
        result = networkx.MultiDiGraph(text=self.text, tops=list(graph.tops))
        for word, token in enumerate(self.tokens):
            start, end = self.offsets[word] if self.offsets else (None, None)
            attributes: dict[str, Any] = {
                "token": token,
                "lemma": self.lemmas and self.lemmas[word],
                "pos": self.pos and self.pos[word],
                "upos": self.upos and self.upos[word],
                "frame": graph.frames.get(word),
                "top": word in graph.tops,
                "start": start,
                "end": end,
            }
            result.add_node(word, **_given(attributes))
        for edge in graph.edges:
            attributes = {
                "label": edge.label,
                "probability": edge.probability,
                "confidence": edge.confidence,
                "step": edge.step,
            }
            result.add_edge(edge.source, edge.target, **_given(attributes))
        return result

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sentence):
            return NotImplemented
        return all(getattr(self, name) == getattr(other, name) for name in _COMPARED_FIELDS)

    def __str__(self) -> str:
        return drawing.to_text(self)

    def _repr_svg_(self) -> str:
        return drawing.to_svg(self)


def _given(attributes: dict[str, Any]) -> dict[str, Any]:
    """NetworkX's file writers refuse None."""
    return {name: value for name, value in attributes.items() if value is not None}


class Document(Sequence[ParsedSentence]):
    """The sentences of one text. Their `offsets` index `text`."""

    def __init__(self, text: str, sentences: Iterable[Sentence]) -> None:
        self.text = text
        self.sentences = tuple(map(ParsedSentence.of, sentences))

    @property
    def propositions(self) -> tuple[Proposition, ...]:
        """Those of all its sentences. Characters count in `text`, and tokens in their sentence."""
        return tuple(one for sentence in self for one in sentence.propositions)

    @property
    def triples(self) -> tuple[Triple, ...]:
        return tuple(one for sentence in self for one in sentence.triples)

    def to_records(self) -> list[dict[str, Any]]:
        """A flat record for each proposition, with its sentence's number, from 1, and text."""
        return [
            {"sentence": number, **record, "text": sentence.text}
            for number, sentence in enumerate(self, 1)
            for record in sentence.to_records()
        ]

    @overload
    def __getitem__(self, index: int) -> ParsedSentence: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[ParsedSentence]: ...
    @overrides(check_signature=False)
    def __getitem__(self, index: int | slice) -> ParsedSentence | Sequence[ParsedSentence]:
        return self.sentences[index]

    @overrides(check_signature=False)
    def __len__(self) -> int:
        return len(self.sentences)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and (self.text, self.sentences) == (
            other.text,
            other.sentences,
        )

    def __repr__(self) -> str:
        return f"Document({self.text!r}, {list(self.sentences)!r})"

    def __str__(self) -> str:
        return "\n".join(map(str, self.sentences))

    def _repr_html_(self) -> str:
        return "".join(
            f'<div style="overflow-x:auto">{drawing.to_svg(sentence)}</div>' for sentence in self
        )
