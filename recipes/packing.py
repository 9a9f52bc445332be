"""Makes a training run into the small exported model that the package holds."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

import torch
from allennlp.common import Params
from allennlp.common.params import remove_keys_from_params

from ips_allennlp.export import export
from ips_allennlp.plugin.modules import read_weights


def pack(run: Path, path: Path, steps: Mapping[str, float | None] | None = None) -> None:
    """Weights become float16, or int8 if `steps` names them. A step of None fits the largest."""
    weights = read_weights(run / "best.th")
    stored = {name: one.half() if one.is_floating_point() else one for name, one in weights.items()}
    for name, step in (steps or {}).items():
        step = step or float(weights[name].abs().max()) / 127
        stored[name] = (weights[name] / step).round().clamp(-127, 127).to(torch.int8)
        stored[f"{name}.scale"] = torch.tensor(step)

    config = json.loads((run / "config.json").read_text())
    # Whoever trains this model further has none of the files that it started from.
    remove_keys_from_params(Params(config["model"]))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        torch.save(stored, folder / "best.th")
        (folder / "config.json").write_text(json.dumps(config, indent=1))
        shutil.copy(run / "meta.json", folder)
        shutil.copytree(
            run / "vocabulary", folder / "vocabulary", ignore=shutil.ignore_patterns(".*")
        )
        export(folder, path)
