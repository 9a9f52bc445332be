"""The plain forms that several sources share."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from ips_allennlp import formats
from ips_allennlp.core.graph import Sentence
from recipes.corpora.sources import Input, Output

SPLITS = ("train", "dev")


def copied(path: Path) -> Iterator[bytes]:
    yield path.read_bytes()


def blocks(path: Path) -> list[str]:
    """The runs of lines between blank ones."""
    return re.split(r"\n\s*\n", path.read_text("utf-8").strip("\n"))


def json_lines(records: Iterable[dict[str, Any]], in_ascii: bool = False) -> Iterator[str]:
    return (json.dumps(record, ensure_ascii=in_ascii) + "\n" for record in records)


def written(sentences: Iterable[Sentence], format: str) -> Iterator[str]:
    return map(formats.Writer(format).dumps, sentences)


def open_text(kind: str, read: Callable[..., Iterable[str]], *inputs: Input) -> Output:
    """A file with a line of JSON for each document that `read` gives."""

    def content(*paths: Path) -> Iterator[str]:
        return json_lines({"text": text} for text in read(*paths) if text.strip())

    return Output(f"open-text/{kind}.jsonl.gz", content, inputs)
