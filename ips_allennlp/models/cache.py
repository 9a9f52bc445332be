"""The folder that holds what is built from a model at its first use."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.files import replacing

_VARIABLE, _NAME = "IPS_CACHE", "ips_allennlp"


def cache_folder() -> Path:
    """The one that the user names, or else the system's usual place."""
    if named := os.environ.get(_VARIABLE):
        return Path(named)
    # Earlier releases used Linux's place on every system, and what they stored there still counts.
    earlier = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), _NAME)
    if os.path.isdir(earlier):
        return earlier
    import platformdirs

    return Path(platformdirs.user_cache_dir(_NAME, False))


@contextmanager
def caching(name: str) -> Iterator[Path]:
    """A path to write to, which becomes the cache's file `name` if the block succeeds.

    Two processes may write one name at once: each has its own file until it is whole.
    """
    folder = cache_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise PermissionError("it is read-only")
        with replacing(folder / name) as temporary:
            yield temporary
    except OSError as error:
        raise InputError(
            f"the cache cannot be written ({error.strerror or error}); make room there, or name "
            f"another folder in the environment variable {_VARIABLE}",
            str(folder),
        ) from None
