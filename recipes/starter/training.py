"""The `allennlp` command, with the teacher's embedder and settings that make it faster."""

import gc
import os
import sys

from allennlp.commands import main

import recipes.starter.features  # noqa: F401

if __name__ == "__main__":
    # The LSTMs compile a kernel for each shape of batch, and by default too few are kept.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "20000")
    gc.set_threshold(200_000)
    sys.argv += ["--include-package", "ips_allennlp"]
    main()
