"""Counts what is in a language that the model lacks, and tells the user of all that was left."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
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
    """`languages` are those that are parsed, or None if any is. It warns once, at the end."""

    languages: tuple[str, ...] | None
    needs = (LANGUAGE,)
    gives = ()

    def __call__(self, parts: Iterable[Document]) -> Iterator[Document]:
        unknown: Counter[str] = Counter()
        losing, passed_over, number, is_named = _Named(), _Named(), 1, False
        for part in parts:
            name = part.name or f"text {number}"
            if part and part.language and self.languages and part.language not in self.languages:
                part = replace(part, left_out={part.language: len(part)})
                unknown.update(part.left_out)
                if not is_named:
                    losing.add(name)
                is_named = True
            for what in part.passed_over:
                passed_over.add(f"in {name}, {what}")
            if not part.is_continued:
                number, is_named = number + 1, False
            yield part
        if passed_over.count:
            logger.warning("passed over, %s", passed_over.listed("; "))
        if unknown:
            self._warn_of(unknown, losing)

    def _warn_of(self, unknown: Counter[str], losing: _Named) -> None:
        total, known = unknown.total(), self.languages or ("",)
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
