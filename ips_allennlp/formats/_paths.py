"""Data paths: a file, a glob, `TASK=FILE` or `{task: file}`, each with an optional `@SECTIONS`."""

import glob
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import ENHANCED, ROLES, SYNTAX, Sentence
from ips_allennlp.core.limits import DEFAULT_LIMITS, Limits
from ips_allennlp.core.lines import display_name, read_pieces
from ips_allennlp.formats._reading import WHOLE, ErrorHandler, Share, read_from

_TASK = re.compile(r"\w[\w.+-]*")
_SECTIONS = re.compile(r"(.+)@(\d\d?)(?:-(\d\d?))?")
_WSJ_ID = re.compile(r"2(\d\d)\d{5}")
_EXTENSIONS = re.compile(r"(\.(gz|sdp\d*|tt|conll\w*|mrp|iob[12]?|bio|bioes|jsonl?|txt|tsv))+$")
_SPLITS = ("train", "dev", "test", "id", "ood")
_NOT_TREES = (ENHANCED, ROLES, "dm", "pas", "psd")


@dataclass(frozen=True)
class Source:
    """One file of a data path."""

    task: str
    path: str
    is_named: bool = False
    sections: range | None = None
    encoding: str | None = None
    # An upload's or an attachment's path is only a name, which must lead to no other file.
    is_on_disk: bool = True

    def read(
        self,
        format: str | None = None,
        limits: Limits = DEFAULT_LIMITS,
        on_error: ErrorHandler | None = None,
        pieces: Iterator[str] | None = None,
        share: Share = WHOLE,
    ) -> Iterator[Sentence]:
        """`pieces` are the file's lines, if it is open already."""
        pieces = pieces or read_pieces(self.path, limits, self.encoding)
        if self.sections is not None and share != WHOLE:
            # Only the whole file shows whether any sentence is in the sections.
            yield from islice(self.read(format, limits, on_error, pieces), share[0], None, share[1])
            return
        sentences = read_from(
            pieces, display_name(self.path), format, limits, on_error, self.is_on_disk, share
        )
        if self.is_named:
            sentences = map(self._checked, sentences)
        if self.sections is None:
            yield from sentences
            return
        found = False
        for sentence in sentences:
            match = _WSJ_ID.fullmatch(sentence.id or "")
            if match is None:
                raise sentence.error(
                    "@ selects sections by ids of the form 2SSDDIII, which this lacks"
                )
            if int(match[1]) in self.sections:
                found = True
                yield sentence
        if not found:
            wanted = f"{self.sections[0]:02}-{self.sections[-1]:02}"
            raise InputError(f"no sentence is in sections {wanted}", self.path)

    def _checked(self, sentence: Sentence) -> Sentence:
        """Refuses a file in which another graph would pass for the one that it is named as."""
        held = set(sentence.graphs)
        stand_ins = {SYNTAX, ROLES} if self.task == ENHANCED else {SYNTAX}
        if self.task in _NOT_TREES and SYNTAX in held and held <= stand_ins:
            why = ", since its DEPS column is empty" if sentence.origin.format == "conllu" else ""
            raise sentence.error(
                f"the file has no {self.task} graphs{why if self.task != ROLES else ''}; "
                f"to use its basic trees, write {SYNTAX}={self.path}"
            )
        return sentence


def task_name(path: str) -> str:
    """What is left of a file's name without extensions, language prefix and split."""
    stem = _EXTENSIONS.sub("", os.path.basename(path).lower())
    parts = [part for part in re.split(r"[\W_]+", stem) if part and part not in _SPLITS]
    if len(parts) > 1 and len(parts[0]) == 2 and parts[0].isalpha() and parts[0] != "dm":
        del parts[0]
    return "-".join(parts) or "default"


def resolve(data_path: Any) -> list[Source]:
    if isinstance(data_path, Mapping):
        sources = [source for task, path in data_path.items() for source in _expand(path, task)]
    elif isinstance(data_path, (list, tuple)):
        sources = [source for path in data_path for source in resolve(path)]
    else:
        path = _as_text(data_path)
        task, _, rest = path.partition("=")
        is_named = rest and _TASK.fullmatch(task) and not os.path.exists(path)
        sources = _expand(rest, task) if is_named else _expand(path, None)
    if not sources:
        raise InputError("the data path names no file")
    return sources


def resolve_one(data_path: Any) -> Source:
    sources = resolve(data_path)
    if len(sources) > 1:
        raise InputError(f"matches {len(sources)} files, where one is needed", str(data_path))
    return sources[0]


def _as_text(path: Any) -> str:
    if not isinstance(path, (str, os.PathLike)):
        raise InputError(f"a data path must be a string or an object of strings, not {path!r}")
    return os.fspath(path)


def _expand(pattern: Any, task: str | None) -> list[Source]:
    if task is not None and not _TASK.fullmatch(task):
        raise InputError(f"the task name {task!r} may hold only letters, digits and _ . + -")
    pattern, sections = os.path.expanduser(_as_text(pattern)), None
    if not os.path.exists(pattern) and (match := _SECTIONS.fullmatch(pattern)):
        pattern, sections = match[1], range(int(match[2]), int(match[3] or match[2]) + 1)
        if not sections:
            raise InputError("the range of sections runs backwards", match[0])
    is_literal = pattern == "-" or os.path.exists(pattern)
    paths = [pattern] if is_literal else sorted(glob.glob(pattern))
    if not paths:
        raise InputError(
            "no file matches this pattern" if glob.has_magic(pattern) else "no such file", pattern
        )
    return [Source(task or task_name(path), path, task is not None, sections) for path in paths]
