"""Training and parsing on a GPU. Without one these are skipped."""

import pytest
import torch

import ips_allennlp
from ips_allennlp.formats import read
from ips_allennlp.plugin.archives import load_model
from ips_allennlp.plugin.backend import TorchBackend
from ips_allennlp.runtime import Parser
from tests.runs import config, evaluate, metrics, small_ips, small_joint, train
from tests.support import FIXTURES, ROOT

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


def on_gpu(settings, **trainer):
    return {**settings, "trainer": {**settings["trainer"], "cuda_device": 0, **trainer}}


def arcs(parses):
    return [
        {task: (graph.tops, {edge[:3] for edge in graph.edges}) for task, graph in graphs.items()}
        for graphs in (parse.graphs for parse in parses)
    ]


@pytest.mark.parametrize("use_amp", [False, True])
@pytest.mark.parametrize(("small", "epochs"), [(small_ips, 16), (small_joint, 10)])
def test_what_a_gpu_learns_scores_alike_on_a_cpu(tmp_path, small, epochs, use_amp):
    settings = on_gpu(small(epochs), use_amp=use_amp)
    run = train(settings, tmp_path / "run")
    name = settings["trainer"]["validation_metric"][1:]
    best = metrics(run)[f"best_validation_{name}"]
    assert metrics(run)["peak_gpu_0_memory_MB"] > 0 and best > 0.4
    for device in (-1, 0):
        data = settings["validation_data_path"]
        scores = evaluate(run / "model.tar.gz", data, tmp_path, "--cuda-device", device)
        assert scores[name] == pytest.approx(best, abs=0.01)


@pytest.mark.parametrize(
    ("model", "data"),
    [
        ("starter", "dm.dev.sdp"),
        (ROOT / "tests/stored/ips-v1.tar.gz", "dm.dev.sdp"),
        (ROOT / "tests/stored/ips-exported-v1.tar.gz", "dm.dev.sdp"),
        (ROOT / "tests/stored/joint-v1.tar.gz", "dev.conll09"),
    ],
    ids=["starter", "ips", "exported", "joint"],
)
def test_a_gpu_parses_as_the_cpu_does(model, data):
    sentences = list(read(FIXTURES / data))
    on_cpu = arcs(Parser(TorchBackend(*load_model(model))).parse_sentences(sentences))
    parser = ips_allennlp.load(model, device="cuda:0")
    torch.cuda.reset_peak_memory_stats()
    assert arcs(parser.parse_sentences(sentences)) == on_cpu
    assert torch.cuda.max_memory_allocated() > torch.cuda.memory_allocated()


def test_the_starter_is_fine_tuned_on_a_gpu(tmp_path):
    run = train(on_gpu(config("ips_finetune.jsonnet"), num_epochs=3), tmp_path)
    assert metrics(run)["best_validation_pas_LF"] > 0.5
