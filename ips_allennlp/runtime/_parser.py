"""Texts and sentences in, parses out."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Graph, Origin, Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.documents import Document, ParsedSentence
from ips_allennlp.runtime._backend import Backend
from ips_allennlp.runtime._split_text import joined
from ips_allennlp.runtime._windows import parse_in_batches
from ips_allennlp.text import TextSplitter

Tasks = str | Sequence[str] | None
# A string, or the words of each of its sentences.
Text = str | Sequence[Sequence[str]]
ErrorHandler = Callable[[InputError], None]

# Columns that repeat a file's own arcs, and would contradict the parse.
_ANSWER_COLUMNS = (
    "predicted_head",
    "predicted_deprel",
    "is_predicate",
    "verb_marks",
    "empty_node_deps",
)


class Parser:
    """Made by `ips_allennlp.load`. It can be pickled, forked and shared by threads."""

    def __init__(
        self,
        backend: Backend,
        *,
        limits: Limits | None = None,
        spacy_model: str | None = None,
        batch_words: int = 2000,
        min_confidence: float | None = None,
    ) -> None:
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise InputError(f"the least confidence must be from 0 to 1, not {min_confidence}")
        if min_confidence and not backend.has_confidence:
            raise InputError(
                "this model gives no confidence to filter by: it was trained without validation "
                "data, or by an older release. Train it again, or leave out the least confidence"
            )
        self._backend = backend
        self._limits = limits or backend.limits
        self._batch_words = batch_words
        self._min_confidence = min_confidence
        self.splitter = TextSplitter(spacy_model)

    @property
    def tasks(self) -> list[str]:
        return list(self._backend.tasks)

    def parse(self, text: Text, tasks: Tasks = None) -> Document:
        """Parses a string, or a list of sentences as lists of words, for `tasks` or for all."""
        (document,) = self.pipe([text], tasks)
        return document

    def pipe(
        self, texts: Iterable[Text], tasks: Tasks = None, *, on_error: ErrorHandler | None = None
    ) -> Iterator[Document]:
        """Streams one document for each text, in order. Batches span texts.

        With `on_error`, a bad text's error goes there, and its document has no sentences.
        """
        if isinstance(texts, str):
            raise TypeError("pipe takes several texts; use parse for one")
        chosen = self.checked_tasks(tasks)
        waiting: deque[tuple[str, int]] = deque()

        def sentences() -> Iterator[Sentence]:
            for number, given in enumerate(texts, 1):
                try:
                    text, split = self._split(given)
                    own = [self._prepared(sentence, chosen) for sentence in split]
                except (InputError, TypeError) as error:
                    if on_error is None:
                        raise
                    on_error(InputError(f"text {number}: {error}"))
                    text, own = given if isinstance(given, str) else "", []
                waiting.append((text, len(own)))
                # Every text sends something through, so that `waiting` stays as short as a window.
                yield from own or [Sentence()]

        parses = self._parses(sentences())
        for first in parses:
            text, count = waiting.popleft()
            yield Document(text, [first, *(next(parses) for _ in range(count - 1))][:count])

    def parse_sentences(
        self,
        sentences: Iterable[Sentence],
        tasks: Tasks = None,
        *,
        on_error: ErrorHandler | None = None,
    ) -> Iterator[ParsedSentence]:
        """Streams one parse for each sentence, in order. Graphs that they have are ignored.

        A sentence past a limit raises `InputError`; with `on_error` the error goes there
        instead, and an empty sentence takes its place.
        """
        chosen = self.checked_tasks(tasks)

        def prepared(sentence: Sentence) -> Sentence:
            try:
                sentence = self._with_words(sentence, chosen)
            except InputError as error:
                if on_error is None:
                    raise
                on_error(error)
                return Sentence(
                    id=sentence.id,
                    tasks=chosen,
                    origin=Origin(sentence.origin.path, sentence.origin.line),
                    place=sentence.place,
                )
            return self._with_tags(sentence)

        yield from map(ParsedSentence.of, self._parses(map(prepared, sentences)))

    def without_cycle_repair(self) -> "Parser":
        """The same IPS parser, leaving the cycles that its words select."""
        twin = copy(self)
        vars(twin).update(_backend=self._backend.without_cycle_repair())
        return twin

    def checked_tasks(self, tasks: Tasks) -> tuple[str, ...]:
        known = self._backend.tasks
        chosen = (tasks,) if isinstance(tasks, str) else tuple(dict.fromkeys(tasks or known))
        for task in chosen:
            if task not in known:
                raise InputError(f"unknown task '{task}'; this model has {', '.join(known)}")
        return chosen

    def _split(self, text: Text) -> tuple[str, Iterable[Sentence]]:
        if not isinstance(text, str):
            return joined(text)
        self._limits.check(Sentence(text=text))
        return text, self.splitter.sentences(text)

    def _prepared(self, sentence: Sentence, default_tasks: tuple[str, ...]) -> Sentence:
        return self._with_tags(self._with_words(sentence, default_tasks))

    def _with_words(self, sentence: Sentence, default_tasks: tuple[str, ...]) -> Sentence:
        self._limits.check(sentence)
        if sentence.text and not sentence.tokens:
            # Counting by spaces refuses a huge line without tokenizing it.
            rough = sentence.text.split(maxsplit=self._limits.max_words)
            self._limits.check(replace(sentence, tokens=tuple(rough)))
            sentence = self.splitter.with_words(sentence)
            self._limits.check(sentence)
        try:
            tasks = self.checked_tasks(sentence.tasks) if sentence.tasks else default_tasks
        except InputError as error:
            raise sentence.error(error.cause) from None
        return replace(sentence, tasks=tasks)

    def _with_tags(self, sentence: Sentence) -> Sentence:
        missing = self._backend.missing_tags(sentence)
        return self.splitter.tagged(sentence, missing) if missing and sentence.tokens else sentence

    def _parses(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        return parse_in_batches(
            sentences, self._parse_batch, self._batch_words, self._backend.concurrency
        )

    def _parse_batch(self, sentences: list[Sentence]) -> list[Sentence]:
        parses = self._backend.parse(sentences, [sentence.tasks or () for sentence in sentences])
        return [
            replace(
                parse,
                tasks=None,
                graphs={name: self._confident(graph) for name, graph in parse.graphs.items()},
                columns={
                    name: cells
                    for name, cells in parse.columns.items()
                    if name not in _ANSWER_COLUMNS
                },
            )
            for parse in parses
        ]

    def _confident(self, graph: Graph) -> Graph:
        if not (least := self._min_confidence):
            return graph
        # A task that had no validation data has no confidence, so nothing speaks against its edges.
        edges = (
            edge for edge in graph.edges if edge.confidence is None or edge.confidence >= least
        )
        return replace(graph, edges=tuple(edges))
