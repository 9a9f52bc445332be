"""Prints the race's LF table from a folder of counts, which may come from several machines.

SYSTEM.json maps each part of the corpus to every sentence's gold, system and correct arcs.
"""

import argparse
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from benchmarks import training
from benchmarks.measuring import print_table
from benchmarks.training import Counts

ByPart = Mapping[str, Counts]


def keep_counts(folder: Path, system: str, counts: ByPart) -> None:
    folder.mkdir(exist_ok=True)
    # A part may be a path, whose start differs between machines.
    named = {"/".join(Path(part).parts[-2:]): own for part, own in counts.items()}
    (folder / f"{system}.json").write_text(json.dumps(named, separators=(",", ":")) + "\n")


def print_scores(folder: Path) -> None:
    counts = {file.stem: json.loads(file.read_text()) for file in sorted(folder.glob("*.json"))}
    if not counts:
        raise SystemExit(f"{folder}: there is no SYSTEM.json here")
    golds: dict[str, list[int]] = {}
    for system, by_part in counts.items():
        for part, by_sentence in by_part.items():
            own = [gold for gold, _, _ in by_sentence]
            if golds.setdefault(part, own) != own:
                raise SystemExit(f"{folder / system}.json: its {part} is not the other systems'")
    print_table(["LF", *golds], _rows(counts, list(golds)))


def _rows(counts: Mapping[str, ByPart], parts: list[str]) -> Iterator[list[str]]:
    for system, own in counts.items():
        yield [system, *(training.interval(own[part]) if part in own else "" for part in parts)]
    ours = counts.get("ips", {})
    for system, own in counts.items():
        if ours and own is not ours:
            gains = {part: training.gain(own[part], ours[part]) for part in own.keys() & ours}
            yield [f"ips less {system}", *(gains.get(part, "") for part in parts)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="such as WORK/counts of benchmarks.peers")
    print_scores(parser.parse_args().folder)
