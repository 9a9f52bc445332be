"""Says what of a request was not read or parsed, and why an answer is empty."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import TypeVar

from ips_allennlp.core.graph import ROLES
from ips_allennlp.documents import Document
from ips_allennlp.models import BUNDLED
from ips_allennlp.propositions import STATUSES
from ips_allennlp.runtime import Parser
from ips_allennlp.server._shapes import LeftOut
from ips_allennlp.text import language_name

T = TypeVar("T")

_MOST_PASSED_OVER = 10


class Notes:
    """For an answer that holds the propositions, or else the triples, of `statuses`."""

    def __init__(
        self,
        parsers: Mapping[str, Parser],
        statuses: Collection[str] = STATUSES,
        has_triples: bool = False,
    ) -> None:
        self._parsers, self._statuses, self._has_triples = parsers, statuses, has_triples
        self._left_out: Counter[str] = Counter()
        self._found: Counter[str] = Counter()
        self._passed_over: list[str] = []
        self._has_words = self._has_roles = False

    def noting(self, write: Callable[[Document], T]) -> Callable[[Document], T]:
        def and_note(part: Document) -> T:
            self._add(part)
            return write(part)

        return and_note

    def _add(self, part: Document) -> None:
        self._left_out.update(part.left_out)
        self._passed_over += (f"Passed over, in {part.name}: {one}." for one in part.passed_over)
        for sentence in filter(lambda one: one.tokens, part):
            self._has_words = True
            if ROLES in sentence.graphs and not part.left_out:
                self._has_roles = True
                found = sentence.triples if self._has_triples else sentence.propositions
                self._found.update(one.status for one in found)

    @property
    def left_out(self) -> list[LeftOut]:
        return [
            LeftOut(code, count, next(self._knowing(code), None))
            for code, count in self._left_out.most_common()
        ]

    def __iter__(self) -> Iterator[str]:
        yield from self._passed_over[:_MOST_PASSED_OVER]
        if (rest := len(self._passed_over) - _MOST_PASSED_OVER) > 0:
            yield f"{rest:,} more were passed over."
        yield from map(_of_a_language, self.left_out)
        noun = "triple" if self._has_triples else "proposition"
        if not self._has_words:
            yield "The text has no words."
        elif self._has_roles and not self._found:
            yield f"No {noun} was found in the text."
        elif self._found and self._found.keys().isdisjoint(self._statuses):
            found = ", ".join(f"{count:,} {name}" for name, count in self._found.most_common())
            yield f"No {noun} has the status {' or '.join(self._statuses)}. There are: {found}."

    def _knowing(self, code: str) -> Iterator[str]:
        return (name for name, own in self._parsers.items() if code in (own.languages or ()))


def _of_a_language(left_out: LeftOut) -> str:
    count, language = left_out.sentences, language_name(left_out.language)
    note = "1 sentence was" if count == 1 else f"{count:,} sentences were"
    note += f" not parsed, as this model does not know {language}."
    if left_out.model is not None:
        return f"{note} The model {left_out.model} does."
    for model in BUNDLED.values():
        if left_out.language in model.languages:
            return f"{note} For that, start the server with --model {model.name}."
    return note
