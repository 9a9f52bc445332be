"""The engine as a whole: its reasons, its lexicons, and what a document does to its sentences."""

import re
from dataclasses import replace

import pytest

from benchmarks.facts import examples, missed
from ips_allennlp import Edge, Graph, InputError, Sentence
from ips_allennlp.core.blocks import Block
from ips_allennlp.core.names import Name
from ips_allennlp.documents import Document, ParsedSentence
from ips_allennlp.facts import FactFinder
from ips_allennlp.facts.signatures import SIGNATURES
from ips_allennlp.facts.status import TABLES
from ips_allennlp.languages.universal import ABILITY, CLASSES_PATH, DUTY, UniversalGrammar
from tests.support import ROOT

PACKAGE = ROOT / "ips_allennlp"
CLASSES = {
    cells[0]: cells[1].split()
    for line in CLASSES_PATH.read_text("utf-8").splitlines()
    if len(cells := line.split("\t")) == 3
}


def test_a_status_says_which_rules_and_words_gave_it(parser):
    won = parser.parse("Ines said that Orion did not win.").propositions[-1]
    assert list(map(str, won.reasons)) == [
        "statement: fact",
        "complement (said): claimed",
        "negation (did not win): denied",
    ]


def test_a_rule_s_name_is_its_own():
    rules = {rule for table in TABLES for rule in table.rules}
    assert len({rule.name for rule in rules}) == len(rules)


def test_every_class_is_used_and_every_signature_is_defined():
    paths = [*PACKAGE.glob("facts/**/*.py"), *PACKAGE.glob("languages/*/_*.py")]
    paths += PACKAGE.glob("propositions/*.py")
    names = set(re.findall(r"\w+", "".join(path.read_text("utf-8") for path in paths)))
    assert set(CLASSES) <= names
    assert set(CLASSES["signatures"]) == set(SIGNATURES)


def test_a_grammar_takes_its_words_from_a_file_and_from_arguments(tmp_path):
    (path := tmp_path / "lexicon.tsv").write_text("# Italian\nconditions contexts\tse a_meno_che\n")
    grammar = UniversalGrammar(path, negations=["non"], modals={"potere": ABILITY, "dovere": DUTY})
    assert list(grammar.lexicon.contexts) == ["se", "a meno che"]
    assert (grammar.lexicon.modals["dovere"], grammar.lexicon.plain_negation) == ("duty", "non")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("finit:speech\tdire", "no class 'finit:speech'"),
        ("finite:talk\tdire", "no class 'finite:talk'"),
        ("negations non", "2 cells"),
    ],
)
def test_a_lexicon_s_mistake_is_named_with_its_line(tmp_path, line, cause):
    (path := tmp_path / "lexicon.tsv").write_text(f"choices\to\n{line}\n")
    with pytest.raises(InputError, match=f"lexicon.tsv.*2.*{cause}"):
        UniversalGrammar(path).lexicon  # noqa: B018


@pytest.mark.parametrize(
    "text",
    [
        "The poet expired before she completed the ode.",
        "Fancifully, the engine runs on water.",
        "Orion cheated, the judge fumed.",
        "Watchdog: Orion cheated.",
        "They made three allegations: Orion cheated and it hid the records.",
    ],
)
def test_a_word_that_the_lexicon_lacks_makes_no_fact(parser, text):
    verbs = [
        one
        for one in parser.parse(text).propositions
        if one.text in ("completed", "runs", "cheated", "hid")
    ]
    assert verbs and "fact" not in [one.status for one in verbs]


@pytest.mark.parametrize(
    "text, status",
    [
        ("Norvik cheated its clients: report", "claimed"),
        ("Per the complaint, Norvik cheated its clients.", "claimed"),
        ("In the words of one client, Norvik cheated.", "claimed"),
        ("By his account, Norvik cheated.", "claimed"),
        ("Norvik cheated on account of its debts.", "fact"),
        ("Norvik cheated in the report", "fact"),
    ],
)
def test_a_source_may_have_no_verb(parser, text, status):
    (one,) = [one for one in parser.parse(text).propositions if one.text == "cheated"]
    assert one.status == status


@pytest.mark.parametrize(
    "text",
    [
        '"I left. "Go home," he told me. We lost."\n\nOrion sold the mill.',
        '‘They called it "a disgrace". We lost.’\n\nOrion sold the mill.',
        "\"They said, 'Go home.' We lost.\"\n\nOrion sold the mill.",
    ],
)
def test_quotations_nest(parser, text):
    assert [one.status for one in parser.parse(text).triples][-2:] == ["claimed", "fact"]


def test_a_question_in_a_quotation_is_not_its_reporter_s(parser):
    assert parser.parse('Kim said: "Who left?"').triples[0].status == "fact"


def test_a_quoted_block_is_its_source_s_word(parser):
    ((sentence,),) = parser.graphs(["Orion sold the mill."])
    (triple,) = replace(sentence, block=Block(quoted=True, quoted_from="Lee")).triples
    assert (triple.status, triple.source) == ("claimed", "Lee")


def test_a_document_finds_its_facts_as_a_parser_does(parser):
    text = "Staff must not:\n(a) accept gifts;\n(b) sell the keys."
    assert Document(text, parser.graphs([text])[0]).triples == parser.parse(text).triples


@pytest.mark.parametrize(
    ("name", "most"), [("statuses.tsv", 5), ("triples.tsv", 0), ("meanings.tsv", 0)]
)
def test_our_examples(parser, name, most):
    assert len(mistakes := list(missed(parser, examples(name)))) <= most, mistakes


def test_a_name_that_the_tree_tore_in_two_is_still_the_subject():
    tree = Graph((Edge(2, 0, "compound"), Edge(2, 1, "nsubj"), Edge(2, 3, "obj")), (2,))
    roles = Graph((Edge(2, 0, "ARG0"), Edge(2, 3, "ARG1")), frames={2: "buy.01"})
    sentence = Sentence(
        ("Orion", "SE", "kaufte", "Lumio"),
        ("Orion", "SE", "kaufen", "Lumio"),
        ("PROPN", "PROPN", "VERB|Mood=Ind|Tense=Past|VerbForm=Fin", "PROPN"),
        {"syntax": tree, "srl": roles},
        columns={"upos": ("PROPN", "PROPN", "VERB", "PROPN")},
        names=(Name(0, 2, "organisation"),),
    )
    (triple,) = ParsedSentence.of(sentence).with_facts(FactFinder(), "de").triples
    assert (triple.subject, triple.object) == ("Orion SE", "Lumio")


def test_any_verb_after_its_quotation_reports_it(parser):
    sold = parser.parse('"We sold the mill," Ines chortled.').propositions[0]
    assert (sold.status, sold.source) == ("claimed", "Ines")


def test_our_examples_in_other_languages(multilingual):
    assert not list(missed(multilingual, examples("plain/meanings.tsv")))
