"""The models that have a name. Each has a folder here, with its archive, record and card."""

import os
from typing import NamedTuple

_COREFERENCE = "coreference.tar.gz"


class Bundled(NamedTuple):
    name: str
    purpose: str
    # Of its base, which is fetched at first use.
    fetched_megabytes: int = 0
    languages: tuple[str, ...] = ("en",)

    @property
    def folder(self) -> str:
        return os.path.join(os.path.dirname(__file__), self.name)

    @property
    def path(self) -> str:
        return os.path.join(self.folder, "model.tar.gz")


BUNDLED = {
    one.name: one
    for one in (
        Bundled("starter", "the default: fast, and needs no download"),
        Bundled("roberta", "the most accurate for English", fetched_megabytes=500),
        Bundled(
            "multilingual",
            "English, German, Spanish, French, Dutch and Portuguese",
            fetched_megabytes=1_125,
            languages=("en", "de", "es", "fr", "nl", "pt"),
        ),
        Bundled(
            "joint",
            "the joint parser: English trees and roles, with given predicates too",
            fetched_megabytes=500,
        ),
    )
}
STARTER = BUNDLED["starter"].path


def path_of(model: str | os.PathLike[str] | None) -> str | os.PathLike[str]:
    """Wherever a model's path is expected, a bundled model's plain name stands for it."""
    if isinstance(model, str) and model in BUNDLED:
        return BUNDLED[model].path
    return model or STARTER


def coreference_for(model: str | os.PathLike[str] | None) -> str:
    """A bundled model's own coreference model, or else the starter's, which serves any tree."""
    for one in BUNDLED.values():
        own = os.path.join(one.folder, _COREFERENCE)
        if os.fspath(path_of(model)) == one.path and os.path.exists(own):
            return own
    return os.path.join(os.path.dirname(STARTER), _COREFERENCE)
