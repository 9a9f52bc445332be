"""Counts what is in a language that the model lacks, and tells the user of all that was left."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from ips_allennlp.documents import Document
from ips_allennlp.models import BUNDLED
from ips_allennlp.runtime.steps._step import LANGUAGE
from ips_allennlp.text import language_name

logger = logging.getLogger(__name__)

_MOST_NAMED = 10


class _Named:
    """The first few of any number of things."""

    def __init__(self) -> None:
        self._names: list[str] = []
        self.count = 0

    def add(self, name: str) -> None:
        self.count += 1
        if len(self._names) < _MOST_NAMED:
            self._names.append(name)

    def listed(self, separator: str) -> str:
        rest = self.count - len(self._names)
        return separator.join(self._names) + f" and {rest:,} more" * bool(rest)


@dataclass(frozen=True)
class CountLeftOut:
    """`languages` are those that are parsed, or None if any is."""

    languages: tuple[str, ...] | None
    needs = (LANGUAGE,)
    gives = ()

    def __call__(self, parts: Iterable[Document]) -> Iterator[Document]:
        for part in parts:
            if part and part.language and self.languages and part.language not in self.languages:
                part = replace(part, left_out={part.language: len(part)})
            yield part


class LeftOut:
    """Is shown each part of a run, whichever process parsed it, and warns once at the end."""

    def __init__(self, languages: tuple[str, ...] | None) -> None:
        self._known, self._unknown = languages or ("",), Counter[str]()
        self._losing, self._passed_over = _Named(), _Named()
        self._number, self._is_named = 1, False

    def noting(self, parts: Iterable[Document]) -> Iterator[Document]:
        for part in parts:
            self.add(part.name, part.left_out, part.passed_over, part.is_continued)
            yield part
        self.warn()

    def add(
        self,
        name: str | None,
        left_out: Mapping[str, int],
        passed_over: Iterable[str],
        is_continued: bool,
    ) -> None:
        name = name or f"text {self._number}"
        if left_out:
            self._unknown.update(left_out)
            if not self._is_named:
                self._losing.add(name)
            self._is_named = True
        for what in passed_over:
            self._passed_over.add(f"in {name}, {what}")
        if not is_continued:
            self._number, self._is_named = self._number + 1, False

    def warn(self) -> None:
        if self._passed_over.count:
            logger.warning("passed over, %s", self._passed_over.listed("; "))
        if self._unknown:
            self._warn_of(self._unknown, self._losing)

    def _warn_of(self, unknown: Counter[str], losing: _Named) -> None:
        total, known = unknown.total(), self._known
        logger.warning(
            "%s not parsed, as this model knows only %s: %s, from %s. To parse them all the same, "
            "give --language %s%s",
            "1 sentence was" if total == 1 else f"{total:,} sentences were",
            ", ".join(map(language_name, known)),
            ", ".join(
                f"{count:,} in {language_name(code)}" for code, count in unknown.most_common()
            ),
            ("the document " if losing.count == 1 else "the documents ") + losing.listed(", "),
            known[0],
            "".join(
                f". For {language}, give --model {model}"
                for model, language in _models_for(unknown)
            ),
        )


def _models_for(languages: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each bundled model that knows some of these, with their names."""
    for model in BUNDLED.values():
        if known := [language_name(code) for code in languages if code in model.languages[1:]]:
            yield model.name, ", ".join(known)
