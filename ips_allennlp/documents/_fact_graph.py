"""Triples as a graph, whose nodes are entities and whose edges say where they came from."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.lines import without_surrogates
from ips_allennlp.documents._columns import BLOCK_FIELDS, REASONS, VALUE_FIELDS, further_names
from ips_allennlp.documents._joining import NameCounts, Spool
from ips_allennlp.entities.names import Joined, Typed
from ips_allennlp.propositions import KINDS, STATUSES, Argument, Mention, Triple

NAME, PHRASE, NOTHING = "name", "phrase", "nothing"
# The id of a node that is no name.
UNNAMED = re.compile(r"_:[0-9]+")

_LATER = ("condition", *VALUE_FIELDS, *BLOCK_FIELDS, REASONS)
# NetworkX, Gephi or Neo4j give an edge's attribute of such a name a meaning of their own.
_RESERVED = ("id", "key", "label", "source", "target", "weight")
_FURTHER_PARTY = re.compile(r"ARG[1-5]|ARGM-GOL")
# As PropBank describes such a role.
_RECEIVES = re.compile(r"recipient|receiver|benef|buyer|hearer|goal|[ -]to$")


class Part(Protocol):
    """What a graph needs of a document, or of a part of one. Its sentences have `triples`."""

    name: str | None
    file: str | None
    fields: Mapping[str, str]
    is_continued: bool
    sentences: Sequence[Any]


class Node(Struct, frozen=True):
    """The `id` of a `name` is that name, and its `type` too where a namesake has another.

    Any other belongs to its document: a `phrase`, or `nothing` for a missing subject or object.
    """

    id: str
    name: str
    kind: str
    type: str | None = None


class FactEdge(Struct, frozen=True):
    """`relation` shows its status, as a triple's does. `said_by` is the proposition's `source`."""

    subject: str
    object: str
    relation: str
    sense: str | None
    status: str
    said_by: str | None
    time: str | None
    place: str | None
    further: str | None
    confidence: float
    document: str | None
    file: str | None
    sentence: int
    start_char: int | None
    end_char: int | None
    text: str
    condition: str | None
    date: str | None
    amount: int | float | None
    unit: str | None
    page: int | None
    speaker: str | None
    document_date: str | None
    title: str | None
    reasons: str | None
    fields: dict[str, str]


class Recipient(Struct, frozen=True):
    """A `node` that takes part in an `edge`, by its number from 0, and is at neither end of it."""

    edge: int
    node: str
    gloss: str


class FactGraph:
    """Takes documents, or their parts, in order. It holds only the names of the nodes.

    Edges have their `reasons` only if it `explains`. Given a list of `recipients`, it adds each
    edge's to that, and gives their nodes too.
    """

    def __init__(
        self,
        kinds: Collection[str] = KINDS,
        statuses: Collection[str] = STATUSES,
        explains: bool = False,
        recipients: list[Recipient] | None = None,
    ) -> None:
        self._kinds, self._statuses, self._explains = kinds, statuses, explains
        # A placeholder for each name, until it is known which are one entity.
        self._names: dict[Typed, str] = {}
        self._counts = NameCounts()
        self._own: dict[int, str] = {}
        self._recipients = recipients
        self._nodes = self._edges = self._sentences = 0

    def of(self, parts: Iterable[Part]) -> Iterator[Node | FactEdge]:
        """Each node comes once, before its first edge. None comes before all parts are read."""
        counts, spool = self._counts, Spool()
        for part in parts:
            items: list[Node | FactEdge] = []
            for sentence in part.sentences:
                self._sentences += 1
                counts.add(mentions := sentence.mentions or ())
                items += self._of_sentence(part, sentence, sentence.triples, mentions)
            spool.add(items)
            if not part.is_continued:
                self._own, self._sentences = {}, 0
        yield from self._with_names((item for items in spool for item in items), counts.joined())

    def _with_names(
        self, items: Iterable[Node | FactEdge], joined: Mapping[Typed, Joined]
    ) -> Iterator[Node | FactEdge]:
        """Gives each name's placeholder the node of its entity."""
        whole = _nodes_of(set(joined.values()))
        nodes = {place: whole[joined[pair]] for pair, place in self._names.items()}
        ids, seen = {place: node.id for place, node in nodes.items()}, set[str]()
        for item in items:
            if isinstance(item, FactEdge):
                subject, object_ = (ids.get(end, end) for end in (item.subject, item.object))
                yield replace(item, subject=subject, object=object_)
            elif item.kind != NAME:
                yield item
            elif ids[item.id] not in seen:
                seen.add(ids[item.id])
                yield nodes[item.id]
        for at, one in enumerate(self._recipients or ()):
            (self._recipients or [])[at] = replace(one, node=ids.get(one.node, one.node))

    def _of_sentence(
        self, part: Part, sentence: Sentence, triples: Iterable[Triple], mentions: Sequence[Mention]
    ) -> Iterator[Node | FactEdge]:
        # One phrase may be the subject of several verbs.
        phrases: dict[str, str] = {}
        for triple in triples:
            if triple.proposition.kind not in self._kinds or triple.status not in self._statuses:
                continue
            ends = []
            for text, mention in (
                (triple.subject_entity, triple.subject_mention),
                (triple.object_entity, triple.object_mention),
            ):
                node, is_new = self._node(text, mention, phrases)
                ends.append(node.id)
                yield from [node] * is_new
            if self._recipients is not None:
                for argument, mention in _recipients_of(triple, mentions):
                    text = argument.resolved or argument.text
                    node, is_new = self._node(text, mention, phrases)
                    self._recipients.append(
                        Recipient(self._edges, node.id, argument.gloss or argument.role)
                    )
                    yield from [node] * is_new
            self._edges += 1
            yield _edge(ends, triple, part, sentence, self._sentences, self._explains)

    def _node(
        self, text: str, mention: Mention | None, phrases: dict[str, str]
    ) -> tuple[Node, bool]:
        text = (mention and mention.name) or text
        if mention and mention.is_named and mention.name:
            is_new = (pair := (mention.name, mention.type)) not in self._names
            self._counts.add([mention] * is_new)
            return Node(self._names.setdefault(pair, str(len(self._names))), text, NAME), is_new
        known: dict[Any, str] = self._own if mention else phrases if text else {}
        key = mention.entity if mention else text
        if is_new := key not in known:
            self._nodes += 1
            known[key] = f"_:{self._nodes}"
        return Node(known[key], text, PHRASE if text else NOTHING), is_new


def _recipients_of(
    triple: Triple, mentions: Sequence[Mention]
) -> Iterator[tuple[Argument, Mention | None]]:
    """Of its further arguments, those that receive, and any entity with a numbered role."""
    further = {role for role, _ in triple.further}
    for argument in triple.proposition.arguments:
        if argument.role in further and _FURTHER_PARTY.fullmatch(argument.role):
            mention = next((one for one in mentions if one.entity == argument.entity), None)
            if mention or _RECEIVES.search(argument.gloss or ""):
                yield argument, mention


def _nodes_of(entities: Collection[Joined]) -> dict[Joined, Node]:
    names = {one: _as_a_name(one.name) for one in entities}
    uses, taken, nodes = Counter(names.values()), set[str](), {}
    for one in sorted(entities, key=repr):
        name = names[one]
        own = f"{name} ({one.type})" if uses[name] > 1 and one.type else name
        while own in taken or UNNAMED.fullmatch(own):
            own += "'"
        taken.add(own)
        nodes[one] = Node(own, name, NAME, one.type)
    return nodes


def _as_a_name(text: str) -> str:
    """One spelling for those that a reader cannot tell apart."""
    return unicodedata.normalize("NFC", without_surrogates(" ".join(text.split())))


def _edge(
    ends: list[str], triple: Triple, part: Part, sentence: Sentence, number: int, explains: bool
) -> FactEdge:
    proposition = triple.proposition
    place = "; ".join(one.text for one in proposition.arguments if one.role == "ARGM-LOC")
    further = (text for role, text in triple.further if role not in ("ARGM-TMP", "ARGM-LOC"))
    parts: list[Any] = [proposition, *proposition.arguments]
    phrases = [one for one in parts if one.end_char]
    return FactEdge(
        ends[0],
        ends[1],
        triple.relation,
        proposition.sense,
        triple.status,
        triple.source,
        triple.time,
        place or None,
        "; ".join(further) or None,
        proposition.confidence,
        part.name,
        part.file,
        sentence.place.sentence if sentence.place else number,
        min((one.start_char for one in phrases), default=None),
        max((one.end_char for one in phrases), default=None),
        sentence.readable_text or " ".join(sentence.tokens),
        triple.condition,
        proposition.date,
        proposition.amount,
        proposition.unit,
        sentence.block.page,
        sentence.block.speaker,
        sentence.block.date,
        sentence.block.title,
        "; ".join(map(str, proposition.reasons)) if explains else None,
        dict(part.fields),
    )


@lru_cache(16)
def edge_attributes(fields: tuple[str, ...]) -> dict[str, str | None]:
    """By each attribute's name, the `FactEdge`'s own field that it is, or None for a kept one."""
    first = [name for name in FactEdge.__struct_fields__[2:-1] if name not in _LATER]
    names = [*first, *further_names([*first, *_RESERVED], fields, _LATER)]
    return dict(zip(names, [*first, *[None] * len(fields), *_LATER], strict=True))


def node_attributes(node: Node) -> dict[str, str]:
    return {"name": node.name, "kind": node.kind} | ({"type": node.type} if node.type else {})


def attributes_of(edge: FactEdge, fields: Sequence[str]) -> dict[str, Any]:
    """With these of its kept `fields`, and without None, which files of graphs cannot hold."""
    kept = map(edge.fields.get, fields)
    values = (
        (name, getattr(edge, own) if own else next(kept))
        for name, own in edge_attributes(tuple(fields)).items()
    )
    return {name: value for name, value in values if value is not None}


def as_networkx(documents: Iterable[Part]) -> Any:
    """A `MultiDiGraph` of their triples. One entity is one node in all of them."""
    import networkx

    graph = networkx.MultiDiGraph()
    for item in FactGraph().of(documents):
        if isinstance(item, Node):
            graph.add_node(item.id, **node_attributes(item))
        else:
            attributes = attributes_of(item, list(item.fields))
            graph.add_edges_from([(item.subject, item.object, attributes)])
    return graph
