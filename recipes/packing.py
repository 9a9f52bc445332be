"""Makes a training run into the small exported model that the package holds."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

import torch
from allennlp.common import Params
from allennlp.common.params import remove_keys_from_params

import ips_allennlp
from ips_allennlp.export import export
from ips_allennlp.models.record import RECORD, read_record
from ips_allennlp.plugin.export.archive import replace_record
from ips_allennlp.plugin.modules import read_weights
from recipes.runs import Recipe
from recipes.scores import card_scores


def finish(recipe: Recipe, run: Path, steps: Mapping[str, float | None] | None = None) -> None:
    """Writes the model that ships. Its record has the scores of that very file."""
    if not (path := Path("model.tar.gz")).exists():
        pack(run, unscored := Path("unscored.tar.gz"), steps)
        record = read_record(unscored)
        record.scores = card_scores(ips_allennlp.load(unscored, entities=False), recipe)
        replace_record(unscored, record)
        unscored.replace(path)
    print(*(f"{name}: {score}" for name, score in read_record(path).scores.items()), sep="\n")
    print(f"The model is {path.resolve()}")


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
        for file in ("meta.json", RECORD):
            shutil.copy(run / file, folder)
        shutil.copytree(
            run / "vocabulary", folder / "vocabulary", ignore=shutil.ignore_patterns(".*")
        )
        export(folder, path)
