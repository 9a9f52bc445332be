"""CoNLL-2012, SDP with a tree, and rows that contradict each other."""

import pytest

from ips_allennlp import InputError
from ips_allennlp.formats import read
from tests.support import arcs, dumps

ONTONOTES = """#begin document (demo); part 000
demo 0 0 Kim NNP (TOP(S(NP*) - - - - * (ARG0*) (0)
demo 0 1 sold VBD (VP* sell 01 - - * (V*) -
demo 0 2 her PRP$ (NP* - - - - * (ARG1* (0)
demo 0 3 van NN *)) - - - - * *) -
demo 0 4 . . *)) - - - - * * -

#end document
"""
WITH_SYNTAX = (
    "#1\n1\tDogs\tdog\tNNS\t2\tnsubj\t-\t-\t_\tARG1\n"
    "2\tbark\tbark\tVBP\t0\troot\t+\t+\tv:e-i\t_\n\n"
)
ROW = "1\tKim\tKim\tNN\tNN\t_\t{}\t{}\t_\t_\n"
LAST = "2\tleft\tleave\tVV\tVV\t_\t0\tRoot\t_\t_\n"


@pytest.fixture
def sentences(tmp_path):
    def run(text, *arguments):
        (tmp_path / "file").write_text(text)
        return list(read(tmp_path / "file", *arguments))

    return run


@pytest.mark.parametrize(
    "text", [ONTONOTES, ONTONOTES.partition("\n")[2], ONTONOTES.replace(" ", "\t")]
)
def test_conll_2012_has_words_roles_and_coreference(sentences, text):
    (one,) = sentences(text)
    roles = one.graph("srl")
    assert (one.id, one.tokens) == ("demo:0:1", ("Kim", "sold", "her", "van", "."))
    assert (roles.frames, arcs(roles)) == ({1: "sell.01"}, {(1, 0, "ARG0"), (1, 3, "ARG1")})
    assert roles.phrases == {(1, 0): (0, 1), (1, 3): (2, 4)}
    assert one.columns["coref"] == ("(0)", "_", "(0)", "_", "_")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("* *) -", "* * -", 4, "'ARG1' is never closed"),
        ("demo 0 3", "demo 0 7", 5, "expected 3"),
        ("sell 01", "sell -", 2, "1 columns of roles for 0 predicates"),
        ("(V*) -", "(V*) x", 3, "must mark mentions"),
    ],
)
def test_a_fault_in_conll_2012_has_its_line(sentences, old, new, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        sentences(ONTONOTES.replace(old, new))
    assert caught.value.line == line


def test_litbank_is_read_whole(shared):
    found = list(read(shared / "corpora/litbank/dev.conll.gz"))
    marks = "".join(cell for one in found for cell in one.columns.get("coref", ()))
    assert len({one.id.rpartition(":")[0] for one in found}) == 10
    assert marks.count("(") == marks.count(")") > 2000


def test_sdp_with_syntax_has_a_graph_and_a_tree(sentences):
    (one,) = sentences(WITH_SYNTAX)
    assert (arcs(one.graph()), arcs(one.graph("syntax"))) == ({(1, 0, "ARG1")}, {(1, 0, "nsubj")})
    assert dumps([one], "sdp_syntax") == WITH_SYNTAX


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (ROW.format(2, "Agt") + ROW.format(0, "Root").replace("NN", "VV"), "column 4 is 'VV' here"),
        (ROW.format(0, "Root") + ROW.format(0, "Top"), "two rows from the root"),
        (ROW.format(2, "Agt") + ROW.format("_", "Exp"), "the label is 'Exp' but HEAD is _"),
    ],
)
def test_rows_of_one_word_may_not_contradict_each_other(sentences, rows, cause):
    with pytest.raises(InputError, match=cause):
        sentences(rows + LAST, "semeval2016")


def test_a_transcript_is_prose(sentences):
    assert len(sentences("Kim:\tI paid.\nLee:\tYou did not.\nKim:\tI did.\n")) == 3
