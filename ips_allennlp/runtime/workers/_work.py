"""What a worker does with a share."""

import logging
import pickle
import threading
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from overrides import overrides

from ips_allennlp.core.errors import InputError
from ips_allennlp.documents import Document
from ips_allennlp.documents.shares import Load, documents_by_share
from ips_allennlp.runtime.steps import ErrorHandler
from ips_allennlp.runtime.workers._kept import Kept, Outcome

# It takes a parser, some documents and a handler of their errors. It must pickle.
Run = Callable[[Any, Iterable[Document], ErrorHandler | None], Iterable[Any]]


class Job(NamedTuple):
    """Each share's results are `kept`, if they are plain data and a rerun should find them."""

    run: Run
    on_error: ErrorHandler | None
    kept: Kept | None = None


class _Warnings(logging.Handler):
    """Those of this thread, for the main process to log."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.held: list[tuple[str, str]] = []
        self._thread = threading.get_ident()

    @overrides
    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self.held.append((record.name, record.getMessage()))


_LOADING = threading.Lock()


@lru_cache(1)
def _parser(loader: bytes) -> Any:
    return pickle.loads(loader)()


def work(loader: bytes, run: Run, share: Load, is_tolerant: bool) -> Outcome:
    """`loader` is the pickled function that makes the parser, which is kept for the next share."""
    with _LOADING:
        parser = _parser(loader)
    logger, warnings, errors = logging.getLogger("ips_allennlp"), _Warnings(), list[InputError]()
    logger.addHandler(warnings)
    try:
        documents = documents_by_share([share])
        results = list(run(parser, documents, errors.append if is_tolerant else None))
    finally:
        logger.removeHandler(warnings)
    return Outcome(results, errors, warnings.held)
