"""The systems that are compared, with their settings and what they are installed from."""

from typing import Any, NamedTuple


class System(NamedTuple):
    worker: str
    is_peer: bool
    format: str
    settings: dict[str, Any]


# On top of requirements.lock, so that all run on one torch. The 1.12 that allennlp-models asks
# for multiplies matrices three times slower on an AMD processor.
PEER_PACKAGES = ("supar==1.1.4", "allennlp-models==2.10.1")


def _ips(config: str) -> System:
    settings = {"config": config, "lr": 3e-3, "predict": {"batch_words": 1000, "int8": False}}
    return System("ips_worker", False, "sdp", settings)


def _supar(parser: str, lr: float, **model: Any) -> System:
    shared = {
        "feat": ["tag", "char"],
        "min_freq": 2,
        "n_embed": 100,
        "n_pretrained": 100,
        "n_char_embed": 32,
        "n_char_hidden": 100,
        "char_dropout": 0,
        "n_lstm_hidden": 200,
        "n_lstm_layers": 2,
        "encoder_dropout": 0.2,
        "n_edge_mlp": 200,
        "n_label_mlp": 64,
        "edge_mlp_dropout": 0.1,
        "label_mlp_dropout": 0.1,
    }
    settings = {
        "parser": f"{parser}-semantic-dependency",
        "lr": lr,
        "batch_words": 500,
        "model": {**shared, **model},
        "predict": {"batch_size": 1000, "buckets": 16, "arc_bias": 0.4},
    }
    return System("supar_worker", True, "conllu", settings)


SYSTEMS = {
    "ips": _ips("ips.compact()"),
    "ips_fast": _ips("ips.fast"),
    "supar_biaffine": _supar("biaffine", 6e-3, interpolation=0.01),
    "supar_vi": _supar("vi", 6e-3, interpolation=0.01, n_pair_mlp=32, pair_mlp_dropout=0.1),
    "graph_parser": System(
        "graph_parser_worker",
        True,
        "conllu",
        {
            "inputs": ["words", "pos", "characters"],
            "min_count": 2,
            "lr": 6e-3,
            "batch_words": 500,
            "encoder": {
                "type": "lstm",
                "bidirectional": True,
                "hidden_size": 200,
                "num_layers": 2,
                "dropout": 0.25,
            },
            "model": {
                "arc_representation_dim": 200,
                "tag_representation_dim": 64,
                "dropout": 0.2,
                "input_dropout": 0.25,
            },
            "predict": {"batch_words": 1000, "threshold": 0.4},
        },
    ),
}
