import pytest
from allennlp.data import Vocabulary

from ips_allennlp import InputError, Sentence
from ips_allennlp.formats import read
from ips_allennlp.plugin.readers.indexers import SingletonIndexer
from ips_allennlp.plugin.readers.sdp import SdpReader
from tests.support import FIXTURES, dumps, graph_of


def tasks_of(instances):
    return [list(instance["graphs"].golds) for instance in instances]


def test_the_fixtures_are_parallel_and_varied():
    dm, pas, psd = (
        [
            sentence
            for split in ("train", "dev")
            for sentence in read(FIXTURES / f"{task}.{split}.sdp")
        ]
        for task in ("dm", "pas", "psd")
    )
    assert len({sentence.tokens for sentence in dm}) >= 60
    assert [one.tokens for one in dm] == [one.tokens for one in pas] == [one.tokens for one in psd]
    assert any(len(sentence.graph().tops) > 1 for sentence in psd)
    assert any(not sentence.graph().edges for sentence in dm)
    assert all(sentence.graph().is_acyclic() for sentence in dm + pas + psd)


def test_shared_sentences_become_one_instance():
    assert tasks_of(SdpReader().read("fixtures/*.dev.sdp")) == [["dm", "pas", "psd"]] * 12


def test_tasks_need_not_share_sentences():
    tasks = tasks_of(SdpReader().read({"a": "fixtures/dm.dev.sdp", "b": "fixtures/pas.train.sdp"}))
    assert (tasks.count(["a"]), tasks.count(["b"]), len(tasks)) == (12, 52, 64)


def test_a_task_can_name_a_graph_of_a_file():
    instance = next(
        SdpReader().read({"syntax": "fixtures/dev.conll09", "srl": "fixtures/dev.conll09"})
    )
    golds = instance["graphs"].golds
    assert (golds["syntax"].graph().tops, golds["srl"].graph().frames) == ((2,), {2: "open.01"})


def test_only_training_skips_long_sentences_and_it_counts_them(caplog):
    assert len(list(SdpReader(max_training_words=7).read("fixtures/dm.dev.sdp"))) == 12
    assert (
        len(list(SdpReader(training=True, max_training_words=7).read("fixtures/dm.dev.sdp"))) == 5
    )
    assert "training skips 7 sentences" in caplog.text


def test_training_data_without_arcs_is_refused(tmp_path):
    (tmp_path / "dm.sdp").write_text(dumps([Sentence(("Hi",))], "sdp"))
    with pytest.raises(InputError, match=r"dm\.sdp:1: the training data has no arcs at all"):
        list(SdpReader(training=True).read(tmp_path / "dm.sdp"))


def test_what_the_model_cannot_hold_is_counted(tmp_path, caplog):
    sentence = Sentence(("a", "b"), graphs={"g": graph_of((0, 0, "x"), (0, 1, "y"), (0, 1, "z"))})
    (tmp_path / "dm.jsonl").write_text(dumps([sentence], "json"))
    list(SdpReader().read(tmp_path / "dm.jsonl"))
    assert "cannot hold self-arcs and second labels on a pair: 2" in caplog.text


def test_singletons_are_marked_for_word_dropout():
    instance = SdpReader(token_indexers={"words": SingletonIndexer("words")}).text_to_instance(
        ["a", "b", "a"]
    )
    instance.index_fields(Vocabulary.from_instances([instance], min_count={"repeated_words": 2}))
    assert instance.as_tensor_dict()["words"]["words"]["droppable"].tolist() == [False, True, False]
