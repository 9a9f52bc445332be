"""The head for names: its decoding, and training it on a user's own types."""

import json
from itertools import product

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ips_allennlp
from ips_allennlp import Sentence
from ips_allennlp.core.names import Name, names_in, tags_of
from ips_allennlp.export import export
from ips_allennlp.runtime.decoding._names import choose_names, fitted_to_tags, linking_words
from tests.models import tensors, untrained
from tests.runs import config, evaluate, metrics, small_ips, train

TAGS = ("B-drug", "O", "I-drug", "I-place", "B-place")
DRUGS = "aspirin,folic acid,insulin,valproic acid,morphine,heparin,codeine,zinc oxide".split(",")
PATTERNS = ("The nurse gave him {dose} of {drug} .", "She takes {drug} , {dose} a day .")


@given(st.lists(st.lists(st.booleans(), max_size=4), min_size=1, max_size=3), st.integers(0, 99))
def test_the_names_are_those_of_the_best_tags_that_fit(links, seed):
    """Only a name of a user's own type may end in a word that links."""
    size = len(links), max(1, *map(len, links)), len(TAGS)
    scores = numpy.random.default_rng(seed).normal(size=size)
    for own, is_link, names in zip(scores, links, choose_names(TAGS, scores, links), strict=True):
        paths = [
            one
            for one in product(TAGS, repeat=len(is_link))
            if tags_of(found := names_in(one), len(one)) == [*one]
            and not any(name.type == "place" and is_link[name.end - 1] for name in found)
        ]
        best = max(
            paths, key=lambda one: sum(own[at, TAGS.index(tag)] for at, tag in enumerate(one))
        )
        assert names == names_in(best)


def test_a_word_links_only_in_lower_case():
    sentence, upos = Sentence(("Bank", "of", "Move", "On")), ("PROPN", "ADP", "VERB", "ADP")
    assert linking_words(sentence, upos) == [False, True, False, False]
    assert linking_words(sentence, None) == [False] * 4


def test_a_dash_links():
    assert linking_words(Sentence(("Lyon", "-", "Nord", ".")), None) == [False, True, False, False]


@pytest.mark.parametrize(
    "tagged, found, kept",
    [
        ("im/ADP Dorf/NOUN", [(1, 2, "place")], []),
        ("im/ADP Dorf/NOUN", [(1, 2, "settlement")], [(1, 2, "settlement")]),
        ("at/ADP IBM/NOUN", [(1, 2, "organisation")], [(1, 2, "organisation")]),
        ("Rote/ADJ Meer/NOUN", [(0, 1, "place")], [(0, 2, "place")]),
        ("French/ADJ wine/NOUN", [(0, 1, "place")], []),
        ("French/ADJ Minister/PROPN", [(0, 1, "other")], [(0, 1, "other")]),
        ("Swiss/ADJ Keldra/PROPN", [(0, 1, "place"), (1, 2, "person")], [(1, 2, "person")]),
        ("Ligue/NOUN arabe/ADJ", [(0, 2, "organisation")], [(0, 2, "organisation")]),
    ],
)
def test_names_of_the_shipped_types_agree_with_the_parts_of_speech(tagged, found, kept):
    tokens, upos = zip(*(word.split("/") for word in tagged.split()), strict=True)
    names = fitted_to_tags([Name(*one) for one in found], Sentence(tokens), upos)
    assert [one[:3] for one in names] == kept


@pytest.mark.parametrize("gap, end", [(0, 4), (1, 2)])
def test_a_persons_name_ends_at_a_dash_that_stands_apart(gap, end):
    offsets = (0, 3), (4, 8), (8 + gap, 9 + gap), (9 + 2 * gap, 13 + 2 * gap)
    sentence = Sentence(("Ana", "Ruiz", "-", "Hale"), offsets=offsets)
    (name,) = fitted_to_tags([Name(0, 4, "person")], sentence, ("PROPN",) * 4)
    assert name.end == end


@pytest.mark.parametrize("text, end", [("Lumio ( UK ) Ltd", 5), ("Lumio Bay UK ) Ltd", 3)])
def test_a_name_closes_only_its_own_bracket(text, end):
    sentence = Sentence(tuple(text.split()))
    (name,) = fitted_to_tags([Name(0, 5, "organisation")], sentence, ("PROPN",) * 5)
    assert name.end == end


def test_names_may_weigh_more_than_the_other_tags(tmp_path):
    (path := tmp_path / "names.iob").write_text(iob(DRUGS[:1]))
    losses = []
    for changes in ({}, {"name_weight": 2}):
        settings = small_ips()
        settings["model"].update(changes)
        settings["train_data_path"] = ["fixtures/dm.dev.sdp", str(path)]
        model, reader = untrained(settings)
        losses.append(model(**tensors(model, list(reader.read(path))))["loss"].item())
    assert losses[0] > 0 and losses[1] == pytest.approx(4 * losses[0])


def iob(drugs):
    lines = []
    for number, (pattern, drug) in enumerate(product(PATTERNS * 2, drugs), 2):
        fills = {"{drug}": drug.split(), "{dose}": [str(number), "mg"]}
        for slot in pattern.split():
            words = fills.get(slot, [slot])
            names = [Name(0, len(words), slot[1:-1])] if slot in fills else []
            lines += map("\t".join, zip(words, tags_of(names, len(words)), strict=True))
        lines.append("")
    return "\n".join(lines)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, in_checkout):
    folder = tmp_path_factory.mktemp("names")
    for name, drugs in (("train", DRUGS[:6]), ("dev", DRUGS[6:])):
        (folder / f"{name}.iob").write_text(iob(drugs))
    changes = {
        "train_data_path": str(folder / "train.iob"),
        "validation_data_path": str(folder / "dev.iob"),
        "trainer.num_epochs": 10,
    }
    train(config("ips_finetune.jsonnet", changes), folder / "run")
    export(folder / "run/model.tar.gz", folder / "model.tar.gz")
    return folder


@pytest.mark.parametrize("model", ["run/model.tar.gz", "model.tar.gz"])
def test_the_starter_learns_new_types_from_iob_files_and_keeps_its_graphs(folder, model):
    text = "The nurse gave him 40 mg of folic acid."
    (sentence,) = ips_allennlp.load(folder / model, entities=False).parse(text)
    assert [name[:3] for name in sentence.names] == [(4, 6, "dose"), (7, 9, "drug")]
    assert sentence.propositions[0].sense == "give.01"


def test_given_names_do_not_pass_for_the_models_own(folder):
    given = Sentence(("She", "sleeps", "."), names=(Name(0, 1, "drug"),))
    (parse,) = ips_allennlp.load(folder / "model.tar.gz").parse_sentences([given], facts=False)
    assert parse.names == ()


def test_validation_scores_names_as_the_scorer_does(folder, ips, tmp_path):
    score = metrics(folder / "run")["best_validation_names_F1"]
    assert score > 0.8
    assert evaluate(folder / "run/model.tar.gz", folder / "dev.iob", tmp_path)["names_F1"] == score
    found = tmp_path / "found.iob"
    ips(
        "parse",
        folder / "dev.iob",
        "--model",
        folder / "run/model.tar.gz",
        "--to",
        "iob",
        "-o",
        found,
    )
    _, output, _ = ips("score", folder / "dev.iob", found, "--task", "names", "--json")
    assert json.loads(output)["F1"] == pytest.approx(score)
