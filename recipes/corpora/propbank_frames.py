"""PropBank's lexicon, as one archive."""

import io
import tarfile
from collections.abc import Iterator
from pathlib import Path

from recipes.corpora.sources import Output, Repository

SOURCE = Repository("propbank/propbank-frames", "c66e0ccf2")


def _archive(frames: Path, *notices: Path) -> Iterator[bytes]:
    """Its members are sorted, and have no dates or owners."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        files = {f"./frames/{path.name}": path for path in frames.iterdir()}
        for name, path in sorted({**files, **{f"./{one.name}": one for one in notices}}.items()):
            member, content = tarfile.TarInfo(name), path.read_bytes()
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    yield packed.getvalue()


OUTPUTS = [
    Output(
        "propbank-frames.tar.gz",
        _archive,
        [SOURCE / "frames", SOURCE / "README.md", SOURCE / "LICENSE"],
    )
]
