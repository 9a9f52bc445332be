"""The lexicon's data files: sorted lines of tab-separated fields, of which the first is the key."""

import gzip
import re
from bisect import bisect_right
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
    keys, blocks = _read(table)
    wanted = b"\n" + key.encode("utf-8", "surrogatepass") + b"\t"
    block = blocks[bisect_right(keys, wanted) - 1]
    if (start := block.find(wanted)) < 0:
        return []
    return block[start + len(wanted) :].partition(b"\n")[0].decode("utf-8").split("\t")


@cache
def _read(table: str) -> tuple[list[bytes], list[bytes]]:
    """The first key of each block of whole lines, and the blocks. Each begins with a line end."""
    data = gzip.decompress((Path(__file__).parent / "data" / f"{table}.tsv.gz").read_bytes())
    blocks = re.findall(rb"\n.{1,1000}[^\n]*", b"\n" + data, re.DOTALL)
    return [block[: block.index(b"\t") + 1] for block in blocks], blocks
