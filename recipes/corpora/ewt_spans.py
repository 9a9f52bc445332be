"""PropBank's arguments as phrases. Its release has no words, so they are the treebank's."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ips_allennlp import formats
from ips_allennlp.core.graph import Sentence
from recipes.corpora import ud_ewt
from recipes.corpora.files import SPLITS, blocks, json_lines
from recipes.corpora.sources import Output, Repository

SOURCE = Repository("propbank/propbank-release", "4abade0b")

_SENSE, _FIRST_ROLES = 7, 8


def _records(listing: Path, treebank: Path, propbank: Path) -> Iterator[dict[str, Any]]:
    for name in listing.read_text("utf-8").split():
        genre, document = name.removesuffix(".conllu").split("/")
        sentences = list(formats.read(treebank / name, "conllu"))
        for path in sorted(propbank.glob(f"{genre}/*/{document}.gold_skel")):
            yield from _aligned(sentences, blocks(path))


def _aligned(sentences: list[Sentence], tables: list[str]) -> Iterator[dict[str, Any]]:
    """A document or a sentence that the treebank has since split otherwise is left out."""
    if len(sentences) != len(tables):
        return
    for sentence, table in zip(sentences, tables, strict=True):
        rows = [line.split() for line in table.splitlines()]
        if len(rows) == len(sentence.tokens):
            propositions = list(_propositions(rows))
            yield {"id": sentence.id, "tokens": sentence.tokens, "propositions": propositions}


def _propositions(rows: list[list[str]]) -> Iterator[dict[str, Any]]:
    columns = list(zip(*rows, strict=True))
    senses = {word: sense for word, sense in enumerate(columns[_SENSE]) if sense != "-"}
    for (word, sense), column in zip(senses.items(), columns[_FIRST_ROLES:], strict=False):
        yield {"predicate": word, "sense": sense, "arguments": list(_arguments(column))}


def _arguments(column: Sequence[str]) -> Iterator[dict[str, Any]]:
    role, start = "", 0
    for word, cell in enumerate(column):
        if opened := re.match(r"\(([^*]+)", cell):
            role, start = opened[1], word
        if cell.endswith(")") and role != "V":
            yield {"role": role, "start": start, "end": word + 1}


OUTPUTS = [
    Output(
        f"ewt-spans/{split}.jsonl.gz",
        lambda *paths: json_lines(_records(*paths)),
        [
            ud_ewt.SOURCE / f"not-to-release/file-lists/files.{split}",
            ud_ewt.SOURCE / "not-to-release/sources",
            SOURCE / "data/google/ewt",
        ],
    )
    for split in SPLITS
]
