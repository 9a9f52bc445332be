"""`nlp.add_pipe("ips")`. spaCy imports this through an entry point, so it imports little itself."""

import json
import shutil
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Optional

from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span
from spacy.util import minibatch

import ips_allennlp
from ips_allennlp.formats import from_record
from ips_allennlp.graph import Origin, Sentence
from ips_allennlp.results import Document, ParsedSentence

# Parses are stored as plain JSON, so that a Doc can be serialized with them.
_KEY = "ips_allennlp"
_ARCHIVE = "model.tar.gz"


def _document(doc: Doc) -> Document | None:
    records = doc.user_data.get(_KEY)
    if records is None:
        return None
    return Document(doc.text, (from_record(json.loads(record), Origin()) for record in records))


def _sentence(span: Span) -> ParsedSentence | None:
    inside = (
        own
        for own in _document(span.doc) or ()
        if span.start_char <= own.text_start < span.end_char
    )
    return next(inside, None)


Doc.set_extension("ips", getter=_document, force=True)
Span.set_extension("ips", getter=_sentence, force=True)


class IpsComponent:
    """Sets `doc._.ips` to a `Document`, and `sentence._.ips` to a `ParsedSentence`.

    It keeps the pipeline's words, sentences and tags. Whitespace tokens are left out.
    """

    def __init__(self, archive: str | None, tasks: list[str] | None, device: str) -> None:
        self._archive = archive
        self._tasks = tasks
        self._device = device

    @cached_property
    def _parser(self) -> Any:
        # Loaded late, because `spacy.load` points at the saved archive only after making this.
        return ips_allennlp.load(self._archive, device=self._device)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            inputs = [list(_sentences(doc)) for doc in batch]
            parses = self._parser.parse_sentences(
                (one for own in inputs for one in own), self._tasks
            )
            for doc, own in zip(batch, inputs, strict=True):
                doc.user_data[_KEY] = [json.dumps(next(parses).to_json()) for _ in own]
                yield doc

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        """Saves the archive with the pipeline, so that it parses alike wherever it is loaded."""
        source, target = Path(self._archive or ips_allennlp.STARTER), Path(path, _ARCHIVE)
        source = source / _ARCHIVE if source.is_dir() else source
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.resolve() != target.resolve():
            shutil.copyfile(source, target)

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> "IpsComponent":
        self._archive = str(Path(path, _ARCHIVE).resolve())
        self.__dict__.pop("_parser", None)
        return self


def _sentences(doc: Doc) -> Iterator[Sentence]:
    if not doc.has_annotation("SENT_START"):
        Sentencizer()(doc)
    for span in doc.sents:
        if words := [word for word in span if not word.is_space]:
            lemmas, tags = tuple(word.lemma_ for word in words), tuple(word.tag_ for word in words)
            yield Sentence(
                tuple(word.text for word in words),
                lemmas if all(lemmas) else None,
                tags if all(tags) else None,
                text=doc[words[0].i : words[-1].i + 1].text,
                offsets=tuple((word.idx, word.idx + len(word)) for word in words),
                text_start=words[0].idx,
            )


def make_ips(
    nlp: Language, name: str, archive: Optional[str], tasks: Optional[list[str]], device: str
) -> IpsComponent:
    return IpsComponent(archive, tasks, device)


Language.factory(
    "ips", default_config={"archive": None, "tasks": None, "device": "cpu"}, func=make_ips
)
