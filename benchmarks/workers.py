"""`ips extract` and `ips index` on one core and on all, on an idle Linux machine.

    python -m benchmarks.workers TEXTS.jsonl.gz --words 200000

TEXTS has a record with a `text` on each line, and is repeated if it has too few words. The main
process's CPU time beyond that for one sentence is the work that no further core can share. A
worker's memory is its largest proportional set size, which counts shared pages in part.
Dask's workers, one for each core, are running before the time is taken, but have no model yet.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from contextlib import suppress
from itertools import count, cycle, takewhile
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.measuring import print_table
from ips_allennlp.models.bases import checksum
from ips_allennlp.runtime.onnx.embedding import usable_cores
from recipes.json_lines import read_records

# A cluster leaves its workers' settings in this process, and they would slow later commands.
_ENVIRONMENT = dict(os.environ)
_ENDINGS = {"extract": "jsonl", "index": "db"}


class Measures(NamedTuple):
    seconds: float
    own_cpu: float
    worker_megabytes: float


def write_texts(source: Path, path: Path, words: int) -> None:
    with path.open("w", encoding="utf-8") as lines:
        for record in cycle(read_records(source)):
            print(json.dumps({"text": record["text"]}), file=lines)
            if (words := words - len(record["text"].split())) <= 0:
                return


def _measured(command: str, texts: Path, output: Path, *more: str) -> Measures:
    output.unlink(missing_ok=True)
    arguments = command, str(texts), "--text-field", "text", "-o", str(output), *more
    start, own, largest = time.perf_counter(), 0.0, 0
    process = psutil.Popen([sys.executable, "-m", "ips_allennlp", *arguments], env=_ENVIRONMENT)
    for look in takewhile(lambda _: process.poll() is None, count()):
        with suppress(psutil.Error):
            own = sum(process.cpu_times()[:2])
            # Adding up a worker's pages takes time from the workers, so it is done seldom.
            children = process.children() if look % 10 == 0 else []
            largest = max([largest, *(one.memory_full_info().pss for one in children)])
        with suppress(psutil.TimeoutExpired):
            process.wait(0.25)
    if not output.exists():
        raise SystemExit(f"failed: {arguments}")
    return Measures(time.perf_counter() - start, own, largest / 2**20)


def _on_dask(command: str, texts: Path, output: Path) -> Measures:
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=usable_cores(), **options) as cluster:
        return _measured(command, texts, output, "--scheduler", cluster.scheduler_address)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("texts", type=Path)
    parser.add_argument("--words", type=int, default=200_000)
    parser.add_argument("--commands", nargs="+", choices=_ENDINGS, default=list(_ENDINGS))
    options, rows = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder:
        texts, short = Path(folder, "texts.jsonl"), Path(folder, "short.jsonl")
        write_texts(options.texts, texts, options.words)
        short.write_text('{"text": "Kim left."}\n')
        for command in options.commands:
            outputs = [
                Path(folder, f"{name}.{_ENDINGS[command]}") for name in ("one", "all", "dask")
            ]
            start = _measured(command, short, outputs[0])
            one = _measured(command, texts, outputs[0], "--threads", "1")
            every = _measured(command, texts, outputs[1])
            dask = _on_dask(command, texts, outputs[2])
            if command == "extract" and len(set(map(checksum, outputs))) > 1:
                raise SystemExit("the outputs differ")
            alone = f"{100 * (every.own_cpu - start.own_cpu) / one.own_cpu:.1f}%"
            ratio, memory = one.seconds / every.seconds, round(every.worker_megabytes)
            dasks = every.seconds / dask.seconds
            rows.append([command, one.seconds, every.seconds, ratio, alone, memory, dasks])
    header = ["command", "one core, s", "all, s", "ratio", "main process alone", "a worker, MB"]
    print_table([*header, "Dask against local workers"], rows)


if __name__ == "__main__":
    main()
