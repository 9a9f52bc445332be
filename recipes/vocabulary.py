"""One vocabulary for all of a recipe's runs, so that each can start from the last one's weights."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from allennlp.common import Params
from allennlp.data import DatasetReader, Vocabulary

import ips_allennlp.plugin  # noqa: F401
from ips_allennlp.core.graph import ROLES
from ips_allennlp.plugin.readers import namespaces
from recipes.sense_vectors import write_sense_vectors

# Results list graphs in this order, and the first is the default of `to_networkx`.
_TASKS = ("enhanced", "srl", "dm", "syntax")
_MIN_COUNTS = {
    "lemma_rule_labels": 3,
    "srl_frame_labels": 2,
    "dm_frame_labels": 5,
    "srl_arc_labels": 3,
}


def write_vocabulary(
    config: Path,
    corpora: Path,
    files: Sequence[str] = (),
    min_counts: Mapping[str, int] = {},
    vectors: Mapping[str, str] = {},
) -> None:
    """From `files`, or else the config's training data. It also writes the senses' vectors.

    `vectors` names a file for each namespace whose entries are that file's.
    """
    if Path("vocabulary").exists():
        return
    settings = Params.from_file(config)
    if not (senses := Path("senses.txt")).exists():
        size = settings["model"]["sense_vectors"][ROLES]["embedding_dim"]
        write_sense_vectors(corpora / "propbank-frames.tar.gz", senses, size)
    counts: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    reader = DatasetReader.from_params(settings["dataset_reader"])
    for instance in reader.read(list(files) or sorted(set(settings["train_data_path"]))):
        instance.count_vocab_items(counts)
    added = {namespaces.TASKS: [task for task in _TASKS if task in counts[namespaces.TASKS]]}
    for namespace, path in {namespaces.senses(ROLES): senses, **vectors}.items():
        with open(path, encoding="utf-8") as lines:
            added[namespace] = [line.split(" ", 1)[0] for line in lines]
    counts = {name: own for name, own in counts.items() if name not in added}
    least = {name: own for name, own in {**_MIN_COUNTS, **min_counts}.items() if name in counts}
    Vocabulary(counts, least, tokens_to_add=added).save_to_files("vocabulary")
