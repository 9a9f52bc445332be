"""What users of AllenNLP expect of any model."""

import json
import shutil
import tarfile
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from allennlp.common import file_utils
from allennlp.common.util import import_module_and_submodules

import ips_allennlp
from ips_allennlp import InputError
from ips_allennlp.formats import read, write
from ips_allennlp.plugin.archives import load_model
from tests.runs import evaluate, metrics, small_ips, small_joint, train
from tests.support import FIXTURES, ROOT
from tests.training.saboteur import notes

STORED = ROOT / "tests/stored"


@pytest.mark.parametrize(
    ("name", "data", "label"), [("ips", "dm.dev.sdp", "ARG2"), ("joint", "dev.conll09", "ARG1")]
)
def test_extending_the_vocabulary_leaves_the_scores_alone(tmp_path, name, data, label):
    text = (FIXTURES / data).read_text()
    assert f"\t{label}" in text and "\tthe\tthe\t" in text
    new = text.replace(f"\t{label}", "\tNEW", 2).replace("\tthe\tthe\t", "\tþë\tþë\t", 2)
    (tmp_path / data).write_text(new, "utf-8")
    plain, extended = (
        evaluate(STORED / f"{name}-v1.tar.gz", tmp_path / data, tmp_path, *options)
        for options in ([], ["--extend-vocab"])
    )
    assert extended == plain


def test_evaluate_refuses_a_file_without_the_tags_that_the_model_reads(tmp_path):
    untagged = [replace(one, lemmas=None, pos=None) for one in read(FIXTURES / "dm.dev.sdp")]
    write(untagged, tmp_path / "dm.sdp", "sdp")
    with pytest.raises(InputError, match=r"dm\.sdp:2: .*reads .*pos, which the file lacks"):
        evaluate(STORED / "ips-v1.tar.gz", tmp_path / "dm.sdp", tmp_path)


def test_extending_the_vocabulary_from_a_file_of_vectors(tmp_path):
    model, _ = load_model(STORED / "ips-v1.tar.gz")
    name = "embedder.token_embedder_words._embedder"
    table = model.get_submodule(name)
    (tmp_path / "vectors.txt").write_text("zebra" + " 0.5" * table.get_output_dim())
    index = model.vocab.add_token_to_namespace("zebra", "words")
    model.extend_embedder_vocab({name: str(tmp_path / "vectors.txt")})
    assert set(table.weight[index].tolist()) == {0.5}


@pytest.mark.parametrize("small", [small_ips, small_joint])
def test_the_bucket_sampler_and_a_vocabulary_with_its_own_tokens(tmp_path, small):
    settings = small(2)
    settings["vocabulary"].update(oov_token="<unk>", padding_token="<pad>")
    settings["data_loader"] = {"batch_sampler": {"type": "bucket", "batch_size": 8}}
    del settings["validation_data_loader"]
    run = train(settings, tmp_path / "run")
    name, data = settings["trainer"]["validation_metric"][1:], settings["validation_data_path"]
    assert evaluate(run / "model.tar.gz", data, tmp_path)[name] == pytest.approx(
        metrics(run)[f"best_validation_{name}"]
    )
    assert load_model(run)[0].vocab.get_token_from_index(1, "words") == "<unk>"
    (parse,) = ips_allennlp.load(run).parse_sentences([next(read(FIXTURES / "dev.conll09"))])
    assert parse.graphs


def test_a_scheduler_runs_its_course_with_a_streaming_loader(tmp_path):
    settings = small_joint(2)
    settings["data_loader"]["max_instances_in_memory"] = 20
    settings["trainer"]["learning_rate_scheduler"] = {
        "type": "linear_with_warmup",
        "warmup_steps": 1,
    }
    settings["trainer"]["callbacks"].append({"type": "saboteur"})
    rates = [note["rate"] for note in notes(train(settings, tmp_path / "run"))]
    assert rates == sorted(rates, reverse=True)
    assert rates[0] == 0.01 and rates[-1] < 0.002 < rates[len(rates) // 2]


@pytest.fixture
def site(tmp_path, monkeypatch):
    """The URL of a server on this machine, which has the fixtures and an archive."""
    folder = shutil.copytree(FIXTURES, tmp_path / "site")
    shutil.copy(STORED / "ips-v1.tar.gz", folder)
    monkeypatch.setattr(file_utils, "CACHE_DIRECTORY", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_data_and_archives_as_urls(site, tmp_path):
    settings = small_ips(1) | {
        "train_data_path": [f"{site}/dm.train.sdp?v=1", f"mine={site}/pas.train.sdp@00-19"],
        "validation_data_path": {"mine": f"{site}/pas.dev.sdp"},
        "model": {"type": "from_archive", "archive_file": f"{site}/ips-v1.tar.gz"},
    }
    run = train(settings, tmp_path / "run")
    assert sorted(load_model(run)[0].tasks) == ["dm", "mine", "pas", "psd"]
    assert metrics(run)["validation_mine_LF"] > 0
    assert evaluate(f"{site}/ips-v1.tar.gz", f"{site}/dm.dev.sdp", tmp_path) == evaluate(
        STORED / "ips-v1.tar.gz", FIXTURES / "dm.dev.sdp", tmp_path
    )
    with pytest.raises(InputError, match=r"missing\.tar\.gz: cannot be downloaded: no such file"):
        load_model(f"{site}/missing.tar.gz")


def test_the_joint_parser_from_an_archive(tmp_path):
    archive = shutil.copy(STORED / "joint-v1.tar.gz", tmp_path)
    before = evaluate(archive, "fixtures/dev.conll09", tmp_path)["macro_F1"]
    text = (FIXTURES / "train.conll09").read_text().replace("\tARG1", "\tNEW", 1)
    (tmp_path / "train.conll09").write_text(text.replace("\tthe\t", "\tthy\t"))
    settings = small_joint(1) | {
        "model": {"type": "from_archive", "archive_file": archive},
        "train_data_path": str(tmp_path / "train.conll09"),
    }
    settings["trainer"]["optimizer"]["lr"] = 0.0
    run = train(settings, tmp_path / "run")
    (tmp_path / "joint-v1.tar.gz").unlink()
    assert "will not learn 1 new role_labels, such as 'NEW'" in (run / "out.log").read_text()
    assert json.loads((run / "config.json").read_text())["model"]["type"] == "joint_stack_lstm"
    assert "thy" in load_model(run)[0].vocab.get_token_to_index_vocabulary("words")
    assert evaluate(run / "model.tar.gz", "fixtures/dev.conll09", tmp_path)["macro_F1"] == before


def test_an_archive_is_a_plain_tar_file_at_gzips_fastest_level(ips_run):
    archive = ips_run / "model.tar.gz"
    # RFC 1952: the ninth byte is 4 for the fastest level, and 2 for the slowest.
    assert archive.read_bytes()[8] == 4
    with tarfile.open(archive) as files:
        assert {"config.json", "weights.th"} <= set(files.getnames())


def test_including_the_package_runs_no_script_that_is_named_like_a_part_of_it(
    tmp_path, monkeypatch
):
    for name in ("server", "scoring", "joint", "en"):
        (tmp_path / f"{name}.py").write_text(f"open('{name}.ran', 'w').close()")
    monkeypatch.chdir(tmp_path)
    import_module_and_submodules("ips_allennlp")
    assert not list(tmp_path.glob("*.ran"))
