"""A sentence may be in another language than its paragraph. The tags here are given."""

import pytest

from ips_allennlp.core.blocks import Block
from ips_allennlp.core.graph import Place
from ips_allennlp.documents import Document, ParsedSentence
from ips_allennlp.runtime.steps import NoticeSwitches

SIX = ("en", "de", "es", "fr", "nl", "pt")


def language(paragraphs, words, pos, upos):
    sentence = ParsedSentence(
        tuple(words.split()),
        pos=tuple(pos.split()),
        columns={"upos": tuple(upos.split())},
        block=Block(language=paragraphs),
        place=Place("note", 1, language=paragraphs),
    )
    (part,) = NoticeSwitches(SIX)([Document("", [sentence], language=paragraphs)])
    assert part[0].to_json()["language"] == part[0].block.language
    return part[0].block.language


def test_a_clause_has_the_language_of_its_tags_and_words():
    assert language("de", "It did not work", "PRP VBD RB VB", "PRON AUX PART VERB") == "en"
    german = "PRON VERB PART"
    assert language("en", "Es funktioniert nicht", german, german) == "de"


@pytest.mark.parametrize(
    "code, words, pos, upos",
    [
        ("de", "03/04/2025", "CD", "NUM"),
        ("fr", "24 juin 2020", "CD NOUN CD", "NUM NOUN NUM"),
        ("nl", "De Rooij", "NNP NNP", "PROPN PROPN"),
        ("en", "4 May", "NUM NOUN", "NUM NOUN"),
        ("nl", "Orion had Lumio", "NNP VERB NNP", "PROPN VERB PROPN"),
        ("es", "Importe", "VB", "VERB"),
        ("es", "Volveré ayer", "VB NOUN", "VERB NOUN"),
    ],
)
def test_tags_alone_take_nothing_out_of_its_paragraphs_language(code, words, pos, upos):
    assert language(code, words, pos, upos) == code
