"""Exported models against the torch models that they came from."""

import gzip
import json
import random
from dataclasses import replace

import pytest
import torch
from allennlp.modules.seq2seq_encoders import PassThroughEncoder, Seq2SeqEncoder

import ips_allennlp
from ips_allennlp import ArchiveError, InputError, Sentence
from ips_allennlp.export import export
from ips_allennlp.formats import read
from ips_allennlp.plugin.archives import load_model
from ips_allennlp.plugin.backend import TorchBackend
from ips_allennlp.runtime import Parser
from ips_allennlp.runtime.exported import read_exported
from ips_allennlp.runtime.onnx._library import onnxruntime
from ips_allennlp.runtime.onnx.backend import OnnxBackend
from ips_allennlp.scoring import SdpScorer
from tests.models import untrained
from tests.runs import evaluate, small_ips, small_joint
from tests.support import FIXTURES, ROOT
from tests.training.test_transformers import save_encoder, settings_for

STORED = ROOT / "tests/stored"
CORPUS = [
    *read(FIXTURES / "dm.dev.sdp"),
    Sentence(),
    Sentence(("Unquestionably" * 3,), ("x",), ("RB",)),
]


def structure(parse):
    graphs = {
        name: ([(*edge[:3], edge.step) for edge in graph.edges], graph.tops, graph.frames)
        for name, graph in parse.graphs.items()
    }
    return graphs, parse.pos, parse.lemmas, parse.upos


def differing(parser, other, sentences):
    pairs = zip(parser.parse_sentences(sentences), other.parse_sentences(sentences), strict=True)
    return sum(structure(one) != structure(another) for one, another in pairs)


def saved_run(settings, folder):
    model, reader = untrained(settings, spread=0.3)
    model.float().vocab.save_to_files(str(folder / "vocabulary"))
    torch.save(model.state_dict(), folder / "best.th")
    (folder / "config.json").write_text(json.dumps(settings))
    return Parser(TorchBackend(model, reader))


def lstm(size, **options):
    return {"type": "lstm", "input_size": size, "hidden_size": 8, **options}


MODELS = {
    "compact": {},
    "paper": {
        "state_encoder": {"type": "row_lstm", "hidden_size": 5},
        "selection": {"hidden_dim": 7},
        "label_encoder": {"type": "padded_bilstm", "input_size": 32, "hidden_size": 6},
    },
    "stock": {
        "encoder": {
            "type": "compose",
            "encoders": [
                lstm(32, bidirectional=True, num_layers=2),
                lstm(16, bidirectional=True, bias=False),
            ],
        }
    },
    "forward": {"encoder": lstm(32)},
    "gru": {"encoder": {**lstm(32), "type": "gru"}},
}


@pytest.mark.parametrize("name", MODELS)
def test_an_exported_model_parses_as_its_original(name, tmp_path):
    settings = small_ips()
    settings["model"].update(MODELS[name])
    original = saved_run(settings, tmp_path)
    export(tmp_path, tmp_path / "model")
    exported = ips_allennlp.load(tmp_path / "model")
    assert isinstance(exported._backend, OnnxBackend)
    assert differing(exported, original, CORPUS) == 0


def test_the_published_joint_parser_is_exported_with_its_beam(tmp_path):
    settings = small_joint(encoder=None, direct_features=False, stack_layers=2, beam=3)
    original = saved_run(settings, tmp_path)
    export(tmp_path, tmp_path / "model")
    sentences = [*list(read(FIXTURES / "dev.conll09"))[:6], *CORPUS[-4:]]
    assert differing(ips_allennlp.load(tmp_path / "model"), original, sentences) == 0


def test_a_stored_exported_joint_parser_still_parses_alike():
    parser = ips_allennlp.load(STORED / "joint-exported-v3.tar.gz")
    parses = parser.parse_sentences(read(FIXTURES / "dev.conll09"))
    expected = read(STORED / "joint-exported-v3.jsonl")
    assert list(map(structure, parses)) == list(map(structure, expected))


@pytest.mark.parametrize("kind", ["bert", "modernbert"])
def test_a_transformer_is_exported_with_its_tokenizer(kind, tmp_path):
    save_encoder(tmp_path / "encoder", kind)
    original = saved_run(settings_for(tmp_path, {}), tmp_path)
    export(tmp_path, tmp_path / "model")
    # The window is 16 pieces, and the tokenizer drops a lone accent.
    sentences = [*CORPUS, Sentence(("a", "\u0301", "b")), Sentence(("\u0301",))]
    assert differing(ips_allennlp.load(tmp_path / "model"), original, sentences) == 0
    assert ips_allennlp.load(tmp_path / "model", int8=True).parse("a \ud800 b")[0].graphs


def test_a_stored_archive_is_exported_and_still_serves_allennlp(ips, tmp_path):
    assert ips("export", STORED / "ips-v1.tar.gz", "-o", tmp_path / "model") == (0, "", "")
    output = ips("parse", FIXTURES / "dm.dev.sdp", "--model", tmp_path / "model")[1]
    (tmp_path / "out").write_text(output, "utf-8")
    expected = list(map(structure, read(STORED / "ips-v1.jsonl")))
    assert list(map(structure, read(tmp_path / "out"))) == expected
    scores = json.loads(ips("score", FIXTURES / "dm.dev.sdp", tmp_path / "out", "--json")[1])
    evaluated = evaluate(tmp_path / "model", FIXTURES / "dm.dev.sdp", tmp_path)
    assert evaluated["LF"] == pytest.approx(scores["LF"])


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_exported_model_still_parses_alike(version):
    """Never renew these files: they stand for what users have stored."""
    parses = ips_allennlp.load(STORED / f"ips-exported-v{version}.tar.gz").parse_sentences(
        CORPUS[:-2]
    )
    assert list(map(structure, parses)) == list(map(structure, read(STORED / "ips-v1.jsonl")))


def test_an_onnx_runtime_that_takes_no_file_from_memory(monkeypatch):
    text = "The nurse wants to fix the lamp."
    expected = ips_allennlp.load().parse(text)
    monkeypatch.delattr(
        onnxruntime.SessionOptions, "add_external_initializers_from_files_in_memory"
    )
    monkeypatch.setattr("ips_allennlp.runtime.onnx.sessions._TAKES_WEIGHTS_FROM_MEMORY", False)
    assert ips_allennlp.load().parse(text) == expected


@Seq2SeqEncoder.register("by_length")
class ByLength(PassThroughEncoder):
    """It reads a length into Python, which a trace takes as fixed."""

    def __init__(self):
        super().__init__(32)

    def forward(self, inputs, mask):
        return inputs * int(mask.sum(1).max())


def test_integers_change_few_of_torch_s_arcs(starter_in_torch):
    gold = [Sentence(one.tokens) for one in read(FIXTURES / "dm.train.sdp")]
    exact, rounded = (
        [edge for one in parser.parse_sentences(gold) for edge in one.graph("syntax").edges]
        for parser in (starter_in_torch, ips_allennlp.load())
    )
    assert exact != rounded
    assert sum(
        one[:3] != other[:3] for one, other in zip(exact, rounded, strict=True)
    ) < 0.02 * len(exact)


def test_what_cannot_be_exported_is_refused_with_the_reason(tmp_path):
    settings = small_ips()
    settings["model"]["encoder"] = lstm(32, stateful=True)
    saved_run(settings, tmp_path)
    with pytest.raises(ArchiveError, match=r"keeps its state between batches.*through torch"):
        export(tmp_path, tmp_path / "model")
    assert next(ips_allennlp.load(tmp_path).parse_sentences(CORPUS)).graphs
    with pytest.raises(InputError, match="int8 needs an exported model"):
        ips_allennlp.load(tmp_path, int8=True)

    settings = small_ips()
    settings["model"]["encoder"] = {"type": "by_length"}
    saved_run(settings, tmp_path)
    with pytest.raises(ArchiveError, match="their parses differ"):
        export(tmp_path, tmp_path / "model")
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda packed: packed[:-4], "truncated"),
        (
            lambda packed: packed[:-9000] + bytes(100).replace(b"\0", b"x") + packed[-8900:],
            "damaged",
        ),
        (
            lambda packed: gzip.compress(
                gzip.decompress(packed).replace(b'"format_version":1', b'"format_version":9')
            ),
            "format version 9.*upgrade",
        ),
    ],
)
def test_a_bad_exported_model(spoil, cause, tmp_path):
    (tmp_path / "model").write_bytes(spoil((STORED / "ips-exported-v1.tar.gz").read_bytes()))
    with pytest.raises(ArchiveError, match=cause):
        ips_allennlp.load(tmp_path / "model")


@pytest.fixture(scope="module")
def starter_in_torch():
    return Parser(TorchBackend(*load_model(ips_allennlp.STARTER)))


def test_both_back_ends_agree_on_real_sentences_in_any_batch(starter_in_torch, shared):
    sentences = [Sentence(one.tokens) for one in read(shared / "corpora/ewt-graphs/srl.dev.sdp")]
    sentences = random.Random(0).sample(sentences, 400)
    manifest, files = read_exported(ips_allennlp.STARTER)
    in_floats = Parser(OnnxBackend(replace(manifest, is_for_integers=False), files))
    # Rounding may decide a near-exact tie.
    assert differing(in_floats, starter_in_torch, sentences) <= 1
    assert differing(ips_allennlp.load(), ips_allennlp.load(batch_words=1), sentences) <= 1


def test_validation_scores_what_parsing_gives(starter_in_torch, tmp_path):
    """Verbs are found by their tags, which are the file's own in both."""
    gold, scorer = list(read(FIXTURES / "dm.dev.sdp")), SdpScorer()
    for pair in zip(gold, starter_in_torch.parse_sentences(gold, "dm"), strict=True):
        scorer.add(*pair)
    found = evaluate(ips_allennlp.STARTER, FIXTURES / "dm.dev.sdp", tmp_path)
    assert {name: found[f"dm_{name}"] for name in scorer.scores()} == scorer.scores()


def test_the_starter_s_integers_do_not_depend_on_the_batch():
    given = [Sentence(one.tokens) for one in read(FIXTURES / "dm.train.sdp")]
    given.append(Sentence(("ZZZZ", "!!!!", "0000") * 9))
    together, alone = (
        [edge for one in parses for graph in one.graphs.values() for edge in graph.edges]
        for size in (2000, 1)
        for parses in [ips_allennlp.load(batch_words=size).parse_sentences(given)]
    )
    assert [edge[:3] for edge in together] == [edge[:3] for edge in alone]
    chances = [edge.probability for edge in alone]
    assert [edge.probability for edge in together] == pytest.approx(chances, abs=3e-4)
