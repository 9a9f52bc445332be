"""The starter's parser without torch, in threads, in a forked child and through pickling."""

import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import ips_allennlp
from ips_allennlp import InputError
from ips_allennlp.formats import read
from tests.support import FIXTURES, ROOT

CORPUS = list(read(FIXTURES / "dm.train.sdp"))
MODELS = pytest.mark.parametrize(
    "model", [None, ROOT / "tests/stored/ips-v1.tar.gz"], ids=["onnx", "torch"]
)


def parses(parser):
    return list(parser.parse_sentences(CORPUS))


def arcs(parser):
    return [[edge[:3] for edge in parse.graphs["dm"].edges] for parse in parses(parser)]


def test_parsing_imports_no_heavy_library():
    script = (
        "import sys, ips_allennlp; assert ips_allennlp.load(int8=True).parse('I ran.').triples;"
        "print(*{'torch', 'allennlp', 'spacy', 'scipy', 'onnx'} & set(sys.modules))"
    )
    assert not subprocess.check_output([sys.executable, "-c", script], text=True).strip()


def test_threads_change_neither_order_nor_parses():
    # A window is at most 16 batches, so this stream has several.
    one, three = (ips_allennlp.load(batch_words=8, threads=count) for count in (1, 3))
    assert parses(three) == parses(one)
    assert [parse.tokens for parse in parses(three)] == [sentence.tokens for sentence in CORPUS]
    with pytest.raises(InputError, match="threads must be at least 1"):
        ips_allennlp.load(threads=0)


@MODELS
def test_a_parser_is_shared_by_threads_and_pickled(model):
    parser = ips_allennlp.load(model, batch_words=50)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(parses, [parser] * 4))
    assert found == [parses(pickle.loads(pickle.dumps(parser)))] * 4


@MODELS
@pytest.mark.skipif(sys.platform == "win32", reason="there is no fork")
def test_a_parser_that_has_run_survives_a_fork(model):
    parser = ips_allennlp.load(model, batch_words=200, threads=2)
    expected = arcs(parser)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(arcs(parser) != expected), daemon=True
    )
    child.start()
    child.join(120)
    if model:
        sys.modules["torch"].set_num_threads(1)
    assert child.exitcode == 0
