import pytest

from ips_allennlp.languages.sense_counts import nearest_verb


@pytest.mark.parametrize(
    ("word", "lemma", "verb"),
    [
        ("Compraron", "compor", "comprar"),
        ("vendieron", "vender", "vender"),
        ("kocht", "kopen", "kopen"),
        ("florbaba", "florbar", "florbar"),
    ],
)
def test_a_lemma_that_cuts_into_a_known_stem_gives_way_to_that_verb(word, lemma, verb):
    assert nearest_verb(word, lemma) == verb
