"""An adapted transformer's vector for each word."""

import ctypes
import os
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import Any
from weakref import WeakSet

import numpy
from numpy.typing import NDArray

from ips_allennlp.runtime import merging
from ips_allennlp.runtime._pieces import NO_PIECE, WordPieces, windows_of
from ips_allennlp.runtime.exported import FOLDER, Adapter
from ips_allennlp.runtime.onnx._library import onnxruntime
from ips_allennlp.runtime.onnx.sessions import PROVIDERS, Sessions, session_options

# More rows at once than this would not stay in the CPU's cache.
_PIECES_AT_ONCE = 384


class AdaptedEncoder:
    def __init__(self, adapter: Adapter, sessions: Sessions, threads: int) -> None:
        self._adapter, self._sessions, self._threads = adapter, sessions, threads
        path = merging.merged_path(adapter, sessions.files)
        if merging.opened(path) is None:
            learnt = Sessions(sessions.files, int8=False).run(adapter.learnt_graph, {})
            merging.write_merged(adapter, learnt, path)
        self._merged = merging.opened(path)
        self._pieces = WordPieces(self._merged.metadata()["tokenizer"])
        self._positions = self._merged.get_tensor("position_embeddings")  # (positions, width)
        self._session = self._new_session()
        _ENCODERS.add(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return AdaptedEncoder, (self._adapter, self._sessions, self._threads)

    def vectors(self, sentences: Sequence[Sequence[str]]) -> NDArray[numpy.float32]:
        """(batch, words, width): the mean of each word's pieces, or zeros if it has none."""
        pieces = [numpy.array(list(map(self._pieces.of, words))) for words in sentences]
        windows = windows_of(pieces, self._adapter.window)
        states = numpy.concatenate(self._encoded(windows))  # (pieces, width)
        lengths = numpy.array(list(map(len, sentences)))
        counts = numpy.zeros((len(lengths), lengths.max()), numpy.int64)
        is_word = numpy.arange(lengths.max()) < lengths[:, None]
        counts[is_word] = (numpy.concatenate(pieces) != NO_PIECE).sum(1)
        sizes = counts[counts > 0]
        vectors = numpy.zeros((*counts.shape, states.shape[1]), numpy.float32)
        vectors[counts > 0] = numpy.add.reduceat(states, sizes.cumsum() - sizes) / sizes[:, None]
        return vectors

    def _encoded(self, windows: Sequence[numpy.ndarray]) -> list[numpy.ndarray]:
        """Only windows of one length run together. Padding would change the order of attention's
        sums, and rounding to integers would make that last bit a visible difference."""
        if self._session is None:
            self._session = self._new_session()
        by_length = defaultdict(list)
        for place, window in enumerate(windows):
            by_length[len(window)].append(place)
        states: dict[int, numpy.ndarray] = {}
        for length, places in by_length.items():
            at_once = max(1, _PIECES_AT_ONCE // (length + 2))
            for start in range(0, len(places), at_once):
                own = places[start : start + at_once]
                embedded = self._embedded([windows[place].tolist() for place in own])
                (encoded,) = self._session.run(None, {"embedded": embedded})
                states.update(zip(own, encoded[:, 1:-1], strict=True))
        return [states[place] for place in range(len(windows))]

    def _embedded(self, windows: list[list[int]]) -> NDArray[numpy.float32]:
        """(windows, pieces and two marks, width). Only the rows that are needed are read."""
        table = self._merged.get_slice("word_embeddings")
        marked = [[self._adapter.start, *own, self._adapter.end] for own in windows]
        rows = {piece: table[piece : piece + 1][0] for piece in set(chain(*marked))}
        words = numpy.array([[rows[piece] for piece in own] for own in marked])
        return words + self._positions[: words.shape[1]]

    def _new_session(self) -> Any:
        options = session_options()
        # Its threads serve one short text. They sleep at once, as batches may run side by side.
        options.intra_op_num_threads = self._threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        names = sorted(set(self._merged.keys()) - set(merging.TABLES))
        arrays = list(map(self._merged.get_tensor, names))
        values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, arrays))
        options.add_external_initializers(names, values)
        graph = self._sessions.files[f"{FOLDER}{self._adapter.graph}.onnx"]
        return onnxruntime.InferenceSession(graph, options, PROVIDERS)

    def abandon_session(self) -> None:
        """In a forked child its threads are gone, and freeing it would wait for them for ever."""
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._session))
        self._session = None


def _after_fork() -> None:
    for encoder in _ENCODERS:
        encoder.abandon_session()


_ENCODERS: WeakSet[AdaptedEncoder] = WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
