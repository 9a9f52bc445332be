"""Names each document's language, by its first words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ips_allennlp.documents import Document
from ips_allennlp.runtime.steps._step import LANGUAGE, WORDS
from ips_allennlp.text import language_of


@dataclass(frozen=True)
class IdentifyLanguage:
    """`language` is that of every document, if the user has said so. `known` are the model's."""

    language: str | None
    known: tuple[str, ...]
    needs = (WORDS,)
    gives = (LANGUAGE,)

    def __call__(self, parts: Iterable[Document]) -> Iterator[Document]:
        language = None
        for part in parts:
            language = language or self.language or part.language
            if language is None and (words := [word for one in part for word in one.tokens]):
                language = language_of(words, self.known)
            sentences = [
                replace(one, place=one.place._replace(language=language)) if one.place else one
                for one in part
            ]
            yield replace(part, language=language, sentences=sentences)
            language = language if part.is_continued else None
