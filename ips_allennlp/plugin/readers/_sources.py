"""A config's data path as files. It is what `formats.resolve` takes, where a file may be a URL."""

import re
from typing import Any

from allennlp.common import Params

from ips_allennlp.formats import Source, resolve
from ips_allennlp.plugin.readers.downloads import downloaded, is_url

_PARTS = re.compile(r"(?:(?P<task>[\w.+-]+)=)?(?P<file>.*?)(?P<sections>@\d\d?(-\d\d?)?)?", re.S)


def sources_of(data_path: Any) -> list[Source]:
    # A distributed run hands over an object of tasks as `Params`.
    if isinstance(data_path, Params):
        data_path = data_path.as_dict(quiet=True)
    if isinstance(data_path, (list, tuple)) and data_path:
        return [source for path in data_path for source in sources_of(path)]
    if isinstance(data_path, dict) and data_path:
        return [
            source
            for task, path in data_path.items()
            for source in (sources_of(f"{task}={path}") if is_url(path) else resolve({task: path}))
        ]
    parts = _PARTS.fullmatch(data_path) if isinstance(data_path, str) else None
    if parts is None or not is_url(parts["file"]):
        return resolve(data_path)
    local = downloaded(parts["file"]) + (parts["sections"] or "")
    return resolve({parts["task"]: local} if parts["task"] else local)
