"""The `allennlp` command, with the teacher's embedder and settings that make it faster."""

import gc
import sys

import torch
from allennlp.commands import main

import recipes.starter.features  # noqa: F401

if __name__ == "__main__":
    # Products in bfloat16 where the CPU has it, as in the encoder's LSTMs.
    torch.set_float32_matmul_precision("medium")
    gc.set_threshold(200_000)
    sys.argv += ["--include-package", "ips_allennlp"]
    main()
