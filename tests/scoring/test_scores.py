import json
import subprocess
import sys
from dataclasses import replace

import pytest

from ips_allennlp import Sentence
from ips_allennlp.formats import read, write
from ips_allennlp.scoring import ConllScorer, SdpScorer, paired_bootstrap
from tests.support import FIXTURES, graph_of

DM = FIXTURES / "dm.dev.sdp"
FLAGS = {"default": [], "no_tops": ["--no-tops"], "no_punctuation": ["--no-punctuation"]}


def sentence(**graphs):
    return Sentence(("Al", "ran", "fast", "."), pos=("NNP", "VBD", "RB", "."), graphs=graphs)


GOLD = sentence(g=graph_of((1, 0, "ACT-arg"), (1, 2, "MANN"), tops=[1], frames={1: "f1"}))
SYSTEM = sentence(
    g=graph_of((1, 0, "ACT-arg"), (1, 2, "EXT"), (0, 3, "RSTR"), tops=[1], frames={1: "f2"})
)


def without_tops(path, folder):
    corpus = [replace(one, graphs={"g": replace(one.graph(), tops=())}) for one in read(path)]
    write(corpus, folder / path.name, "sdp")
    return folder / path.name


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, {"LP": 2 / 4, "LR": 2 / 3, "UP": 3 / 4, "UR": 1, "UM": 0, "PF": 1, "FF": 0}),
        ({"tops": False}, {"LP": 1 / 3, "LR": 1 / 2}),
        ({"punctuation": False}, {"LP": 2 / 3, "UM": 1, "LM": 0}),
        ({"representation": "dm"}, {"PF": 0}),
    ],
)
def test_sdp_scores_worked_by_hand(options, expected):
    scorer = SdpScorer(**options)
    scorer.add(GOLD, SYSTEM)
    assert {name: scorer.scores()[name] for name in expected} == pytest.approx(expected)


def test_breakdowns():
    scorer = SdpScorer(breakdowns=True)
    scorer.add(GOLD, SYSTEM)
    assert scorer.by_label()["MANN"] == {"gold": 1, "system": 0, "LP": 0, "LR": 0, "LF": 0}
    assert scorer.by_length()["1"] == {"gold": 2, "system": 2, "LP": 0.5, "LR": 0.5, "LF": 0.5}
    assert scorer.by_length()["3"]["system"] == 1


def test_conll_scores_worked_by_hand():
    gold = sentence(
        syntax=graph_of((1, 0, "SBJ"), (1, 2, "MNR"), (1, 3, "P"), tops=[1]),
        srl=graph_of((1, 0, "A0"), (1, 2, "AM"), frames={1: "run.01"}),
    )
    system = sentence(
        syntax=graph_of((1, 0, "SBJ"), (1, 2, "OBJ"), (2, 3, "P"), tops=[1]),
        srl=graph_of((1, 0, "A0"), frames={1: "ran.1"}),
    )
    scorer = ConllScorer()
    scorer.add(gold, system)
    assert scorer.scores() == pytest.approx(
        {
            **{"LAS": 0.5, "UAS": 0.75, "semantic_precision": 1, "semantic_recall": 2 / 3},
            **{"semantic_F1": 0.8, "proposition_F1": 0, "macro_F1": 21 / 32, "micro_F1": 8 / 13},
        }
    )


@pytest.mark.parametrize("task", ["dm", "pas", "psd"])
@pytest.mark.parametrize("setting", FLAGS)
def test_equal_to_the_sdp_toolkit(shared, ips, task, setting):
    files = shared / f"corpora/sdp2015-trial/{task}.sdp", shared / f"scoring/{task}.system.sdp"
    scores = json.loads(ips("score", *files, "--json", *FLAGS[setting])[1])
    expected = json.loads((shared / "scoring/expected.json").read_text())[task][setting]
    assert {name: round(score, 6) for name, score in scores.items()} == expected


def test_equal_to_eval09(shared, ips):
    files = (
        shared / "corpora/samples/CoNLL2009-ST-English-trial.txt",
        shared / "scoring/english-trial.system.conll09",
    )
    scores = json.loads(ips("score", *files, "--json")[1])
    expected = json.loads((shared / "scoring/expected.json").read_text())["conll09"]
    printed = dict(line.split() for line in ips("score", *files)[1].splitlines()[1:])
    assert printed == {name: f"{100 * score:.2f}" for name, score in expected.items()}
    # This exact tie prints as 83.12, and the fraction itself is not rounded.
    assert scores["semantic_F1"] == 0.83125


def test_averages_over_tasks(tmp_path, ips):
    for task in ("dm", "pas", "psd"):
        without_tops(FIXTURES / f"{task}.dev.sdp", tmp_path)
    report = json.loads(ips("score", FIXTURES / "*.dev.sdp", tmp_path / "*.sdp", "--json")[1])
    graphs = [one.graph() for path in FIXTURES.glob("*.dev.sdp") for one in read(path)]
    edges, tops = (
        sum(len(graph.edges) for graph in graphs),
        sum(len(graph.tops) for graph in graphs),
    )
    assert report["micro"]["LR"] == pytest.approx(edges / (edges + tops))
    assert report["macro"]["LR"] == pytest.approx(
        sum(task["LR"] for task in report["tasks"].values()) / 3
    )
    assert "named for the task 'pas'" in ips("score", FIXTURES / "*.dev.sdp", DM)[2]
    assert "micro average" in ips("score", FIXTURES / "*.dev.sdp", tmp_path / "*.sdp")[1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda corpus: corpus[:-1], "sentence 22001064: the system file ends after 11 sentences"),
        (lambda corpus: corpus + corpus[:1], "the gold file ends after 12 sentences"),
        (
            lambda corpus: corpus[1:],
            f"out:2: sentence 22001054: word 2 is 'pilot', but {DM}:2 has 'cook'",
        ),
    ],
)
def test_files_that_do_not_line_up_are_refused(tmp_path, ips, change, cause):
    write(change(list(read(DM))), tmp_path / "out", "sdp")
    status, output, errors = ips("score", DM, tmp_path / "out")
    assert (status, output) == (1, "") and cause in errors


def test_the_bootstrap_against_its_exact_distribution():
    # B alone gets one sentence of four, so a resample's lead is Binomial(4, 1/4) / 4.
    a, b = [(1, 1, 0)] * 4, [(1, 1, 1)] + [(1, 1, 0)] * 3
    result = paired_bootstrap(a, b)
    assert (result.difference, result.low, result.high) == (0.25, 0, 0.75)
    assert result.p == pytest.approx(13 / 256, abs=0.01)
    assert paired_bootstrap(b, a).p == result.p != paired_bootstrap(a, b, seed=1).p
    assert paired_bootstrap(a, a).p == 1


def test_compare(tmp_path, ips):
    worse = without_tops(DM, tmp_path)
    result = json.loads(ips("compare", DM, worse, DM, "--json")[1])
    assert result["a"] == pytest.approx(json.loads(ips("score", DM, worse, "--json")[1])["LF"])
    assert result["b"] == 1 and 0 < result["low"] < result["difference"] < result["high"]


def test_these_commands_import_no_torch():
    commands = [
        ["score", DM, DM],
        ["compare", DM, DM, DM],
        ["convert", DM, "--to", "conllu"],
        ["draw", DM],
    ]
    script = (
        "import sys, ips_allennlp.cli as cli\n"
        f"for own in {[list(map(str, own)) for own in commands]}:"
        "\n assert cli.main(own) == 0\nassert not {'torch', 'allennlp', 'spacy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_a_tree_kept_beside_a_prediction_is_not_scored_by_accident(tmp_path, ips):
    row = "1\tHi\thi\tINTJ\tUH\t_\t0\troot\t_\t_\n"
    row += "2\t!\t!\tPUNCT\t.\t_\t1\tpunct\t{}\t_\n"
    files = tmp_path / "gold", tmp_path / "system"
    for path, deps in zip(files, ("_", "1:punct"), strict=True):
        path.write_text(row.format(deps))
    assert "--task enhanced" in ips("score", *files)[2]
    assert json.loads(ips("score", *files, "--task", "enhanced", "--json")[1])["LR"] == 0.5
