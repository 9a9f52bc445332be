"""A graph of facts as GraphML or Turtle. Both stream, which the libraries' writers cannot."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from html import escape
from typing import Any
from urllib.parse import quote

from ips_allennlp.core.lines import without_surrogates
from ips_allennlp.documents._fact_graph import NAME, NOTHING, FactEdge, Node, attributes_of
from ips_allennlp.propositions.stance import FACT

Items = Iterable[Node | FactEdge]

_NUMBERS = {"confidence": "double", **dict.fromkeys(("sentence", "start_char", "end_char"), "long")}
# XML has no way to write these.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "ips": "urn:ips:",
}


def graphml(items: Items) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, names in (
        ("node", Node.__struct_fields__[1:]),
        ("edge", FactEdge.__struct_fields__[2:]),
    ):
        for name in names:
            kind = _NUMBERS.get(name, "string")
            yield f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n'
    yield '<graph edgedefault="directed">\n'
    for item in items:
        data = "".join(
            f'<data key="{name}">{_xml(value)}</data>'
            for name, value in attributes_of(item).items()
        )
        if isinstance(item, Node):
            yield f'<node id="{_xml(item.id)}">{data}</node>\n'
        else:
            ends = f'source="{_xml(item.subject)}" target="{_xml(item.object)}"'
            yield f"<edge {ends}>{data}</edge>\n"
    yield "</graph>\n</graphml>\n"


def _xml(value: object) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", str(value))).replace("\r", "&#13;")


def turtle(items: Items) -> Iterator[str]:
    """Every edge is described as an `rdf:Statement`, and only a fact is also asserted."""
    yield "".join(f"@prefix {name}: <{address}> .\n" for name, address in _PREFIXES.items())
    for item in items:
        if isinstance(item, Node):
            if item.kind != NOTHING:
                yield f"\n{_term(item.id)} rdfs:label {_literal(item.name)} .\n"
            continue
        terms = _term(item.subject), _iri("relation", item.relation), _term(item.object)
        lines = [
            f"rdf:{part} {term}"
            for part, term in zip(("subject", "predicate", "object"), terms, strict=True)
        ]
        lines += (f"ips:{name} {_literal(value)}" for name, value in attributes_of(item).items())
        yield "\n[] a rdf:Statement ;\n  " + " ;\n  ".join(lines) + " .\n"
        if item.status == FACT:
            yield " ".join(terms) + " .\n"


def _term(node: str) -> str:
    return node if re.fullmatch(r"_:\d+", node) else _iri(NAME, node)


def _iri(kind: str, text: str) -> str:
    return f"<{_PREFIXES['ips']}{kind}:{quote(text, safe='', errors='replace')}>"


def _literal(value: Any) -> str:
    """Turtle reads JSON's strings and numbers."""
    return without_surrogates(json.dumps(value, ensure_ascii=False))


GRAPH_WRITERS: dict[str, Callable[[Items], Iterator[str]]] = {"graphml": graphml, "turtle": turtle}
