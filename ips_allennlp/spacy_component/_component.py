"""The pipeline component, and how it is saved."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Optional, Union

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch, raise_error

from ips_allennlp import STARTER, Limits, load, models
from ips_allennlp.core.files import writing
from ips_allennlp.spacy_component._propositions import set_entity_groups, set_names
from ips_allennlp.spacy_component._sentences import document_from
from ips_allennlp.spacy_component._storage import set_document

ErrorHandler = Callable[[str, Any, list[Doc], Exception], Any]

DEFAULT_CONFIG = {
    "archive": None,
    "tasks": None,
    "device": "cpu",
    "int8": False,
    "threads": None,
    "min_confidence": None,
    "limits": None,
    "language": None,
    "entities": True,
}
_ARCHIVE = "model.tar.gz"


class IpsComponent:
    """Sets `doc._.ips` to a `Document`, and `sentence._.ips` to a `ParsedSentence`.

    Each entity is a span group, `doc.spans["ips_entity_1"]`, whose spans have its name as label.
    A Doc without `ents` gets the model's names as those. It keeps the pipeline's words, sentences
    and tags, unless the text has markup. `options` are those of `ips_allennlp.load`.
    """

    def __init__(
        self,
        archive: str | None,
        tasks: list[str] | None,
        device: str,
        *,
        name: str = "ips",
        **options: Any,
    ) -> None:
        self.name = name
        # This is the archive's path, or after `from_bytes` its content.
        self._archive: str | bytes = archive or STARTER
        self._tasks = tasks
        self._options = {"device": device, **options}
        # A saved pipeline's archive has lost its name, by which its coreference model is found.
        if self._options.get("entities", True) is True and archive in models.BUNDLED:
            self._options["entities"] = models.coreference_for(archive)
        self._error_handler: ErrorHandler = raise_error

    @cached_property
    def _parser(self) -> Any:
        # Loaded late, because `spacy.load` points at the saved archive only after making this.
        if not isinstance(self._archive, bytes):
            return load(self._archive, **self._options)
        with tempfile.TemporaryDirectory() as folder:
            self.to_disk(folder)
            return load(Path(folder, _ARCHIVE), **self._options)

    def __call__(self, doc: Doc) -> Doc:
        self._parse([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        """A Doc that cannot be parsed goes to the error handler, and the others go on."""
        for batch in minibatch(docs, batch_size):
            # A bad archive or task is no fault of one Doc, so no handler may hide it.
            self._parser.checked_tasks(self._tasks)
            try:
                self._parse(batch)
            except Exception:
                # Parsing them singly shows which Doc is at fault.
                batch = filter(self._parse_or_report, batch)
            yield from batch

    def _parse_or_report(self, doc: Doc) -> bool:
        try:
            self._parse([doc])
        except Exception as error:
            self._error_handler(self.name, self, [doc], error)
            return False
        return True

    def _parse(self, docs: Sequence[Doc]) -> None:
        documents = self._parser.pipe(map(document_from, docs), self._tasks)
        for doc, document in zip(docs, documents, strict=True):
            set_document(doc, document)
            set_entity_groups(doc, document)
            set_names(doc, document)

    def get_error_handler(self) -> ErrorHandler:
        return self._error_handler

    def set_error_handler(self, error_handler: ErrorHandler) -> None:
        self._error_handler = error_handler

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        """Saves the archive with the pipeline, so that it parses alike wherever it is loaded."""
        content = self.to_bytes()
        Path(path).mkdir(parents=True, exist_ok=True)
        with writing(Path(path, _ARCHIVE)) as stream:
            stream.write(content)

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> "IpsComponent":
        """It reads the archive now, since the folder may be gone by the first parse."""
        return self.from_bytes(Path(path, _ARCHIVE).read_bytes())

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        if isinstance(self._archive, bytes):
            return self._archive
        return _archive_file(self._archive).read_bytes()

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> "IpsComponent":
        self._archive = bytes(content)
        self.__dict__.pop("_parser", None)
        return self


def _archive_file(archive: str) -> Path:
    path = Path(models.path_of(archive))
    return path / _ARCHIVE if path.is_dir() else path


def make_ips(
    nlp: Language,
    name: str,
    archive: Optional[str],
    tasks: Optional[list[str]],
    device: str,
    int8: bool = False,
    threads: Optional[int] = None,
    min_confidence: Optional[float] = None,
    limits: Optional[dict[str, int]] = None,
    language: Optional[str] = None,
    entities: Union[bool, str] = True,
) -> IpsComponent:
    component = IpsComponent(
        archive,
        tasks,
        device,
        name=name,
        int8=int8,
        threads=threads,
        min_confidence=min_confidence,
        language=language,
        entities=entities,
        limits=Limits(**limits) if limits else None,
    )
    component.set_error_handler(nlp.default_error_handler)
    return component
