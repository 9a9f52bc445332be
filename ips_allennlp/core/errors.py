"""Errors that a user can mend, and which are therefore shown without a traceback."""


class InputError(ValueError):
    """Bad input. The message names the file, the line and the cause, where they are known."""

    def __init__(
        self,
        cause: str,
        path: str | None = None,
        line: int | None = None,
        sentence_id: str | None = None,
    ) -> None:
        super().__init__(cause, path, line, sentence_id)
        self.cause = cause
        self.path = path
        self.line = line
        self.sentence_id = sentence_id

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part is not None)
        sentence = self.sentence_id and f"sentence {self.sentence_id[:200]}"
        return ": ".join(part for part in (place, sentence, self.cause) if part)


class ArchiveError(InputError):
    """A model archive that cannot be loaded."""
