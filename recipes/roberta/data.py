"""The files that the runs of `training_configs/roberta.libsonnet` read."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from allennlp.common import Params
from allennlp.data import DatasetReader, Vocabulary

import ips_allennlp
import ips_allennlp.plugin
from ips_allennlp import formats
from ips_allennlp.core.graph import ROLES, SYNTAX, Sentence
from ips_allennlp.plugin.readers import namespaces
from recipes import gold
from recipes.examples import example_roles, read_examples
from recipes.restyling import restyled

# Results list graphs in this order, as the starter's do.
_TASKS = ("enhanced", "srl", "dm", "syntax")
_MIN_COUNTS = {
    "lemma_rule_labels": 3,
    "srl_frame_labels": 2,
    "dm_frame_labels": 5,
    "srl_arc_labels": 3,
}


def write_corpora(corpora: Path) -> None:
    ewt, gum = list(gold.ewt_with_phrases(corpora, "train")), list(gold.gum(corpora, "train"))
    files = {
        "ewt": ewt,
        "gum": gum,
        "redwoods": gold.redwoods(corpora, "train"),
        "restyled": restyled(one for one in (*ewt, *gum) if SYNTAX in one.graphs),
        "examples": _examples(corpora),
        "dev": (*gold.ewt_with_phrases(corpora, "dev"), *gold.redwoods(corpora, "dev")),
    }
    for name, sentences in files.items():
        if not (path := Path(f"{name}.jsonl")).exists():
            formats.write(sentences, path, "json")


def _examples(corpora: Path) -> Iterator[Sentence]:
    """The starter gives only the phrases' head words, and the lemmas that list the senses."""
    examples = read_examples(corpora / "propbank-frames.tar.gz", gold.held_out(corpora))
    for parse in ips_allennlp.load().parse_sentences(map(Sentence, examples), [SYNTAX]):
        yield replace(parse, graphs={ROLES: example_roles(parse, examples[parse.tokens])})


def write_vocabulary(reader: Params, files: list[str]) -> None:
    """One for all the runs. It has every sense with a vector, whether or not the data has."""
    counts: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for instance in DatasetReader.from_params(reader).read(files):
        instance.count_vocab_items(counts)
    del counts[namespaces.TASKS]
    with open("senses.txt", encoding="utf-8") as lines:
        senses = [line.split(" ", 1)[0] for line in lines]
    added = {namespaces.TASKS: list(_TASKS), namespaces.senses(ROLES): senses}
    Vocabulary(counts, _MIN_COUNTS, tokens_to_add=added).save_to_files("vocabulary")
