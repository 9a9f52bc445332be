"""`ips_transformer.jsonnet` with an encoder and a schedule that a CPU can afford."""

import argparse
import json
from pathlib import Path

from transformers import AutoConfig

from benchmarks import training
from benchmarks.corpus import Corpus
from benchmarks.measuring import print_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a corpus folder")
    parser.add_argument("work", type=Path, help="for the run, which is reused")
    parser.add_argument("--encoder", default="distilbert/distilroberta-base")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--rate", type=float, default=1.5e-4, help="the encoder's learning rate")
    arguments = parser.parse_args()
    corpus = Corpus.split(arguments.corpus, arguments.work)

    size = AutoConfig.from_pretrained(arguments.encoder).hidden_size
    expression = f"ips.transformer({json.dumps(arguments.encoder)}, {size}, rate={arguments.rate})"
    settings = training.supervised(training.config(expression, corpus, corpus.tasks))
    # The last weights are kept, so nothing need be held out.
    settings["train_data_path"] = {task: str(corpus.path(task, "train")) for task in corpus.tasks}
    del settings["validation_data_path"]
    settings["trainer"].update(num_epochs=arguments.epochs, patience=None)
    archive = training.train(settings, arguments.work / "transformer")

    metrics = training.metrics(archive)
    cost = [metrics["training_duration"].split(".")[0], round(metrics["peak_worker_0_memory_MB"])]
    print_table(
        ["task", "LF", "training time", "peak MB"],
        (
            [task, training.labelled_f(training.dev_counts(archive, corpus, task)), *cost]
            for task in corpus.tasks
        ),
    )


if __name__ == "__main__":
    main()
