"""Builds the `roberta` model. Run it again after an interruption, and it goes on where it was."""

import argparse
import os
from pathlib import Path

from allennlp.common import Params

from recipes.packing import pack
from recipes.roberta.data import write_corpora, write_vocabulary
from recipes.runs import config, trained
from recipes.sense_vectors import write_sense_vectors

_LIBRARY = "roberta"
_ARGUMENTS = {
    "corpora": "has redwoods-dm/, ud-ewt/, ewt-graphs/, ewt-spans/, ewt-factuality/, gum/, carb/ "
    "and propbank-frames.tar.gz",
    "work": "keeps each step's result; it needs 1 GB",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, meaning in _ARGUMENTS.items():
        parser.add_argument(name, type=lambda text: Path(text).resolve(), help=meaning)
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    # The configs name their data by relative paths, so that the model holds no path of a machine.
    os.chdir(options.work)
    # Each of a run's two processes has one core.
    os.environ.setdefault("OMP_NUM_THREADS", "1")

    settings = Params.from_file(config(_LIBRARY, "supervised"))
    write_corpora(options.corpora)
    if not (vectors := Path("senses.txt")).exists():
        size = settings["model"]["sense_vectors"]["srl"]["embedding_dim"]
        write_sense_vectors(options.corpora / "propbank-frames.tar.gz", vectors, size)
    if not Path("vocabulary").exists():
        write_vocabulary(settings["dataset_reader"], sorted(set(settings["train_data_path"])))
    trained(_LIBRARY, "supervised")
    pack(trained(_LIBRARY, "roberta"), Path("model.tar.gz"))
    print(f"The model is {Path('model.tar.gz').resolve()}")


if __name__ == "__main__":
    main()
