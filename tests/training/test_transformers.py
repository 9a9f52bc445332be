"""Tiny transformers with random weights, which spell words letter by letter."""

import shutil
from string import ascii_lowercase

import pytest
from allennlp.common import cached_transformers
from transformers import (
    BertConfig,
    BertModel,
    BertTokenizerFast,
    ModernBertConfig,
    ModernBertModel,
    PreTrainedTokenizerFast,
)

import ips_allennlp
from ips_allennlp import Sentence
from ips_allennlp.plugin.archives import load_model
from tests.runs import config, evaluate, metrics, train

PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *ascii_lowercase]
PIECES += [f"##{letter}" for letter in ascii_lowercase]
SIZES = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 8}
QUICK = {"data_loader.min_batches": 1, "trainer.num_epochs": 3}


def save_encoder(folder, kind):
    folder.mkdir()
    (folder / "vocab.txt").write_text("\n".join(PIECES))
    tokenizer = BertTokenizerFast(str(folder / "vocab.txt"))
    if kind == "bert":
        model = BertModel(BertConfig(len(PIECES), max_position_embeddings=16, **SIZES))
    else:
        # As published, ModernBERT has the generic tokenizer class, and takes no token type ids.
        tokenizer = PreTrainedTokenizerFast(
            tokenizer_object=tokenizer.backend_tokenizer,
            model_input_names=["input_ids", "attention_mask"],
            **tokenizer.special_tokens_map,
        )
        model = ModernBertModel(
            ModernBertConfig(len(PIECES), pad_token_id=0, reference_compile=False, **SIZES)
        )
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)


def settings_for(folder, overrides):
    (folder / "tiny.jsonnet").write_text(
        f"(import 'ips.libsonnet').transformer('{folder / 'encoder'}', 8, window=16)"
    )
    return config(folder / "tiny.jsonnet", overrides)


@pytest.fixture(scope="module", params=["bert", "modernbert"])
def offline(request, tmp_path_factory):
    """A run whose pretrained encoder is gone, from the disk and from AllenNLP's caches."""
    folder = tmp_path_factory.mktemp(request.param)
    save_encoder(folder / "encoder", request.param)
    run = train(settings_for(folder, QUICK), folder / "run")
    shutil.move(folder / "encoder", folder / "hidden")
    cached_transformers._clear_caches()
    return run


def test_both_archives_load_offline(offline, tmp_path):
    for archive, phase in (("model", "final"), ("supervised", "supervised")):
        found = evaluate(offline / f"{archive}.tar.gz", "fixtures/*.dev.sdp", tmp_path)
        assert found["LF"] == metrics(offline)[f"{phase}_LF"]
    assert not cached_transformers._model_cache


def test_it_predicts_the_tags_and_lemmas_that_senses_are_made_from(offline):
    (parse,) = ips_allennlp.load(offline / "model.tar.gz").parse("Dogs barked.")
    assert len(parse.lemmas) == len(parse.pos) == 3


def test_long_sentences_and_words_without_pieces(offline):
    parser = ips_allennlp.load(offline / "model.tar.gz")
    # The tokenizer drops a lone accent.
    long, mixed, nothing = (("word",) * 30, ("a", "\u0301", "b"), ("\u0301",))
    for batch in ([long, mixed, nothing], [mixed], [nothing]):
        parses = list(parser.parse_sentences(map(Sentence, batch)))
        assert [parse.tokens for parse in parses] == batch
        assert all(set(parse.graphs) == {"dm", "pas", "psd"} for parse in parses)


@pytest.mark.parametrize("offline", ["bert"], indirect=True)
def test_fine_tuning_offline(offline, tmp_path):
    overrides = QUICK | {"model.archive_file": str(offline / "model.tar.gz")}
    run = train(config("ips_finetune.jsonnet", overrides | {"trainer.num_epochs": 1}), tmp_path)
    assert load_model(run / "model.tar.gz")[0].tasks == load_model(offline)[0].tasks


@pytest.mark.parametrize("offline", ["bert"], indirect=True)
def test_policy_gradient_from_the_archive(offline, tmp_path):
    shutil.copytree(offline.with_name("hidden"), tmp_path / "encoder")
    archive = str(offline / "supervised.tar.gz")
    settings = settings_for(tmp_path, QUICK | {"trainer.num_epochs": 1})
    settings["vocabulary"] = {"type": "from_files", "directory": archive}
    settings["trainer"]["callbacks"][0]["archive"] = archive
    scores = metrics(train(settings, tmp_path / "run"))
    assert scores["supervised_LF"] == metrics(offline)["supervised_LF"]
    assert len(scores["policy_gradient_mean_rewards"]) == 1
