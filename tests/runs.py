"""Small training runs from the shipped configs."""

import json
import logging
import os
import sys
from contextlib import contextmanager
from unittest import mock

from allennlp.commands import main as allennlp_main
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.util import import_module_and_submodules

from ips_allennlp.plugin import compat
from tests.support import ROOT

import_module_and_submodules("ips_allennlp")
# These tests stand for the `allennlp` command, in this process.
compat.extend_command()

_SEEDS = ("random_seed", "numpy_seed", "pytorch_seed")


def config(name, overrides=None):
    params = Params.from_file(ROOT / "training_configs" / name, overrides or {})
    return params.as_dict(quiet=True)


def _shrink_inputs(settings):
    embedders = settings["model"]["text_field_embedder"]["token_embedders"]
    for name in ("words", "lemmas", "pos"):
        embedders[name]["embedder"]["embedding_dim"] = 8
    embedders["characters"].update(output_dim=8, embedding_dim=4)
    settings["model"]["encoder"].update(input_size=32, hidden_size=16, dropout=0.05)
    settings["data_loader"].update(batch_words=100, min_batches=1)
    settings["trainer"]["optimizer"]["lr"] = 0.01


def small_ips(num_epochs=4, **callback):
    settings = config("ips_tagged.jsonnet", {"trainer.num_epochs": num_epochs})
    _shrink_inputs(settings)
    settings["model"]["graph_rules"] = False
    settings["model"].update(
        label_hidden_dim=16, tag_hidden_dim=16, input_dropout=0.05, encoder_dropout=0.05
    )
    settings["model"]["selection"].update(hidden_dim=8, biaffine_dim=16)
    settings["model"]["state_encoder"]["output_dim"] = 8
    settings["trainer"]["callbacks"][0].update({"learning_rate": 0.003, **callback})
    return settings


def small_joint(epochs=3, **model):
    settings = config("joint_stack_lstm.jsonnet", {"trainer.num_epochs": epochs})
    _shrink_inputs(settings)
    settings["model"].update(
        stack_dim=8, hidden_dim=32, action_dim=8, sense_dim=8, dropout=0.05, **model
    )
    return settings


@contextmanager
def logging_restored():
    """AllenNLP takes over the root logger, and would go on logging to standard output."""
    root = logging.getLogger()
    handlers, level, hook = list(root.handlers), root.level, sys.excepthook
    try:
        yield
    finally:
        root.handlers[:], sys.excepthook = handlers, hook
        root.setLevel(level)


def train(settings, folder, **options):
    # A test of learning must not depend on one lucky seed. This variable tries others.
    if seed := os.environ.get("IPS_TEST_SEED"):
        settings = dict.fromkeys(_SEEDS, int(seed)) | settings
    params = Params(json.loads(json.dumps(settings)))
    with logging_restored():
        train_model(params, str(folder), include_package=["ips_allennlp"], **options)
    return folder


def metrics(folder, name="metrics.json"):
    return json.loads((folder / name).read_text())


def allennlp(*arguments):
    with mock.patch.object(
        sys, "argv", ["allennlp", *map(str, arguments), "--include-package", "ips_allennlp"]
    ):
        allennlp_main()


def evaluate(archive, data, folder, *options):
    allennlp("evaluate", archive, data, "--output-file", folder / "scores.json", *options)
    return metrics(folder, "scores.json")
