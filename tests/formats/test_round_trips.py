import json
from dataclasses import replace

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ips_allennlp import Sentence
from ips_allennlp.formats import Writer, read, write
from tests.support import (
    AWKWARD_WORDS,
    FIXTURES,
    PLAIN_WORDS,
    arcs,
    dumps,
    graph_of,
    joint_sentences,
    sentences,
)

WORDS = AWKWARD_WORDS + PLAIN_WORDS
UD = """\
# newdoc
# sent_id = s1
# text = Sue won't, Al will
1\tSue\tSue\tPROPN\tNNP\tNumber=Sing\t2\tnsubj\t2:nsubj\t_
2-3\twon't\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No
2\two\twill\tAUX\tMD\t_\t0\troot\t0:root\t_
3\tn't\tnot\tPART\tRB\t_\t2\tadvmod\t2:advmod\t_
4\tAl\tAl\tPROPN\tNNP\t_\t5\tnsubj\t2:nmod:near|5.1:nsubj\t_
5\twill\twill\tAUX\tMD\t_\t2\tconj\t5.1:aux\t_
5.1\tgo\tgo\tVERB\tVB\t_\t_\t_\t2:conj\t_

"""
UP = "1\tAl\tAl\tPROPN\tNNP\t_\t2\tnsubj\t_\t_\t_\tARG0\n"
UP += "2\tran\trun\tVERB\tVBD\t_\t0\troot\t_\t_\trun.01\tV\n\n"
CONLL_2008 = """\
1\tYork-based\tyork-based\tJJ\tJJ\tYork\tyork\tNNP\t3\tHMOD\t_\tA2
2\t_\t_\t_\t_\t-\t-\tHYPH\t1\tHYPH\t_\t_
3\t_\t_\t_\t_\tbased\tbase\tVBN\t0\tROOT\tbase.01\t_

"""


@pytest.fixture(scope="module")
def reread(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "file"

    def run(text):
        path.write_text(text, "utf-8")
        return list(read(path))

    return run


@pytest.mark.parametrize("name", ["sdp", "sdp2014", "conllu", "mrp", "json"])
@given(st.lists(sentences(WORDS), min_size=1, max_size=3))
def test_graphs_survive(reread, name, corpus):
    text = dumps(corpus, name)
    back = reread(text)
    assert {sentence.origin.format for sentence in back} == {name}
    assert [(one.id, one.tokens, arcs(one.graph()), one.graph().tops) for one in back] == [
        (one.id, one.tokens, arcs(one.graph()), one.graph().tops) for one in corpus
    ]
    assert dumps(back, name) == text


@pytest.mark.parametrize("name", ["conll2009", "conll2008", "json"])
@given(st.lists(joint_sentences(WORDS), min_size=1, max_size=3))
def test_trees_and_roles_survive(reread, name, corpus):
    text = dumps(corpus, name)
    back = reread(text)
    assert back == corpus
    assert dumps(back, name) == text


def test_conllu_keeps_comments_ranges_and_empty_nodes(reread):
    (sentence,) = reread(UD)
    assert (sentence.id, sentence.text) == ("s1", "Sue won't, Al will")
    assert arcs(sentence.graph()) == {(1, 0, "nsubj"), (1, 2, "advmod"), (1, 3, "nmod:near")}
    assert dumps([sentence], "conllu") == UD


def test_the_conllu_library_reads_our_output():
    (first, *_) = conllu.parse(dumps(read(FIXTURES / "dm.dev.sdp"), "conllu"))
    assert first.metadata["sent_id"] == "22001053"
    assert first[2]["deps"] == [("root", 0), ("ARG1", 6)]


def test_universal_propositions(reread):
    (sentence,) = reread("# sent_id = 1\n" + UP)
    assert sentence.graph() == graph_of((1, 0, "ARG0"), frames={1: "run.01"})
    assert dumps([sentence], "conllu") == "# sent_id = 1\n" + UP


def test_conll_2008_reads_the_split_columns(reread):
    (sentence,) = reread(CONLL_2008)
    assert (sentence.tokens, sentence.lemmas) == (("York", "-", "based"), ("york", "-", "base"))
    assert dumps([sentence], "conll2008") == CONLL_2008


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tt", "#SDP 2015\n#1\n1\tHi\thi\tUH\n\n"),
        ("tt", "#1\n1\tHi\thi\tUH\n\n"),
        ("sdp", "#SDP 2015\n#1\n\n#2\n1\tHi\thi\tUH\t-\t+\t_\t_\n\n#3\n\n"),
        ("conll2009", "1\tGo\t_\tgo\t_\tVB\t_\t_\t_\t_\t_\t_\tY\n\n"),
        ("json", '{"sentence":"caf\\u00e9","id":7,"mine":[1]}\n'),
        ("text", "1 apple a day\n\n#winning\n{so} they say\n"),
        ("text", "1 I like cats\n2 You like dogs\n"),
    ],
)
def test_detected_and_written_back(reread, name, text):
    back = reread(text)
    assert back[0].origin.format == name
    assert dumps(back, name) == text


def test_losses_are_counted(reread, tmp_path, caplog):
    losses = write(reread(UD), tmp_path / "out", "sdp2014")
    assert losses["ranges and empty nodes"] == 2
    assert losses["arcs of the graph 'syntax'"] == 5
    assert losses["values of the column 'empty_node_deps'"] == 2
    assert "sdp2014 cannot hold" in caplog.text


def test_tabs_and_line_breaks_cannot_break_a_table(reread):
    writer = Writer("sdp")
    (back,) = reread(writer.dumps(Sentence(("a\tb", "c\nd"), id="x\ny")))
    assert (back.id, back.tokens) == ("x y", ("a b", "c d"))
    assert writer.losses.total() == 3


def test_a_changed_json_record_keeps_its_own_fields(reread):
    (sentence,) = reread('{"id": 7, "tokens": ["a"], "mine": 1}\n')
    written = json.loads(dumps([replace(sentence, pos=("X",))], "json"))
    assert written == {"id": 7, "tokens": ["a"], "pos": ["X"], "graphs": {}, "mine": 1}


def test_published_files_come_back_byte_for_byte(shared):
    paths = [*shared.glob("corpora/samples/*.*"), *shared.glob("corpora/sdp2015-trial/*")]
    assert len(paths) == 9
    for path in paths:
        corpus = list(read(path))
        assert dumps(corpus, corpus[0].origin.format).encode() == path.read_bytes(), path


def test_the_mrp_sample_has_the_graphs_of_its_sdp_twin(shared):
    twins = (read(shared / f"corpora/samples/mrp-sample.dm.{name}") for name in ("mrp", "sdp"))
    for mrp, sdp in zip(*twins, strict=True):
        assert (len(mrp.tokens), arcs(mrp.graph())) == (len(sdp.tokens), arcs(sdp.graph()))
