"""What a step is, and how steps are put together."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

from ips_allennlp.core.errors import InputError
from ips_allennlp.documents import Document

ErrorHandler = Callable[[InputError], None]

# What steps give, beside a graph for each task.
WORDS, LANGUAGE, PROPOSITIONS = "words", "language", "propositions"


class Step(Protocol):
    @property
    def needs(self) -> tuple[str, ...]: ...

    @property
    def gives(self) -> tuple[str, ...]: ...

    def __call__(self, parts: Iterable[Document]) -> Iterator[Document]: ...


def chained(steps: Sequence[Step], documents: Iterable[Document]) -> Iterator[Document]:
    """Refuses at once, and by name, a step whose needs no earlier one meets."""
    given: list[str] = []
    for step in steps:
        for need in step.needs:
            if need not in given:
                tasks = ", ".join(name for name in given if name not in (WORDS, LANGUAGE))
                has = f"only {tasks}" if tasks else "no graphs"
                raise InputError(
                    f"{step.gives[0]} need the task '{need}', and this model has {has}"
                )
        given += step.gives
        documents = step(documents)
    return iter(documents)
