"""Data paths and archives given as URLs, which go through AllenNLP's cache."""

import re
import shutil
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from allennlp.common.file_utils import cached_path

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.files import replacing

_URL = re.compile(r"(https?|s3|gs|hf)://")


def is_url(path: object) -> bool:
    return isinstance(path, str) and bool(_URL.match(path))


def downloaded(url: str) -> str:
    """The path of a cached copy that has the URL's file name, from which a task takes its own."""
    try:
        cached = cached_path(url)
    except OSError as error:
        cause = "no such file" if isinstance(error, FileNotFoundError) else error
        raise InputError(f"cannot be downloaded: {cause}", url) from None
    named = Path(f"{cached}-named", PurePosixPath(urlsplit(url).path).name or "default")
    if not named.exists():
        named.parent.mkdir(exist_ok=True)
        with replacing(named) as temporary:
            shutil.copyfile(cached, temporary)
    return str(named)
