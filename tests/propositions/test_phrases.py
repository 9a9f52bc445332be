import pickle
from dataclasses import replace

import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ips_allennlp import Edge, Graph, InputError, Sentence
from ips_allennlp.documents import Document, FactWriter, ParsedSentence
from tests.propositions.made import NEVER_PAID, SOLD, made, propositions_of

RELATIVE = (
    "We/PRP/nsubj/spoke spoke/VBD to/IN/case/man the/DT/det/man man/NN/obl/spoke "
    "who/WP/nsubj/called called/VBD/acl:relcl/man us/PRP/obj/called"
)


def phrases(sentence, word):
    (found,) = (one for one in sentence.propositions if sentence.tokens[one.predicate] == word)
    return {argument.role: argument.text for argument in found.arguments}


def test_a_proposition_has_phrases_glosses_offsets_and_a_confidence():
    (paid,) = NEVER_PAID.propositions
    assert (paid.predicate, paid.text, paid.lemma, paid.sense) == (3, "paid", "pay", "pay.01")
    assert (paid.kind, paid.negated) == ("verb", True) and 0.3 < paid.confidence < 0.72
    claim = paid.argument("ARG1")
    assert (claim.head, claim.start, claim.end, claim.text) == (5, 4, 6, "the claim")
    assert NEVER_PAID.text[claim.start_char : claim.end_char] == "the claim"
    assert str(paid) == "not pay.01(ARG0: The insurer, ARGM-NEG: never, ARG1: the claim)"
    glosses = [argument.gloss for argument in SOLD.propositions[0].arguments]
    assert glosses == ["seller", "thing sold", "buyer", "time"]


def test_a_coordination_is_one_argument_with_its_conjuncts():
    seller = SOLD.propositions[0].argument("ARG0")
    assert seller.text == "Kim and Lee"
    assert [(one.text, one.start_char) for one in seller.conjuncts] == [("Kim", 0), ("Lee", 8)]


@pytest.mark.parametrize("roles", ["ARG0=man R-ARG0=who", "ARG0=who", "R-ARG0=who"])
def test_a_relative_pronoun_leads_to_its_noun(roles):
    sentence = made(RELATIVE, "spoke speak.01 ARG0=We ARG2=man", f"called call.02 {roles} ARG1=us")
    assert phrases(sentence, "called") == {"ARG0": "the man", "R-ARG0": "who", "ARG1": "us"}
    assert phrases(sentence, "spoke") == {"ARG0": "We", "ARG2": "to the man who called us"}
    assert "who" not in sentence.to_records()[1].values()


def test_a_copula_s_complement_leaves_out_the_rest_of_the_clause():
    sentence = made(
        "It/PRP/nsubj/small was/VBD/cop/small too/RB/advmod/small small/JJ for/IN/case/us "
        "us/PRP/obl/small ,/,/punct/stayed but/CC/cc/stayed we/PRP/nsubj/stayed "
        "stayed/VBD/conj/small",
        "was be.01 ARG1=It ARG2=small",
    )
    assert phrases(sentence, "was") == {"ARG1": "It", "ARG2": "too small for us"}


def test_a_phrase_with_two_heads_is_one_argument():
    sentence = made(
        "It/PRP/nsubj/made made/VBD the/DT/det/guests guests/NNS/obj/made very/RB/advmod/happy "
        "happy/JJ/xcomp/made",
        "made make.02 ARG0=It ARG1=guests ARG1=happy",
    )
    assert phrases(sentence, "made") == {"ARG0": "It", "ARG1": "the guests very happy"}


@pytest.mark.parametrize("roles", ["ARG1=firm ARG0=Orwin", "ARG0=firm ARG1=Orwin"])
def test_a_noun_and_its_apposition_do_not_have_two_roles(roles):
    sentence = made(
        "Steel/NN/compound/firm firm/NN/nsubj/sued Orwin/NNP/appos/firm sued/VBD Lee/NNP/obj/sued",
        f"sued sue.01 {roles} ARG1=Lee",
    )
    assert [one.text for one in sentence.propositions[0].arguments] == ["Steel firm Orwin", "Lee"]
    assert phrases(sentence, "sued") == {"ARG0": "Steel firm Orwin", "ARG1": "Lee"}


def test_roles_that_no_other_word_has_overrule_an_apposition():
    sentence = made(
        "We/PRP/nsubj/called called/VBD it/PRP/obj/called Orwin/NNP/appos/it",
        "called call.01 ARG0=We ARG1=it ARG2=Orwin",
    )
    assert phrases(sentence, "called") == {"ARG0": "We", "ARG1": "it", "ARG2": "Orwin"}


def test_a_phrase_keeps_its_closing_bracket_and_no_other_punctuation():
    sentence = made(
        "Kim/NNP/nsubj/left (/-LRB-/punct/Acme Acme/NNP/appos/Kim )/-RRB-/punct/Acme "
        ",/,/punct/Kim left/VBD",
        "left leave.11 ARG0=Kim",
    )
    assert phrases(sentence, "left") == {"ARG0": "Kim (Acme)"}


def test_kinds_tell_auxiliaries_and_nouns_from_verbs():
    sentence = made(
        "The/DT/det/repair repair/NN/nsubj/failed has/VBZ/aux/failed failed/VBN",
        *("repair repair.01", "has have.01", "failed fail.01 ARG1=repair"),
    )
    assert [one.kind for one in sentence.propositions] == ["noun", "auxiliary", "verb"]


def test_an_older_model_s_enhanced_graph_and_penn_tags_are_enough():
    sentence = made(RELATIVE, "spoke speak.01 ARG0=We ARG2=man", "called call.02 ARG0=man ARG1=us")
    tree = sentence.graphs["syntax"]
    shared = [Edge(6, 4, "nsubj"), Edge(4, 5, "ref")]
    edges = (*(edge for edge in tree.edges if edge.target != 5), *shared)
    graphs = {"srl": sentence.graphs["srl"], "enhanced": replace(tree, edges=edges)}
    older = replace(sentence, graphs=graphs, columns={})
    assert older.propositions == sentence.propositions


def test_conll_s_role_names_and_an_edge_s_probability_are_used():
    edges = (Edge(3, 1, "A0", 0.5), Edge(3, 2, "AM-NEG", 0.9), Edge(3, 5, "A1"))
    graphs = {**NEVER_PAID.graphs, "srl": Graph(edges, frames={3: "pay.01"})}
    (paid,) = replace(NEVER_PAID, graphs=graphs).propositions
    assert [argument.role for argument in paid.arguments] == ["ARG0", "ARGM-NEG", "ARG1"]
    assert [argument.confidence for argument in paid.arguments] == [0.5, 0.9, 1]


def test_missing_tasks_are_named(caplog):
    without_roles = replace(NEVER_PAID, graphs={"syntax": NEVER_PAID.graphs["syntax"]})
    with pytest.raises(InputError, match="need the task 'srl', and this sentence has only syntax"):
        propositions_of(without_roles)
    without_tree = replace(NEVER_PAID, graphs={"srl": NEVER_PAID.graphs["srl"]})
    assert phrases(without_tree, "paid") == {
        "ARG0": "insurer",
        "ARGM-NEG": "never",
        "ARG1": "claim",
    }
    assert "phrases need the task 'syntax' or 'enhanced'" in caplog.text


def test_a_document_gives_records_that_pandas_takes():
    document = Document("", [NEVER_PAID, SOLD])
    assert [one.sense for one in document.propositions] == ["pay.01", "sell.01"]
    table = pandas.DataFrame(document.to_records())
    assert table[["sentence", "ARG0", "predicate", "negated"]].values.tolist() == [
        [1, "The insurer", "paid", True],
        [2, "Kim and Lee", "sold", False],
    ]
    assert table["glosses"][1] == "ARG0: seller; ARG1: thing sold; ARG2: buyer"


def test_a_parsed_sentence_equals_a_plain_one_and_can_be_pickled():
    plain = Sentence(**{name: getattr(SOLD, name) for name in Sentence.__dataclass_fields__})
    assert plain == SOLD == plain != NEVER_PAID
    assert pickle.loads(pickle.dumps(SOLD)).propositions == SOLD.propositions


def test_networkx_gets_confidence_and_upos():
    graph = NEVER_PAID.to_networkx("srl")
    assert graph.nodes[3]["upos"] == "VERB"
    assert graph[3][1][0] == {"label": "ARG0", "confidence": 0.9}


@st.composite
def tangles(draw):
    """Graphs that no treebank has, with cycles, loops, second heads and labels in odd places."""
    words = [
        "not",
        "no",
        "longer",
        "neither",
        "nor",
        "or",
        "and",
        "who",
        "by",
        "to",
        "there",
        "(",
        ")",
        '"',
        ",",
        "?",
        "has",
        "was",
        "Kim",
    ]
    tokens = draw(st.lists(st.sampled_from(words), min_size=1, max_size=9))
    position = st.integers(0, len(tokens) - 1)

    def edges(labels):
        arc = st.tuples(position, position, st.sampled_from(labels.split()))
        return tuple(Edge(*one) for one in draw(st.lists(arc, max_size=12)))

    def tags(names):
        return tuple(draw(st.sampled_from(names.split())) for _ in tokens)

    tree = edges(
        "nsubj obj conj cc cop aux aux:pass xcomp acl:relcl case advmod mark ref expl amod"
    )
    roles = edges("ARG0 ARG1 ARG1 R-ARG0 C-ARG1 ARGM-NEG ARGM-MOD ARGM-PRR ARGM-LVB odd")
    senses = draw(st.dictionaries(position, st.sampled_from(["have.02", "give_up.07", "x"])))
    graphs = {draw(st.sampled_from(["syntax", "enhanced"])): Graph(tree)}
    graphs["srl"] = Graph(roles, frames=senses)
    columns = {"upos": tags("VERB NOUN PUNCT")}
    return Sentence(tuple(tokens), None, tags("VB VBN NN"), graphs, columns=columns)


@settings(max_examples=100)
@given(tangles())
def test_phrases_hold_their_heads_and_never_overlap(sentence):
    propositions = propositions_of(sentence)
    for proposition in propositions:
        words = [proposition.predicate]
        for argument in proposition.arguments:
            assert 0 <= argument.start <= argument.head < argument.end <= len(sentence.tokens)
            words += range(argument.start, argument.end)
            for conjunct in argument.conjuncts:
                assert argument.start <= conjunct.start < conjunct.end <= argument.end
        assert len(set(words)) == len(words)
    assert all(triple.proposition in propositions for triple in ParsedSentence.of(sentence).triples)
    assert FactWriter("csv").dumps(Document("", [sentence])).count("\r\n") == (
        len(propositions) or 1
    )


def test_a_conjunct_is_without_its_conjunction_wherever_the_tree_puts_that():
    for owner in ("Kim", "Lee", "left"):
        sentence = made(
            f"Kim/NNP/nsubj/left and/CC/cc/{owner} Lee/NNP/conj/Kim left/VBD",
            "left leave.01 ARG0=Kim",
        )
        roles = replace(sentence.graphs["srl"], phrases={(3, 0): (0, 3)})
        (left,) = propositions_of(replace(sentence, graphs={**sentence.graphs, "srl": roles}))
        assert [one.text for one in left.arguments[0].conjuncts] == ["Kim", "Lee"]
