"""Builds the starter model. Run it again after an interruption, and it goes on where it was."""

import argparse
import gc
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from allennlp.common import Params

import ips_allennlp
from ips_allennlp import formats
from ips_allennlp.core.graph import ROLES
from recipes.examples import read_examples
from recipes.gold import gold_sentences, held_out
from recipes.packing import pack
from recipes.restyling import restyled
from recipes.runs import config, trained
from recipes.starter import labelling
from recipes.starter.features import store_features
from recipes.starter.open_text import open_sentences
from recipes.starter.vectors import STEP, write_vectors
from recipes.starter.vocabulary import write_vocabulary

_ARGUMENTS = {
    "corpora": "has redwoods-dm/, ud-ewt/, ewt-graphs/ and propbank-frames.tar.gz",
    "vectors": "the folder of spaCy's en_core_web_lg pipeline",
    "wordnet": "the folder of WordNet 3.0's data files",
    "nltk": "the `corpora` folder of NLTK's data, with gutenberg/ and state_union/",
    "work": "keeps each step's result; it needs 4 GB",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, meaning in _ARGUMENTS.items():
        parser.add_argument(name, type=lambda text: Path(text).resolve(), help=meaning)
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    # The configs name their data by relative paths, so that the model holds no path of a machine.
    os.chdir(options.work)
    # The corpora are millions of lasting objects, which the collector would scan again and again.
    gc.set_threshold(200_000)

    gold = {split: list(gold_sentences(options.corpora, split)) for split in ("train", "dev")}
    for split, sentences in gold.items():
        formats.write(sentences, f"gold.{split}.jsonl", "json")
    # Roles are the sparsest task and the slowest to learn, so their corpus is read more often.
    with_roles = [sentence for sentence in gold["train"] if ROLES in sentence.graphs]
    formats.write(2 * with_roles, "roles.twice.jsonl", "json")
    unseen = held_out(options.corpora)
    examples = read_examples(options.corpora / "propbank-frames.tar.gz", unseen)
    text = list(open_sentences(options.wordnet, options.nltk, unseen))
    if not Path("vocabulary").exists():
        write_vectors(options.vectors, Path("vectors.txt"))
        reader = Params.from_file(config("starter", "base"))["dataset_reader"]
        write_vocabulary(reader, (one for own in examples.values() for one in own), Path())
    # This run needs no teacher, so it has a core of its own while the teachers learn.
    base = ThreadPoolExecutor(1).submit(_trained, "base")
    gold_words = [one.tokens for own in gold.values() for one in own]
    store_features([*gold_words, *examples, *text], Path("features"))

    first_teacher = ips_allennlp.load(_trained("first_teacher"))
    labelling.write_labelled(labelling.label_examples(first_teacher, examples), "examples.first")
    teacher = ips_allennlp.load(_trained("teacher"))
    labelling.write_labelled(labelling.label_gold(teacher, gold["train"]), "gold.labelled")
    labelling.write_labelled(labelling.label_examples(teacher, examples), "examples.labelled")
    labelling.write_labelled(labelling.label_text(teacher, text), "text.labelled")
    base.result()
    _trained("student")
    labelled = (
        one for path in sorted(Path().glob("*.labelled.jsonl")) for one in formats.read(path)
    )
    labelling.write_labelled(restyled(labelled), "restyled")
    _trained("graduate")
    pack(
        _trained("starter"), Path("model.tar.gz"), {"embedder.token_embedder_vectors.weight": STEP}
    )
    print(f"Copy {Path('model.tar.gz').resolve()} to {ips_allennlp.STARTER}")


def _trained(name: str) -> Path:
    return trained("starter", name, ["recipes.starter.features"])


if __name__ == "__main__":
    main()
