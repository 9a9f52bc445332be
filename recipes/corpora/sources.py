"""Where a corpus comes from, and which of a source's files each of ours is made of."""

import shlex
import subprocess
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from overrides import overrides


@dataclass(frozen=True)
class Source:
    """A folder under CHECKOUTS."""

    folder: str

    def __truediv__(self, path: str) -> "Input":
        return Input(self, path)

    def commands(self, checkouts: Path) -> list[str]:
        """The shell commands that fetch it."""
        raise NotImplementedError

    def is_another_version(self, checkouts: Path) -> bool:
        return False

    def quoted(self, checkouts: Path) -> str:
        return shlex.quote(str((checkouts / self.folder).absolute()))


@dataclass(frozen=True)
class Repository(Source):
    """A GitHub repository. After an @, its folder's name tells it from another commit's."""

    commit: str

    @overrides
    def commands(self, checkouts: Path) -> list[str]:
        folder, address = self.quoted(checkouts), self.folder.partition("@")[0]
        clone = f"git clone -c core.autocrlf=false https://github.com/{address} {folder}"
        move = f"git -C {folder} checkout {self.commit}"
        if self._is_cloned(checkouts):
            return [f"git -C {folder} fetch --tags", move]
        return [clone, move]

    @overrides
    def is_another_version(self, checkouts: Path) -> bool:
        """Files that were unpacked from an archive have no commit to check."""
        if not self._is_cloned(checkouts):
            return False
        git = ["git", "-C", checkouts / self.folder, "rev-parse"]
        found = subprocess.run([*git, "HEAD", f"{self.commit}^{{commit}}"], capture_output=True)
        return found.returncode != 0 or len(set(found.stdout.split())) != 1

    def _is_cloned(self, checkouts: Path) -> bool:
        return (checkouts / self.folder / ".git").exists()


@dataclass(frozen=True)
class Download(Source):
    """What is not in git. `steps` are commands, in which {folder} stands for its folder."""

    steps: tuple[str, ...]

    @classmethod
    def from_conda(cls, folder: str, package: str) -> "Download":
        create = f"micromamba create -y -p {{folder}} -c conda-forge --no-deps {package}"
        return cls(folder, (create,))

    @classmethod
    def from_pypi(cls, name: str, version: str) -> "Download":
        return cls(name, (f"pip install --no-deps --target {{folder}} {name}=={version}",))

    @classmethod
    def from_npm(cls, name: str, version: str) -> "Download":
        return cls._by(name, f"npm pack {name}@{version} && tar -xzf {name}-{version}.tgz")

    @classmethod
    def from_debian(cls, name: str, version: str) -> "Download":
        return cls._by(name, f"apt-get download {name}={version} && dpkg -x {name}_*.deb .")

    @classmethod
    def _by(cls, folder: str, command: str) -> "Download":
        return cls(folder, (f"mkdir -p {{folder}} && (cd {{folder}} && {command})",))

    @overrides
    def commands(self, checkouts: Path) -> list[str]:
        return [step.format(folder=self.quoted(checkouts)) for step in self.steps]


class Input(NamedTuple):
    source: Source
    path: str

    def under(self, checkouts: Path) -> Path:
        return checkouts / self.source.folder / self.path


class Output(NamedTuple):
    """A file under CORPORA. `content` takes the inputs' paths, and gives its text or its bytes."""

    name: str
    content: Callable[..., Iterable[str] | Iterable[bytes]]
    inputs: Sequence[Input]

    @property
    def corpus(self) -> str:
        return Path(self.name).parts[0].partition(".")[0]
