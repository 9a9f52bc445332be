"""Runs the model: tags, lemmas and a graph for each task."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, repeat

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Graph, Origin, Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.documents import Document
from ips_allennlp.runtime._backend import Backend, checked_tasks
from ips_allennlp.runtime._windows import Batching, in_batches
from ips_allennlp.runtime.steps._step import WORDS, ErrorHandler
from ips_allennlp.text import TextSplitter

# Columns that repeat a file's own arcs, and would contradict the parse.
_ANSWER_COLUMNS = (
    "predicted_head",
    "predicted_deprel",
    "is_predicate",
    "verb_marks",
    "empty_node_deps",
)
_ADVICE_ON_LENGTH = {
    **dict.fromkeys(("text", "record"), "; if each line is a sentence, add --lines"),
    "json": "; if the text has several sentences, name its field with --text-field",
}


@dataclass(frozen=True)
class ParseGraphs:
    """A sentence that names its own `tasks` is parsed for those, unless `overrules`.

    A part that is in none of `languages` keeps its words and gets empty graphs. All faults
    are reported here, so that a run which takes only some documents sees only theirs.
    """

    backend: Backend
    gives: tuple[str, ...]
    overrules: bool
    languages: tuple[str, ...] | None
    splitter: TextSplitter
    limits: Limits
    batching: Batching
    on_error: ErrorHandler | None
    needs = (WORDS,)

    def __call__(self, parts: Iterable[Document]) -> Iterator[Document]:
        waiting: deque[Document] = deque()

        def sentences() -> Iterator[tuple[int, Sentence]]:
            for part in map(self._checked, parts):
                is_known = self._knows(part.language)
                waiting.append(part)
                # Every part sends something through, so that `waiting` stays as short as a window.
                own = map(self._with_tags if is_known else _unparsed, part or [Sentence()])
                yield from zip(repeat(part.share), own)

        parses = in_batches(sentences(), self._parse, self.batching)
        for first in parses:
            part = waiting.popleft()
            own = [first, *islice(parses, len(part) - 1)] if part else []
            yield replace(part, sentences=own)

    def _knows(self, language: str | None) -> bool:
        return self.languages is None or language is None or language in self.languages

    def _checked(self, part: Document) -> Document:
        """Each sentence with its tasks. An empty one takes the place of one that is refused."""
        if part.error is not None:
            self._report(part.error)
        sentences, error = [], part.error
        for one in part:
            try:
                self.limits.check(one)
                sentences.append(replace(one, tasks=self._tasks_of(one)))
            except InputError as refusal:
                self._report(error := self._with_advice(refusal, part))
                origin = Origin(one.origin.path, one.origin.line)
                sentences.append(
                    Sentence(id=one.id, tasks=self.gives, origin=origin, place=one.place)
                )
        return replace(part, sentences=sentences, error=error)

    def _tasks_of(self, sentence: Sentence) -> tuple[str, ...]:
        if self.overrules or not sentence.tasks:
            return self.gives
        try:
            return checked_tasks(self.backend, sentence.tasks)
        except InputError as error:
            raise sentence.error(error.cause) from None

    def _with_advice(self, error: InputError, part: Document) -> InputError:
        """A sentence that is too long is most often several, which were not split."""
        if error.cause != self.limits.too_many_words() or part.by_lines:
            return error
        advice = _ADVICE_ON_LENGTH.get(part.origin.format or "", "")
        return InputError(error.cause + advice, error.path, error.line, error.sentence_id)

    def _report(self, error: InputError) -> None:
        if self.on_error is None:
            raise error
        self.on_error(error)

    def _with_tags(self, sentence: Sentence) -> Sentence:
        missing = self.backend.missing_tags(sentence) if sentence.tokens else None
        return self.splitter.tagged(sentence, missing) if missing else sentence

    def _parse(self, sentences: list[Sentence]) -> list[Sentence]:
        due = [one for one in sentences if one.tokens and one.tasks]
        parses = iter(self.backend.parse(due, [one.tasks or () for one in due]) if due else ())
        return [
            _finished(next(parses)) if one.tokens and one.tasks else _unparsed(one)
            for one in sentences
        ]


def _unparsed(sentence: Sentence) -> Sentence:
    """With an empty graph for each task that it is still waiting for."""
    if not sentence.tasks:
        return sentence
    graphs = dict.fromkeys(sentence.tasks, Graph())
    return _finished(replace(sentence, graphs=graphs, transitions=()))


def _finished(parse: Sentence) -> Sentence:
    columns = {name: cells for name, cells in parse.columns.items() if name not in _ANSWER_COLUMNS}
    return replace(parse, tasks=None, columns=columns)
