"""A graph of facts as GraphML or Turtle. Both stream, which the libraries' writers cannot."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from html import escape
from typing import Any
from urllib.parse import quote

from ips_allennlp.core.lines import without_surrogates
from ips_allennlp.documents._fact_graph import (
    NAME,
    NOTHING,
    UNNAMED,
    FactEdge,
    Node,
    attributes_of,
    edge_attributes,
    node_attributes,
)
from ips_allennlp.formats import CONTROLS, with_controls_escaped
from ips_allennlp.propositions import FACT

Items = Iterable[Node | FactEdge]

_NUMBERS = {
    **dict.fromkeys(("confidence", "amount"), "double"),
    **dict.fromkeys(("sentence", "start_char", "end_char", "page"), "long"),
}
_NODE_KEYS = {"node_label": "label", "name": "name", "kind": "kind", "node_type": "type"}
# XML has no way to write these.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Editions of XML differ on which other letters an NMTOKEN may have.
_NOT_IN_A_TOKEN = re.compile(r"[^A-Za-z0-9.-]")
_PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "ips": "urn:ips:",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
# XML Schema has no type for a week or a quarter, so those stay strings.
_DATE_TYPES = {
    "gYear": re.compile(r"\d{4}"),
    "gYearMonth": re.compile(r"\d{4}-\d\d"),
    "date": re.compile(r"\d{4}-\d\d-\d\d"),
    "dateTime": re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d)?"),
}


def graphml(items: Items, fields: Sequence[str] = ()) -> Iterator[str]:
    """`fields` are those that the edges' documents have, since all are declared first."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    yield from (_key(key, "node", name, "string") for key, name in _NODE_KEYS.items())
    keys = {}
    for name, own in {"label": "label", **edge_attributes(tuple(fields))}.items():
        keys[name] = own or f"field:{_token(name)}"
        yield _key(keys[name], "edge", name, _NUMBERS.get(own or "", "string"))
    yield '<graph edgedefault="directed">\n'
    kinds = _Kinds()
    for item in items:
        if isinstance(item, Node):
            given = {"label": item.name, **node_attributes(item)}
            data = _data((key, given[name]) for key, name in _NODE_KEYS.items() if name in given)
            yield f'<node id="{_id(item.id)}">{data}</node>\n'
        else:
            attributes = {"label": item.relation, **attributes_of(item, fields)}
            data = _data((keys[name], value) for name, value in attributes.items())
            ends = f'source="{_id(item.subject)}" target="{_id(item.object)}"'
            yield f'<edge {ends} label="{_xml(kinds.of(item))}">{data}</edge>\n'
    yield "</graph>\n</graphml>\n"


class _Kinds:
    """What Neo4j takes as an edge's type and Gephi as its kind, from the element's own `label`.

    Without one, Neo4j's APOC drops the edge's first `data`. Gephi merges parallel edges of one
    kind, so a relation that two nodes have again is numbered.
    """

    def __init__(self) -> None:
        self._between_names: Counter[tuple[str, ...]] = Counter()
        self._in_document: Counter[tuple[str, ...]] = Counter()
        self._document: tuple[str | None, ...] = ()

    def of(self, edge: FactEdge) -> str:
        if self._document != (edge.document, edge.file):
            self._document, self._in_document = (edge.document, edge.file), Counter()
        is_local = UNNAMED.fullmatch(edge.subject) or UNNAMED.fullmatch(edge.object)
        counts = self._in_document if is_local else self._between_names
        relation = " ".join(edge.relation.split())
        counts[key := (edge.subject, edge.object, relation)] += 1
        return relation if counts[key] == 1 else f"{relation} ({counts[key]})"


def _key(key: str, owner: str, name: str, kind: str) -> str:
    return f'<key id="{key}" for="{owner}" attr.name="{_xml(name)}" attr.type="{kind}"/>\n'


def _data(values: Iterable[tuple[str, object]]) -> str:
    return "".join(f'<data key="{key}">{_xml(value)}</data>' for key, value in values)


def _id(node: str) -> str:
    return node if UNNAMED.fullmatch(node) else _token(node)


def _token(text: str) -> str:
    """An NMTOKEN that no other text has, escaped as SQL/XML does: `Dana_x0020_Keller`."""
    return _NOT_IN_A_TOKEN.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _xml(value: object) -> str:
    if (text := escape(str(value))).isprintable():
        return text
    text = _NOT_IN_XML.sub("\ufffd", text).replace("\r", "&#13;")
    return CONTROLS.sub(lambda found: f"&#{ord(found[0])};", text)


def turtle(items: Items, fields: Sequence[str] = ()) -> Iterator[str]:
    """Every edge is described as an `rdf:Statement`, and only a fact is also asserted."""
    yield "".join(f"@prefix {name}: <{address}> .\n" for name, address in _PREFIXES.items())
    ours = edge_attributes(tuple(fields))
    properties = {name: f"ips:{name}" if own else _iri(name) for name, own in ours.items()}
    for item in items:
        if isinstance(item, Node):
            if item.kind != NOTHING:
                kind = f" ; ips:entity_type {_literal(item.type)}" * bool(item.type)
                yield f"\n{_term(item.id)} rdfs:label {_literal(item.name)}{kind} .\n"
            continue
        terms = _term(item.subject), _iri("relation", item.relation), _term(item.object)
        lines = [
            f"rdf:{part} {term}"
            for part, term in zip(("subject", "predicate", "object"), terms, strict=True)
        ]
        attributes = attributes_of(item, fields).items()
        lines += (f"{properties[name]} {_typed(ours[name], value)}" for name, value in attributes)
        yield "\n[] a rdf:Statement ;\n  " + " ;\n  ".join(lines) + " .\n"
        if item.status == FACT:
            yield " ".join(terms) + " .\n"


def _term(node: str) -> str:
    return node if UNNAMED.fullmatch(node) else _iri(NAME, node)


def _iri(*parts: str) -> str:
    path = ":".join(quote(part, safe="", errors="replace") for part in parts)
    return f"<{_PREFIXES['ips']}{path}>"


def _typed(field: str | None, value: Any) -> str:
    if field == "amount":
        return f'"{Decimal(str(value)):f}"^^xsd:decimal'
    for kind, shape in _DATE_TYPES.items() if field in ("date", "document_date") else ():
        if shape.fullmatch(value):
            return f'"{value}"^^xsd:{kind}'
    return _literal(value)


def _literal(value: Any) -> str:
    """Turtle reads JSON's strings and numbers."""
    return with_controls_escaped(without_surrogates(json.dumps(value, ensure_ascii=False)))


GRAPH_WRITERS: dict[str, Callable[..., Iterator[str]]] = {"graphml": graphml, "turtle": turtle}
