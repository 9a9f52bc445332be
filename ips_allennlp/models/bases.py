"""The pretrained transformers that adapters are trained over, and where their files come from."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from ips_allennlp.core.errors import InputError
from ips_allennlp.models import _hub
from ips_allennlp.models.cache import cache_folder, caching

CONFIG, WEIGHTS, TOKENIZER = BASE_FILES = ("config.json", "model.safetensors", "tokenizer.json")

# The main branch may move on from these, so they are asked for first.
_COMMITS = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
}
# A mirror may serve only the main branch, so it is a file's SHA-256 that shows it to be right.
_PUBLISHED = {
    "FacebookAI/roberta-base": {
        CONFIG: "ef0185e2aae6e06c5f105a285006952c340e20c7dbf43c86ec82601b13fc45e9",
        WEIGHTS: "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
        TOKENIZER: "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    },
    "FacebookAI/xlm-roberta-base": {
        CONFIG: "d66ed8cd4f2a93b358c245e50736fa389ed4f35c0bae7aad0b32abb20c62b579",
        WEIGHTS: "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb",
        TOKENIZER: "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
    },
}


@dataclass(frozen=True)
class Base:
    """`name` is a folder, or a model on Hugging Face's hub. Only listed files are checked."""

    name: str
    checksums: Mapping[str, str]

    @staticmethod
    def named(name: str) -> "Base":
        return Base(name, _PUBLISHED.get(name, {}))

    def pinned(self) -> "Base":
        """With the checksum of each file as it is now."""
        return Base(self.name, {name: checksum(self.file(name)) for name in BASE_FILES})

    def take_from(self, folder: str | os.PathLike[str]) -> None:
        """From now on its files are read from `folder`, for as long as that exists."""
        for name in BASE_FILES:
            self._checked(Path(folder, name), name)
        with caching(self._pointer) as path:
            path.write_bytes(os.fsencode(Path(folder).resolve()))

    def file(self, name: str) -> Path:
        """It is fetched only if this computer has no sound copy."""
        folders = [self.name]
        with suppress(OSError):
            folders.insert(0, os.fsdecode((cache_folder() / self._pointer).read_bytes()))
        for folder in filter(os.path.isdir, folders):
            return self._checked(Path(folder, name), name)
        revisions = [*filter(None, [_COMMITS.get(self.name)]), _hub.MAIN]
        stored = list(_hub.stored(self.name, name, revisions))
        sound = next((path for path in stored if self._is_sound(path, name)), None)
        return sound or self._checked(self._fetched(name, revisions, anew=bool(stored)), name)

    @property
    def _pointer(self) -> str:
        return f"{quote(self.name, safe='')[-200:]}.folder"

    def _fetched(self, name: str, revisions: list[str], anew: bool) -> Path:
        try:
            return _hub.fetched(self.name, name, revisions, anew)
        except _hub.HubError as error:
            raise InputError(
                f"cannot fetch {name} of {self.name} from Hugging Face's hub ({error}). Without a "
                f"network, copy {', '.join(BASE_FILES)} into a folder, and run: "
                "ips models MODEL --base FOLDER"
            ) from None

    def _is_sound(self, path: Path, name: str) -> bool:
        return name not in self.checksums or checksum(path) == self.checksums[name]

    def _checked(self, path: Path, name: str) -> Path:
        if not path.is_file():
            raise InputError(f"no such file; {self.name} needs {', '.join(BASE_FILES)}", str(path))
        if not self._is_sound(path, name):
            raise InputError(
                f"this is damaged, or not the {name} of {self.name} that the model was trained "
                f"over: its SHA-256 is not {self.checksums[name]}",
                str(path),
            )
        return path


def checksum(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as stream:
        while block := stream.read(2**20):
            digest.update(block)
    return digest.hexdigest()
