import pytest

from ips_allennlp.lexicon import is_common_word, is_word, lemma_of, roleset, senses_of
from ips_allennlp.lexicon.rewriting import apply_lemma_rule, lemma_rule


@pytest.mark.parametrize(
    "case",
    [
        "ate VERB VBD eak eat",
        "shot VERB VBD shave shoot",
        "chased VERB VBD chas chase",
        "hoped VERB VBD hop hope",
        "hopped VERB VBD hopp hop",
        "shovelled VERB VBD shovell shovel",
        "saw VERB VBD saw see",
        "saw VERB VB see saw",
        "lay VERB VBD lay lie",
        "Knits VERB VBZ knits knit",
        "mice NOUN NNS mice mouse",
        "series NOUN NNS sery series",
        "bus NOUN NN bu bus",
        "better ADJ JJR bett good",
        "was AUX VBD wa be",
        "’s AUX VBZ have have",
        "n't PART RB n't not",
        "during ADP IN dur during",
        "Reuters PROPN NNP Reuter Reuters",
        "Americans PROPN NNPS American American",
        "PM NOUN NN p.m. p.m.",
        "1960s NOUN NNS 1960s 1960s",
        "re-wrote VERB VBD re-wrote re-write",
        "blorped VERB VBD blorped blorp",
        "glibbing VERB VBG glibb glib",
    ],
)
def test_a_guessed_lemma_is_corrected(case):
    *arguments, lemma = case.split()
    assert lemma_of(*arguments) == lemma


def test_either_tag_is_enough():
    assert lemma_of("ate", None, "VBD", "eak") == lemma_of("ate", "VERB", None, "eak") == "eat"


@pytest.mark.parametrize("word", ["\ud800s", "\t", "a\nb", "İİs", "-", "s", "=" * 9000, "𝒳ed"])
def test_an_odd_word_has_a_lemma_and_no_senses(word):
    for upos, xpos in [("VERB", "VBD"), ("NOUN", "NNS"), ("PROPN", "NNP"), (None, None)]:
        assert lemma_of(word, upos, xpos, "")
        assert senses_of(word, upos, ()) == ()
    assert roleset(word) is None


def test_senses_are_found_through_aliases_and_other_spellings():
    assert senses_of("eat", "VERB", ())[0] == "eat.01"
    assert senses_of("sale", "NOUN", ())[0] == "sell.01"
    assert senses_of("organise", "VERB", ())[0] == "organize.01"
    assert senses_of("fulfil", "VERB", ())[0] == "fulfill.01"
    assert senses_of("regards", "NOUN", ())[0] == "regard.01"
    assert "take.LV" in senses_of("take", "VERB", ())
    assert senses_of("blorp", "VERB", ()) == ()


def test_a_phrasal_sense_needs_its_particle():
    assert senses_of("pick", "VERB", {"pick", "it", "up"})[0] == "pick_up.04"
    assert "pick_up.04" not in senses_of("pick", "VERB", {"pick", "it"})


def test_a_roleset_describes_its_roles():
    sell = roleset("sell.01")
    assert "commerce" in sell.name
    assert sell.roles["ARG2"].lower() == "buyer"
    assert roleset("eak.01") is None
    assert all(roleset(sense) for sense in senses_of("have", "VERB", {"to", "on"}))


def test_words_are_told_from_names_and_from_nonsense():
    words = ("Officials", "ate", "Paris", "Americans", "blorp")
    assert list(map(is_word, words)) == [True, True, True, True, False]
    assert list(map(is_common_word, words[:1] + words[2:])) == [True, False, False, False]


def test_a_lemma_s_rule_never_changes_a_number():
    rule = lemma_rule("1,000", "1000")
    assert [apply_lemma_rule(word, rule) for word in ("2,000", "2,082")] == ["2000", "2,082"]
