"""What differs on Windows, and with an older ONNX Runtime."""

import functools
import os
import subprocess
import sys

import numpy
import pytest

import ips_allennlp
from ips_allennlp.core.graph import Sentence
from ips_allennlp.runtime._inputs import Input, WordIndexer

TEXT = "Dana Keller founded Lumio. She later sold it."


def narrowed(make):
    """As NumPy 1 is on Windows, where an integer has 32 bits unless its type is named."""

    @functools.wraps(make)
    def made(*arguments, **options):
        array = make(*arguments, **options)
        is_named = any(one is numpy.int64 for one in (*arguments, *options.values()))
        is_default = getattr(array, "dtype", None) == numpy.int64 and not is_named
        return array.astype(numpy.int32) if is_default else array

    return made


def test_integers_of_32_bits_give_the_same_parse(monkeypatch):
    parser = ips_allennlp.load()
    wanted = parser.parse(TEXT)
    for name in ("array", "arange", "full", "where"):
        monkeypatch.setattr(numpy, name, narrowed(getattr(numpy, name)))
    found = parser.parse(TEXT)
    assert found == wanted and found.entities == wanted.entities != ()
    # Torch takes these as they are.
    arrays = WordIndexer([Input("words", "tokens", ("a",), 0)], False).arrays([Sentence(("a",))])
    assert arrays.lengths.dtype == numpy.int64


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_weights_on_disk_outlive_a_forked_child_and_no_more(tmp_path):
    script = f"""
import os, sys, ips_allennlp
from ips_allennlp.runtime.onnx import sessions
sessions._TAKES_WEIGHTS_FROM_MEMORY = False
parser = ips_allennlp.load(threads=1)
parser.parse("Kim left.", ["syntax"])
if os.fork() == 0:
    sys.exit()
os.wait()
print(len(os.listdir({str(tmp_path)!r})) > 0, parser.parse("Kim left.").triples[0])
"""
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    result = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert result.stdout == b"True Kim | left\n", result.stderr
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]


def test_configs_are_found_in_a_clone_without_links(tmp_path, monkeypatch):
    from allennlp.common import Params

    from ips_allennlp.plugin.compat._command import _follow_configs_without_a_link

    (tmp_path / "training_configs").mkdir()
    (tmp_path / "training_configs/a.jsonnet").write_text("{size: 3}")
    (tmp_path / "configs").write_text("training_configs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Params, "from_file", vars(Params)["from_file"])
    _follow_configs_without_a_link()
    assert Params.from_file("configs/a.jsonnet")["size"] == 3
    assert Params.from_file(tmp_path / "configs/a.jsonnet", '{"size": 4}')["size"] == 4
    with pytest.raises(OSError, match=r"configs.b\.jsonnet"):
        Params.from_file("configs/b.jsonnet")
