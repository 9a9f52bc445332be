import pytest

from ips_allennlp import formats
from ips_allennlp.lexicon import glossary
from ips_allennlp.lexicon.glosses import sense_gloss
from tests.support import ROOT


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("", "psd (task)"),
        ("srl", "ARGM-TMP The time"),
        ("pas", "verb_… From a verb."),
        ("sell.01", "ARG2 buyer"),
        ("sell.01 ARG2", "ARG2 of sell.01 (PropBank role, in srl) buyer"),
        ("sold", "sell.01"),
        ("gave up", "give_up.07"),
        ("argm-tmp", "The time"),
        ("A0", "CoNLL's name for ARG0"),
        ("R-ARG1", "stands for the ARG1"),
        ("nsubj:pass", "The subject of a passive."),
        ("obl:in", '"in" is a subtype'),
        ("_and_c", 'where "and" joins them'),
        ("verb_ARG2", "From a verb to its second argument"),
        ("act-arg", "The actor"),
        ("--task dm ARG2", "a preposition's object"),
        ("confidence", "the chance that an arc"),
    ],
)
def test_it_says_what_a_name_means(ips, arguments, expected):
    status, output, _ = ips("explain", *arguments.split())
    assert status == 0
    assert expected in " ".join(output.split())


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("nsubjj", "did you mean nsubj"),
        ("sell.09", "did you mean sell.01?"),
        ("sell.01 ARG5", "sell.01 has no role ARG5; it has: ARG0, ARG1"),
        ("--task psd nsubj", "'nsubj' is no known"),
        ("--task amr ARG0", "unknown task 'amr'"),
    ],
)
def test_an_unknown_name_gets_a_hint(ips, arguments, expected):
    status, _, errors = ips("explain", *arguments.split())
    assert status == 1 and expected in errors


def assert_labels_are_explained(path, task):
    labels = {edge.label for sentence in formats.read(path) for edge in sentence.graph().edges}
    assert labels and all(glossary.explain(label, task)[0].name == label for label in labels)


@pytest.mark.parametrize("task", ["dm", "pas", "psd"])
def test_every_label_of_the_fixtures_is_explained(task):
    assert_labels_are_explained(ROOT / f"fixtures/{task}.train.sdp", task)


@pytest.mark.parametrize(
    ("name", "task"),
    [
        *((f"sdp2015-trial/{task}.sdp", task) for task in ("dm", "pas", "psd")),
        *((f"ewt-graphs/{task}.dev.sdp", task) for task in ("srl", "enhanced")),
        ("erg-dm/dm.dev.sdp", "dm"),
    ],
)
def test_every_label_of_the_corpora_is_explained(shared, name, task):
    assert_labels_are_explained(shared / "corpora" / name, task)


@pytest.mark.parametrize(
    "sense, gloss",
    [
        *(("provide.01", "give"), ("operate.01", "working"), ("pair_up.02", "same as pair")),
        *(("meet.02", "come upon, become acquainted with"), ("die.01", "stop living")),
        *(("foot.01", "pay for"), ("calm_down.02", "make calm"), ("read_up.02", "read up")),
    ],
)
def test_a_description_leaves_out_references_to_other_frames(sense, gloss):
    assert sense_gloss(sense) == glossary.explain(sense)[0].meaning == gloss
