"""Trains each system for the same time, then scores and times its parses."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.corpus import Corpus, remember
from benchmarks.measuring import print_table
from benchmarks.peers.systems import PEER_PACKAGES, SYSTEMS, System
from ips_allennlp import Sentence, formats
from ips_allennlp.graph import ENHANCED
from ips_allennlp.scoring import SdpScorer, align

_ROOT = Path(__file__).resolve().parents[2]


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("corpus", type=Path, help="a corpus folder; its first task is used")
    add("work", type=Path, help="for the models; finished ones are kept")
    add("--minutes", type=float, default=60, help="of training, for each system")
    add("--threads", type=int, default=2, help="for training")
    add("--parse-threads", type=int, default=2)
    add("--repeats", type=int, default=5, help="the median parse is reported")
    add("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    add("--environment", type=Path, help="where the peers are installed; default: WORK/peers")
    add("--reuse", action="store_true", help="take WORK's models, however they were trained")
    add("--set", action="append", default=[], metavar="KEY.KEY=JSON", help="changes a setting")
    add("--report-on", choices=["dev", "held_out"], default="dev", help="tune on held_out")
    return parser.parse_args()


def _peers_python(folder: Path) -> Path:
    python = folder.resolve() / "bin" / "python"
    if not (folder / "installed").exists():
        install = ["install", "--quiet", "--no-deps", "--no-compile", *PEER_PACKAGES]
        for command in (
            [sys.executable, "-m", "venv", folder],
            [python, "-m", "pip", *install, "-r", _ROOT / "requirements.lock"],
        ):
            subprocess.run(command, check=True, stdout=sys.stderr)
        (folder / "installed").touch()
    return python


def _changed(settings: dict[str, Any], changes: list[str]) -> dict[str, Any]:
    settings = deepcopy(settings)
    for change in changes:
        path, value = change.split("=", 1)
        *parents, key = path.split(".")
        place = settings
        for parent in parents:
            place = place[parent]
        place[key] = json.loads(value)
    return settings


def _work(python: Path, system: System, job: dict[str, Any]) -> dict[str, Any]:
    log = Path(job["report"]).with_suffix(".log")
    threads = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS"), str(job["threads"]))
    command = [python, "-m", f"benchmarks.peers.{system.worker}", json.dumps(job, default=str)]
    with open(log, "w") as stream:
        options = {"cwd": _ROOT, "env": {**os.environ, **threads}}
        if subprocess.run(command, stdout=stream, stderr=stream, **options).returncode:
            raise ChildProcessError(f"see {log}")
    return json.loads(Path(job["report"]).read_text())


def _write_conllu(sentences: list[Sentence], path: Path) -> Path:
    graphs = ({ENHANCED: replace(sentence.graph(), frames={})} for sentence in sentences)
    renamed = (replace(one, graphs=own) for one, own in zip(sentences, graphs, strict=True))
    formats.write(renamed, path, "conllu")
    return path


def _rows(name: str, corpus: Corpus, arguments: argparse.Namespace) -> Iterator[list[object]]:
    system, task = SYSTEMS[name], corpus.tasks[0]
    python, folder = Path(sys.executable), arguments.work.resolve() / name
    if system.is_peer:
        python = _peers_python(arguments.environment or arguments.work / "peers")
    folder.mkdir(exist_ok=True)
    settings = _changed(system.settings, arguments.set)
    job = {"folder": folder, "task": task, "settings": settings}

    record, fit = folder / "train.json", corpus.path(task, "fit")
    if not (arguments.reuse and record.exists()):
        learned = {key: value for key, value in settings.items() if key != "predict"}
        terms = json.dumps([learned, arguments.minutes, arguments.threads])
        remember(folder / "settings.json", terms)
    if not record.exists():
        if system.format == "conllu":
            fit = _write_conllu(corpus.read(task, "fit"), folder / "fit.conllu")
        # Half a run would not have had the same time as the others.
        shutil.rmtree(folder / "run", ignore_errors=True)
        budget = {"seconds": 60 * arguments.minutes, "threads": arguments.threads}
        _work(python, system, {**job, **budget, "fit": fit, "report": record})
    trained = json.loads(record.read_text())
    cost = [f"{trained['seconds'] / 60:.1f}", f"{trained['epochs']:.1f}"]

    gold = corpus.read(task, arguments.report_on)
    job.update(threads=arguments.parse_threads, repeats=arguments.repeats)
    yield [name, *cost, *_parsing(python, system, job, gold)]
    if not system.is_peer:
        settings["predict"]["int8"] = True
        yield [f"{name}, int8", "", "", *_parsing(python, system, job, gold)]


def _parsing(
    python: Path, system: System, job: dict[str, Any], gold: list[Sentence]
) -> list[object]:
    """Scores, speed from file to file, and the seconds from a process's start until it is ready."""
    source, target = (job["folder"] / f"{end}.{system.format}" for end in ("input", "output"))
    formats.write((replace(sentence, graphs={}) for sentence in gold), source, system.format)
    files = {"input": source, "output": target, "report": job["folder"] / "parse.json"}
    start = time.time()
    parsed = _work(python, system, {**job, **files})
    scorer = SdpScorer()
    for pair in align(gold, formats.read(target)):
        scorer.add(*pair)
    return [
        *(100 * scorer.scores()[score] for score in ("LP", "LR", "LF")),
        round(len(gold) / statistics.median(parsed["seconds"])),
        f"{parsed['loaded_at'] - start:.1f}",
    ]


def main() -> None:
    arguments = _arguments()
    corpus = Corpus.split(arguments.corpus, arguments.work)
    failed = []

    def rows() -> Iterator[list[object]]:
        for name in arguments.systems:
            try:
                yield from _rows(name, corpus, arguments)
            except (ChildProcessError, subprocess.CalledProcessError) as error:
                failed.append(name)
                yield [name, f"could not run: {error}"]

    header = ["system", "minutes", "epochs", "LP", "LR", "LF", "sentences/s", "loading, s"]
    print_table(header, rows())
    if failed:
        sys.exit(f"could not run: {', '.join(failed)}")


if __name__ == "__main__":
    main()
