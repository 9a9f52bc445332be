"""From a DataFrame of texts to one of propositions or triples, for pandas, Dask and Spark."""

import inspect
import logging
import os
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import ips_allennlp
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.fields import listed, matching, only_match
from ips_allennlp.core.graph import Origin
from ips_allennlp.core.installing import require
from ips_allennlp.documents import Document, FactWriter, numbered, typed_cells
from ips_allennlp.propositions import KINDS, STATUSES
from ips_allennlp.reading import USUAL_ID, Reading, read_rows

if TYPE_CHECKING:
    from ips_allennlp.runtime import Parser

__all__ = ["Extractor"]

logger = logging.getLogger(__name__)

_PANDAS_TYPES = {str: "string", bool: "boolean", int: "Int64", float: "Float64"}
_NAME = "<frame>"
# This process's models, by their options. Dask calls from several threads at once.
_parsers: dict[str, "Parser"] = {}
_loading = threading.Lock()


class Extractor:
    """Gives the rows of `ips extract --to csv`, or `--to triples`, for a DataFrame's texts.

    `text`, `id`, `date` and `keep` name its columns. Without ids, the index names the documents.
    `kind`, `status`, `explain` and `on_error` are the command's options, and `options` are those of
    `ips_allennlp.load`. It pickles without its model, which each process loads once.
    """

    def __init__(
        self,
        text: str,
        *,
        id: str | None = None,
        date: str | None = None,
        keep: str | Sequence[str] = (),
        to: str = "csv",
        model: str | os.PathLike[str] | None = None,
        kind: str | Collection[str] = KINDS,
        status: str | Collection[str] = STATUSES,
        explain: bool = False,
        on_error: str = "stop",
        **options: Any,
    ) -> None:
        self._text, self._id, self._date, self._keep = text, id, date, _several(keep)
        (self._to,) = _checked("to", to, ("csv", "triples"))
        self._kinds = _checked("kind", kind, KINDS)
        self._statuses = _checked("status", status, STATUSES)
        self._skips = _checked("on_error", on_error, ("stop", "skip")) == ["skip"]
        self._explains = explain
        self._options = {"archive": model, "threads": 1, **options}
        # A misspelt option shows here, and not later on a worker.
        inspect.signature(ips_allennlp.load).bind(**self._options)

    def __call__(self, frames: Any) -> Any:
        """A DataFrame for a DataFrame, and an iterator of them for an iterator.

        Each row has the index of its text's row, and kept columns keep their types.
        """
        require("pandas")
        import pandas

        if isinstance(frames, pandas.DataFrame):
            return self._extracted(frames)
        if not isinstance(frames, Iterator | list | tuple):
            raise TypeError(
                f"expected a pandas DataFrame or an iterator of them, not {type(frames).__name__}; "
                "for Dask use map_partitions, and for Spark mapInPandas"
            )
        return map(self, frames)

    def meta(self, frame: Any) -> Any:
        """The result without rows, for `map_partitions` on Dask's `frame`."""
        from dask.dataframe.utils import make_meta

        return self(make_meta(frame))

    def schema(self, frame: Any) -> Any:
        """The result's `StructType`, for `mapInPandas` on Spark's `frame`."""
        from pyspark.sql import types

        writer, given = self._writer(), frame.schema
        sources = self._sources(given.names)
        own = {str: types.StringType(), bool: types.BooleanType()}
        own |= {int: types.LongType(), float: types.DoubleType()}
        columns = {name: own[kind] for name, kind in writer.columns.items()}
        for field, name in writer.kept.items():
            columns[name] = given[sources[field]].dataType
        return types.StructType([types.StructField(*one) for one in columns.items()])

    def _extracted(self, frame: Any) -> Any:
        import pandas

        writer, names = self._writer(), list(map(str, frame.columns))
        sources = {field: frame.iloc[:, at] for field, at in self._sources(names).items()}
        rows, places, place = [], list[int](), 0
        for part in self._parsed(self._documents(frame, sources)) if len(frame) else ():
            own = writer.rows(part)
            rows += own
            places += [place] * len(own)
            place += not part.is_continued
        columns = {
            name: pandas.array(typed_cells((row[at] for row in rows), kind), _PANDAS_TYPES[kind])
            for at, (name, kind) in enumerate(writer.columns.items())
        }
        for field, name in writer.kept.items():
            columns[name] = sources[field].iloc[places].reset_index(drop=True)
        return pandas.DataFrame(columns).set_axis(frame.index[places])

    def _sources(self, names: list[str]) -> dict[str, int]:
        """The place of each column that is read. A missing one is an error, even without rows."""
        usual = USUAL_ID if matching(USUAL_ID, names) else None
        fields = filter(None, (self._text, self._id or usual, self._date, *self._keep))
        return {field: names.index(only_match(field, names)) for field in fields}

    def _documents(self, frame: Any, sources: dict[str, Any]) -> Iterator[Document]:
        ids = _cells(sources.get(self._id or USUAL_ID, frame.index))
        # One missing id makes floats of the others, in its partition alone.
        ids = [int(one) if isinstance(one, float) and one.is_integer() else one for one in ids]
        dates = _cells(sources[self._date]) if self._date else [None] * len(frame)
        id_field, date_field = f"{self._text} id", f"{self._text} date"
        rows = (
            {self._text: text, id_field: name, date_field: date}
            for text, name, date in zip(_cells(sources[self._text]), ids, dates, strict=True)
        )
        for one in read_rows(rows, Reading(self._text, id_field, date_field=date_field), _NAME):
            # A row's number in a partition would not lead the user to it.
            where = f"row {one.name}"
            error = one.error and InputError(one.error.cause, where)
            yield replace(Document(**vars(one)), origin=Origin(where, None, "record"), error=error)

    def _parsed(self, documents: Iterable[Document]) -> Iterator[Document]:
        key = repr(sorted(self._options.items()))
        with _loading:
            if key not in _parsers:
                _parsers[key] = ips_allennlp.load(**self._options)
        parser, on_error = _parsers[key], _warn if self._skips else None
        parts = numbered(parser.split(documents), with_ids=False)
        return parser.pipe(parts, on_error=on_error, facts=True, in_parts=True)

    def _writer(self) -> FactWriter:
        return FactWriter(
            self._to,
            kinds=self._kinds,
            statuses=self._statuses,
            fields=self._keep,
            explains=self._explains,
        )


def _several(given: str | Collection[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(dict.fromkeys(given))


def _checked(option: str, given: str | Collection[str], known: Collection[str]) -> list[str]:
    for one in set(_several(given)).difference(known):
        raise InputError(f"{option} must be one of {listed(known)}, and not '{one}'")
    return _several(given)


def _cells(column: Any) -> list[Any]:
    """pandas has several values for a missing one, and each becomes None."""
    import pandas

    return [None if pandas.isna(one) is True else one for one in column.tolist()]


def _warn(error: InputError) -> None:
    logger.warning("skipped %s", error)
