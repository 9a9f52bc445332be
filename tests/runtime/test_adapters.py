"""The whole way of an adapter, on a tiny RoBERTa: training, exporting, fetching and parsing."""

import errno
import json
import multiprocessing
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import huggingface_hub
import numpy
import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import RobertaConfig, RobertaModel

import ips_allennlp
from ips_allennlp import InputError, Sentence, formats
from ips_allennlp.export import export
from ips_allennlp.models.bases import BASE_FILES
from ips_allennlp.plugin.archives import load_model
from ips_allennlp.plugin.export._checking import pieces_of
from ips_allennlp.plugin.modules import read_weights
from recipes.packing import pack
from tests.runs import config, metrics, train
from tests.support import FIXTURES

NAME = "mock/tiny-roberta"
WORDS = [one.tokens for one in formats.read(FIXTURES / "dm.train.sdp")][:40]
# One verb in two senses, which only its object tells apart.
SENSES = {"The firm fired the clerk .": "fire.02", "The firm fired the gun .": "fire.01"}
TEXT = "The firm fired the clerk."


class Hub:
    """Stands in for `hf_hub_download`, with the same local cache of what it has served."""

    def __init__(self, served, folder):
        self.served, self.folder, self.fetched, self.fault = served, folder, [], None
        folder.mkdir()

    def stored(self, repository, name, revision):
        return str(self.folder / name) if (self.folder / name).exists() else None

    def __call__(self, repository, name, revision, force_download, token=None):
        assert repository == NAME
        if force_download or not (self.folder / name).exists():
            if self.fault:
                raise self.fault
            self.fetched.append(name)
            shutil.copy(self.served / name, self.folder)
        return str(self.folder / name)


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    tokenizer = ByteLevelBPETokenizer()
    texts = [" " + text for text in (*map(" ".join, WORDS), *SENSES)]
    tokenizer.train_from_iterator(texts, 500, 1, special_tokens=["<s>", "<pad>", "</s>"])
    tokenizer.save(str(folder / "tokenizer.json"))
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 48, "num_attention_heads": 2}
    settings = RobertaConfig(
        500, num_hidden_layers=3, max_position_embeddings=34, initializer_range=0.1, **sizes
    )
    RobertaModel(settings).save_pretrained(folder)
    return folder


def labelled():
    """The starter's parses, with its phrases and with the senses of `SENSES`."""
    given = [*WORDS, *(tuple(text.split()) for text in [*SENSES] * 6)]
    for parse in ips_allennlp.load().parse_sentences(map(Sentence, given), ["syntax", "srl"]):
        roles, sense = parse.graphs["srl"], SENSES.get(" ".join(parse.tokens))
        spans = {
            (one.predicate, argument.head): (argument.start, argument.end)
            for one in parse.propositions
            for argument in one.arguments
        }
        phrases = {edge[:2]: spans[edge[:2]] for edge in roles.edges if edge[:2] in spans}
        roles = replace(roles, phrases=phrases, frames={2: sense} if sense else roles.frames)
        happened = ("_", "_", "yes" if sense == "fire.02" else "no", *"___") if sense else ()
        columns = {**parse.columns, "happened": happened} if sense else parse.columns
        yield replace(parse, graphs={**parse.graphs, "srl": roles}, columns=columns)


@pytest.fixture(scope="module")
def run(base, tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapted")
    sentences = list(labelled())
    formats.write(sentences, folder / "data.jsonl", "json")
    (folder / "tiny.jsonnet").write_text("(import 'roberta.libsonnet').english_treebanks")
    settings = json.loads(
        json.dumps(config(folder / "tiny.jsonnet")).replace("FacebookAI/roberta-base", NAME)
    )
    del settings["trainer"]["learning_rate_scheduler"]
    senses = sorted({sense for one in sentences for sense in one.graphs["srl"].frames.values()})
    settings["vocabulary"] = {"tokens_to_add": {"srl_sense_labels": senses}}
    settings["train_data_path"] = settings["validation_data_path"] = str(folder / "data.jsonl")
    model = settings["model"]
    model["text_field_embedder"]["token_embedders"]["pieces"].update(
        layers=3, frozen_layers=1, rank=4, dropout=0
    )
    model.update(encoder_dropout=0, tag_hidden_dim=32, phrase_dims={"srl": 16})
    model["encoder"]["input_dim"] = model["selection"]["biaffine_dim"] = 32
    model["sense_vectors"]["srl"].update(embedding_dim=16, pretrained_file=None)
    settings["data_loader"] = {"type": "word_budget", "batch_words": 100, "shuffle": True}
    settings["trainer"].update(num_epochs=20, optimizer={"type": "adam", "lr": 0.01})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(huggingface_hub, "hf_hub_download", Hub(base, folder / "hub"))
        train(settings, folder / "run")
        pack(folder / "run", folder / "model.tar.gz")
    return folder


@pytest.fixture
def model(run):
    return run / "model.tar.gz"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("IPS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def hub(base, cache, tmp_path, monkeypatch):
    """That of a computer which has fetched nothing yet."""
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", mock := Hub(base, tmp_path / "hub"))
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", mock.stored)
    return mock


def statement(parser):
    return str(parser.parse(TEXT).propositions[0])


FIRED = "fire.02(ARG0: The firm, ARG1: the clerk)"


def test_a_fresh_adapter_gives_the_published_models_states(base):
    from ips_allennlp.plugin.modules.adapted_transformer import AdaptedTransformer

    ours = AdaptedTransformer(str(base), layers=3, frozen_layers=2).eval()
    pieces = torch.tensor([[[5, -1], [7, 9]], [[11, -1], [-1, -1]]])
    theirs = RobertaModel.from_pretrained(base)(torch.tensor([[0, 5, 7, 9, 2]]))[0][0]
    torch.testing.assert_close(ours(pieces)[0], torch.stack([theirs[1], theirs[2:4].mean(0)]))


def test_bfloat16_changes_training_a_little_and_parsing_not_at_all(base, monkeypatch):
    from ips_allennlp.plugin.modules import adapted_transformer

    monkeypatch.setattr(adapted_transformer, "has_fast_bfloat16", lambda: True)
    ours = adapted_transformer.AdaptedTransformer(str(base), layers=3, dropout=0, bfloat16=True)
    exact = adapted_transformer.AdaptedTransformer(str(base), layers=3).eval()
    pieces = torch.tensor([[[5, -1], [7, 9]], [[11, -1], [-1, -1]]])
    assert 0 < (ours(pieces) - exact(pieces)).abs().max() < 0.1
    assert torch.equal(ours.eval()(pieces), exact(pieces))


def test_it_learns_phrases_and_senses_and_stores_none_of_the_base(run, model, hub):
    assert metrics(run / "run")["best_validation_LF"] > 0.8
    parser = ips_allennlp.load(model)
    assert statement(parser) == FIRED
    assert parser.parse("The firm fired the gun.").propositions[0].sense == "fire.01"
    assert parser.parse(TEXT)[0].graphs["srl"].phrases == {(2, 1): (0, 2), (2, 4): (3, 5)}
    stored = [name for name in read_weights(run / "run/best.th") if name.startswith("embedder")]
    assert {name.rsplit(".")[-1] for name in stored} == {"mix", "up", "down"}


def test_what_it_has_learnt_did_not_happen_is_no_fact(run, model, hub):
    for parser in map(ips_allennlp.load, (model, run / "run")):
        assert [parser.parse(text).triples[0].status for text in SENSES] == ["fact", "possible"]


def test_integers_are_near_torch_and_ignore_the_batch_and_the_threads(model, hub):
    # The last is longer than the window, and its first word has no pieces.
    sentences = [*WORDS, ("<s>", "\ud800"), ("", *WORDS[0] * 12)]
    one, two = (
        ips_allennlp.load(model, threads=n)._backend.embedding.transformers["pieces"]
        for n in (1, 2)
    )
    together = one.vectors(sentences)
    for words, own in zip(sentences, together, strict=True):
        assert (two.vectors([words])[0] == own[: len(words)]).all()
    original, reader = load_model(model)
    pieces = pieces_of(reader.token_indexers["pieces"], sentences)
    exact = original.embedder.token_embedder_pieces(pieces).detach().numpy()
    assert 0 < numpy.linalg.norm(together - exact) < 0.05 * numpy.linalg.norm(exact)


def test_the_base_is_fetched_once_and_then_not_needed(model, hub, ips):
    assert ips("models", model) == (0, f"{model} is ready, and works offline.\n", "")
    assert sorted(hub.fetched) == ["model.safetensors", "tokenizer.json"]
    shutil.rmtree(hub.folder)
    hub.fault = ConnectionError("no network")
    assert statement(ips_allennlp.load(model)) == FIRED


def test_the_starter_and_the_list_fetch_nothing(hub, cache, ips):
    status, listing, _ = ips("models")
    assert status == 0 and "starter: the default" in listing and "state   ready" in listing
    assert ips("models", "starter")[0] == 0
    assert not hub.fetched and not cache.exists()


def test_a_base_from_a_folder_is_checked_and_remembered(base, model, hub, ips, tmp_path):
    hub.fault = ConnectionError("no network")
    status, _, message = ips("models", model)
    assert status == 1 and "(no network)" in message and "--base FOLDER" in message
    other = shutil.copytree(base, tmp_path / "other")
    (other / "model.safetensors").write_bytes(b"other")
    assert "SHA-256" in ips("models", model, "--base", other)[2]
    assert "config.json: no such file" in ips("models", model, "--base", tmp_path)[2]
    assert ips("models", model, "--base", base)[0] == 0
    assert load_model(model)[0].tasks == ["syntax", "srl"]


def test_a_damaged_download_is_fetched_again_and_a_wrong_one_refused(base, model, hub, cache):
    hub.served = shutil.copytree(base, hub.folder.parent / "served")
    (hub.served / "model.safetensors").write_bytes(b"other")
    with pytest.raises(InputError, match=r"model\.safetensors: this is damaged.*SHA-256"):
        ips_allennlp.load(model)
    assert not list(cache.iterdir())
    hub.served = base
    assert statement(ips_allennlp.load(model)) == FIRED


@pytest.mark.parametrize(
    "fault, status, message",
    [
        (OSError(errno.ENOSPC, "No space left"), 1, "cache cannot be written (No space left)"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_a_write_that_stops_halfway_leaves_nothing(model, hub, cache, ips, fault, status, message):
    def half(path, content):
        with open(path, "wb") as stream:
            stream.write(content[:100])
        raise fault

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "write_bytes", half)
        outcome = ips("models", model)
    assert outcome[0] == status and message in outcome[2]
    assert not list(cache.iterdir())


def test_a_cache_that_cannot_be_made_is_named_before_anything_is_fetched(model, hub, cache):
    cache.write_text("a file")
    with pytest.raises(InputError, match=r"cache cannot be written.*IPS_CACHE"):
        ips_allennlp.load(model)
    assert not hub.fetched


def test_a_cached_file_that_was_cut_short_is_built_again(model, hub, cache):
    ips_allennlp.load(model)
    (path,) = cache.iterdir()
    path.write_bytes(path.read_bytes()[:-9])
    assert statement(ips_allennlp.load(model)) == FIRED


def test_two_first_uses_at_once_need_no_torch(base, model, hub, cache, ips):
    ips("models", model, "--base", base)
    next(cache.glob("*.safetensors")).unlink()
    script = (
        "import sys; sys.modules.update(torch=None, onnx=None); import ips_allennlp; "
        f"print(ips_allennlp.load(sys.argv[1]).parse({TEXT!r}).propositions[0])"
    )
    command = [sys.executable, "-c", script, model]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert [one.communicate()[0] for one in both] == [FIRED + "\n"] * 2
    assert sorted(path.suffix for path in cache.iterdir()) == [".folder", ".safetensors"]


def test_its_parser_is_pickled_and_forked(model, hub):
    parser = ips_allennlp.load(model, threads=2)
    assert statement(parser) == statement(pickle.loads(pickle.dumps(parser))) == FIRED
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(statement(parser) != FIRED), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0 and statement(parser) == FIRED


def test_fine_tuning_writes_another_small_adapter(model, hub, tmp_path):
    overrides = {"model.archive_file": str(model), "trainer.num_epochs": 2}
    tuned = train(config("ips_finetune.jsonnet", overrides), tmp_path / "run")
    before, after = (
        load_model(one)[0].embedder.state_dict() for one in (model, tuned / "model.tar.gz")
    )
    assert before.keys() == after.keys()
    assert any(not torch.equal(before[name], after[name]) for name in before)
    export(tuned, tmp_path / "tuned.tar.gz")
    parser = ips_allennlp.load(tmp_path / "tuned.tar.gz")
    assert parser.tasks == ["syntax", "srl", "pas"] and statement(parser) == FIRED
    assert set(hub.fetched) == set(BASE_FILES)
