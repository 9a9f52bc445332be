"""The roles of the examples that a newcomer sees first, and the figures that stand beside them."""

import re

import pytest

from ips_allennlp.models import BUNDLED
from ips_allennlp.models.record import read_record
from recipes.shipping import pages
from tests.runtime.test_bundled import loaded
from tests.support import ROOT

ROLES = {
    "The insurer never paid the claim.": {
        "paid": {"ARG0": "The insurer", "ARGM-NEG": "never", "ARG1": "the claim"}
    },
    "Kim and Lee sued the company.": {"sued": {"ARG0": "Kim and Lee", "ARG1": "the company"}},
    "The nurse wants to fix the lamp.": {
        "wants": {"ARG0": "The nurse", "ARG1": "to fix the lamp"},
        "fix": {"ARG0": "The nurse", "ARG1": "the lamp"},
    },
    "She opened the window, but the room did not cool.": {
        "opened": {"ARG0": "She", "ARG1": "the window"},
        "cool": {"ARG1": "the room", "ARGM-NEG": "not"},
    },
    "Kim and Lee sold their house to a neighbour who wanted to rent it out.": {
        "sold": {
            "ARG0": "Kim and Lee",
            "ARG1": "their house",
            "ARG2": "to a neighbour who wanted to rent it out",
        },
        "wanted": {"ARG0": "a neighbour", "R-ARG0": "who", "ARG1": "to rent it out"},
    },
}


@pytest.fixture(scope="module")
def parser(request):
    return loaded(request.param)


def test_these_are_the_examples():
    readme, page = (
        (ROOT / name).read_text("utf-8")
        for name in ("README.md", "ips_allennlp/server/static/index.html")
    )
    texts = re.findall(r'(?:echo |parse\()"(.*?)"', readme) + re.findall(r">(.*)</textarea", page)
    assert {one for text in texts for one in re.split(r"(?<=\.) ", text)} == set(ROLES)


@pytest.mark.parametrize("text", ROLES)
@pytest.mark.parametrize("parser", ["starter", "roberta", "joint"], indirect=True)
def test_roles(parser, text):
    (sentence,) = parser.parse(text)
    found = {
        sentence.tokens[one.predicate]: {own.role: own.text for own in one.arguments}
        for one in sentence.propositions
    }
    assert {verb: found.get(verb) for verb in ROLES[text]} == ROLES[text]


@pytest.mark.parametrize("parser", ["starter", "roberta"], indirect=True, scope="module")
def test_a_verb_is_light_just_if_its_noun_is_the_predicate(parser):
    document = parser.parse("We had a discussion. She gave a speech. We had a boat.")
    verbs = [one.sense for one in document.propositions if one.kind == "verb"]
    assert verbs == ["have.LV", "give.LV", "have.03"]


def test_the_readme_and_the_cards_state_the_figures_of_the_records():
    for path, text in pages().items():
        assert path.read_text("utf-8") == text
        assert path.parent == ROOT or "| `syntax` | `ud-ewt` |" in text


@pytest.mark.parametrize("model", BUNDLED.values(), ids=BUNDLED)
def test_the_record_beside_a_model_is_the_one_in_it(model):
    assert read_record(model.path) == read_record(model.folder)


def test_ips_models_shows_the_records(ips):
    score = read_record(BUNDLED["roberta"].folder).scores["dm_LF"]
    assert f"dev LF  dm {score:.1f}, srl" in ips("models")[1]
    status, _, errors = ips("models", ROOT / "tests/stored/ips-exported-v1.tar.gz", "--record")
    assert status and "trained before archives had a record" in errors
