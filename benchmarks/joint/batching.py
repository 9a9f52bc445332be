"""The joint parser's batched training and decoding against the one-sentence reference."""

import argparse
from itertools import islice

import torch

from benchmarks.measuring import print_table, timed
from ips_allennlp.core.batching import batches_by_length
from ips_allennlp.plugin.archives import load_model
from ips_allennlp.plugin.joint._learning import Lesson
from tests.joint.reference import Reference
from tests.models import tensors


def main(archive: str, file: str, count: int) -> None:
    model, reader = load_model(archive)
    instances = list(islice(reader.read(file), count))
    lengths = [len(instance["words"]) for instance in instances]
    singles = [tensors(model, [instance]) for instance in instances]
    groups = {words: batches_by_length(lengths, words) for words in (500, 2000)}
    batches = {
        words: [tensors(model, [instances[place] for place in own]) for own in groups[words]]
        for words in groups
    }

    def train_batched() -> None:
        for batch in batches[500]:
            encoded = model.encode(batch["words"], batch["lengths"], batch["inputs"])
            model.loss(encoded, batch["inputs"], list(map(Lesson, batch["derivations"]))).backward()

    def train_singly() -> None:
        for single in singles:
            Reference(model, single).loss(single["derivations"][0]).backward()

    def parse_batched() -> list:
        parses = (
            parse
            for batch in batches[2000]
            for parse in model.parse_batch(batch, [model.tasks] * len(batch["inputs"]))
        )
        places = (place for group in groups[2000] for place in group)
        return [
            graphs
            for _, graphs in sorted(zip(places, (parse.graphs for parse in parses), strict=True))
        ]

    training = [timed(function)[1] for function in (train_batched, train_singly)]
    with torch.no_grad():
        fast, fast_seconds = timed(parse_batched)
        slow, slow_seconds = timed(lambda: [Reference(model, single).parse() for single in singles])
    rows = {"loss and gradients": training, "decoding": (fast_seconds, slow_seconds)}
    print_table(
        ["sentences a second", "batched", "one at a time", "ratio"],
        [(name, len(singles) / a, len(singles) / b, b / a) for name, (a, b) in rows.items()],
    )
    print(
        f"\nidentical parses: {sum(a == b for a, b in zip(fast, slow, strict=True))} of {len(fast)}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive")
    parser.add_argument("file")
    parser.add_argument("--sentences", type=int, default=200)
    options = parser.parse_args()
    main(options.archive, options.file, options.sentences)
