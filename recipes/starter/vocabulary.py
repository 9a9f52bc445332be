"""One vocabulary for all the runs, so that each can start from the weights of the last."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from allennlp.common import Params
from allennlp.data import DatasetReader, Vocabulary

import ips_allennlp.plugin  # noqa: F401
from ips_allennlp.lexicon.rewriting import sense_rule
from ips_allennlp.text import plain_spelling
from recipes.examples import Example

# Results list graphs in this order, and the first is the default of `to_networkx`.
_TASKS = ("enhanced", "srl", "dm", "syntax")
_MIN_COUNTS = {
    "words": 4,
    "characters": 3,
    "lemma_rule_labels": 3,
    "srl_frame_labels": 2,
    "dm_frame_labels": 5,
}


def write_vocabulary(reader: Params, examples: Iterable[Example], work: Path) -> None:
    counts: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for instance in DatasetReader.from_params(reader).read(str(work / "gold.train.jsonl")):
        instance.count_vocab_items(counts)
    for example in examples:
        counts["srl_frame_labels"][sense_rule(example.sense)] += 1
        for word in example.tokens:
            counts["words"][plain_spelling(word).lower()] += 1
    del counts["vectors"], counts["task_labels"]
    with (work / "vectors.txt").open(encoding="utf-8") as lines:
        added = {"task_labels": list(_TASKS), "vectors": [line.split(" ", 1)[0] for line in lines]}
    Vocabulary(counts, _MIN_COUNTS, tokens_to_add=added).save_to_files(str(work / "vocabulary"))
