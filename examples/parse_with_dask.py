"""Parses a file on Dask workers: python examples/parse_with_dask.py INPUT OUTPUT [ARCHIVE]

Text is read as one sentence a line. For a cluster, give `Client` its scheduler's address.
"""

import sys
from collections import deque
from collections.abc import Iterator
from itertools import islice

from dask.distributed import Client

import ips_allennlp
from ips_allennlp import Sentence, formats
from ips_allennlp.runtime import Parser

WORKERS, CHUNK = 2, 500


def parse_chunk(parser: Parser, sentences: list[Sentence]) -> list[Sentence]:
    return list(parser.parse_sentences(sentences))


def parses(client: Client, parser: Parser, sentences: Iterator[Sentence]) -> Iterator[Sentence]:
    """In order, with only a few chunks in flight, so that memory stays bounded."""
    shared = client.scatter(parser, broadcast=True, hash=False)
    running: deque = deque()
    while chunk := list(islice(sentences, CHUNK)):
        running.append(client.submit(parse_chunk, shared, chunk, pure=False))
        if len(running) > 2 * WORKERS:
            yield from running.popleft().result()
    for future in running:
        yield from future.result()


if __name__ == "__main__":
    source, target, *archive = sys.argv[1:]
    with Client(
        n_workers=WORKERS, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as local:
        formats.write(
            parses(local, ips_allennlp.load(*archive), formats.read(source)), target, "json"
        )
