"""*It Happened*, of Universal Decompositional Semantics: people's votes on EWT's events."""

import json
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ips_allennlp import formats
from recipes.corpora import ud_ewt
from recipes.corpora.files import json_lines
from recipes.corpora.sources import Output, Repository

SOURCE = Repository("decompositional-semantics-initiative/decomp", "973705b")

# The votes were cast on an older release. One on any other tag shows that the words have changed.
_PREDICATES = ("VERB", "AUX", "ADJ", "NOUN", "PROPN")


def _records(treebank: Path, archive: Path, ids: Path) -> Iterator[dict[str, Any]]:
    sentences = {one.id: one for one in formats.read(treebank, "conllu")}
    names = {key: own["sentence_id"] for key, own in json.loads(ids.read_bytes()).items()}
    votes = json.loads(zipfile.Path(archive, "factuality.json").read_bytes())["data"]
    for key, name in names.items():
        if key in votes and name in sentences:
            events = sorted(map(_event, votes[key].items()), key=lambda one: one["predicate"])
            tags = dict(enumerate(sentences[name].columns["upos"]))
            if all(tags.get(one["predicate"]) in _PREDICATES for one in events):
                yield {"id": name, "tokens": sentences[name].tokens, "events": events}


def _event(item: tuple[str, Any]) -> dict[str, Any]:
    """A node's name ends in the number of its word."""
    node, own = item[0], item[1]["factuality"]["factual"]
    votes = [[bool(vote), own["confidence"][voter]] for voter, vote in own["value"].items()]
    return {"predicate": int(node.rpartition("-")[2]) - 1, "votes": votes}


OUTPUTS = [
    Output(
        f"ewt-factuality/{split}.jsonl.gz",
        lambda *paths: json_lines(_records(*paths), in_ascii=True),
        [
            treebank,
            SOURCE / "decomp/data/2.0/raw/sentence/annotations/factuality.zip",
            SOURCE / "decomp/data/ud_ids.json",
        ],
    )
    for split, treebank in ud_ewt.TREEBANKS.items()
]
