"""What a parser takes and gives: documents, whose sentences have graphs and propositions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, cast, overload

from overrides import overrides

from ips_allennlp import drawing
from ips_allennlp.core.graph import Place, Sentence
from ips_allennlp.core.names import Name
from ips_allennlp.core.values import Value
from ips_allennlp.documents._fact_graph import as_networkx
from ips_allennlp.facts import FactFinder
from ips_allennlp.propositions import (
    RECORD_FIELDS,
    Facts,
    Mention,
    Proposition,
    Tree,
    Triple,
    record_of,
)
from ips_allennlp.propositions.naming import named_pronouns
from ips_allennlp.reading import RawDocument

_FIELDS = [own.name for own in fields(Sentence)]
_COMPARED_FIELDS = [own.name for own in fields(Sentence) if own.compare]


class Entity(NamedTuple):
    """`name` is its fullest mention, or None if it has only pronouns."""

    number: int
    name: str | None
    mentions: tuple[Mention, ...]

    @property
    def type(self) -> str | None:
        return self.mentions[-1].type

    @property
    def id(self) -> str | None:
        return self.mentions[-1].id


@dataclass(frozen=True, eq=False)
class ParsedSentence(Sentence):
    """A parser's result. It equals a plain `Sentence` with the same content."""

    # None where no parser has looked for them.
    facts: Facts | None = field(default=None, repr=False)

    @classmethod
    def of(cls, sentence: Sentence) -> "ParsedSentence":
        if isinstance(sentence, cls):
            return sentence
        own: list[Any] = [getattr(sentence, name) for name in _FIELDS]
        own.append(getattr(sentence, "facts", None))
        return cls(*own)

    def with_facts(self, find: FactFinder, language: str | None = None) -> "ParsedSentence":
        """The one way to facts. `find` has had the sentences before this one in its document."""
        tree = Tree(self, language, self.mentions)
        names = self.names and tuple(
            Name(start, end, kind, *tree.characters(start, end), tree.text(start, end))
            for start, end, kind, *_ in self.names
        )
        return replace(self, facts=find(tree), names=names)

    @cached_property
    def _facts(self) -> Facts:
        return cast(Facts, self.facts or self.with_facts(FactFinder()).facts)

    @property
    def propositions(self) -> tuple[Proposition, ...]:
        """Each predicate with its arguments as phrases. They need the task `srl`."""
        return self._facts.propositions

    @property
    def triples(self) -> tuple[Triple, ...]:
        """Subject, relation and object for each verb, and for each conjunct."""
        return self._facts.triples

    @property
    def values(self) -> tuple[Value, ...]:
        """Its dates, durations and amounts."""
        return self._facts.values

    @property
    def mentions(self) -> tuple[Mention, ...] | None:
        """Its names, and the phrases that corefer. None if they were not looked for."""
        return self.facts and self.facts.mentions

    def to_records(self) -> list[dict[str, Any]]:
        """A flat record for each proposition, as `pandas.DataFrame` takes them."""
        return [record_of(one, self._facts) for one in self.propositions]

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


@dataclass(eq=False, repr=False)
class Document(RawDocument, Sequence[ParsedSentence]):
    """The sentences of one text, or of a part of one, whose `offsets` index `text`."""

    _: KW_ONLY
    # That of all of a part, and of most of a whole document.
    language: str | None = None
    is_split: bool = False
    # For each language that the model lacks, the number of sentences that were not parsed.
    left_out: Mapping[str, int] = field(default_factory=dict)
    # The number of the input's share that it is in. No batch spans two, so that floats are
    # rounded alike whether one process takes every share or each goes to a worker.
    share: int = 0

    @overrides
    def __post_init__(self) -> None:
        super().__post_init__()
        self.sentences = tuple(map(ParsedSentence.of, self.sentences))

    def place(self, number: int, offset: int | None) -> Place | None:
        """That of one of its sentences. A document without a name has no places."""
        if self.name is None:
            return None
        return Place(self.name, number, offset, self.file, self.language, self.fields or None)

    def with_facts(self) -> Iterator[ParsedSentence]:
        """Where no parser has looked for facts, they are found as it would, but for entities."""
        find = FactFinder()
        if not all(one.facts for one in self):
            find.foresee(self, self.language)
        return (one if one.facts else one.with_facts(find, self.language) for one in self)

    @property
    def propositions(self) -> tuple[Proposition, ...]:
        """Those of all its sentences. Characters count in `text`, and tokens in their sentence."""
        return tuple(one for sentence in self.with_facts() for one in sentence.propositions)

    @property
    def triples(self) -> tuple[Triple, ...]:
        return tuple(one for sentence in self.with_facts() for one in sentence.triples)

    @property
    def values(self) -> tuple[Value, ...]:
        return tuple(one for sentence in self.with_facts() for one in sentence.values)

    @property
    def names(self) -> tuple[Name, ...]:
        return tuple(one for sentence in self for one in sentence.names or ())

    @property
    def entities(self) -> tuple[Entity, ...]:
        """In the order of their numbers, which is that of their first mentions."""
        mentions: dict[int, list[Mention]] = {}
        for mention in (one for sentence in self for one in sentence.mentions or ()):
            mentions.setdefault(mention.entity, []).append(mention)
        return tuple(Entity(key, own[-1].name, tuple(own)) for key, own in sorted(mentions.items()))

    @property
    def resolved_text(self) -> str:
        """`text` with each pronoun that has a name replaced by it."""
        pieces, at = list[str](), 0
        for sentence in self:
            tree = Tree(sentence, self.language, sentence.mentions) if sentence.mentions else None
            for start, end, words in named_pronouns(tree) if tree else ():
                pieces += self.text[at : start - self.start], words
                at = end - self.start
        return "".join(pieces) + self.text[at:]

    def to_networkx(self) -> Any:
        """A `MultiDiGraph` with a node for each entity and an edge for each triple."""
        return as_networkx([self])

    def to_records(self) -> list[dict[str, Any]]:
        """A flat record for each proposition, with its sentence's number, from 1, and text."""
        return [
            {"sentence": number, **dict.fromkeys(RECORD_FIELDS), "text": sentence.readable_text}
            | record
            for number, sentence in enumerate(self.with_facts(), 1)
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
    def __iter__(self) -> Iterator[ParsedSentence]:
        return iter(self.sentences)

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


def joined(parts: Iterable[Document]) -> Iterator[Document]:
    """Each document whole. One of which every sentence was refused has none."""
    held: list[Document] = []
    for part in parts:
        held.append(part)
        if not part.is_continued:
            sentences = [sentence for one in held for sentence in one]
            error = next(filter(None, (one.error for one in held)), None)
            if error and not any(sentence.tokens for sentence in sentences):
                sentences = []
            yield replace(
                part,
                text="".join(one.text for one in held),
                sentences=sentences,
                language=_main_language(held),
                start=0,
                error=error,
                left_out=dict(sum((Counter(one.left_out) for one in held), Counter())),
                passed_over=tuple(what for one in held for what in one.passed_over),
            )
            held = []


def _main_language(parts: list[Document]) -> str | None:
    words: Counter[str | None] = Counter()
    for part in parts:
        words[part.language] += sum(len(one.tokens) for one in part)
    return max(words, key=words.__getitem__)
