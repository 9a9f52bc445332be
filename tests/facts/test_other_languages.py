"""The universal rules, on trees that are written out, so that they depend on no model."""

import pytest

from ips_allennlp import Edge, Graph, Sentence
from ips_allennlp.facts import FactFinder
from ips_allennlp.propositions import Tree, record_of

_TAGS = {
    "V": "VERB|Mood=Ind|Tense=Pres|VerbForm=Fin",
    "Past": "VERB|Mood=Ind|Tense=Past|VerbForm=Fin",
    "Fut": "VERB|Mood=Ind|Tense=Fut|VerbForm=Fin",
    "Cnd": "VERB|Mood=Cnd|VerbForm=Fin",
    "Sub": "VERB|Mood=Sub|Tense=Pres|VerbForm=Fin",
    "Inf": "VERB|VerbForm=Inf",
    "Part": "VERB|VerbForm=Part",
    "A": "AUX|Mood=Ind|Tense=Pres|VerbForm=Fin",
}
_UPOS = {
    "nsubj": "NOUN",
    "obj": "NOUN",
    "obl": "NOUN",
    "punct": "PUNCT",
    "case": "ADP",
    "cc": "CCONJ",
}


def facts(language, tree, roles=()):
    """A word is `form[=lemma]/label/head[/tag]`. The `roles` are the last verb's."""
    rows = [cell.split("/") for cell in tree.split()]
    words = [row[0].partition("=")[0] for row in rows]
    tags = [
        _TAGS[row[3]] if row[3:] else _UPOS.get(row[1].partition(":")[0], "ADV") for row in rows
    ]
    upos = tuple(tag.partition("|")[0] for tag in tags)
    verbs = [at for at, tag in enumerate(upos) if tag == "VERB"]
    edges = tuple(Edge(words.index(row[2]), at, row[1]) for at, row in enumerate(rows) if row[2])
    graphs = {
        "syntax": Graph(edges, tuple(at for at, row in enumerate(rows) if not row[2])),
        "srl": Graph(
            tuple(Edge(verbs[-1], words.index(word), role) for role, word in roles),
            frames=dict.fromkeys(verbs, "buy.01"),
        ),
    }
    lemmas = tuple(row[0].rpartition("=")[2] for row in rows)
    sentence = Sentence(tuple(words), lemmas, tuple(tags), graphs, columns={"upos": upos})
    return FactFinder()(Tree(sentence, language))


@pytest.mark.parametrize(
    ("language", "tree", "status"),
    [
        ("de", "Eva/nsubj/kam kam/root//Past", "fact"),
        ("de", "Eva/nsubj/kam kam/root//Past nicht/advmod/kam", "denied"),
        ("de", "Eva/nsubj/kam kam/root//Past nicht/advmod/nur nur/advmod/kam", "fact"),
        ("de", "Eva/nsubj/hat hat/root//V kein/det/Geld Geld/obj/hat", "denied"),
        ("de", "Eva/nsubj/gehen wird=werden/aux/gehen/A gehen/root//Inf", "planned"),
        ("de", "Es/nsubj:pass/gebaut wird=werden/aux:pass/gebaut/A gebaut/root//Part", "fact"),
        (
            "de",
            "Eva/nsubj/gehen darf=dürfen/aux/gehen/A nie/advmod/gehen gehen/root//Inf",
            "forbidden",
        ),
        (
            "de",
            "Eva/nsubj/gehen muss=müssen/aux/gehen/A nicht/advmod/gehen gehen/root//Inf",
            "possible",
        ),
        ("de", "Eva/nsubj/komme komme/root//Sub", "claimed"),
        ("de", "Eva/nsubj/kam kam/root//Past so/advmod/Ute Ute/parataxis/kam", "claimed"),
        ("de", "Eva/nsubj/kommt kommt/root//V nächste/amod/Woche Woche/obl/kommt", "planned"),
        ("de", "Eva/nsubj/kam kam/root//Past bald/advmod/kam", "fact"),
        ("de", "Bitte/advmod/warten warten/root//V Sie/nsubj/warten", "required"),
        ("de", "Wer/nsubj/sucht sucht/csubj/findet/V findet/root//V", "conditional"),
        ("fr", "Attendez/root//V", "required"),
        ("fr", "vous/nsubj/attendez attendez/root//V", "fact"),
        ("es", "Tal/advmod/vino vez/fixed/Tal Eva/nsubj/vino vino/root//Past", "possible"),
        ("es", "Eva/nsubj/vive vive/root//V próximo/advmod/vive", "fact"),
        ("es", "plan/nsubj/ir es=ser/cop/ir/A ir/root//Inf", "possible"),
        ("es", "habla/root//V como/mark/sabía si/fixed/como sabía/advcl/habla/Past", "possible"),
        ("de", "Eva/nsubj/gehen tut=tun/aux/gehen/A gehen/root//Inf", "possible"),
        ("es", "Eva/nsubj/vendrá vendrá/root//Fut", "planned"),
        ("es", "Eva/nsubj/vendría vendría/root//Cnd", "possible"),
        ("es", "Eva/nsubj/vino vino/root//Past ?/punct/vino", "asked"),
        ("es", "Si/mark/llueve llueve/advcl/viene/V Eva/nsubj/viene viene/root//V", "conditional"),
        ("es", "Según/case/Ana Ana/obl/vino Eva/nsubj/vino vino/root//Past", "claimed"),
        ("fr", "Eva/nsubj/boit ne/advmod/boit boit/root//V que/advmod/thé thé/obj/boit", "fact"),
        (
            "fr",
            "Eva/nsubj/doit ne/advmod/doit doit=devoir/root//V pas/advmod/doit "
            "fumer/xcomp/doit/Inf",
            "forbidden",
        ),
        (
            "fr",
            "Eva/nsubj/refuse refuse=refuser/root//V de/mark/payer payer/xcomp/refuse/Inf",
            "denied",
        ),
        ("fr", "Eva/nsubj/rêve rêve=rêver/root//V de/mark/payer payer/xcomp/rêve/Inf", "possible"),
        (
            "nl",
            "Eva/nsubj/ging ging/root//Past zonder/mark/betalen betalen/advcl/ging/Inf",
            "denied",
        ),
        (
            "nl",
            "Eva/nsubj/zei zei=zeggen/root//Past dat/mark/won Ana/nsubj/won won/ccomp/zei/Past",
            "claimed",
        ),
        ("pt", "Eva/nsubj/nega nega=negar/root//V que/mark/saiu saiu/ccomp/nega/Past", "denied"),
        ("pt", "Eva/nsubj/tem tem=ter/root//V de/mark/sair sair/xcomp/tem/Inf", "required"),
        ("pt", "Eva/nsubj/saiu saiu/root//Past ou/cc/ficou ficou/conj/saiu/Past", "possible"),
        (
            "es",
            "Eva/nsubj/salió salió/root//Past según/mark/dijo dijo=decir/advcl/salió/Past",
            "fact",
        ),
        ("de", "Eva/nsubj/kam kam/root//Past so/advmod/Ana Ana/dep/kam", "claimed"),
        (
            "es",
            "a/case/juicio juicio/obl/salió de/case/Ana Ana/nmod/juicio salió/root//Past",
            "claimed",
        ),
        ("it", "Eva/nsubj/venne non/advmod/venne venne/root//Past", "possible"),
    ],
)
def test_the_last_verb_s_status(language, tree, status):
    assert facts(language, tree).propositions[-1].status == status


def test_a_source_and_a_status_in_brackets():
    found = facts(
        "nl", "Eva/nsubj/zei zei=zeggen/root//Past dat/mark/won Ana/nsubj/won won/ccomp/zei/Past"
    )
    assert (str(found.triples[-1]), found.triples[-1].source) == ("Ana | [claimed] won", "Eva")


@pytest.mark.parametrize("link, rows", [("und", 2), ("sondern", 1)])
def test_a_contrast_is_no_list(link, rows):
    tree = f"Eva/nsubj/kauft kauft/root//V Tee/obj/kauft {link}/cc/Brot Brot/conj/Tee"
    assert len(facts("de", tree, [("ARG0", "Eva"), ("ARG1", "Tee")]).triples) == rows


def test_a_separable_verb_is_one_predicate_and_the_tree_fills_missing_roles():
    found = facts(
        "de", "Eva/nsubj/kauft kauft=kaufen/root//V Brot/obj/kauft ein/compound:prt/kauft"
    )
    (one,) = found.propositions
    assert (one.text, one.lemma, str(one)) == (
        "kauft ein",
        "einkaufen",
        "buy.01(ARG0: Eva, ARG1: Brot)",
    )


def test_a_passive_has_the_roles_of_the_active():
    tree = "Lumio/nsubj:pass/acheté est=être/aux:pass/acheté/A acheté/root//Part "
    tree += "par/case/Eva Eva/obl:agent/acheté"
    found = facts("fr", tree, [("ARG0", "Eva")])
    record = record_of(found.propositions[0], found)
    assert (record["ARG0"], record["ARG1"]) == ("Eva", "Lumio")
    assert str(found.triples[0]) == "Lumio | est acheté par | Eva"


@pytest.mark.parametrize(
    ("language", "verb", "status"),
    [
        ("es", "compré/root//Fut", "fact"),
        ("es", "esperé/root//Past", "fact"),
        ("es", "compraría/root//V", "possible"),
        ("es", "tendré/root//Fut", "planned"),
        ("pt", "comprarei/root//V", "planned"),
        ("pt", "queremos/root//V", "fact"),
        ("pt", "virá/root//Fut", "planned"),
        ("fr", "finirons/root//V", "planned"),
        ("fr", "entrons/root//Fut", "fact"),
    ],
)
def test_a_known_verb_s_ending_overrules_its_tag(language, verb, status):
    assert [one.status for one in facts(language, verb).propositions] == [status]


def test_a_verb_s_pronoun_is_no_part_of_its_subject():
    tree = Graph((Edge(2, 0, "nsubj"), Edge(2, 1, "iobj")), (2,))
    roles = Graph((Edge(2, 0, "ARG1"),), frames={2: "break.01"}, phrases={(2, 0): (0, 2)})
    graphs, columns = {"syntax": tree, "srl": roles}, {"upos": ("PRON", "PRON", "VERB")}
    sentence = Sentence(("Algo", "se", "rompió"), graphs=graphs, columns=columns)
    (proposition,) = FactFinder()(Tree(sentence, "es")).propositions
    assert proposition.argument("ARG1").text == "Algo"
