from collections import Counter

import numpy
import pytest

from ips_allennlp import Edge, Graph, lexicon
from ips_allennlp.languages.verbs import Verb, Verbs, verbs_of, with_particle, written_senses
from ips_allennlp.runtime.decoding import TaskScheme, language_by_tags
from ips_allennlp.runtime.decoding._foreign import foreign_sense
from recipes.languages import LANGUAGES, trees
from recipes.verb_forms import endings
from recipes.verb_senses import ForeignVerb, Sense, sense_chances

TASK = TaskScheme((), senses=("buy.01", "kill.01", "take.01"))


@pytest.mark.parametrize(
    "language, word, guess, lemma",
    [
        ("de", "behauptete", "behaupteen", "behaupten"),
        ("de", "ging", "ginen", "gehen"),
        ("de", "übernommen", "übernommeen", "übernehmen"),
        ("de", "bestochen", "bestochen", "bestechen"),
        ("de", "anzukaufen", "anzukaufen", "ankaufen"),
        ("nl", "opgenomen", "opnomen", "opnemen"),
        ("es", "Compraron", "compor", "comprar"),
        ("fr", "reçues", "reçuer", "recevoir"),
        # The model chooses where a form has two verbs, and its guess stands for an unknown one.
        ("de", "vorlegen", "vorlegen", "vorlegen"),
        ("pt", "foi", "ir", "ir"),
        ("pt", "foi", "ser", "ser"),
        ("es", "florbaba", "florbar", "florbar"),
        ("es", "florbaba", "florb", "florbar"),
        ("it", "comprò", "comprare", "comprare"),
    ],
)
def test_a_guessed_lemma_gives_way_to_a_known_verb(language, word, guess, lemma):
    assert verbs_of(language).lemma(word, guess) == lemma


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_tables_alone_find_most_lemmas(language, shared):
    right = [
        verbs_of(language).lemma(word, "") == lemma.lower()
        for one in trees(shared / "corpora", language, "dev")
        for word, lemma, tag in zip(one.tokens, one.lemmas, one.upos, strict=True)
        if tag == "VERB"
    ]
    assert numpy.mean(right) > 0.93


@pytest.mark.parametrize("language", LANGUAGES)
def test_written_senses_are_propbanks_and_replace_the_learnt_ones(language):
    written = written_senses(language)
    assert len(written) > 100
    for lemma, senses in written.items():
        assert all(map(lexicon.roleset, senses)) and verbs_of(language).senses(lemma) == senses


def test_a_short_sentence_has_the_language_of_its_verbs():
    six = ("en", *LANGUAGES)
    found = [language_by_tags([word], ["VERB"], ["VERB"], None, six) for word in ("dijo", "kocht")]
    assert found[0] == "es" and found[1] in ("de", "nl")


def test_a_separable_verb_has_its_own_senses():
    words, tree = ("Sie", "hört", "auf"), Graph((Edge(1, 2, "compound:prt"),))
    senses = verbs_of("de").senses(with_particle(1, ("sie", "hören", "auf"), words, tree))
    assert max(senses, key=senses.get) == "stop.01"
    assert all(map(lexicon.roleset, senses))


@pytest.mark.parametrize(
    "listed, chances, sense",
    [
        ({"buy.01": 0.9}, (0.1, 0.8, 0.1), "buy.01"),
        ({"buy.01": 0.45, "take.01": 0.45}, (0.1, 0.1, 0.8), "take.01"),
        ({"buy.01": 0.3, "take.01": 0.3}, (0.4, 0.2, 0.4), None),
        ({}, (0.2, 0.6, 0.2), None),
        ({"unheard.01": 0.9}, (0.3, 0.4, 0.3), None),
        (None, (0.2, 0.6, 0.2), "kill.01"),
        (None, (0.3, 0.4, 0.3), None),
    ],
)
def test_a_doubtful_sense_is_none(listed, chances, sense):
    assert foreign_sense(TASK, listed, numpy.array(chances))[0] == sense


def test_an_ending_is_learnt_for_a_verb_that_lacks_the_form():
    forms = {"kaufen": {"kaufen", "gekauft"}, "machen": {"machen", "gemacht"}, "sagen": {"sagen"}}
    verbs = Verbs((Verb(lemma, 5, {}) for lemma in forms), endings("de", forms))
    assert verbs.lemma("gesagt", "gesagt") == "sagen"


def test_a_verb_without_examples_gets_the_sense_that_is_nearest_to_it():
    names = [f"word{number}" for number in range(60)]
    vectors = dict(zip(names, numpy.random.default_rng(0).normal(size=(60, 32)), strict=True))
    verbs = [ForeignVerb("de", name, 4, Counter({f"{name}.01": 2})) for name in names]
    verbs[0].counts.clear()
    chances = sense_chances(
        verbs,
        [Sense(f"{name}.01", 4, 1) for name in names],
        lambda texts: numpy.stack([vectors[text.removeprefix("to ")] for text in texts]),
    )
    assert chances[0]["word0.01"] > 0.9
