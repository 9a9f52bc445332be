import io
import json
import os
import pickle
import tarfile

import pytest
import torch

import ips_allennlp
from ips_allennlp import ArchiveError
from ips_allennlp.formats import read
from tests.support import FIXTURES, ROOT

STORED = ROOT / "tests/stored"
MODELS = {"ips": "dm.dev.sdp", "joint": "dev.conll09"}


def structure(sentence):
    return {
        name: ([(*edge[:3], edge.step) for edge in graph.edges], graph.tops, graph.frames)
        for name, graph in sentence.graphs.items()
    }


@pytest.mark.parametrize("name", MODELS)
def test_stored_archives_still_load_and_parse_alike(name):
    """Never renew these files: they stand for what users have stored."""
    parser = ips_allennlp.load(STORED / f"{name}-v1.tar.gz")
    parses = parser.parse_sentences(read(FIXTURES / MODELS[name]))
    assert list(map(structure, parses)) == list(map(structure, read(STORED / f"{name}-v1.jsonl")))


@pytest.mark.parametrize("name", MODELS)
def test_a_parse_does_not_depend_on_its_batch_or_on_pickling(name):
    corpus = [*read(FIXTURES / MODELS[name]), ips_allennlp.Sentence()]
    together = ips_allennlp.load(STORED / f"{name}-v1.tar.gz").parse_sentences(corpus)
    alone = pickle.loads(
        pickle.dumps(ips_allennlp.load(STORED / f"{name}-v1.tar.gz", batch_words=1))
    )
    assert list(map(structure, together)) == list(map(structure, alone.parse_sentences(corpus)))


def members():
    with tarfile.open(STORED / "ips-v1.tar.gz") as archive:
        return {
            member.name: archive.extractfile(member).read() for member in archive if member.isfile()
        }


def pack(path, files):
    with tarfile.open(path, "w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, str):
                member.type, member.linkname = tarfile.SYMTYPE, content
                archive.addfile(member)
            else:
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    return path


def with_weights(**changes):
    files, stream = members(), io.BytesIO()
    torch.save({**torch.load(io.BytesIO(files["weights.th"])), **changes}, stream)
    return {**files, "weights.th": stream.getvalue()}


def with_encoder(**changes):
    files = members()
    config = json.loads(files["config.json"])
    config["model"]["encoder"].update(changes)
    return {**files, "config.json": json.dumps(config).encode()}


@pytest.mark.parametrize("cut", [3, 1000, -4])
def test_a_truncated_archive(tmp_path, cut):
    (tmp_path / "cut.tar.gz").write_bytes((STORED / "ips-v1.tar.gz").read_bytes()[:cut])
    with pytest.raises(ArchiveError, match=r"cut\.tar\.gz: the archive is truncated"):
        ips_allennlp.load(tmp_path / "cut.tar.gz")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (lambda: with_weights(format_version=torch.tensor(3)), "format version 3.*upgrade"),
        (lambda: {**members(), "weights.th": b"PK\3\4"}, "weights file"),
        (lambda: {"config.json": b"{}"}, "not a model archive"),
        (lambda: {**members(), "config.json": b"import 'x'"}, "config.json cannot be used"),
        (lambda: with_encoder(hidden_size=3), "weights do not fit"),
        (lambda: with_encoder(type="some.module.Class"), "names code to import"),
        (lambda: {"../outside": b"x"}, "would unpack outside its folder"),
        (lambda: {"link": ".."}, "is a link"),
    ],
)
def test_a_bad_archive(tmp_path, monkeypatch, files, cause):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(ArchiveError, match=cause):
        ips_allennlp.load(pack(tmp_path / "bad.tar.gz", files()))
    assert [path.name for path in tmp_path.iterdir()] == ["bad.tar.gz"]


def test_pickled_code_is_not_run(tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    with pytest.raises(ArchiveError, match="more than tensors"):
        ips_allennlp.load(pack(tmp_path / "bad.tar.gz", with_weights(extra=MakesAFolder())))
    assert not (tmp_path / "made").exists()
