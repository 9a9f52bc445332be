"""Table 2's model: one training step, and decoding against the literal equations.

An untrained model would select nearly every arc. So both decoders get the same bonus on a
sentence's gold arcs and on NULL, which makes them do the work of a trained one. The model's own
scores still decide each arc's step and probability, and those are compared.
"""

import argparse
import functools
import resource
from itertools import islice
from pathlib import Path

import torch
from allennlp.common import Params
from allennlp.common.params import remove_keys_from_params
from allennlp.data import DatasetReader, Vocabulary
from allennlp.models import Model

from benchmarks.corpus import dev_file
from benchmarks.measuring import print_table, timed
from ips_allennlp.plugin.ips._rows import NULL, gold_matrix
from tests.ips.literal import Literal
from tests.models import tensors
from tests.runs import config


def bonus(batch: dict) -> torch.Tensor:
    """(batch, words, transitions)"""
    mask = torch.arange(int(batch["lengths"].max())) < batch["lengths"][:, None]
    table = 10.0 * gold_matrix(batch["graphs"]["dm"]["arcs"], mask)
    table[..., NULL] = 5.0
    return table


def parse_fast(model: Model, batch: dict) -> dict:
    table, graphs = bonus(batch), type(model).graphs(model)
    step = graphs["step.0"]

    @functools.wraps(step)
    def steered(**inputs: torch.Tensor) -> dict:
        return {"scores": step(**inputs)["scores"] + table[inputs["sentence"], inputs["word"]]}

    model.graphs = lambda: {**graphs, "step.0": steered}
    (parse,) = model.parse_batch(batch, [["dm"]])
    return {(*edge[:3], edge.step): edge.probability for edge in parse.graph().edges}


def parse_literally(model: Model, batch: dict) -> dict:
    literal, table = Literal(model, "dm", batch["words"]), bonus(batch)[0]
    literal.scores = lambda graph: Literal.scores(literal, graph) + table
    return literal.parse(acyclic=True)[1]


def main(corpus: Path, count: int) -> None:
    settings = Params(config("paper/ips.jsonnet"))
    remove_keys_from_params(settings)
    reader = DatasetReader.from_params(settings["validation_dataset_reader"])
    instances = list(reader.read(dev_file(corpus)))
    torch.manual_seed(0)
    model = Model.from_params(settings["model"], vocab=Vocabulary.from_instances(instances))
    batches = [tensors(model, [instance]) for instance in islice(instances, 1, count + 1)]
    optimizer = torch.optim.Adam(model.parameters(), 1e-6)

    def step() -> None:
        model(**batches[0])["loss"].backward()
        optimizer.step()

    size = sum(parameter.numel() for parameter in model.parameters()) / 1e6
    print(
        f"{size:.0f}M parameters; "
        f"a training step on {batches[0]['lengths'].item()} words: {timed(step)[1]:.1f} s"
    )
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB\n")
    model.eval()
    with torch.no_grad():
        fast, fast_seconds = timed(lambda: [parse_fast(model, batch) for batch in batches])
        slow, slow_seconds = timed(lambda: [parse_literally(model, batch) for batch in batches])
    same = sum(
        a.keys() == b.keys() and all(abs(a[arc] - b[arc]) < 1e-3 for arc in a)
        for a, b in zip(fast, slow, strict=True)
    )
    print_table(
        ["seconds a sentence, fast", "literal", "ratio", "same arcs, steps and probabilities"],
        [
            (
                fast_seconds / count,
                slow_seconds / count,
                slow_seconds / fast_seconds,
                f"{same} of {count}",
            )
        ],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--sentences", type=int, default=15)
    options = parser.parse_args()
    main(options.corpus, options.sentences)
