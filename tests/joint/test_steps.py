import json
from dataclasses import replace

import pytest

import ips_allennlp
from ips_allennlp import InputError, Sentence
from ips_allennlp.drawing import to_svg, to_text
from ips_allennlp.formats import from_record
from tests.cli.test_draw_and_order import texts
from tests.support import FIXTURES, ROOT, graph_of

STORED = ROOT / "tests/stored/joint-exported-v3.tar.gz"
GRAPHS = {
    "syntax": graph_of((1, 0, "nsubj"), tops=[1]),
    "srl": graph_of((1, 0, "ARG0"), frames={1: "bark.01"}),
}
TABLE = """\
[the oracle's transitions]
action           syntactic stack  semantic stack  buffer          arc
S-SHIFT          Dogs                             Dogs bark ROOT
M-SHIFT          Dogs             Dogs            bark ROOT
S-LEFT(nsubj)                     Dogs            bark ROOT       bark → Dogs
S-SHIFT          bark             Dogs            bark ROOT
M-PRED(bark.01)  bark             Dogs            bark ROOT
M-LEFT(ARG0)     bark             Dogs            bark ROOT       bark → Dogs
M-REDUCE         bark                             bark ROOT
M-SHIFT          bark             bark            ROOT
S-LEFT(root)                      bark            ROOT            ROOT → bark
S-SHIFT          ROOT             bark            ROOT
M-REDUCE         ROOT                             ROOT
M-SHIFT          ROOT             ROOT

"""


def test_a_gold_sentence_shows_the_oracles_transitions():
    sentence = Sentence(("Dogs", "bark"), graphs=GRAPHS)
    assert to_text(sentence, steps=True) == to_text(sentence) + TABLE
    nasty = texts(to_svg(replace(sentence, tokens=("<b>&\x1b", "bark")), steps=True))
    assert {"S-LEFT(nsubj)", "bark → <b>&\ufffd", "<b>&\ufffd bark ROOT"} < set(nasty)


def test_a_parse_shows_the_actions_that_were_taken(ips, tmp_path):
    ips("parse", FIXTURES / "dev.conll09", "--model", STORED, "-o", tmp_path / "out.jsonl")
    first = json.loads((tmp_path / "out.jsonl").read_text().splitlines()[0])
    status, drawing, _ = ips("draw", tmp_path / "out.jsonl", "--steps")
    rows = drawing.split("[transitions]\n")[1].split("\n\n")[0].splitlines()[1:]
    assert status == 0 and [row.split()[0] for row in rows] == first["transitions"]
    assert sum("→" in row for row in rows) == 1 + sum(
        len(graph["edges"]) for graph in first["graphs"].values()
    )


def test_another_parse_drops_them_and_a_users_field_of_that_name_stays():
    (parse,) = ips_allennlp.load(STORED).parse_sentences([Sentence(("a",), ("a",), ("DT",))])
    assert from_record(parse.to_json()).transitions == parse.transitions != ()
    (again,) = ips_allennlp.load(ROOT / "tests/stored/ips-exported-v2.tar.gz").parse_sentences(
        [parse]
    )
    assert again.transitions == ()
    own = from_record({**again.to_json(), "transitions": ["fade", "cut"]})
    assert (own.transitions, own.origin.extra_keys) == ((), ("transitions",))


@pytest.mark.parametrize(
    ("transitions", "cause"),
    [(("S-SHIFT", "S-REDUCE"), "transition 2, 'S-REDUCE', is not allowed"), (("S-SHIFT",), "end")],
)
def test_transitions_that_do_not_fit_are_refused(transitions, cause):
    with pytest.raises(InputError, match=cause):
        to_text(Sentence(("Dogs", "bark"), graphs=GRAPHS, transitions=transitions), steps=True)
