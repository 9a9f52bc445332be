"""Writes the files whose sources are there, and says what keeps each other one from being right."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ips_allennlp import formats
from recipes.corpora import checksums
from recipes.corpora.sources import Output, Source


class Refusal(Exception):
    """A file cannot be made until these sources are fetched."""

    def __init__(self, cause: str, sources: Iterable[Source] = ()) -> None:
        super().__init__(cause)
        self.sources = sources


@dataclass
class Builder:
    checkouts: Path
    corpora: Path
    # The cause, by the name of each file that is missing or differs.
    faults: dict[str, str] = field(default_factory=dict)
    _wanted: list[Source] = field(default_factory=list)

    def build(self, output: Output) -> str:
        """What became of it. A file that is right already is kept, so a second run goes on."""
        if self._is_right(output):
            return "kept"
        try:
            self._write(output, self._inputs(output))
            if self._is_right(output):
                return "written"
            cause = "written, but it differs from the file that our models and figures are from"
        except Refusal as refusal:
            self._wanted += refusal.sources
            cause = f"not written: {refusal}"
        self.faults[output.name] = cause
        return cause

    def commands(self) -> Iterator[str]:
        """Those that fetch what was missing."""
        for source in dict.fromkeys(self._wanted):
            yield from source.commands(self.checkouts)

    def _is_right(self, output: Output) -> bool:
        path = self.corpora / output.name
        try:
            return checksums.checksum(path) == checksums.expected()[output.name]
        except checksums.UNREADABLE:
            return False

    def _inputs(self, output: Output) -> list[Path]:
        if lacking := [one for one in output.inputs if not one.under(self.checkouts).exists()]:
            cause = f"there is no {lacking[0].under(self.checkouts)}"
            raise Refusal(cause, [one.source for one in lacking])
        sources = dict.fromkeys(one.source for one in output.inputs)
        if moved := [one for one in sources if one.is_another_version(self.checkouts)]:
            raise Refusal(f"{self.checkouts / moved[0].folder} is at another commit", moved)
        return [one.under(self.checkouts) for one in output.inputs]

    def _write(self, output: Output, inputs: list[Path]) -> None:
        sources = [one.source for one in output.inputs]
        try:
            parts = [
                one.encode() if isinstance(one, str) else one for one in output.content(*inputs)
            ]
        except FileNotFoundError as error:
            raise Refusal(f"there is no {error.filename}", sources) from None
        except ModuleNotFoundError as error:
            raise Refusal(f"{error.name} is missing: pip install '.[recipes,redwoods]'") from None
        except (ValueError, LookupError) as error:
            cause = f"{' or '.join(map(str, inputs))} is not as published ({error})"
            raise Refusal(cause, sources) from None
        if not any(parts):
            raise Refusal(f"{inputs[-1]} has nothing for it", sources)
        (path := self.corpora / output.name).parent.mkdir(parents=True, exist_ok=True)
        with formats.open_output(path) as stream:
            stream.writelines(parts)
