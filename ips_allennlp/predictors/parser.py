"""The prediction path that the predictor, `ips parse`, the Python API and spaCy all take."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import torch
from allennlp.data import Batch
from allennlp.nn.util import move_to_device

from ips_allennlp._batching import batches_by_length
from ips_allennlp.dataset_readers import CorpusReader
from ips_allennlp.dataset_readers.namespaces import entries
from ips_allennlp.errors import InputError
from ips_allennlp.formats import is_blank
from ips_allennlp.graph import Sentence
from ips_allennlp.limits import Limits
from ips_allennlp.modules import quantize
from ips_allennlp.modules.parser_model import ParserModel
from ips_allennlp.results import Document
from ips_allennlp.text import TextSplitter

Tasks = str | Sequence[str] | None

# Sentences are sorted by length within this many batches' worth of words.
_WINDOW_BATCHES = 16
# Columns that repeat a file's own arcs, and would contradict the parse.
_ANSWER_COLUMNS = (
    "predicted_head",
    "predicted_deprel",
    "is_predicate",
    "verb_marks",
    "empty_node_deps",
)


class Parser:
    """Made by `ips_allennlp.load`. It can be pickled, to send it to workers."""

    def __init__(
        self,
        model: ParserModel,
        reader: CorpusReader,
        *,
        device: str | None = None,
        limits: Limits | None = None,
        spacy_model: str | None = None,
        batch_words: int = 2000,
        int8: bool = False,
    ) -> None:
        self._model = model if device is None else _on_device(model, device)
        if int8:
            quantize(self._model)
        self._reader = reader
        self._limits = limits or reader.limits
        self.splitter = TextSplitter(spacy_model)
        self._batch_words = batch_words
        # A model whose training data left a column blank does not need it.
        self._needed_tags = [
            name
            for name, namespace in reader.tag_namespaces().items()
            if set(entries(model.vocab, namespace)[2:]) - {"_"}
        ]

    @property
    def tasks(self) -> list[str]:
        return self._model.tasks

    def parse(self, text: str, tasks: Tasks = None) -> Document:
        """Splits a text into sentences, and parses them for `tasks`, by default all."""
        return next(self.pipe([text], tasks))

    def pipe(self, texts: Iterable[str], tasks: Tasks = None) -> Iterator[Document]:
        """Streams one document for each text, in order. Batches span texts."""
        if isinstance(texts, str):
            raise TypeError("pipe takes several texts; use parse for one")
        waiting: deque[tuple[str, int]] = deque()

        def sentences() -> Iterator[Sentence]:
            for text in texts:
                if not isinstance(text, str):
                    raise TypeError(f"a text must be a str, not {type(text).__name__}")
                self._limits.check(Sentence(text=text))
                own = list(self.splitter.sentences(text))
                waiting.append((text, len(own)))
                # Every text sends something through, so that `waiting` stays as short as a window.
                yield from own or [Sentence()]

        parses = self.parse_sentences(sentences(), tasks)
        for first in parses:
            text, count = waiting.popleft()
            yield Document(text, [first, *(next(parses) for _ in range(count - 1))][:count])

    def parse_sentences(
        self,
        sentences: Iterable[Sentence],
        tasks: Tasks = None,
        *,
        on_error: Callable[[InputError], None] | None = None,
    ) -> Iterator[Sentence]:
        """Streams one parse for each sentence, in order. Graphs that they have are ignored.

        A sentence past a limit raises `InputError`; with `on_error` the error goes there
        instead, and an empty sentence takes its place.
        """
        default_tasks = self.checked_tasks(tasks)
        window: list[Sentence] = []
        words = 0
        for sentence in sentences:
            try:
                sentence = self._with_words(sentence, default_tasks)
            except InputError as error:
                if on_error is None:
                    raise
                on_error(error)
                sentence = Sentence(id=sentence.id, tasks=default_tasks)
            window.append(self._with_tags(sentence))
            words += len(sentence.tokens) + 1
            if words >= _WINDOW_BATCHES * self._batch_words:
                yield from self._parse_window(window)
                window, words = [], 0
        yield from self._parse_window(window)

    def checked_tasks(self, tasks: Tasks) -> tuple[str, ...]:
        chosen = (tasks,) if isinstance(tasks, str) else tuple(dict.fromkeys(tasks or self.tasks))
        for task in chosen:
            if task not in self.tasks:
                raise InputError(f"unknown task '{task}'; this model has {', '.join(self.tasks)}")
        return chosen

    def _with_words(self, sentence: Sentence, default_tasks: tuple[str, ...]) -> Sentence:
        self._limits.check(sentence)
        if sentence.text and not sentence.tokens:
            # Counting by spaces refuses a huge line without tokenizing it.
            rough = sentence.text.split(maxsplit=self._limits.max_words)
            self._limits.check(replace(sentence, tokens=tuple(rough)))
            sentence = self.splitter.with_words(sentence)
            self._limits.check(sentence)
        try:
            return replace(sentence, tasks=self.checked_tasks(sentence.tasks or default_tasks))
        except InputError as error:
            raise sentence.error(error.cause) from None

    def _with_tags(self, sentence: Sentence) -> Sentence:
        lemmas, pos = self._reader.input_tags(sentence)
        # `_` is a real lemma in DM, so blank lemmas count as missing only beside blank tags.
        lacks = {
            "lemmas": lemmas is None or (is_blank(lemmas) and is_blank(pos)),
            "pos": is_blank(pos),
        }
        missing = [name for name in self._needed_tags if lacks[name]]
        return self.splitter.tagged(sentence, missing) if missing and sentence.tokens else sentence

    def _parse_window(self, window: list[Sentence]) -> list[Sentence]:
        parses = list(window)
        for places in batches_by_length(
            [len(sentence.tokens) for sentence in window], self._batch_words
        ):
            for place, parse in zip(
                places, self._parse_batch([window[place] for place in places]), strict=True
            ):
                parses[place] = _finished(window[place], parse)
        return parses

    def _parse_batch(self, sentences: list[Sentence]) -> list[Sentence]:
        instances = [self._reader.input_instance(sentence) for sentence in sentences]
        for instance in instances:
            self._reader.apply_token_indexers(instance)
        batch = Batch(instances)
        batch.index_instances(self._model.vocab)
        tensors = move_to_device(batch.as_tensor_dict(), next(self._model.parameters()).device)
        with torch.no_grad():
            return self._model.parse_batch(
                tensors, [sentence.tasks or () for sentence in sentences]
            )


def _finished(given: Sentence, parse: Sentence) -> Sentence:
    """Tags that came with the input win over predicted ones."""
    return replace(
        parse,
        lemmas=parse.lemmas if is_blank(given.lemmas) else given.lemmas,
        pos=parse.pos if is_blank(given.pos) else given.pos,
        tasks=None,
        columns={
            name: cells
            for name, cells in {**parse.columns, **given.columns}.items()
            if name not in _ANSWER_COLUMNS
        },
    )


def _on_device(model: ParserModel, device: str) -> ParserModel:
    try:
        return model.to(torch.device(device))
    except (RuntimeError, AssertionError) as error:
        cause = str(error).split("\n")[0]
        raise InputError(f"cannot use the device '{device}': {cause}") from None
