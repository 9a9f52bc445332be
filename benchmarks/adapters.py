"""Words a second of training `roberta`'s config, with its base in each precision.

`work` is the folder in which `python -m recipes.roberta` has begun. The precisions take turns on
the same batches, on one thread, and each step has both passes and the optimizer's. The last
column compares the adapters' gradient on those batches with float32's.
"""

import argparse
import os
import time
from itertools import islice
from pathlib import Path

import torch
from allennlp.common import Params
from allennlp.common.util import import_module_and_submodules
from allennlp.data import DataLoader, DatasetReader, Vocabulary
from allennlp.models import Model
from allennlp.training.optimizers import Optimizer

from benchmarks.measuring import print_table
from ips_allennlp.plugin.modules._integers import has_integer_products
from ips_allennlp.plugin.modules.bilstm import has_fast_bfloat16


class Learner:
    def __init__(self, config: Params, vocab: Vocabulary, precision: str) -> None:
        config = config.duplicate()
        embedder = config.params["model"]["text_field_embedder"]["token_embedders"]["pieces"]
        embedder.update(int8=precision == "int8", bfloat16=precision == "bfloat16")
        torch.manual_seed(0)
        self.model = Model.from_params(config["model"], vocab=vocab).train()
        learning = [one for one in self.model.named_parameters() if one[1].requires_grad]
        settings = config["trainer"]["optimizer"]
        self.optimizer = Optimizer.from_params(settings, model_parameters=learning)
        # With a rate of zero, every precision's gradient is at the same weights.
        for group in self.optimizer.param_groups:
            group["lr"] = 0

    def step(self, batch: dict) -> tuple[float, torch.Tensor]:
        """Its CPU seconds, and the adapters' gradient."""
        torch.manual_seed(0)
        start = time.process_time()
        self.optimizer.zero_grad()
        self.model(**batch)["loss"].backward()
        self.optimizer.step()
        seconds, adapters = time.process_time() - start, self.model.embedder.parameters()
        return seconds, torch.cat([one.grad.flatten() for one in adapters if one.requires_grad])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--steps", type=int, default=5)
    options = parser.parse_args()
    os.chdir(options.work)
    import_module_and_submodules("ips_allennlp.plugin")
    torch.set_num_threads(1)
    config, vocab = (
        Params.from_file("english_treebanks.jsonnet"),
        Vocabulary.from_files("vocabulary"),
    )
    reader = DatasetReader.from_params(config.duplicate()["dataset_reader"])
    settings = {"type": "word_budget", "batch_words": 1000, "shuffle": True, "quiet": True}
    reader.max_instances = 2000
    loader = DataLoader.from_params(Params(settings), reader=reader, data_path="ewt.jsonl")
    loader.index_with(vocab)
    first, *batches = islice(loader, 1 + options.steps)

    has = {"float32": True, "bfloat16": has_fast_bfloat16(), "int8": has_integer_products()}
    learners = {name: Learner(config, vocab, name) for name in has if has[name]}
    for learner in learners.values():
        learner.step(first)
    turns = [{name: own.step(batch) for name, own in learners.items()} for batch in batches]
    words = sum(int(batch["lengths"].sum()) for batch in batches)
    speeds = {name: words / sum(turn[name][0] for turn in turns) for name in learners}
    rows = []
    for name, speed in speeds.items():
        cosines = (torch.cosine_similarity(turn[name][1], turn["float32"][1], 0) for turn in turns)
        rows.append((name, round(speed), speed / speeds["float32"], float(min(cosines))))
    print_table(["base", "words a second", "against float32", "least cosine"], rows)


if __name__ == "__main__":
    main()
