"""Keeps `--include-package` from running the user's own scripts."""

import pkgutil
from types import SimpleNamespace
from typing import Any

from allennlp.common import util


def mend() -> None:
    """AllenNLP lists a package's folders with `walk_packages`, which imports each by its bare name.

    So our `server` would run a `server.py` in the working folder. It only needs their names.
    """
    importing: Any = util
    importing.pkgutil = SimpleNamespace(walk_packages=pkgutil.iter_modules)
