"""List the models that have a name, or get one ready so that it works offline."""

import argparse
import json
import os
from collections.abc import Iterator

from ips_allennlp import load, models
from ips_allennlp.core.errors import InputError
from ips_allennlp.drawing import printable
from ips_allennlp.models.cache import cache_folder
from ips_allennlp.models.record import Record, read_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "model", nargs="?", metavar="MODEL", help="a name or an exported model, to get ready now"
    )
    parser.add_argument(
        "--base", metavar="FOLDER", help="read MODEL's transformer from here, and fetch nothing"
    )
    parser.add_argument(
        "--record",
        action="store_true",
        help="print the config, commit, inputs and scores that MODEL holds, as JSON",
    )


def run(options: argparse.Namespace) -> None:
    if options.record:
        print(_record_of(options.model), end="")
    elif options.model is not None:
        _prepare(options.model, options.base)
    elif options.base is not None:
        raise InputError("--base needs the model that it is for: ips models MODEL --base FOLDER")
    else:
        print(*_listing(), f"The cache is {printable(str(cache_folder()))}", sep="\n")


def _record_of(model: str | None) -> str:
    if model is None:
        raise InputError("--record needs the model that it is for: ips models MODEL --record")
    if (record := read_record(models.path_of(model))) is None:
        raise InputError("this model was trained before archives had a record", model)
    return json.dumps(json.loads(record.encoded()), indent=2) + "\n"


def _prepare(model: str, folder: str | None) -> None:
    from ips_allennlp.runtime.exported import read_exported

    if (exported := read_exported(models.path_of(model))) is None:
        raise InputError("this is no exported model; make one with `ips export`", model)
    if folder is not None and not exported[0].adapters:
        raise InputError("this model is whole, and takes no --base", model)
    for adapter in exported[0].adapters if folder is not None else ():
        adapter.base.take_from(str(folder))
    load(model, entities=models.coreference_for(model))
    print(f"{printable(model)} is ready, and works offline.")


def _listing() -> Iterator[str]:
    for model in models.BUNDLED.values():
        own = [
            one
            for one in (model.path, models.coreference_for(model.name))
            if os.path.dirname(one) == model.folder
        ]
        size = f"{sum(map(os.path.getsize, own)) / 1e6:.0f} MB"
        if model.fetched_megabytes:
            size += f", and {model.fetched_megabytes:,} MB to fetch once"
        state = "ready" if all(map(_is_ready, own)) else f"not ready; run: ips models {model.name}"
        figures = (read_record(model.folder) or Record()).scores.items()
        scores = ", ".join(f"{key[:-3]} {one:.1f}" for key, one in figures if key.endswith("_LF"))
        scores += ", in English" * (len(model.languages) > 1)
        yield f"{model.name}: {model.purpose}\n  size    {size}\n  dev LF  {scores}"
        yield f"  state   {state}\n"


def _is_ready(path: str) -> bool:
    from ips_allennlp.runtime.exported import read_exported
    from ips_allennlp.runtime.merging import merged_path, opened

    exported = read_exported(path)
    return exported is not None and all(
        opened(merged_path(adapter, exported[1])) is not None for adapter in exported[0].adapters
    )
