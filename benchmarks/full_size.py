"""Trains the two models that need a GPU: Table 2's, and the transformer config's.

Both keep their configs' networks, and train in mixed precision on batches that fill a GPU.
"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import ips_allennlp
from benchmarks import training
from benchmarks.corpus import Corpus, read_parts
from benchmarks.measuring import print_table, timed
from ips_allennlp import Sentence

# One sentence an update, as in the config, leaves a GPU idle. The rate grows with the batch.
PAPER = """(import 'ips_rl.jsonnet') {
  data_loader+: {batch_size: null, batch_words: 1000},
  validation_data_loader+: {batch_words: 1000},
  model+: {selection+: {max_chunk_elements: std.pow(2, 30)}},
  trainer+: {optimizer: {type: 'fused_adamw', lr: 7e-4}},
}"""
TRANSFORMER = "(import 'ips_transformer.jsonnet') {data_loader+: {batch_words: 2000}}"
DEVICE = "cuda:0"


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("model", choices=["paper", "transformer"])
    add("corpus", type=Path, help="a corpus folder; its first task is used")
    add("work", type=Path, help="for the run, which is reused and recovered")
    add("--vectors", type=Path, default="data/glove.6B.100d.txt", help="100 wide, for `paper`")
    add("--epochs", type=int, help="the most supervised epochs; default: the config's")
    add("--rl-epochs", type=int, help="default: the config's")
    add("--parts", nargs="+", default=["dev", "id", "ood"], help="to score: parts, or paths")
    return parser.parse_args()


def _config(options: argparse.Namespace, corpus: Corpus) -> training.Config:
    expression = PAPER if options.model == "paper" else TRANSFORMER
    settings = training.config(expression, corpus, corpus.tasks[:1], ("train", "dev"))
    for embedder in settings["model"]["text_field_embedder"]["token_embedders"].values():
        if "pretrained_file" in embedder:
            embedder["pretrained_file"] = str(options.vectors.resolve())
    trainer = settings["trainer"]
    policy_gradient = trainer["callbacks"][0]
    epochs = options.epochs or trainer["num_epochs"] - policy_gradient["epochs"]
    policy_gradient["epochs"] = options.rl_epochs or policy_gradient["epochs"]
    trainer["num_epochs"] = epochs + policy_gradient["epochs"]
    # A checkpoint is over a gigabyte, and an epoch well under a minute.
    trainer["checkpointer"].update(save_completed_epochs=False, save_every_num_seconds=600)
    trainer.update({"cuda_device": -1} if DEVICE == "cpu" else {"cuda_device": 0, "use_amp": True})
    return settings


def _rows(archive: Path, golds: Mapping[str, Sequence[Sentence]]) -> Iterator[list[object]]:
    counts = []
    for title, name in (("supervised", "supervised.tar.gz"), ("policy gradient", archive.name)):
        parser = ips_allennlp.load(archive.with_name(name), device=DEVICE)
        parses = [timed(partial(training.parses, parser, gold)) for gold in golds.values()]
        counts.append(list(map(training.scored, golds.values(), (own for own, _ in parses))))
        speed = sum(map(len, golds.values())) / sum(seconds for _, seconds in parses)
        yield [title, *map(training.interval, counts[-1]), round(speed)]
    yield ["gain", *map(training.gain, *counts), ""]


def main() -> None:
    options = _arguments()
    corpus = Corpus.split(options.corpus, options.work)
    golds = read_parts(options.corpus, corpus.tasks[0], options.parts)
    archive = training.train(_config(options, corpus), options.work / options.model)
    print_table(["LF", *golds, "sentences a second"], _rows(archive, golds))
    metrics = training.metrics(archive)
    epochs = metrics["policy_gradient_start_epoch"]
    cost = [epochs, metrics["epoch"] + 1 - epochs, metrics["training_duration"].split(".")[0]]
    print()
    print_table(
        ["supervised epochs", "of policy gradient", "training time", "peak MB of the GPU"],
        [[*cost, round(metrics.get("peak_gpu_0_memory_MB", 0))]],
    )


if __name__ == "__main__":
    main()
