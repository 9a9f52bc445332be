"""The systems that are compared: what each changes in the config, and where the peers come from."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

_PACKAGES = ("supar==1.1.4", "allennlp-models==2.10.1")

# Arcs are scored at a width of 200 and labels at 128, as in IPS.
_SUPAR = {
    "n_edge_mlp": 200,
    "n_label_mlp": 128,
    "edge_mlp_dropout": 0.1,
    "label_mlp_dropout": 0.1,
    # The weight of the labels' loss in Dozat and Manning (2018).
    "interpolation": 0.025,
}
PEERS: dict[str, dict[str, Any]] = {
    "supar_biaffine": {"scorer": {"type": "supar_biaffine", "settings": _SUPAR}},
    "supar_vi": {
        "scorer": {
            "type": "supar_vi",
            "settings": {**_SUPAR, "n_pair_mlp": 64, "pair_mlp_dropout": 0.1},
        }
    },
    "graph_parser": {
        # It drops from the encoder's output itself, which brings the rate to the others' 0.33.
        "encoder_dropout": 0.25,
        "scorer": {
            "type": "graph_parser",
            "settings": {
                "arc_representation_dim": 200,
                "tag_representation_dim": 128,
                "dropout": 0.1,
            },
        },
    },
}


def import_peers(folder: Path) -> None:
    """They go in a folder of their own, since AllenNLP would load allennlp-models at every start.

    Their dependencies are ours, so all run on one torch.
    """
    if not (folder / "installed").exists():
        install = ["install", "--quiet", "--no-deps", "--upgrade", "--target", folder, *_PACKAGES]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True, stdout=sys.stderr)
        (folder / "installed").touch()
    sys.path.append(str(folder))
    import_module("benchmarks.peers.scorers")
