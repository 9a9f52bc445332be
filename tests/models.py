"""Untrained models in double precision, with batches for them."""

import tempfile
from pathlib import Path

import torch
from allennlp.common import Params
from allennlp.data import Batch, DatasetReader, Vocabulary
from allennlp.models import Model

from tests.support import dumps


def read_instances(reader, sentences, format_name):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "dm.txt")
        path.write_text(dumps(sentences, format_name), "utf-8")
        return list(reader.read(path))


def untrained(settings, instances=None, seed=0, spread=0.5):
    """Weights are spread out, so that parses are varied and ties are rare."""
    reader = DatasetReader.from_params(Params(settings["validation_dataset_reader"]).duplicate())
    instances = instances(reader) if instances else reader.read(settings["train_data_path"])
    torch.manual_seed(seed)
    model = Model.from_params(
        Params(settings["model"]).duplicate(), vocab=Vocabulary.from_instances(instances)
    )
    for parameter in model.double().parameters():
        torch.nn.init.normal_(parameter, std=spread)
    return model.eval(), reader


def tensors(model, instances):
    batch = Batch(instances)
    batch.index_instances(model.vocab)
    return batch.as_tensor_dict()


def assert_same_loss_and_gradients(model, fast, slow):
    torch.testing.assert_close(fast, slow, rtol=1e-6, atol=1e-8)
    named = dict(model.named_parameters())
    gradients = [
        torch.autograd.grad(loss, list(named.values()), allow_unused=True, materialize_grads=True)
        for loss in (fast, slow)
    ]
    torch.testing.assert_close(
        *(dict(zip(named, own, strict=True)) for own in gradients), rtol=1e-5, atol=1e-6
    )
