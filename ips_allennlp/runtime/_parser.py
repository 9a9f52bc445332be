"""Documents in, documents out: the one way through the package."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import chain, groupby
from typing import TYPE_CHECKING, Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import ENHANCED, ROLES, SYNTAX, Origin, Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.documents import Document, ParsedSentence, as_document, joined
from ips_allennlp.documents.shares import Load, documents_of, loads_of
from ips_allennlp.entities import WindowScorer
from ips_allennlp.entities.names import Aliases
from ips_allennlp.runtime import steps
from ips_allennlp.runtime._backend import Backend, Tasks, checked_tasks
from ips_allennlp.runtime._windows import Batching
from ips_allennlp.runtime.steps import ErrorHandler, Step
from ips_allennlp.runtime.workers import Job, Workers
from ips_allennlp.text import ENGLISH, TextSplitter

if TYPE_CHECKING:
    from ips_allennlp.asking import Answer, Query, Table
    from ips_allennlp.index import Index

# A string, the words of each of its sentences, or a document that a reader gave.
Text = str | Sequence[Sequence[str]] | Document


class Parser:
    """Made by `ips_allennlp.load`. It can be pickled, forked and shared by threads."""

    def __init__(
        self,
        backend: Backend,
        *,
        coreference: WindowScorer | None = None,
        limits: Limits | None = None,
        spacy_model: str | None = None,
        batch_words: int = 2000,
        min_confidence: float | None = None,
        language: str | None = None,
        aliases: Aliases | None = None,
        workers: Workers | None = None,
    ) -> None:
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise InputError(f"the least confidence must be from 0 to 1, not {min_confidence}")
        if min_confidence and not backend.has_confidence:
            raise InputError(
                "this model gives no confidence to filter by: it was trained without validation "
                "data, or by an older release. Train it again, or leave out the least confidence"
            )
        if language is not None and not (language.isalpha() and 2 <= len(language) <= 3):
            raise InputError(f"a language is named by its code, such as en, and not '{language}'")
        self._backend = backend
        self._coreference = coreference if SYNTAX in backend.tasks else None
        self._limits = limits or backend.limits
        self._batching = Batching(batch_words, backend.concurrency)
        self._min_confidence = min_confidence or 0
        self._language = language and language.lower()
        self._workers = workers
        self.aliases = aliases or Aliases()
        self.splitter = TextSplitter(spacy_model)

    @property
    def tasks(self) -> list[str]:
        return list(self._backend.tasks)

    @property
    def languages(self) -> tuple[str, ...] | None:
        """Those that it parses, or None if it parses any."""
        return None if self._language else self._backend.languages

    @property
    def limits(self) -> Limits:
        return self._limits

    @property
    def finds_entities(self) -> bool:
        return self._coreference is not None

    def parse(self, text: Text, tasks: Tasks = None) -> Document:
        """Parses a string, or a list of sentences as lists of words, for `tasks` or for all."""
        (document,) = self.pipe([text], tasks)
        return document

    def pipe(
        self,
        texts: Iterable[Text],
        tasks: Tasks = None,
        *,
        on_error: ErrorHandler | None = None,
        facts: bool | None = None,
        in_parts: bool = False,
    ) -> Iterator[Document]:
        """Streams one document for each text, in order. Batches span texts.

        With `on_error`, errors go there, and an empty result keeps the place of what was refused.
        `facts` says whether to find propositions and triples: by default, if `srl` is among the
        tasks. If it is true, `tasks` are by default only those that this needs. With `in_parts`,
        a long document comes as several, so that memory does not grow with it.
        """
        if isinstance(texts, str):
            raise TypeError("pipe takes several texts; use parse for one")
        run = partial(Parser.parts_of, tasks=tasks, facts=facts)
        documents = _documents(texts, is_tolerant=on_error is not None)
        # This refuses a task that the model lacks at once, and reads nothing yet.
        parts = run(self, documents, on_error)
        if self._workers is not None:
            parts = chain.from_iterable(self.spread(loads_of(documents), Job(run, on_error)))
        parts = steps.LeftOut(self.languages).noting(parts)
        return parts if in_parts else joined(parts)

    def parts_of(
        self,
        documents: Iterable[Document],
        on_error: ErrorHandler | None,
        tasks: Tasks = None,
        facts: bool | None = None,
    ) -> Iterator[Document]:
        """What `pipe` does in one process."""
        own = [
            self._split_text(self._language),
            steps.CountLeftOut(self.languages),
            *self._model_steps(tasks, facts, on_error, is_a_corpus=False),
        ]
        return steps.chained(own, documents)

    def spread(self, loads: Iterable[Load], job: Job) -> Iterator[Iterable[Any]]:
        """Runs the job on each share of a large input in a worker, and on any other input here."""
        if self._workers is None:
            return iter([job.run(self, documents_of(loads), job.on_error)])
        return self._workers.spread(self, loads, job)

    def split(self, texts: Iterable[Text]) -> Iterator[Document]:
        """Only the first steps of `pipe`, which takes the parts that this gives."""
        return steps.chained(
            [self._split_text(self._language)], _documents(texts, is_tolerant=False)
        )

    def parse_sentences(
        self,
        sentences: Iterable[Sentence],
        tasks: Tasks = None,
        *,
        on_error: ErrorHandler | None = None,
        facts: bool | None = None,
    ) -> Iterator[ParsedSentence]:
        """Streams one parse for each sentence, in order. Graphs that they have are ignored.

        It is `pipe` for a corpus: each sentence stands alone, and its language is not asked.
        """
        own = [
            self._split_text(
                self._language or (ENGLISH if len(self.languages or ()) < 2 else None)
            ),
            *self._model_steps(tasks, facts, on_error, is_a_corpus=True),
        ]
        for part in steps.chained(own, (Document("", [one]) for one in sentences)):
            yield from part

    def ask(
        self,
        question: "str | Sequence[str] | Table | Query",
        documents: "Iterable[Text] | Document | Index",
        *,
        status: str | Collection[str] = (),
        since: str | None = None,
        until: str | None = None,
        min_confidence: float = 0,
        exact: bool = False,
    ) -> "Answer":
        """A row for each event of the documents that answers a question, or any of several.

        Texts and documents that are not yet parsed are parsed first. `since` and `until` are in ISO
        8601. With `exact`, no synonym matches.
        """
        # Parsing alone needs neither of these, nor SQLite.
        from ips_allennlp import asking, index

        statuses = [status] if isinstance(status, str) else status
        filters = asking.Filters(statuses, since, until, min_confidence)
        query = question if isinstance(question, asking.Query) else self.understand(question)
        if not isinstance(documents, index.Index):
            if isinstance(documents, str | os.PathLike):
                raise TypeError("ask takes several texts, or an index from open_index(path)")
            texts = [documents] if isinstance(documents, Document) else documents
            documents = index.TemporaryIndex(self._with_facts(texts))
        return asking.answer(query, documents, filters, exact, self.aliases)

    def understand(self, question: "str | Sequence[str] | Table") -> "Query":
        """Parses questions once, for `ask` to put to any number of documents."""
        from ips_allennlp import asking

        own = copy(self).for_questions()

        def parse(texts: Iterable[str]) -> list[ParsedSentence]:
            return list(own.parse_sentences((Sentence(text=one) for one in texts), facts=True))

        return asking.Query(parse, asking.as_table(question))

    def for_questions(self) -> "Parser":
        """Changes this parser, as `running_on` does. A question is English, and is kept whole."""
        self._language, self._min_confidence = ENGLISH, 0
        return self

    def _with_facts(self, texts: Iterable[Text]) -> Iterator[Document]:
        def is_parsed(text: Text) -> bool:
            return isinstance(text, Document) and any(ROLES in one.graphs for one in text)

        for are_parsed, run in groupby(texts, is_parsed):
            own: Iterable[Any] = run
            yield from own if are_parsed else self.pipe(own, facts=True, in_parts=True)

    def _split_text(self, language: str | None) -> Step:
        return steps.SplitText(self.splitter, self._limits, language, self._backend.languages or ())

    def _model_steps(
        self,
        tasks: Tasks,
        facts: bool | None,
        on_error: ErrorHandler | None,
        is_a_corpus: bool,
    ) -> list[Step]:
        known = self._backend.tasks
        # Phrases need a tree, whether or not it is asked for.
        for_facts = [ROLES, *[task for task in (SYNTAX, ENHANCED) if task in known][:1]]
        wanted = self.checked_tasks(tasks or (for_facts if facts and ROLES in known else None))
        finds_facts = ROLES in wanted if facts is None else facts
        added = tuple(task for task in for_facts if task in known and task not in wanted)
        added = added if finds_facts else ()
        own: list[Step] = [
            steps.ParseGraphs(
                self._backend,
                (*wanted, *added),
                overrules=bool(facts),
                languages=None if is_a_corpus else self.languages,
                splitter=self.splitter,
                limits=self._limits,
                batching=self._batching,
                on_error=on_error,
            )
        ]
        if finds_facts and len(languages := self._backend.languages or ()) > 1:
            own.append(steps.NoticeSwitches(languages))
        if finds_facts:
            # Its windows are of nearly one length, so it need not look far ahead to sort them.
            words, threads, batches = self._batching
            batching = Batching(2 * words, threads, max(1, batches // 8))
            if self._coreference is not None and not is_a_corpus:
                own.append(steps.FindEntities(self._coreference, batching, self.aliases))
            own.append(steps.FindFacts())
        if added or self._min_confidence:
            own.append(steps.KeepWanted(added, self._min_confidence))
        return own

    def checked_tasks(self, tasks: Tasks) -> tuple[str, ...]:
        return checked_tasks(self._backend, tasks)

    def in_turns(self, words: int) -> "Parser":
        """The same parser, reading only about this many words ahead of what it has given."""
        batching = Batching(min(words, self._batching.words), 1, window_batches=1)
        return copy(self).running_on(self._backend, batching)

    def without_cycle_repair(self) -> "Parser":
        """The same IPS parser, leaving the cycles that its words select."""
        return copy(self).running_on(self._backend.without_cycle_repair(), self._batching)

    def running_on(self, backend: Backend, batching: Batching) -> "Parser":
        """Changes this parser, so it is for a copy that nothing else uses yet."""
        self._backend, self._batching, self._workers = backend, batching, None
        return self


def _documents(texts: Iterable[Text], is_tolerant: bool) -> Iterator[Document]:
    for number, given in enumerate(texts, 1):
        origin = Origin(f"text {number}" if is_tolerant else None)
        try:
            yield given if isinstance(given, Document) else as_document(given, origin)
        except (InputError, TypeError) as error:
            if not is_tolerant:
                raise
            yield Document(error=InputError(str(error), origin.path))
