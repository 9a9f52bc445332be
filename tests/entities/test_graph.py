"""The graph of facts, as NetworkX and rdflib read it."""

import csv
import io
from collections import Counter
from dataclasses import replace

import networkx
import pytest
import rdflib
from msgspec.structs import replace as changed

import ips_allennlp
from ips_allennlp.core.names import Name
from ips_allennlp.documents import (
    GRAPH_WRITERS,
    Document,
    FactGraph,
    Reading,
    as_networkx,
    read_documents,
)
from ips_allennlp.entities.names import Aliases
from ips_allennlp.runtime._windows import Batching
from ips_allennlp.runtime.steps import FindEntities, FindFacts
from tests.entities.scripted import Scripted, parser_with

TEXTS = {"a": "Eva sold Lumio\n\nShe sold hats", "b": "Orion sold Lumio\n\nEva sold hats"}
IPS = rdflib.Namespace("urn:ips:")


def parsed(texts=TEXTS):
    return list(
        parser_with("Eva She").pipe(Document(text, name=name) for name, text in texts.items())
    )


def written(documents, name):
    return "".join(GRAPH_WRITERS[name](FactGraph().of(documents))).encode()


def test_a_name_is_one_node_in_all_documents_and_a_phrase_is_not():
    graph = as_networkx(parsed())
    assert sorted(name for _, name in graph.nodes(data="name")) == [
        "Eva",
        "Lumio",
        "Orion",
        "hats",
        "hats",
    ]
    assert set(graph.predecessors("Lumio")) == {"Eva", "Orion"}
    sold = [edge for *_, edge in graph.out_edges("Eva", data=True)]
    assert [(one["document"], one["sentence"]) for one in sold] == [("a", 1), ("a", 2), ("b", 2)]
    assert TEXTS["a"][sold[1]["start_char"] : sold[1]["end_char"]] == "She sold hats"
    assert set(parsed()[0].to_networkx()) < set(graph)


def test_graphml_holds_all_that_networkx_does():
    ours = as_networkx(documents := parsed())
    read = networkx.read_graphml(io.BytesIO(written(documents, "graphml")), force_multigraph=True)
    assert dict(read.nodes(data=True)) == {
        node: {**own, "label": own["name"]} for node, own in ours.nodes(data=True)
    }
    assert list(read.edges(data=True)) == [
        (*ends, {**own, "label": own["relation"]}) for *ends, own in ours.edges(data=True)
    ]


def test_turtle_describes_every_edge_and_asserts_only_facts():
    first, second = parsed()
    triple = second[0].triples[0]
    denied = changed(triple, proposition=changed(triple.proposition, status="denied", source="Eva"))
    second = replace(
        second, sentences=[replace(second[0], facts=second[0].facts._replace(triples=(denied,)))]
    )
    graph = rdflib.Graph().parse(data=written([first, second], "turtle"), format="turtle")
    assert set(graph.subjects(IPS["relation:sold"], IPS["name:Lumio"])) == {IPS["name:Eva"]}
    (statement,) = graph.subjects(IPS.status, rdflib.Literal("denied"))
    assert graph.value(statement, rdflib.RDF.subject) == IPS["name:Orion"]
    assert graph.value(statement, IPS.said_by) == rdflib.Literal("Eva")
    assert graph.value(statement, IPS.start_char).toPython() == 0


@pytest.mark.parametrize(
    "name", ['A"<b>&amp;', 'A\\n\'"""', "A> . <x> <y> <z", "Å🙂]]>", "A\u2028%41"]
)
def test_a_user_s_text_stays_text(name):
    (document,) = parser_with().pipe([[[name, "sold", "hats"]]])
    wanted = " ".join(name.split())
    graph = networkx.read_graphml(io.BytesIO(written([document], "graphml")))
    assert [name for _, name in graph.nodes(data="label")] == [wanted, "hats"]
    triples = rdflib.Graph().parse(data=written([document], "turtle"), format="turtle")
    assert {str(label) for label in triples.objects(None, rdflib.RDFS.label)} == {wanted, "hats"}


def test_characters_that_no_file_can_hold_are_replaced():
    (document,) = parser_with().pipe([[["A\x01\ud800", "sold", "hats"]]])
    graph = networkx.read_graphml(io.BytesIO(written([document], "graphml")))
    assert "A\ufffd\ufffd" in dict(graph.nodes(data="label")).values()
    assert len(rdflib.Graph().parse(data=written([document], "turtle"), format="turtle"))


def test_the_command_writes_both_by_their_extensions(ips, tmp_path):
    (text := tmp_path / "news.txt").write_text(
        "Dana Keller founded Lumio in 2009. She did not sell it."
    )
    for name in ("facts.graphml", "facts.ttl"):
        assert ips("extract", text, "-o", tmp_path / name)[0] == 0
    graph = networkx.read_graphml(tmp_path / "facts.graphml")
    edges = graph.out_edges("Dana_x0020_Keller", data=True)
    assert [(one["status"], one.get("time")) for *_, one in edges] == [
        ("fact", "in 2009"),
        ("denied", None),
    ]
    facts = rdflib.Graph().parse(tmp_path / "facts.ttl").predicates(IPS["name:Dana%20Keller"])
    assert set(facts) == {rdflib.RDFS.label, IPS.entity_type, IPS["relation:founded"]}
    assert "in shards" in ips("extract", text, "--to", "turtle", "--shard", "1/2")[2]


def test_spellings_and_acronyms_are_one_node_and_namesakes_are_two():
    texts = ["Eva sold Orwin Motors Corp", "Eva sold OM", "Eva sold Orwin Motors", "Eva sold Eva"]
    documents = parsed(dict(zip("abcd", texts, strict=True)))
    assert set(as_networkx(documents[:3])) == {"Eva", "Orwin Motors"}
    names = (Name(0, 1, "person"), Name(2, 3, "place"))
    (last,) = FindEntities(Scripted(), Batching(100, 1), Aliases())(
        [replace(documents[3], sentences=[replace(documents[3][0], names=names)])]
    )
    graph = as_networkx(FindFacts()([last]))
    assert dict(graph.nodes(data="type")) == {"Eva (person)": "person", "Eva (place)": "place"}


def test_rows_have_ids_and_may_be_joined_as_the_graph_is(ips, tmp_path):
    texts = ("General Motors Corp. sold a plant.", "General Motors sold a van.", "GM sold a car.")
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(text)
    (aliases := tmp_path / "names.csv").write_text("alias,name\nGM,Greater Manchester\n")

    def subjects(*options):
        output = ips("extract", *sorted(tmp_path.glob("*.txt")), "--to", "triples", *options)[1]
        return [row["subject_id"] for row in csv.DictReader(io.StringIO(output), delimiter="\t")]

    assert subjects() == ["general motors", "general motors", "gm"]
    assert subjects("--join-names") == ["general motors"] * 3
    assert subjects("--join-names", "--aliases", aliases)[1:] == [
        "general motors",
        "greater manchester",
    ]
    assert (
        "also an input"
        in ips("extract", tmp_path / "0.txt", "--aliases", aliases, "-o", aliases)[2]
    )


def test_a_biography_is_about_its_subject_and_not_her_husband(shared):
    path = shared / "corpora/samples/documents/hopper.md"
    (document,) = ips_allennlp.load().pipe(read_documents(path, Reading()), facts=True)
    hers = [one for one in document.triples if one.subject in ("She", "she", "Hopper")]
    names = Counter(one.subject_entity for one in hers)
    assert names["Grace Brewster Murray Hopper"] > 0.9 * len(hers) > 100
    assert "Vincent Foster Hopper" not in names
