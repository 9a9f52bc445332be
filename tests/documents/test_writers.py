"""What the tables and graphs make of awkward text, and of the fields beside the results."""

import csv
import io
import json
import re
from dataclasses import replace
from decimal import Decimal
from xml.etree import ElementTree

import networkx
import pytest
import rdflib
from msgspec import structs

from ips_allennlp import formats
from ips_allennlp.core.blocks import Block
from ips_allennlp.core.names import Name
from ips_allennlp.documents import GRAPH_WRITERS, FactGraph, FactWriter, as_networkx
from ips_allennlp.propositions import Reason
from tests.entities.scripted import parser_with

IPS = rdflib.Namespace("urn:ips:")


def parsed(*sentences, name="a", **fields):
    (document,) = parser_with().pipe([[one.split(" ") for one in sentences]])
    return replace(document, name=name, fields=fields)


def table(document, to="triples", **options):
    writer = FactWriter(to, fields=list(document.fields), uses_commas=True, **options)
    text = writer.header.removeprefix("\ufeff") + writer.dumps(document)
    return list(csv.DictReader(io.StringIO(text, newline="")))


def graph(name, *documents, **options):
    items = FactGraph(**options).of(documents)
    return "".join(GRAPH_WRITERS[name](items, list(documents[0].fields)))


def graphml(*documents, **options):
    return networkx.parse_graphml(graph("graphml", *documents, **options), force_multigraph=True)


@pytest.mark.parametrize(
    ("cell", "safe"),
    [("-3xYz", "'-3xYz"), ("=1+1", "'=1+1"), ("007", "007"), ("x\ty\nz", "x y z")],
)
def test_an_id_is_safe_unless_it_is_asked_for_exactly(cell, safe):
    document = parsed("Kim sold hats", name=cell, key=cell)
    for is_exact, wanted in ((False, safe), (True, cell)):
        (row,) = table(document, is_exact=is_exact)
        assert (row["document"], row["key"], row["negated"]) == (wanted, wanted, "false")


def test_the_command_keeps_fields_and_exact_ids_in_every_format(ips, tmp_path):
    (path := tmp_path / "names.csv").write_text("id,review,stars\n-3xYz,Acme hired Lee.,5\n")
    command = ("extract", path, "--text-field", "review", "--keep-field", "stars", "--to")
    assert "\n'-3xYz\t1\tAcme\thired" in ips(*command, "triples")[1]
    assert "\n-3xYz\t1\tAcme\thired" in ips(*command, "triples", "--exact")[1]
    assert networkx.parse_graphml(ips(*command, "graphml")[1])["Acme"]["Lee"]["stars"] == "5"
    statements = rdflib.Graph().parse(data=ips(*command, "turtle")[1], format="turtle")
    assert list(statements.objects(None, IPS.stars)) == [rdflib.Literal("5")]


@pytest.mark.parametrize("control", "\x7f\x85\x9b\u2028\u202e\u2066")
def test_a_control_is_escaped_and_comes_back(control):
    document = parsed("Kim sold hats", name=f"a{control}31m")
    document = replace(document, fields={"k": document.name})
    line = formats.json_line({"k": document.name})
    files = [line, graph("graphml", document), graph("turtle", document)]
    assert not any(control in one for one in files)
    assert json.loads(line)["k"] == document.name
    assert [name for *_, name in graphml(document).edges(data="document")] == [document.name]
    statements = rdflib.Graph().parse(data=files[2], format="turtle")
    assert list(map(str, statements.objects(None, IPS.k))) == [document.name]


def test_graphml_s_ids_are_distinct_tokens_and_its_labels_the_names():
    names = ["A\x01X", "A\x02X", "A&T", "A_x0026_T", "Zoë", "Zoe\u0308", "A北🙂"]
    text = graph("graphml", parsed(*(f"{name} sold Big Bo" for name in names), **{"a b": "1"}))
    root = ElementTree.fromstring(text)
    for tag in ("node", "key"):
        ids = [one.get("id") for one in root.iterfind(f".//{{*}}{tag}")]
        assert len(set(ids)) == len(ids) and all(
            re.fullmatch(r"[\w.:-]+", one, re.A) for one in ids
        )
    labels = dict(networkx.parse_graphml(text).nodes(data="label"))
    assert labels.pop("Big_x0020_Bo") == "Big Bo"
    assert list(labels.values()) == ["A\ufffdX", "A\ufffdX", *names[2:5], names[6]]


def test_no_name_takes_the_id_of_a_phrase():
    document = parsed("Kim sold hats", "Lee sold Bo")
    triple = document[1].triples[0]
    mention = structs.replace(triple.subject_mention, name="_:1")
    facts = document[1].facts._replace(triples=(structs.replace(triple, subject_mention=mention),))
    document = replace(document, sentences=[document[0], replace(document[1], facts=facts)])
    assert len(as_networkx([document])) == 4


def test_parallel_edges_are_of_distinct_kinds():
    documents = parsed("Acme sold Bo", "Acme sued Bo"), parsed("Acme sold Bo", name="b")
    edges = ElementTree.fromstring(graph("graphml", *documents)).findall(".//{*}edge")
    assert [edge.get("label") for edge in edges] == ["sold", "sued", "sold (2)"]
    assert [(edge[0].get("key"), edge[0].text) for edge in edges[1:]] == [
        ("label", "sued"),
        ("label", "sold"),
    ]


def test_a_block_s_facts_stand_beside_kept_fields_of_their_names():
    document = parsed("Kim sold hats", date="May", text="t", input_text="u", key="k")
    block = Block("message", 3, "Ana", "2021-03-04", "Re: hats")
    sentence = replace(document[0], block=block, names=(Name(0, 1, "person", 0, 3, "Kim"),))
    document = replace(document, sentences=[sentence])
    wanted = {"page": "3", "speaker": "Ana", "document_date": "2021-03-04", "title": "Re: hats"}
    wanted |= {"date": "May", "text": "Kim sold hats", "input_text": "t", "input_input_text": "u"}
    edges = [
        next(iter(one.edges(data=True)))[2] for one in (graphml(document), document.to_networkx())
    ]
    for found in (*table(document), *table(document, "csv"), *edges):
        assert {name: str(found[name]) for name in wanted} == wanted
    assert edges[0]["page"] == 3 and edges[0]["input_key"] == "k"
    line = json.loads(FactWriter("json").dumps(document))
    assert (line["block"], line["page"], line["date"]) == ("message", 3, "2021-03-04")
    assert line["names"] == [
        {"start": 0, "end": 1, "type": "person", "start_char": 0, "end_char": 3, "text": "Kim"}
    ]
    again = formats.from_record(sentence.to_json())
    assert (again.block, again.names, again.origin.extra_keys) == (block, sentence.names, ())
    assert formats.from_record({"text": "Hi", "date": "May"}).origin.extra_keys == ("date",)


def with_proposition(document, **changes):
    triple = document[0].triples[0]
    own = structs.replace(triple.proposition, **changes)
    facts = document[0].facts._replace(
        propositions=(own,), triples=(structs.replace(triple, proposition=own),)
    )
    return replace(document, sentences=[replace(document[0], facts=facts)])


@pytest.mark.parametrize(
    ("date", "kind"),
    [("2019", "gYear"), ("2019-03", "gYearMonth"), ("2019-03-04", "date"), ("2019-W10", None)],
)
def test_an_event_s_date_and_amount_are_typed(date, kind):
    document = parsed("Kim sold hats", date="May")
    document = with_proposition(document, date=date, amount=-2.5e-7, unit="EUR")
    for row in (*table(document), *table(document, "csv")):
        assert (row["date"], row["ips_date"], float(row["amount"])) == ("May", date, -2.5e-7)
    ((*_, edge),) = graphml(document).edges(data=True)
    assert (edge["ips_date"], edge["amount"], edge["unit"]) == (date, -2.5e-7, "EUR")
    statements = rdflib.Graph().parse(data=graph("turtle", document), format="turtle")
    (found,), (amount,) = (statements.objects(None, one) for one in (IPS.ips_date, IPS.amount))
    assert (str(found), found.datatype) == (date, kind and rdflib.XSD[kind])
    assert amount.toPython() == Decimal("-0.00000025")


def test_a_line_has_its_values():
    lines = FactWriter("json").dumps(parsed("Kim sold 40 %", "Kim sold hats")).splitlines()
    found = [[(one["kind"], one["value"]) for one in json.loads(line)["values"]] for line in lines]
    assert found == [[("percent", 40)], []]


def test_reasons_are_written_only_when_asked_for():
    reasons = (Reason("modal", "possible", "may"),)
    document = with_proposition(parsed("Kim sold hats"), reasons=reasons)
    for explains, wanted in ((False, None), (True, "modal (may): possible")):
        rows = [table(document, to, explains=explains)[0] for to in ("csv", "triples")]
        rows += [edge for *_, edge in graphml(document, explains=explains).edges(data=True)]
        assert [row.get("reasons") for row in rows] == [wanted] * 3
        line = json.loads(FactWriter("json", explains=explains).dumps(document))
        assert ("reasons" in line["propositions"][0]) == explains and line["names"] is None
