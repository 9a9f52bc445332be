"""Each recipe from start to finish, on the first lines of each corpus and over a tiny RoBERTa."""

import fnmatch
import gzip
import io
import json
import subprocess
import sys
import tarfile
from itertools import islice
from unittest import mock

import numpy
import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import BertConfig, BertModel, RobertaConfig, RobertaModel, RobertaTokenizerFast

import ips_allennlp
from benchmarks import deepbank
from ips_allennlp.models.record import read_record
from recipes import entities, joint, multilingual, open_text, roberta, runs, sense_vectors, starter
from recipes.corpora.spacy_vectors import FILE as VECTORS
from tests.runs import allennlp, logging_restored
from tests.support import ROOT

FOLDERS = (
    "carb deepbank-dm ewt-conll09 ewt-factuality ewt-graphs ewt-spans gap gum languages litbank "
    "names redwoods-dm ud-ewt"
)
SENTENCES = 12
TEXT = "Ada Keller sold the mill to Norvik in May."


def first_sentences(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        if any(kind in path.name for kind in (".jsonl", ".tsv", ".txt")):
            return "".join(islice(lines, SENTENCES))
        blocks = "".join(islice(lines, 100 * SENTENCES)).split("\n\n")[:SENTENCES]
    return "\n\n".join(blocks) + "\n\n" + "#end document\n" * ("litbank" in str(path))


def write_corpora(whole, folder):
    for path in (path for name in FOLDERS.split() for path in (whole / name).iterdir()):
        content, small = first_sentences(path).encode(), folder / path.relative_to(whole)
        small.parent.mkdir(parents=True, exist_ok=True)
        small.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    frames = "propbank-frames.tar.gz"
    with tarfile.open(whole / frames) as source, tarfile.open(folder / frames, "w:gz") as small:
        for member in islice((one for one in source if one.name.endswith(".xml")), 200):
            small.addfile(member, io.BytesIO(source.extractfile(member).read()))
    (folder / VECTORS).parent.mkdir()
    table = numpy.zeros(200, [("word", "U8"), ("vector", "f4", 200)])
    table["word"], table["vector"] = range(200), numpy.random.default_rng(0).normal(size=(200, 200))
    numpy.save(folder / VECTORS, table)


def write_transformers(folder):
    tokenizer = ByteLevelBPETokenizer()
    marks = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    tokenizer.train_from_iterator([(ROOT / "LICENSE").read_text()], 600, 1, special_tokens=marks)
    tokenizer.save(str(folder / "tokenizer.json"))
    torch.manual_seed(0)
    sizes = {"intermediate_size": 16, "num_attention_heads": 2, "initializer_range": 0.1}
    models = {
        "base": RobertaModel(RobertaConfig(600, hidden_size=16, num_hidden_layers=10, **sizes)),
        "encoder": BertModel(BertConfig(600, hidden_size=200, num_hidden_layers=1, **sizes)),
    }
    for name, model in models.items():
        model.save_pretrained(folder / name)
        wrapped = RobertaTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))
        wrapped.save_pretrained(folder / name)


def in_this_process(command, **options):
    """A new process would spend most of its time on imports."""
    assert command[1:4] == ["-m", "allennlp", "train"]
    with logging_restored():
        allennlp(*command[3:])


@pytest.fixture(scope="module")
def build(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes")
    write_corpora(shared / "corpora", folder / "corpora")
    write_transformers(folder)

    def run(recipe, *options):
        work = folder / recipe.__name__
        arguments = [folder / "corpora", work, "--trial", "--workers", 1, *options]
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(ROOT)
            patch.setattr(sys, "argv", ["", *map(str, arguments), "--base", str(folder / "base")])
            patch.setattr(runs, "subprocess", mock.Mock(subprocess, run=in_this_process))
            patch.setattr(sense_vectors, "_ENCODER", str(folder / "encoder"))
            patch.setattr(open_text, "_texts", lambda corpora, kind: [TEXT] * (kind != "unseen"))
            recipe.main()
        return work / "model.tar.gz"

    return run


@pytest.fixture(scope="module")
def teacher(build):
    return build(roberta)


def check(model, run, tasks):
    """The model is the whole result of its last run, which ended in policy gradient."""
    record, folder = read_record(model), model.with_name(run)
    assert record.config == json.loads((folder / "config.json").read_text())
    assert json.loads((folder / "metrics.json").read_text())["phase"] == "policy_gradient"
    for pattern in record.config["train_data_path"]:
        assert fnmatch.filter(record.sittings[0].inputs, pattern)
    assert {"span_F1", "names_ewt_F1", *(f"{task}_LF" for task in tasks)} < set(record.scores)
    (sentence,) = ips_allennlp.load(model, entities=False, language="en").parse(TEXT)
    assert list(sentence.graphs) == tasks and sentence.names is not None
    return record


def test_roberta(teacher, build):
    record = check(teacher, "closing", ["enhanced", "srl", "dm", "syntax"])
    (second,) = record.started_from.values()
    (first,) = second.started_from.values()
    assert "examples.jsonl" not in first.config["train_data_path"]
    weights = teacher.with_name("roberta") / "best.th"
    written = weights.stat().st_mtime_ns
    build(roberta)
    assert weights.stat().st_mtime_ns == written


def test_multilingual(build):
    record = check(build(multilingual), "multilingual", ["srl", "syntax"])
    assert {"names_pt_F1", "names_de_F1", "nl_LAS"} < set(record.scores)


def test_starter(build, teacher):
    model = build(starter, "--teacher", teacher)
    record = check(model, "starter", ["enhanced", "srl", "dm", "syntax"])
    assert record.config["trainer"]["callbacks"][0]["type"] == "rounded_weights"


def test_entities(build, teacher):
    folder = build(entities, "--teacher", teacher).parent
    for name in ("roberta", "starter"):
        model = folder / f"{name}.tar.gz"
        assert read_record(model).config["model"]["names"]
        (sentence,) = ips_allennlp.load(entities=model).parse(TEXT)
        assert sentence.triples[0].subject_entity == "Ada Keller"


def test_the_papers_benchmark_needs_only_the_finished_model(build, teacher, capsys):
    model = build(deepbank, "--teacher", teacher).with_name("deepbank.tar.gz")
    assert list(read_record(model).started_from.values()) == [read_record(teacher)]
    assert "| ood |" in capsys.readouterr().out


def test_joint(build, teacher, ips, tmp_path):
    model = build(joint, "--teacher", teacher)
    record, dev = read_record(model), model.parents[1] / "corpora/ewt-conll09/dev.conll09"
    assert list(record.started_from.values()) == [read_record(teacher)]
    ips("parse", dev, "--model", model, "--to", "conll2009", "-o", tmp_path / "out")
    scores = json.loads(ips("score", dev, tmp_path / "out", "--json")[1])
    for name in ("LAS", "semantic_F1"):
        assert record.scores[f"given_{name}"] == round(100 * scores[name], 2)
    (sentence,) = ips_allennlp.load(model).parse(TEXT)
    assert sentence.upos and sentence.names is not None and sentence.mentions is not None
