"""Time and memory of the commands that need no model, on a corpus folder's dm.dev.sdp repeated."""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.corpus import dev_file
from benchmarks.measuring import ips, print_table, repeated
from ips_allennlp import formats


def rows(corpus: Path, folder: Path) -> Iterator[tuple[object, ...]]:
    gold = list(formats.read(dev_file(corpus)))
    system = [
        replace(one, graphs={"dm": replace(one.graph(), edges=one.graph().edges[1:])})
        for one in gold
    ]
    for command, count in (
        ("score", 1),
        ("score", 3_500),
        ("score", 35_000),
        ("compare", 1),
        ("compare", 1_500),
    ):
        files = [repeated(gold, count, folder / "gold"), repeated(system, count, folder / "system")]
        yield f"`ips {command}`", count, *ips(command, *files, *files[: command == "compare"])
    yield "`ips convert`", 1, *ips("convert", repeated(gold, 1, folder / "gold"), "--to", "json")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        print_table(
            ["command", "sentences", "seconds", "peak MB"],
            rows(parser.parse_args().corpus, Path(scratch)),
        )
