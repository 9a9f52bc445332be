"""Time and memory of `ips parse` as its input grows, with a corpus file repeated."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import ips, print_table, repeated, run
from ips_allennlp import Sentence, formats


def rows(options: argparse.Namespace, folder: Path) -> Iterator[tuple[object, ...]]:
    corpus = [Sentence(one.tokens, one.lemmas, one.pos) for one in formats.read(options.file)]
    flags = [
        *(["--model", options.model] if options.model else []),
        *(["--task", options.task] if options.task else []),
    ]
    yield "importing AllenNLP alone", *run("-c", "import allennlp.models"), ""
    start = ips("parse", repeated(corpus, 1, folder / "in"), *flags)
    yield "1 sentence", *start, ""
    for count in (options.sentences // 10, options.sentences):
        usage = ips("parse", repeated(corpus, count, folder / "in"), *flags)
        yield f"{count:,} sentences", *usage, round(count / (usage.seconds - start.seconds))
    columns = zip(
        *(word for one in corpus for word in zip(one.tokens, one.lemmas, one.pos, strict=True)),
        strict=True,
    )
    long = Sentence(*(column[:500] for column in columns))
    yield "one of 500 words", *ips("parse", repeated([long], 1, folder / "in"), *flags), ""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--task")
    parser.add_argument("--sentences", type=int, default=100_000)
    with tempfile.TemporaryDirectory() as scratch:
        header = ["input", "seconds", "peak MB", "sentences a second after start-up"]
        print_table(header, rows(parser.parse_args(), Path(scratch)))
