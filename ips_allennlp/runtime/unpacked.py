"""An exported model's files in a folder, from which several processes map the same weights."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import quote, unquote

from overrides import overrides


class Unpacked(Mapping[str, bytes]):
    """By their names in the archive. All lie side by side, since a graph's weights must."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, name: str) -> Path:
        """An archive's own names cannot lead out of the folder."""
        return self.folder / quote(name, safe="")

    def write(self, files: Mapping[str, bytes]) -> None:
        self.folder.mkdir()
        for name, content in files.items():
            self.path(name).write_bytes(content)

    @overrides(check_signature=False)
    def __getitem__(self, name: str) -> bytes:
        try:
            return self.path(name).read_bytes()
        except FileNotFoundError:
            raise KeyError(name) from None

    def __iter__(self) -> Iterator[str]:
        return (unquote(one.name) for one in self.folder.iterdir())

    def __len__(self) -> int:
        return sum(1 for _ in self)
