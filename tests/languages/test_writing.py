"""Each language's sentences and words, and telling the languages apart."""

from functools import partial

import pytest

from ips_allennlp import Sentence, formats
from ips_allennlp.reading.markup import split_shown
from ips_allennlp.text import LanguageJudge, TextSplitter, language_of
from tests.support import dumps

ALL = ("en", "de", "es", "fr", "nl", "pt")


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "de",
            "Dr. Berg kam am 3. Mai zum Werk. Es kostet ca. 1,5 Mio. Euro.",
            "Dr. Berg kam an dem 3. Mai zu dem Werk . | Es kostet ca. 1,5 Mio. Euro .",
        ),
        ("de", "Termin: 7. Okt. 2026", "Termin : 7. Okt. 2026"),
        ("de", "Am 3.10. ist frei.", "An dem 3.10. ist frei ."),
        ("de", "Seit dem 2. 5. 2001 gilt es.", "Seit dem 2. 5. 2001 gilt es ."),
        ("de", "Sie zahlte 20. Dann ging sie.", "Sie zahlte 20 . | Dann ging sie ."),
        (
            "es",
            "¿Vino al puerto? El Sr. Gil quiso dárselo.",
            "¿ Vino a el puerto ? | El Sr. Gil quiso dár se lo .",
        ),
        ("es", "Carlos tuvo suerte en esa parte.", "Carlos tuvo suerte en esa parte ."),
        (
            "fr",
            "M. Roy l’a vu au port. « Viendra-t-il aujourd'hui ? » Oui.",
            "M. Roy l’ a vu à le port . | « Viendra -t-il aujourd'hui ? » | Oui .",
        ),
        (
            "fr",
            "Le prix des œufs monte avec des taxes.",
            "Le prix de les œufs monte avec des taxes .",
        ),
        (
            "nl",
            "Dhr. Smit komt 's avonds, o.a. per e-bike. Dat is zo'n 2,5 km.",
            "Dhr. Smit komt 's avonds , o.a. per e-bike . | Dat is zo'n 2,5 km .",
        ),
        (
            "pt",
            "Na segunda-feira vendeu-a à Sra. Lima. Não nos viu.",
            "Em a segunda-feira vendeu a a a Sra. Lima . | Não nos viu .",
        ),
    ],
)
def test_sentences_and_words(language, text, expected):
    found = TextSplitter().sentences(text, language=language)
    assert " | ".join(" ".join(one.tokens) for one in found) == expected


def test_a_contraction_s_words_point_into_the_text():
    text = "<b>Zum</b> Glück"
    (sentence,) = split_shown(text, partial(TextSplitter().sentences, language="de"), "html")
    assert [text[slice(*span)] for span in sentence.offsets] == ["Zum", "Zum", "Glück"]
    (sentence,) = TextSplitter().sentences("Comprá-lo", language="pt")
    assert sentence.offsets == ((0, 6), (7, 9))


def test_conllu_gives_a_contraction_its_range(tmp_path):
    sentence = TextSplitter().with_words(Sentence(id="1", text="Vino del mar."), language="es")
    (path := tmp_path / "es.conllu").write_text(dumps([sentence], "conllu"))
    assert "# text = Vino del mar.\n" in path.read_text()
    assert "\n2-3\tdel\t" in path.read_text()
    assert next(formats.read(path)).tokens == ("Vino", "de", "el", "mar", ".")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Das Essen war kalt", "de"),
        ("The food was cold", "en"),
        ("La comida estaba fría", "es"),
        ("Le repas était froid", "fr"),
        ("Het eten was koud", "nl"),
        ("A comida não estava boa", "pt"),
        ("Il cibo era freddo e nessuno si è scusato", "it"),
    ],
)
def test_a_short_review_s_language_is_told_among_the_model_s(text, code):
    assert language_of(text.split(), ALL) == code


def test_a_heading_that_two_languages_share_has_that_of_its_document():
    judge = LanguageJudge(None, ALL)
    for code in ("pt", "es"):
        assert judge.of_sentence("Orion compra a Lumio por R$ 40 mi", code) == code
    assert judge.of_sentence("The food was cold", "pt") == "en"


def test_words_that_english_also_has_frame_no_sentence_of_the_documents_language():
    text = "Trois ans plus tard, elle fonde son cabinet."
    assert LanguageJudge(None, ALL).of_sentence(text, "fr") == "fr"
