"""The lexicon's data files: sorted lines of tab-separated fields, of which the first is the key."""

import gzip
from bisect import bisect_left
from functools import cache
from pathlib import Path

# How many answers each look-up remembers. Running text draws on far fewer words than this.
CACHE_SIZE = 1 << 15
# No word of the lexicon is longer. Longer ones are not remembered, which bounds memory.
LONGEST_WORD = 64


def look_up(table: str, key: str) -> list[str]:
    """The fields that follow a key, or none if the table lacks it.

    A table is searched as bytes, since making a dictionary of it would cost far more time and
    memory than all the look-ups of a short run.
    """
    data = _read(table)

    def line_at(place: int) -> bytes:
        return data[data.rfind(b"\n", 0, place) + 1 : data.find(b"\n", place)]

    wanted = key.encode("utf-8", "surrogatepass") + b"\t"
    line = line_at(bisect_left(range(len(data) - 1), wanted, key=line_at))
    return line[len(wanted) :].decode("utf-8").split("\t") if line.startswith(wanted) else []


@cache
def _read(table: str) -> bytes:
    return gzip.decompress((Path(__file__).parent / "data" / f"{table}.tsv.gz").read_bytes())
