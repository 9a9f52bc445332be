"""Builds the starter, which `roberta` teaches. Run again after an interruption, it goes on."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import torch

import ips_allennlp
from ips_allennlp import formats
from ips_allennlp.core.graph import ROLES, Sentence
from ips_allennlp.models import path_of
from ips_allennlp.plugin.archives import load_stored
from ips_allennlp.plugin.ips.model import IpsParser
from ips_allennlp.runtime import Parser
from recipes import gold, labelling, open_text, roberta
from recipes.examples import read_examples
from recipes.packing import pack
from recipes.restyling import lettered, mistyped, restyled
from recipes.runs import begin, config, trained, write_once
from recipes.sense_vectors import write_reduced
from recipes.vocabulary import write_vocabulary, write_words
from recipes.word_vectors import PIPELINE, STEP, write_vectors

GOLD = ("ewt", "gum", "redwoods")
_TABLES = {
    "embedder.token_embedder_vectors.weight": STEP,
    "embedder.token_embedder_words._embedder.weight": None,
}


def prepare(corpora: Path, vectors: Path, **sources: Path) -> None:
    """All that comes before the labelling."""
    roberta.write_gold(corpora)
    write_once({"text": open_text.open_text(corpora, **sources, held_out=gold.held_out(corpora))})
    write_vectors(vectors, Path("vectors.txt"), size=160)
    _write_senses(Path("senses.txt"), size=64)
    files = [f"{name}.jsonl" for name in (*GOLD, "examples")]
    write_words(_read(*GOLD, *GOLD, "examples", "text"), Path("words.txt"), count=24_000)
    write_vocabulary(
        config("starter", "student"),
        corpora,
        files,
        min_counts={"characters": 3},
        lists={"vectors": "vectors.txt", "words": "words.txt"},
    )


def _write_senses(path: Path, size: int) -> None:
    """The student's senses start from the teacher's."""
    if path.exists():
        return
    teacher, _ = load_stored(path_of("roberta"), IpsParser)
    senses = teacher.head(ROLES).senses
    write_reduced(senses.labels, senses.vectors.weight.detach().numpy(), path, size)


def label(teacher: Parser, corpora: Path) -> None:
    examples = read_examples(corpora / "propbank-frames.tar.gz", gold.held_out(corpora))
    files = {
        f"{name}.labelled": labelling.labelled(teacher, _read(name)) for name in (*GOLD, "text")
    }
    files["examples.labelled"] = labelling.labelled_examples(teacher, examples)
    copies = (copied(_read(*files)) for copied in (restyled, mistyped, lettered))
    write_once({**files, "noisy": chain.from_iterable(copies)})


def _read(*names: str) -> Iterator[Sentence]:
    for name in names:
        yield from formats.read(f"{name}.jsonl")


def main() -> None:
    folders = vars(begin(__doc__, {**roberta.CORPORA, **PIPELINE, **open_text.SOURCES}))
    work = folders.pop("work")
    prepare(**folders)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    label(ips_allennlp.load("roberta", device=device), folders["corpora"])
    trained("starter", "student")
    pack(trained("starter", "starter"), work / "model.tar.gz", _TABLES)
    print(f"The model is {work / 'model.tar.gz'}")


if __name__ == "__main__":
    main()
