"""A contract's defined terms stand for their parties."""

import pytest

from ips_allennlp.documents import Document
from ips_allennlp.index import RowMaker
from tests.entities.test_whole_entities import named, resolved, subject, typed

TERM = "(/-LRB-/punct/{0} \"/``/punct/{0} {0}/NNP/appos/{1} ”/''/punct/{0} )/-RRB-/punct/{0}"
ADDRESS = "of/IN/case/Bath Bath/NNP/nmod/Orvo "


def defining(term, before="Orvo/NNP/nsubj/signed ", under="Orvo", **types):
    tree = f"{before}{TERM.format(term, under)} signed/VBD"
    return typed(tree, Orvo="organisation", **types)


@pytest.mark.parametrize(
    ("term", "is_the_party"),
    [
        ("Supplier", True),
        ("Company", True),
        ("Licensor", True),
        ("Merger", False),
        ("Board", False),
    ],
)
def test_only_a_term_for_a_party_is_one(term, is_the_party):
    found = named([defining(term), subject(term)])
    assert (found[-1] == (term, "Orvo")) == is_the_party


def test_a_term_after_an_address_is_the_partys_and_says_nothing_of_the_address():
    first = defining("Tenant", f"Orvo/NNP/nsubj/signed {ADDRESS}", "Bath", Bath="place")
    assert named([first, subject("Tenant")])[-1] == ("Tenant", "Orvo")
    assert not resolved([first])[0].triples


@pytest.mark.parametrize(
    ("before", "types"),
    [
        (f"Orvo/NNP/nsubj/signed {ADDRESS}", {"Bath": "organisation"}),
        ("agents/NNS/nsubj/signed of/IN/case/Orvo Orvo/NNP/nmod/agents ", {}),
    ],
)
def test_a_term_that_may_be_anothers_is_left_alone(before, types):
    found = named([defining("Tenant", before, **types), subject("Tenant")])
    assert ("Tenant", "Orvo") not in found and ("Tenant", "Bath") not in found


def test_another_such_party_is_not_that_one():
    other = "Each/DT/det/Supplier Supplier/NNP/nsubj/left left/VBD"
    assert named([defining("Supplier"), other]).count(("Supplier", "Orvo")) == 1


def test_a_term_without_a_party_is_named_without_its_quotation_marks():
    term = TERM.format("Tenant", "people").replace("NNP", "NN")
    first = f"people/NNS/nsubj/signed {term} signed/VBD"
    later = "The/DT/det/Tenant Tenant/NN/nsubj/left left/VBD"
    assert named([first, later], "Tenant")[-1][1].lower() == "the tenant"


def test_an_index_does_not_file_a_party_under_a_term_that_is_anothers_elsewhere():
    sentences = resolved([defining("Tenant"), subject("Tenant")])
    assert [one.name for one in sentences[1].mentions] == ["Orvo"]
    assert set(RowMaker()(Document("", sentences)).tables["names"]) == {("orvo", "Orvo", "Orvo")}
