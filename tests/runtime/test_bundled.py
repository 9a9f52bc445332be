"""The models that fetch a base, on the real one. Without Hugging Face's hub these are skipped."""

import pytest

import ips_allennlp
from ips_allennlp import InputError, Sentence, formats


def loaded(name):
    try:
        return ips_allennlp.load(name)
    except InputError as error:
        if "cannot fetch" not in str(error):
            raise
        pytest.skip(str(error))


def test_roberta():
    (one,) = loaded("roberta").parse("The hotel did not fire the two cleaners.").triples
    assert (str(one), one.status) == ("The hotel | did not fire | the two cleaners", "denied")
    assert one.proposition.sense == "fire.02"


def test_the_joint_parser_takes_given_predicates_or_finds_them():
    parser, words = loaded("joint"), ("The", "nurse", "wants", "to", "fix", "the", "lamp", ".")
    marks = {"is_predicate": tuple("Y" if word == "fix" else "_" for word in words)}
    found, given = parser.parse_sentences([Sentence(words), Sentence(words, columns=marks)])
    assert found.graph("srl").frames == {2: "want.01", 4: "fix.02"}
    assert given.graph("srl").frames == {4: "fix.02"}
    assert {one[:3] for one in given.graph("srl").edges} == {(4, 1, "ARG0"), (4, 6, "ARG1")}
    assert list(map(str, found.triples)) == ["The nurse | wants to fix | the lamp"]


def test_one_sense_finds_a_purchase_in_six_languages():
    texts = {
        "en": "My brother bought a bicycle.",
        "de": "Mein Bruder kaufte ein Fahrrad.",
        "es": "Mi hermano compró una bicicleta.",
        "fr": "Mon frère a acheté un vélo.",
        "nl": "Mijn broer kocht een fiets.",
        "pt": "O meu irmão comprou uma bicicleta.",
    }
    for code, document in zip(texts, loaded("multilingual").pipe(texts.values()), strict=True):
        (one,) = document.triples
        assert (document.language, one.proposition.sense, one.status) == (code, "buy.01", "fact")
        assert texts[code].startswith(one.subject) and texts[code].endswith(f"{one.object}.")
        assert document[0].mentions is not None


def test_a_verb_of_another_language_has_a_likely_sense_or_none(tmp_path):
    parser = loaded("multilingual")
    texts = ["Mi hermana compró la cafetera en Madrid.", "A loja não entregou o manual."]
    senses = [one.triples[0].proposition.sense for one in parser.pipe(texts)]
    assert senses[0] == "buy.01" and senses[1] in ("deliver.01", "give.01", None)
    perfect = parser.parse("Ich habe den Staubsauger im März gekauft.")
    assert [one.sense for one in perfect.propositions] == ["have.01", "buy.01"]

    (parse,) = document = parser.parse("Die Firma hat den Minister bespitzelt.")
    (one,) = document.triples
    assert (one.subject, one.object, one.status) == ("Die Firma", "den Minister", "fact")
    assert (one.proposition.lemma, one.proposition.sense) == ("bespitzeln", None)
    stored = tmp_path / "parse.jsonl"
    formats.write([parse], stored, "json")
    assert next(formats.read(stored)).graph("srl").predicates == parse.graph("srl").predicates


def test_an_english_model_names_the_one_for_another_language(caplog):
    ips_allennlp.load().parse("Die Lieferung kam leider nicht rechtzeitig bei uns an.")
    assert "For German, give --model multilingual" in caplog.text
