"""The runtime against spaCy on the same raw text, and its start-up against AllenNLP's import.

Each speed is the median of three passes. The docs' text is the first 600,000 bytes of
abc/rural.txt in NLTK's data: python -m benchmarks.runtime news.txt --spacy-model en_core_web_sm
"""

import argparse
import functools
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import ips_allennlp
from benchmarks.measuring import ips, print_table, run
from ips_allennlp.text import TextSplitter

# By name: the arguments of `load`, or None for spaCy.
_SYSTEMS: dict[str, dict[str, Any] | None] = {
    "spaCy, one core": None,
    "one core": {"threads": 1},
    "one core, int8": {"threads": 1, "int8": True},
    "two cores": {"threads": 2},
}


def _pipe(options: argparse.Namespace) -> Callable[[list[str]], Iterable[Any]]:
    settings = _SYSTEMS[options.system]
    if settings is not None:
        return functools.partial(ips_allennlp.load(options.model, **settings).pipe, facts=False)
    # spaCy would import torch, whose objects slow every garbage collection.
    sys.modules["torch"] = None  # type: ignore[assignment]
    import spacy

    return spacy.load(options.spacy_model, exclude=["ner"]).pipe


def _measure(options: argparse.Namespace) -> None:
    """Each system has a process of its own, and warms up on the first paragraphs."""
    paragraphs = [one for one in options.text.read_text("utf-8").split("\n\n") if one.strip()]
    pipe = _pipe(options)
    list(pipe(paragraphs[:20]))
    cpu, wall = time.process_time(), time.perf_counter()
    for _ in pipe(paragraphs):
        pass
    print(json.dumps([time.process_time() - cpu, time.perf_counter() - wall]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="raw text, with blank lines between paragraphs")
    parser.add_argument("--model")
    parser.add_argument("--spacy-model", default="en_core_web_sm")
    parser.add_argument("--repeats", type=int, default=3, help="medians are reported")
    parser.add_argument("--system", choices=_SYSTEMS, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.system:
        return _measure(options)

    times: dict[str, list[list[float]]] = {name: [] for name in _SYSTEMS}
    starts, imports = [], []
    with tempfile.TemporaryDirectory() as folder:
        (sentence := Path(folder, "in.txt")).write_text("The nurse wants to fix the lamp.")
        for _ in range(options.repeats):
            for name in _SYSTEMS:
                command = [
                    sys.executable,
                    "-m",
                    "benchmarks.runtime",
                    *sys.argv[1:],
                    "--system",
                    name,
                ]
                times[name].append(json.loads(subprocess.check_output(command)))
            starts.append(ips("parse", sentence, *["--model", options.model] * bool(options.model)))
            imports.append(run("-c", "import allennlp.commands"))

    # One count of words serves all systems, so that the ratios are ratios of time.
    splitter = TextSplitter(None)
    words = sum(len(one.tokens) for one in splitter.sentences(options.text.read_text("utf-8")))
    speeds = {
        name: [words / statistics.median(column) for column in zip(*own, strict=True)]
        for name, own in times.items()
    }
    spacy_speed, one_core = speeds["spaCy, one core"][0], speeds["one core"][1]
    print_table(
        [
            f"{words:,} words",
            "words a CPU-second",
            "against spaCy",
            "words a second",
            "against one core",
        ],
        (
            (name, round(cpu), cpu / spacy_speed, round(wall), wall / one_core)
            for name, (cpu, wall) in speeds.items()
        ),
    )
    start, imported = (
        [statistics.median(column) for column in zip(*own, strict=True)]
        for own in (starts, imports)
    )
    print_table(
        ["command", "seconds", "against the import", "peak MB"],
        [
            ("`ips parse` on one sentence", start[0], start[0] / imported[0], round(start[1])),
            ("`import allennlp.commands`", imported[0], 1.0, round(imported[1])),
        ],
    )


if __name__ == "__main__":
    main()
