"""Each feature through each interface, and each kind of file, by CPU time on one thread.

    python -m benchmarks.interfaces TEXTS.jsonl.gz [--model MODEL] [--words N]

TEXTS has a record with a `text` on each line, and is repeated if it has too few words. Each figure
is from a new process. `first` is all of its time up to its first answer about one sentence, and
`again` that of one more such answer. Words a second leave the first out. The API's times are the
server's. A file's figure is for reading it and finding its sentences, since the rest is the same.
"""

import argparse
import csv
import json
import resource
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from html import escape
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import ips_allennlp
from benchmarks.measuring import ips, print_table

SENTENCE = "Orion agreed to buy Quillo for $4 million on 3 May 2021."
QUESTION = "Who bought what?"
FEATURES = {
    "parse": ("command", "Python", "API"),
    "extract": ("command", "Python", "API", "spaCy"),
    "index": ("command",),
    "ask": ("command", "Python", "API"),
}
_REPEATS = 20
_TABLES = ("csv", "jsonl", "parquet")
# It does a feature's work on some texts, and gives the CPU time that has been used so far.
Worker = Callable[[Sequence[str]], float]


def _in_python(feature: str, model: str) -> Worker:
    parser = ips_allennlp.load(model, threads=1)

    def work(texts: Sequence[str]) -> float:
        if feature == "ask":
            parser.ask(QUESTION, texts)
        else:
            for _ in parser.pipe(texts, facts=feature == "extract"):
                pass
        return time.process_time()

    return work


def _in_spacy(feature: str, model: str) -> Worker:
    # spaCy would import torch, which a user of the slim build lacks.
    sys.modules["torch"] = None  # type: ignore[assignment]
    import spacy

    pipeline = spacy.blank("en")
    pipeline.add_pipe("ips", config={"archive": model, "tasks": ["srl", "syntax"], "threads": 1})

    def work(texts: Sequence[str]) -> float:
        for doc in pipeline.pipe(texts):
            list(doc._.ips_propositions)
        return time.process_time()

    return work


@contextmanager
def _on_a_server(feature: str, model: str) -> Iterator[Worker]:
    import psutil

    command = [sys.executable, "-m", "ips_allennlp", "serve", "--model", model, "--port", "0"]
    server = psutil.Popen([*command, "--threads", "1"], stderr=subprocess.PIPE, text=True)

    def work(texts: Sequence[str]) -> float:
        connection = HTTPConnection(address)
        for text in texts:
            body = {"text": text} | ({"question": QUESTION} if feature == "ask" else {})
            headers = {"Content-Type": "application/json"}
            connection.request("POST", f"/api/{feature}", json.dumps(body), headers)
            answer = connection.getresponse()
            if (content := answer.read()) and answer.status != 200:
                raise SystemExit(content)
        return sum(server.cpu_times()[:2])

    try:
        address = server.stderr.readline().partition("http://")[2].split()[0]
        yield work
    finally:
        server.terminate()
        server.wait()


def _times(work: Worker, texts: Sequence[str]) -> list[float | None]:
    first = work([SENTENCE])
    repeated = max(work([SENTENCE]) for _ in range(_REPEATS))
    return [first, (repeated - first) / _REPEATS, work(texts) - repeated]


def _of_a_command(feature: str, model: str, files: Sequence[Path]) -> list[float | None]:
    seconds = []
    for path in files:
        output = path.with_name(f"{path.stem}.{feature}.{'db' if feature == 'index' else 'jsonl'}")
        arguments = [path, *[QUESTION] * (feature == "ask"), "--text-field", "text", "-o", output]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        ips(feature, *arguments, "--model", model, "--threads", 1)
        seconds.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return [seconds[0], None, seconds[1] - seconds[0]]


def _texts(path: Path) -> list[str]:
    return [json.loads(line)["text"] for line in path.read_text("utf-8").splitlines()]


def _feature_rows(model: str, short: Path, long: Path) -> Iterator[list[object]]:
    texts = _texts(long)
    words = sum(len(text.split()) for text in texts)
    for feature, interface in ((name, one) for name, own in FEATURES.items() for one in own):
        if interface == "command":
            first, again, rest = _of_a_command(feature, model, [short, long])
        elif interface == "API":
            with _on_a_server(feature, model) as work:
                first, again, rest = _times(work, texts)
        else:
            command = [sys.executable, "-m", "benchmarks.interfaces", long, "--model", model]
            output = subprocess.check_output([*command, "--only", feature, interface])
            first, again, rest = json.loads(output)
        yield [feature, interface, first, round(1000 * again) if again else "", round(words / rest)]


def write_kinds(texts: Sequence[str], folder: Path) -> dict[str, list[Path]]:
    """A file for each text, or one table of them all."""
    import pandas

    from tests.reading.made import column, docx, paragraph, pdf

    def printed(own: list[str]) -> bytes:
        lines = [line for one in own for line in (*textwrap.wrap(one, 80), "")]
        return pdf(*(column(lines[at : at + 50]) for at in range(0, len(lines), 50)))

    def page(own: list[str]) -> str:
        body = "".join(f"<p>{escape(one)}</p>" for one in own)
        return f"<!DOCTYPE html><body><nav><a href=/>Home</a></nav><article>{body}</article>"

    makers: dict[str, Callable[[list[str]], Any]] = {
        "txt": "\n\n".join,
        "md": lambda own: "# " + "\n\n".join(own),
        "html": page,
        "eml": lambda own: "From: a@example.org\nSubject: News\n\n" + "\n\n".join(own),
        "docx": lambda own: docx(*(paragraph(escape(one)) for one in own)),
        "pdf": lambda own: printed([one.encode("ascii", "ignore").decode() for one in own]),
    }
    files = {kind: [folder / f"{at}.{kind}" for at in range(len(texts))] for kind in makers}
    for kind, paths in files.items():
        for path, text in zip(paths, texts, strict=True):
            content = makers[kind]([" ".join(one.split()) for one in text.split("\n\n")])
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    frame = pandas.DataFrame({"text": texts})
    frame.to_csv(folder / "all.csv", index=False, quoting=csv.QUOTE_ALL)
    frame.to_json(folder / "all.jsonl", orient="records", lines=True)
    frame.to_parquet(folder / "all.parquet")
    return files | {kind: [folder / f"all.{kind}"] for kind in _TABLES}


def _kind_rows(texts: Sequence[str], folder: Path) -> Iterator[list[object]]:
    from ips_allennlp.documents import Reading, read_documents

    parser = ips_allennlp.load(entities=False)
    for kind, paths in write_kinds(texts, folder).items():
        read = partial(read_documents, reading=Reading("text" if kind in _TABLES else None))
        next(parser.split(read(paths[0])))
        start = time.process_time()
        parts = parser.split(part for path in paths for part in read(path))
        words = sum(len((one.readable_text or "").split()) for part in parts for one in part)
        yield [kind, words, round(words / (time.process_time() - start))]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("texts", type=Path)
    parser.add_argument("--model", default="starter")
    parser.add_argument("--words", type=int, default=1_000_000)
    parser.add_argument("--only", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.only:
        feature, interface = options.only
        work = (_in_spacy if interface == "spaCy" else _in_python)(feature, options.model)
        return print(json.dumps(_times(work, _texts(options.texts))))
    from benchmarks.workers import write_texts

    with tempfile.TemporaryDirectory() as folder:
        short, long = Path(folder, "short.jsonl"), Path(folder, "long.jsonl")
        short.write_text(json.dumps({"text": SENTENCE}) + "\n")
        write_texts(options.texts, long, options.words)
        print_table(["file", "words", "a second"], _kind_rows(_texts(long), Path(folder)))
        header = ["feature", "interface", "first, s", "again, ms", "words a second"]
        print_table(header, _feature_rows(options.model, short, long))


if __name__ == "__main__":
    main()
