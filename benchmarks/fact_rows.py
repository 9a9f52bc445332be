"""Draws `fact` rows from real news, each with its sentence, for someone to judge.

python -m benchmarks.fact_rows CORPORA [--model MODEL] [--seed N] [--rows N] [--file FILE]
"""

import argparse
import gzip
import json
import random
from pathlib import Path

import ips_allennlp
from ips_allennlp.propositions import Triple


def _row(triple: Triple) -> str:
    """As a user reads it: with its entities' names."""
    further = (text for _, text in triple.further_resolved)
    return " | ".join((triple.subject_entity, triple.relation, triple.object_entity, *further))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("--model")
    arguments.add_argument("--seed", type=int, default=0)
    arguments.add_argument("--rows", type=int, default=100)
    arguments.add_argument("--file", default="events/news.dev.jsonl.gz", help="within CORPORA")
    options = arguments.parse_args()
    lines = gzip.decompress((options.corpora / options.file).read_bytes())
    texts = (json.loads(line)["text"] for line in lines.splitlines())
    parser = ips_allennlp.load(options.model, language="en")
    rows = [
        f"{_row(triple)}\t{' '.join((sentence.readable_text or '').split())}"
        for document in parser.pipe(texts, facts=True)
        for sentence in document
        for triple in sentence.triples
        if triple.status == "fact"
    ]
    for number, row in enumerate(random.Random(options.seed).sample(rows, options.rows), 1):
        print(number, row, sep="\t")


if __name__ == "__main__":
    main()
