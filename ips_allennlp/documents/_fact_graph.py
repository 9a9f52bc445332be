"""Triples as a graph, whose nodes are entities and whose edges say where they came from."""

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from ips_allennlp.propositions import KINDS, STATUSES, Mention, Triple

if TYPE_CHECKING:
    from ips_allennlp.documents._document import Document, ParsedSentence

NAME, PHRASE, NOTHING = "name", "phrase", "nothing"


class Node(Struct, frozen=True):
    """The `id` of a `name` is that name, so it is one node in all documents.

    Any other belongs to its document: a `phrase`, or `nothing` for a missing subject or object.
    """

    id: str
    name: str
    kind: str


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


class FactGraph:
    """Takes documents, or their parts, in order. It holds only the names of the nodes."""

    def __init__(
        self, kinds: Collection[str] = KINDS, statuses: Collection[str] = STATUSES
    ) -> None:
        self._kinds, self._statuses = kinds, statuses
        self._names: set[str] = set()
        self._own: dict[int, str] = {}
        self._nodes = self._sentences = 0

    def of(self, parts: Iterable["Document"]) -> Iterator[Node | FactEdge]:
        """Each node comes once, before its first edge."""
        for part in parts:
            for sentence in part:
                self._sentences += 1
                yield from self._of_sentence(part, sentence)
            if not part.is_continued:
                self._own, self._sentences = {}, 0

    def _of_sentence(
        self, part: "Document", sentence: "ParsedSentence"
    ) -> Iterator[Node | FactEdge]:
        # One phrase may be the subject of several verbs.
        phrases: dict[str, str] = {}
        for triple in sentence.triples:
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
            yield _edge(ends, triple, part, sentence, self._sentences)

    def _node(
        self, text: str, mention: Mention | None, phrases: dict[str, str]
    ) -> tuple[Node, bool]:
        if mention is not None and mention.is_named:
            name = " ".join(text.split())
            is_new = name not in self._names
            self._names.add(name)
            return Node(name, name, NAME), is_new
        known: dict[Any, str] = self._own if mention else phrases if text else {}
        key = mention.entity if mention else text
        if is_new := key not in known:
            self._nodes += 1
            # No name has this shape.
            known[key] = f"_:{self._nodes}"
        return Node(known[key], text, PHRASE if text else NOTHING), is_new


def _edge(
    ends: list[str], triple: Triple, part: "Document", sentence: "ParsedSentence", number: int
) -> FactEdge:
    proposition = triple.proposition
    time, place = (
        "; ".join(one.text for one in proposition.arguments if one.role == role) or None
        for role in ("ARGM-TMP", "ARGM-LOC")
    )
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
        time,
        place,
        "; ".join(further) or None,
        proposition.confidence,
        part.name,
        part.file,
        sentence.place.sentence if sentence.place else number,
        min((one.start_char for one in phrases), default=None),
        max((one.end_char for one in phrases), default=None),
        sentence.readable_text or " ".join(sentence.tokens),
    )


def attributes_of(item: Node | FactEdge) -> dict[str, Any]:
    """Without the ids, and without None, which files of graphs cannot hold."""
    own = list(structs.asdict(item).items())[1 if isinstance(item, Node) else 2 :]
    return {name: value for name, value in own if value is not None}


def as_networkx(documents: Iterable["Document"]) -> Any:
    """A `MultiDiGraph` of their triples. The same name in two documents is one node."""
    import networkx

    graph = networkx.MultiDiGraph()
    for item in FactGraph().of(documents):
        if isinstance(item, Node):
            graph.add_node(item.id, **attributes_of(item))
        else:
            graph.add_edge(item.subject, item.object, **attributes_of(item))
    return graph
