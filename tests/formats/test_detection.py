"""What is taken for a corpus, what for prose, and what is refused as a table."""

import pytest

from ips_allennlp import InputError
from ips_allennlp.formats import read, resolve_one
from tests.support import arcs, dumps

NO_DEPS = "1\tCats\tcat\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\tnap\tnap\tVERB\tVBP\t_\t0\troot\t_\t_\n\n"
GERMAN = """\
# sent_id = 1
1\tJa\tja\tINTJ\tITJ\t_\t0\troot\t_\t_

# sent_id = 2
1\tAnna\tAnna\tPROPN\tNE\t_\t2\tnsubj\t_\t_\tA0
2\tkauft\tkaufen\tVERB\tVVFIN\t_\t0\troot\tY\tbuy.01\t_
3-4\tim\t_\t_\t_\t_\t_\t_\t_\t_
3\tin\tin\tADP\tAPPR\t_\t4\tcase\t_\t_\t_
4\tdem\tder\tPRON\tPDS\t_\t2\tobl\t_\t_\tAM-LOC

"""
CHINESE = """\
1\t好\t好\tVA\tVA\t_\t0\tRoot\t_\t_

1\t我\t我\tPN\tPN\t_\t2\tAft\t_\t_
1\t我\t我\tPN\tPN\t_\t3\tAgt\t_\t_
1\t我\t我\tPN\tPN\t_\t4\tAgt\t_\t_
2\t想\t想\tVV\tVV\t_\t0\tRoot\t_\t_
3\t走\t走\tVV\tVV\t_\t2\tdCont\t_\t_
4\t看\t看\tVV\tVV\t_\t3\tePurp\t_\t_

"""


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "file").write_text(text, "utf-8")
        return tmp_path / "file"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "1 Introduction to NLP\n",
        "1 Introduction to NLP\n2 Parsing with IPS\n",
        "#Contents\n1 Introduction to NLP\n",
        "3 people joined NATO.\n",
        "1 the cat sat on the big mat\n",
        "1 man joined our club in the year 2019 alone\n",
        "1 train leaves here from platform 4 at 10:30 daily\n",
        "1 cup flour\n2 eggs\n",
        "1.\tOpen the box.\n2.\tClose it.\n",
        "\tIt was late.\n\tWe left.\n",
        "Hello, world.\nYes, sir.\n",
        "It cost 1,000 dollars.\nWe paid 2,000.\n",
        '["Hello," he said.]\n',
        "[1] A footnote.\n",
    ],
)
def test_prose_is_text(saved, text):
    assert [line.text for line in read(saved(text))] == text.splitlines()


@pytest.mark.parametrize(
    "text",
    [
        "1\tThe ferry left late.\tport\t2021\n2\tIt reached Malmo.\tport\t2021\n",
        "1\tAlice\tParis\tFR\n2\tBob\tBonn\tDE\n",
        "id\tword\tlemma\ttag\n1\tA dog\tok\tYES\n2\tA cat\tno\tNO\n",
        "1\t2\t3\t4\t5\t6\t7\t8\t9:30\t10\n",
        "1\tWe left.\n2\tThey stayed.\n",
    ],
)
def test_other_tables_are_refused_with_the_flags_to_use(saved, text):
    with pytest.raises(InputError, match="--from"):
        list(read(saved(text)))
    assert len(list(read(saved(text), "text"))) == text.count("\n")


def test_universal_propositions_of_other_languages(saved):
    first, second = read(saved(GERMAN))
    assert list(first.graphs) == list(second.graphs) == ["syntax", "srl"]
    assert arcs(second.graph("srl")) == {(1, 0, "A0"), (1, 3, "AM-LOC")}
    assert second.graph("srl").frames == {1: "buy.01"}
    assert dumps([first, second], "up1") == GERMAN
    assert list(read(saved(GERMAN), "conllu"))[1] == second
    assert list(read(saved(dumps([first, second], "conllu"))))[1] == second


def test_a_row_for_each_head(saved):
    first, second = read(saved(CHINESE))
    assert second.tokens == ("我", "想", "走", "看")
    assert {arc for arc in arcs(second.graph()) if arc[1] == 0} == {
        *((1, 0, "Aft"), (2, 0, "Agt"), (3, 0, "Agt"))
    }
    assert dumps([first, second], "semeval2016") == CHINESE
    with pytest.raises(InputError, match="--from semeval2016"):
        list(read(saved(CHINESE), "conllu"))


@pytest.mark.parametrize("task", ["enhanced", "srl", "dm"])
def test_a_tree_cannot_pass_for_a_named_graph(saved, task):
    path = saved(NO_DEPS)
    with pytest.raises(InputError, match=f"the file has no {task} graphs"):
        list(resolve_one({task: path}).read())
    assert len(next(resolve_one(f"syntax={path}").read()).graph().edges) == 1
