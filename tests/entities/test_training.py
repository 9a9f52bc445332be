"""The coreference model's whole way: corpora, `allennlp train`, export, and `ips score`."""

import json
from dataclasses import replace
from itertools import chain

import pytest

import ips_allennlp
from ips_allennlp import ArchiveError, InputError, entities, formats
from ips_allennlp.core.graph import SYNTAX
from ips_allennlp.core.names import Name
from ips_allennlp.export import export
from ips_allennlp.loading import open_coreference
from ips_allennlp.propositions import Tree
from ips_allennlp.scoring import CoreferenceScorer
from recipes.entities import with_marks
from tests.runs import config, metrics, train
from tests.support import ROOT

PEOPLE = {
    "Anna": "She",
    "Boris": "He",
    "Clara": "She",
    "David": "He",
    "Elena": "She",
    "Frank": "He",
}
GAP = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
PASSAGE = "t-1\tAnna met Boris. She smiled.\tShe\t16\tAnna\t0\tTRUE\tBoris\t9\tFALSE\t-\n"


def story(one, other, which):
    """CoNLL-U, in which the pronoun stands for the first or the second of two people."""
    pronoun = PEOPLE[(one, other)[which]]
    sentences = (
        [(one, "(0)"), ("met", ""), (other, "(1)"), (".", "")],
        [(pronoun, f"({which})"), ("smiled", ""), (".", "")],
    )
    return "# newdoc\n" + "".join(
        "".join(
            f"{number}\t{word}" + "\t_" * 7 + f"\t{(mark and 'Entity=' + mark) or '_'}\n"
            for number, (word, mark) in enumerate(words, 1)
        )
        + "\n"
        for words in sentences
    )


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    pairs = [(one, other) for one in PEOPLE for other in PEOPLE if PEOPLE[one] > PEOPLE[other]]
    path = tmp_path_factory.mktemp("stories") / "stories.conllu"
    path.write_text("".join(story(*pair, which) for pair in pairs for which in (0, 1)))
    return path


@pytest.fixture(scope="module")
def run(corpus):
    paths = dict.fromkeys(("train_data_path", "validation_data_path"), f"actors={corpus}")
    changes = {
        "trainer.validation_metric": "-loss",
        "trainer.num_epochs": 20,
        "trainer.patience": 25,
        "model.dropout": 0,
        "data_loader.batch_words": 30,
        "trainer.optimizer.lr": 1e-3,
    }
    settings = config("coreference.jsonnet", changes) | paths
    settings["model"]["text_field_embedder"]["token_embedders"]["words"]["rate"] = 0
    return train(settings, corpus.parent / "run")


def subjects_by(model):
    texts = [f"Clara met David. {pronoun} smiled." for pronoun in ("She", "He")]
    return [one.triples[-1].subject_entity for one in ips_allennlp.load(entities=model).pipe(texts)]


def test_a_stored_model_still_finds_the_same():
    """Never renew this file: it stands for what users have stored."""
    assert subjects_by(ROOT / "tests/stored/coreference-exported-v2.tar.gz") == ["Clara", "David"]


def test_it_learns_and_both_back_ends_find_the_same(run, tmp_path):
    assert metrics(run)["best_validation_actors_F1"] > 0.95
    export(run, exported := tmp_path / "mine.tar.gz")
    for model in (run / "model.tar.gz", exported):
        assert subjects_by(model) == ["Clara", "David"]
    with pytest.raises(ArchiveError, match="a coreference model, and not a parser"):
        ips_allennlp.load(exported)
    with pytest.raises(ArchiveError, match="a parser, and not a coreference model"):
        ips_allennlp.load(entities=ips_allennlp.STARTER)


def test_names_and_their_types_reach_both_back_ends(tmp_path):
    """The words are the same each time, so only the names tell whom the pronoun stands for."""
    (parse,) = ips_allennlp.load(entities=False).pipe(["Kel met Mar. He smiled."], [SYNTAX])

    def story(person):
        types = ["organisation", "organisation"]
        types[person] = "person"
        first = replace(parse[0], names=(Name(0, 1, types[0]), Name(2, 3, types[1])))
        return [first, replace(parse[1], names=())]

    marks = [formats.Mark(0, 0, 1), formats.Mark(0, 2, 3)]
    documents = (
        with_marks(story(n % 2), [{marks[n % 2], formats.Mark(1, 0, 1)}], str(n)) for n in range(16)
    )
    formats.write(chain.from_iterable(documents), path := tmp_path / "named.jsonl", "json")
    changes = {"trainer.num_epochs": 12, "trainer.patience": 25, "data_loader.batch_words": 30}
    settings = config("coreference.jsonnet", changes | {"trainer.validation_metric": "-loss"})
    settings |= dict.fromkeys(("train_data_path", "validation_data_path"), str(path))
    export(run := train(settings, tmp_path / "run"), exported := tmp_path / "mine.tar.gz")
    for scorer in map(open_coreference, (run / "model.tar.gz", exported)):
        for person in (0, 1):
            windows = list(entities.WindowMaker().windows(list(map(Tree, story(person)))))
            links = entities.links_of(windows, scorer.scores(windows))
            assert entities.marks_of(links, entities.CHAINS) == [{marks[person], (1, 0, 1)}]


def test_gap_s_table_gives_words(tmp_path):
    (path := tmp_path / "gap.tsv").write_text(GAP + PASSAGE)
    (passage,) = entities.read_marked(formats.resolve_one(path))
    assert passage.entities == [{(1, 0, 1), (0, 0, 1)}, {(0, 2, 3)}]
    path.write_text(GAP + PASSAGE.replace("\t16\t", "\t15\t"))
    with pytest.raises(InputError, match=r"gap.tsv:2.*does not have 'She' at Pronoun-offset 15"):
        list(entities.read_marked(formats.resolve_one(path)))


def test_the_scores_are_those_of_the_reference_scorer_s_paper():
    """Pradhan et al. (2014) work through this example."""
    scorer = CoreferenceScorer()
    scorer.add(["abc", "defg"], ["ab", "cd", "fghi"])
    scores = scorer.scores()
    wanted = {"MUC": (0.4, 0.4), "B3": (0.5, 35 / 84), "CEAFe": (1.3 / 3, 0.65)}
    for name, both in wanted.items():
        assert (scores[f"{name}_P"], scores[f"{name}_R"]) == pytest.approx(both)


def test_the_command_scores_a_corpus_and_what_is_extracted_from_it(ips, corpus, run, tmp_path):
    def score(system, *options):
        status, output, errors = ips(
            "score", corpus, system, "--task", "coreference", "--json", *options
        )
        return json.loads(output)["CoNLL_F1"] if status == 0 else errors

    assert score(corpus) == 1
    found = tmp_path / "found.jsonl"
    assert ips("extract", corpus, "-o", found, "--entities", run / "model.tar.gz")[0] == 0
    assert score(found, "--no-singletons") > 0.9
    ips("extract", corpus, "-o", found, "--no-entities")
    assert "marks no coreference" in score(found)
