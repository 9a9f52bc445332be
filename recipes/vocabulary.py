"""One vocabulary for all of a recipe's runs, so that each can start from the last one's weights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from allennlp.common import Params
from allennlp.data import DatasetReader, Vocabulary

import ips_allennlp.plugin  # noqa: F401
from ips_allennlp.core.graph import ROLES, Sentence
from ips_allennlp.plugin.readers import namespaces
from ips_allennlp.text import plain_spelling
from recipes.sense_vectors import write_sense_vectors

Counts = dict[str, dict[str, int]]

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
    lists: Mapping[str, str] = {},
) -> None:
    """From `files`, or else the config's training data. It also writes the senses' vectors.

    `lists` names a file for each namespace whose entries begin that file's lines.
    """
    if Path("vocabulary").exists():
        return
    settings = Params.from_file(config)
    if not (senses := Path("senses.txt")).exists():
        size = settings["model"]["sense_vectors"][ROLES]["embedding_dim"]
        write_sense_vectors(corpora / "propbank-frames.tar.gz", senses, size)
    counts = _counts(settings, files)
    added = {namespaces.TASKS: [task for task in _TASKS if task in counts[namespaces.TASKS]]}
    added |= listed({namespaces.senses(ROLES): str(senses), **lists})
    _write(counts, added, {**_MIN_COUNTS, **min_counts})


def write_extended(config: Path, kept: dict[str, list[str]], min_counts: Mapping[str, int]) -> None:
    """The namespaces that are `kept` as they are, and the others from the config's data."""
    _write(_counts(Params.from_file(config), ()), kept, min_counts)


def _counts(settings: Params, files: Sequence[str]) -> Counts:
    counts: Counts = defaultdict(lambda: defaultdict(int))
    reader = DatasetReader.from_params(settings["dataset_reader"])
    for instance in reader.read(list(files) or settings["train_data_path"]):
        instance.count_vocab_items(counts)
    return counts


def _write(counts: Counts, added: dict[str, list[str]], min_counts: Mapping[str, int]) -> None:
    counts = {name: own for name, own in counts.items() if name not in added}
    least = {name: own for name, own in min_counts.items() if name in counts}
    Vocabulary(counts, least, tokens_to_add=added).save_to_files("vocabulary")


def listed(files: Mapping[str, str]) -> dict[str, list[str]]:
    lines = {name: Path(path).read_text("utf-8").split("\n")[:-1] for name, path in files.items()}
    return {name: [line.partition(" ")[0] for line in own] for name, own in lines.items()}


def write_words(sentences: Iterable[Sentence], path: Path, count: int) -> None:
    """The commonest, in lower case."""
    words = Counter(plain_spelling(word).lower() for one in sentences for word in one.tokens)
    path.write_text("".join(f"{word}\n" for word, _ in words.most_common(count)), "utf-8")
