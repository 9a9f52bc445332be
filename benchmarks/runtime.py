"""A model against spaCy on the same raw text: words a CPU-second, start-up and memory.

Each figure is the median of several runs, in which the systems take turns. The docs' text is the
first 200,000 bytes of abc/rural.txt in NLTK's data, and for a transformer the first 30,000:

    python -m benchmarks.runtime news.txt [--model roberta --spacy-model en_core_web_trf]
"""

import argparse
import json
import resource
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
from ips_allennlp.documents import FactWriter
from ips_allennlp.text import TextSplitter

_SPACY, _ALL_OF_SPACY = "spaCy without NER", "all of spaCy"
# By name: the system that it is set against, and the arguments of `load`.
_SYSTEMS: dict[str, tuple[str, dict[str, Any]]] = {
    _SPACY: (_SPACY, {}),
    "all graphs": (_SPACY, {"threads": 1}),
    "all graphs, two cores": ("all graphs", {"threads": 2}),
    _ALL_OF_SPACY: (_ALL_OF_SPACY, {}),
    "extract": (_ALL_OF_SPACY, {"threads": 1}),
    "extract without entities": ("extract", {"threads": 1, "entities": False}),
}
_SENTENCE = "The nurse wants to fix the lamp."


def _pipe(options: argparse.Namespace) -> Callable[[list[str]], Iterable[Any]]:
    if settings := _SYSTEMS[options.system][1]:
        parser = ips_allennlp.load(options.model, **settings)
        if options.system.startswith("extract"):
            return lambda texts: map(FactWriter("json").dumps, parser.pipe(texts, facts=True))
        return lambda texts: parser.pipe(texts, facts=False)
    if options.spacy_model.endswith("trf"):
        import torch

        torch.set_num_threads(1)
    else:
        # spaCy would import torch, whose objects slow every garbage collection.
        sys.modules["torch"] = None  # type: ignore[assignment]
    import spacy

    return spacy.load(options.spacy_model, exclude=["ner"] * (options.system == _SPACY)).pipe


def _measure(options: argparse.Namespace) -> None:
    """Each system has a process of its own, and warms up on the first paragraphs."""
    paragraphs = [one for one in options.text.read_text("utf-8").split("\n\n") if one.strip()]
    pipe = _pipe(options)
    list(pipe([_SENTENCE] if options.start else paragraphs[:20]))
    cpu, wall = time.process_time(), time.perf_counter()
    for _ in pipe([] if options.start else paragraphs):
        pass
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10
    print(json.dumps([time.process_time() - cpu, time.perf_counter() - wall, memory]))


def _medians(rows: Iterable[Iterable[float]]) -> list[float]:
    return [statistics.median(column) for column in zip(*rows, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="raw text, with blank lines between paragraphs")
    parser.add_argument("--model")
    parser.add_argument("--spacy-model", default="en_core_web_sm")
    parser.add_argument("--repeats", type=int, default=3, help="medians are reported")
    parser.add_argument("--system", choices=_SYSTEMS, help=argparse.SUPPRESS)
    parser.add_argument("--start", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.system:
        return _measure(options)

    times: dict[str, list[list[float]]] = {name: [] for name in _SYSTEMS}
    starts: dict[str, list[Any]] = {"`ips parse`": [], "`ips extract`": [], _SPACY: []}
    command = ["-m", "benchmarks.runtime", *sys.argv[1:], "--system"]
    with tempfile.TemporaryDirectory() as folder:
        (sentence := Path(folder, "in.txt")).write_text(_SENTENCE)
        given = [sentence, *["--model", options.model] * bool(options.model)]
        for _ in range(options.repeats):
            for name in _SYSTEMS:
                times[name].append(
                    json.loads(subprocess.check_output([sys.executable, *command, name]))
                )
            usages = ips("parse", *given), ips("extract", *given), run(*command, _SPACY, "--start")
            for own, usage in zip(starts.values(), usages, strict=True):
                own.append(usage)

    # One count of words serves all systems, so that the ratios are ratios of time.
    words = sum(
        len(one.tokens) for one in TextSplitter().sentences(options.text.read_text("utf-8"))
    )
    medians = {name: _medians(own) for name, own in times.items()}
    print_table(
        [
            f"{words:,} words",
            "a CPU-second",
            "a second",
            "peak MB",
            "against",
            "by CPU time",
            "by the clock",
        ],
        (
            (name, round(words / cpu), round(words / wall), round(memory), other, *ratios)
            for name, (cpu, wall, memory) in medians.items()
            for other in [_SYSTEMS[name][0]]
            for ratios in [(medians[other][0] / cpu, medians[other][1] / wall)]
        ),
    )
    print_table(
        ["one sentence", "seconds", "peak MB"],
        ((name, *_medians(own)) for name, own in starts.items()),
    )


if __name__ == "__main__":
    main()
