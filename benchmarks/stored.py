"""Parses kept in a file, so that rules can be tried on them again without a model."""

import gzip
import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ips_allennlp import Sentence
from ips_allennlp.core.blocks import Block
from ips_allennlp.core.graph import ROLES, SYNTAX
from ips_allennlp.documents import Document
from ips_allennlp.facts import FactFinder
from ips_allennlp.formats import from_record
from ips_allennlp.runtime import Parser

# A text, or the words of one sentence.
Text = str | Sequence[str]


class StoredParses:
    """What the file lacks is parsed by the parser that `load` gives, and added to it."""

    def __init__(self, path: Path | None, load: Callable[[], Parser]) -> None:
        self._path, self._load = path, load
        lines = gzip.decompress(path.read_bytes()).splitlines() if path and path.exists() else ()
        self._records = {json.dumps(one["given"]): one for one in map(json.loads, lines)}
        self._documents: dict[str, Document] = {}

    def graphs(self, texts: Sequence[Text]) -> list[Document]:
        """Without facts."""
        keys = list(map(json.dumps, texts))
        self._add([text for key, text in zip(keys, texts, strict=True) if key not in self._records])
        for key in [key for key in keys if key not in self._documents]:
            record = self._records[key]
            sentences = list(map(_sentence, record["sentences"]))
            self._documents[key] = Document("", sentences, language=record["language"])
        return [self._documents[key] for key in keys]

    def pipe(self, texts: Sequence[Text]) -> list[Document]:
        return list(map(_with_facts, self.graphs(list(texts))))

    def parse(self, text: Text) -> Document:
        return self.pipe([text])[0]

    def _add(self, texts: list[Text]) -> None:
        if not texts:
            return
        given = (text if isinstance(text, str) else [text] for text in texts)
        documents = self._load().pipe(given, [ROLES, SYNTAX], facts=False)
        for text, document in zip(texts, documents, strict=True):
            sentences = list(map(_record, document))
            record = {"given": text, "language": document.language, "sentences": sentences}
            self._records[json.dumps(text)] = record
        if self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            lines = "".join(json.dumps(one) + "\n" for one in self._records.values())
            self._path.write_bytes(gzip.compress(lines.encode(), 6, mtime=0))


def _with_facts(document: Document) -> Document:
    find = FactFinder()
    find.foresee(document, document.language)
    return replace(
        document, sentences=[one.with_facts(find, document.language) for one in document]
    )


def _record(sentence: Sentence) -> dict[str, Any]:
    """A parse's JSON, with what the rules read and that leaves out."""
    roles = sentence.graphs[ROLES]
    own = {"happened": list(roles.happened.items()), "chances": list(roles.chances.items())}
    return {"parse": sentence.to_json(), "block": sentence.block._asdict(), **own}


def _sentence(record: dict[str, Any]) -> Sentence:
    sentence = from_record(record["parse"])
    chances = {tuple(at) if isinstance(at, list) else at: own for at, own in record["chances"]}
    roles = replace(sentence.graphs[ROLES], happened=dict(record["happened"]), chances=chances)
    graphs = {**sentence.graphs, ROLES: roles}
    return replace(sentence, graphs=graphs, block=Block(**record["block"]))
