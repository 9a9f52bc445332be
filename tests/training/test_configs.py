import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError

import ips_allennlp
from ips_allennlp import InputError
from ips_allennlp.formats import read, write
from ips_allennlp.plugin.archives import load_model
from ips_allennlp.plugin.readers.namespaces import entries
from tests.runs import config, evaluate, metrics, small_ips, small_joint, train
from tests.support import FIXTURES, ROOT

PAPER_RUNS = ["ips", "ips_rl", "ips_ml", "ips_ml_rl", "ips_ml_no_lemma", "ips_ml_rl_no_lemma"]


@pytest.fixture
def data(tmp_path, monkeypatch):
    """The fixtures, laid out as the licensed corpora are."""
    folder = tmp_path / "data"
    for name in ("sdp2015", "conll2009"):
        (folder / name).mkdir(parents=True)
    for task in ("dm", "pas", "psd"):
        text = "".join((FIXTURES / f"{task}.{split}.sdp").read_text() for split in ("train", "dev"))
        (folder / f"sdp2015/en.{task}.sdp").write_text(text)
    shutil.copy(FIXTURES / "train.conll09", folder / "conll2009/train.txt")
    shutil.copy(FIXTURES / "dev.conll09", folder / "conll2009/development.txt")
    (folder / "glove.6B.100d.txt").write_text(
        "".join(f"{word} {'0.25 ' * 99}0.25\n" for word in ("the", "a"))
    )
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.mark.parametrize(("name", "metric"), [("ips_mtl", "LF"), ("joint_stack_lstm", "macro_F1")])
def test_the_recommended_configs_learn_the_fixtures_at_full_size(tmp_path, name, metric):
    run = train(config(f"{name}.jsonnet", {"trainer.num_epochs": 13}), tmp_path)
    assert metrics(run)[f"best_validation_{metric}"] > 0.7
    if name.startswith("ips"):
        assert not load_model(run)[1].tag_namespaces()
        (sentence,) = ips_allennlp.load(run / "model.tar.gz").parse("The dog chased the cat.")
        assert sentence.graphs["dm"].edges


def test_the_fast_config_is_the_recommended_one_in_smaller_sizes():
    fast, recommended = (
        Params(config(f"{name}.jsonnet")).as_flat_dict() for name in ("ips_fast", "ips_mtl")
    )
    assert fast.keys() == recommended.keys()
    changed = {key for key in fast if fast[key] != recommended[key] and "dropout" not in key}
    assert changed == {"model.encoder.hidden_size", "model.selection.biaffine_dim"}
    assert all(fast[key] < recommended[key] for key in changed)


def test_a_copied_config_finds_its_imports(tmp_path):
    for name in ("ips_multi_gpu.jsonnet", "ips_finetune.jsonnet", "paper/ips_ml.jsonnet"):
        assert config(shutil.copy(ROOT / "training_configs" / name, tmp_path)) == config(name)
    (tmp_path / "ips_mtl.jsonnet").write_text("{mine: true, trainer: {}}")
    assert config(tmp_path / "ips_multi_gpu.jsonnet")["mine"]


def test_pretrained_vectors_are_kept_frozen_in_the_archive(tmp_path):
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("unseen 0.5 0.25\nrare 1 1\nthe 0.125 1\n")
    (tmp_path / "mine.jsonnet").write_text(
        "local ips = import 'ips.libsonnet';"
        f"ips.recommended(hidden=4, layers=1) + ips.vectors('{vectors}', 2, words=1)"
    )
    overrides = {"trainer.num_epochs": 1, "trainer.callbacks": [], "data_loader.min_batches": 1}
    run = train(config(tmp_path / "mine.jsonnet", overrides), tmp_path / "run")
    vectors.unlink()
    model, _ = load_model(run / "model.tar.gz")
    table = model.embedder.token_embedder_vectors.weight.tolist()
    found = dict(zip(entries(model.vocab, "vectors")[2:], table[2:], strict=True))
    assert found == {"the": [0.125, 1], "unseen": [0.5, 0.25]}


def test_the_paper_config_has_the_sizes_of_table_2():
    model = config("paper/ips_ml_rl.jsonnet")["model"]
    assert (model["encoder"]["hidden_size"], model["encoder"]["num_layers"]) == (600, 3)
    assert (model["state_encoder"]["hidden_size"], model["flag_dim"]) == (200, 128)
    assert model["selection"] == {"hidden_dim": 4000, "dropout": 0.5}


@pytest.mark.parametrize("name", PAPER_RUNS)
def test_each_paper_config_is_what_its_name_says(name):
    settings = config(f"paper/{name}.jsonnet")
    assert len(settings["train_data_path"]) == (3 if "_ml" in name else 1)
    assert ("lemmas" in settings["dataset_reader"]["token_indexers"]) == ("no_lemma" not in name)
    assert (settings["trainer"]["callbacks"][0]["type"] == "policy_gradient") == ("_rl" in name)
    assert not settings["model"].get("graph_rules")


@pytest.mark.parametrize("name", ["ips", "ips_ml_rl_no_lemma"])
def test_paper_runs_shrunk(data, name):
    sizes = [
        "encoder.hidden_size",
        "label_encoder.hidden_size",
        "state_encoder.hidden_size",
        "selection.hidden_dim",
        "label_hidden_dim",
    ]
    overrides = {f"model.{size}": 4 for size in sizes} | {
        "trainer.num_epochs": 2,
        "dataset_reader.max_instances": 12,
    }
    run = train(config(f"paper/{name}.jsonnet", overrides), data.parent / "run")
    shutil.rmtree(data)
    model, reader = load_model(run / "model.tar.gz")
    assert sorted(model.tasks) == (["dm", "pas", "psd"] if "_ml" in name else ["dm"])
    assert ("lemmas" in reader.needed_tags(model.vocab)) == ("no_lemma" not in name)
    assert (metrics(run).get("phase") == "policy_gradient") == ("_rl" in name)
    the = model.embedder.token_embedder_words.weight[model.vocab.get_token_index("the", "words")]
    assert torch.allclose(the, torch.tensor(0.25), atol=0.01)


def test_the_published_joint_parser(data):
    overrides = {"trainer.num_epochs": 2, "vocabulary.min_pretrained_embeddings.pretrained": 2}
    run = train(config("paper/joint_stack_lstm.jsonnet", overrides), data.parent / "run")
    shutil.rmtree(data)
    assert metrics(run)["training_loss"] < metrics(run, "metrics_epoch_0.json")["training_loss"]
    (parse, *_) = ips_allennlp.load(run / "model.tar.gz").parse_sentences(
        read(FIXTURES / "dev.conll09")
    )
    assert len(parse.graphs["syntax"].tops) == 1


def test_a_lone_training_file_and_a_lone_dev_file_are_one_task(tmp_path):
    shutil.copy(FIXTURES / "dm.dev.sdp", tmp_path / "heldout.sdp")
    paths = {
        "train_data_path": "fixtures/dm.train.sdp",
        "validation_data_path": str(tmp_path / "heldout.sdp"),
    }
    assert "best_validation_dm_LF" in metrics(train(small_ips(2) | paths, tmp_path / "run"))


@pytest.mark.parametrize("small", [small_ips, small_joint])
def test_one_seed_gives_the_same_metrics(tmp_path, small):
    first, second = (metrics(train(small(3), tmp_path / name)) for name in "ab")
    varying = ("duration", "memory_MB")
    assert [item for item in first.items() if not item[0].endswith(varying)] == [
        item for item in second.items() if not item[0].endswith(varying)
    ]


@pytest.mark.parametrize(
    ("small", "in_memory"), [(small_ips, None), (small_ips, 20), (small_joint, 20)]
)
def test_loader_workers(tmp_path, small, in_memory):
    settings = small(8)
    for loader in ("data_loader", "validation_data_loader"):
        settings[loader].update(num_workers=2, max_instances_in_memory=in_memory)
    run = train(settings, tmp_path / "run")
    alone = evaluate(
        run / "model.tar.gz",
        settings["validation_data_path"],
        tmp_path,
        "-o",
        '{"validation_data_loader.num_workers": 0}',
    )
    name = settings["trainer"]["validation_metric"][1:]
    assert alone[name] == metrics(run)[f"best_validation_{name}"] > 0


@pytest.mark.parametrize(
    ("small", "section", "change", "cause"),
    [
        (
            small_ips,
            "model.encoder",
            {"input_size": 7},
            "embedding size must match encoder input size",
        ),
        (
            small_joint,
            "model.encoder",
            {"input_size": 7},
            "embedding size must match encoder input size",
        ),
        (small_ips, "", {"train_data_path": "nowhere/*.sdp"}, "no file matches"),
        (
            small_ips,
            "",
            {"train_data_path": "fixtures/p*.train.sdp"},
            "task is 'dm', but the training tasks are pas, psd",
        ),
        (small_ips, "trainer.optimizer", {"lr": 1e30}, "the loss became (nan|inf)"),
        (small_joint, "trainer.optimizer", {"lr": 1e30}, "the loss became (nan|inf)"),
        (
            small_joint,
            "",
            {"train_data_path": "fixtures/dm.train.sdp"},
            "no syntax arcs|no tree or role",
        ),
    ],
)
def test_mistakes_stop_the_run_with_their_cause(tmp_path, small, section, change, cause):
    settings = part = small()
    for key in filter(None, section.split(".")):
        part = part[key]
    part.update(change)
    with pytest.raises((ConfigurationError, InputError), match=cause):
        train(settings, tmp_path)
    assert not list(tmp_path.glob("metrics_epoch*"))


@pytest.mark.parametrize("small", [small_ips, small_joint])
def test_mixed_precision(tmp_path, monkeypatch, small):
    """AllenNLP's `use_amp` needs a GPU, so its autocast is swapped for the CPU's."""
    trainer = "allennlp.training.gradient_descent_trainer"
    monkeypatch.setattr(
        f"{trainer}.amp.autocast", lambda enabled: torch.autocast("cpu", torch.bfloat16)
    )
    monkeypatch.setattr(torch.backends.mkldnn, "enabled", False)
    run = train(small(4), tmp_path)
    assert (
        metrics(run, "metrics_epoch_1.json")["training_loss"]
        < metrics(run, "metrics_epoch_0.json")["training_loss"]
    )


def test_heads_in_bfloat16_learn_nearly_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr("ips_allennlp.plugin.ips.model.has_fast_bfloat16", lambda: True)
    losses = []
    for bfloat16 in (False, True):
        settings = small_ips(2)
        settings["model"]["bfloat16"] = bfloat16
        run = train(settings, tmp_path / str(bfloat16))
        losses.append(metrics(run, "metrics_epoch_1.json")["training_loss"])
    assert losses[1] != losses[0] == pytest.approx(losses[1], rel=0.02)


def test_the_command_finds_the_plugin_and_reports_a_bad_line_without_a_traceback(tmp_path, ips):
    ips("init", tmp_path)
    bad = tmp_path / "dm.sdp"
    bad.write_text("#SDP 2015\n#1\n1\tHi\thi\tUH\t-\t+\t_\n")
    command = [Path(sys.executable).with_name("allennlp"), "train", "configs/ips_mtl.jsonnet"]
    command += ["-s", "run", "-o", json.dumps({"train_data_path": str(bad)})]
    result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert not result.stdout
    assert result.returncode == 1 and "Traceback" not in result.stdout + result.stderr
    assert f"error: {bad}:3: sentence 1: argument columns disagree" in result.stderr


def test_a_treebank_trains_as_downloaded(tmp_path, shared, ips):
    treebank = shared / "corpora/samples/en_ewt-ud-dev.conllu"
    sentences = list(read(treebank))
    paths = {
        key: str(tmp_path / f"en_ewt-ud-{split}.conllu")
        for key, split in (("train_data_path", "train"), ("validation_data_path", "dev"))
    }
    write(sentences[:150], paths["train_data_path"], "conllu")
    write(sentences[150:200], paths["validation_data_path"], "conllu")
    run = train(small_ips(4) | paths, tmp_path / "run")
    ips("parse", paths["validation_data_path"], "--model", run, "-o", tmp_path / "out.conllu")
    scores = json.loads(
        ips("score", paths["validation_data_path"], tmp_path / "out.conllu", "--json")[1]
    )
    assert scores["LF"] == metrics(run)["final_LF"] > 0.1
