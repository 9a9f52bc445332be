"""Makes a training run into the small exported model that the package holds."""

import json
import shutil
import tempfile
from pathlib import Path

import torch

from ips_allennlp.export import export
from ips_allennlp.plugin.modules import read_weights
from recipes.starter.vectors import STEP

_VECTORS = "embedder.token_embedder_vectors.weight"


def pack(run: Path, path: Path) -> None:
    """Weights are stored as float16, and word vectors as int8. Loading gives float32 again."""
    weights = read_weights(run / "best.th")
    stored = {name: one.half() if one.is_floating_point() else one for name, one in weights.items()}
    stored[_VECTORS] = (weights[_VECTORS] / STEP).round().clamp(-127, 127).to(torch.int8)
    stored[f"{_VECTORS}.scale"] = torch.tensor(STEP)

    config = json.loads((run / "config.json").read_text())
    # Whoever trains this model further has none of the files that it started from.
    config["model"].pop("initializer", None)
    del config["model"]["text_field_embedder"]["token_embedders"]["vectors"]["pretrained_file"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        torch.save(stored, folder / "best.th")
        (folder / "config.json").write_text(json.dumps(config, indent=1))
        shutil.copy(run / "meta.json", folder)
        shutil.copytree(
            run / "vocabulary", folder / "vocabulary", ignore=shutil.ignore_patterns(".*")
        )
        export(folder, path)
