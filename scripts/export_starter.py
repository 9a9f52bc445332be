"""Makes the packaged starter archive from a training run: python scripts/export_starter.py RUN"""

import io
import json
import re
import sys
import tarfile
from pathlib import Path

import torch

TARGET = Path(__file__).resolve().parent.parent / "ips_allennlp/starter/model.tar.gz"


def members(run: Path) -> dict[str, bytes]:
    weights = torch.load(run / "best.th", weights_only=True)
    halved = io.BytesIO()
    # Half precision is for storage only; loading casts back.
    torch.save(
        {
            name: value.half() if value.is_floating_point() else value
            for name, value in weights.items()
        },
        halved,
    )
    config = json.loads((run / "config.json").read_text())
    for key in ("train_data_path", "validation_data_path"):
        config[key] = {
            task: re.sub(r".*/([^/]+/[^/]+)", r"\1", path) for task, path in config[key].items()
        }
    files = [run / "meta.json", *sorted(run.glob("vocabulary/*.txt"))]
    return {
        "config.json": json.dumps(config, indent=1).encode(),
        "weights.th": halved.getvalue(),
        **{path.relative_to(run).as_posix(): path.read_bytes() for path in files},
    }


if __name__ == "__main__":
    with tarfile.open(TARGET, "w:gz") as archive:
        for name, content in members(Path(sys.argv[1])).items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    print(f"{TARGET.name}: {TARGET.stat().st_size / 1e6:.1f} MB")
