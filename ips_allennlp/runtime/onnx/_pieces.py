"""A transformer's vector for each word, from the vectors of its word pieces."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy
from numpy.typing import NDArray

from ips_allennlp.core.errors import InputError
from ips_allennlp.runtime.exported import FOLDER, Pieces
from ips_allennlp.runtime.onnx.sessions import Sessions


class PieceEncoder:
    def __init__(self, pieces: Pieces, graph: str, sessions: Sessions) -> None:
        from tokenizers import Tokenizer

        self._pieces = pieces
        self._graph = graph
        self._sessions = sessions
        self._tokenizer = Tokenizer.from_str(sessions.files[f"{FOLDER}{graph}.json"].decode())

    def vectors(self, sentences: Sequence[Sequence[str]]) -> NDArray[numpy.float32]:
        """(batch, words, width). A word without pieces has zeros."""
        pieces, encode = self._pieces, self._tokenizer.encode
        ids = {
            word: encode(word.encode(errors="replace").decode(), add_special_tokens=False).ids
            for word in set(chain(*sentences))
        }
        windows = []
        for words in sentences:
            own = [piece for word in words for piece in ids[word]]
            if len(own) > pieces.window and not pieces.is_windowed:
                raise InputError(
                    f"a sentence of {len(own):,} word pieces is over this transformer's limit of "
                    f"{pieces.window:,}; train with max_length, which encodes it in parts"
                )
            windows += [
                own[at : at + pieces.window] for at in range(0, len(own) or 1, pieces.window)
            ]

        sizes = numpy.array(list(map(len, windows)))[:, None]
        positions = numpy.arange(len(pieces.start) + sizes.max() + len(pieces.end))
        mask = positions < len(pieces.start) + sizes + len(pieces.end)
        padded: Any = numpy.zeros(mask.shape, numpy.int64)
        padded[mask] = [piece for own in windows for piece in (*pieces.start, *own, *pieces.end)]
        inputs = {"ids": padded, "mask": mask.astype(numpy.int64)}
        encoded = self._sessions.run(self._graph, inputs)["vectors"]  # (windows, pieces, width)
        encoded = encoded[
            (positions >= len(pieces.start)) & (positions < len(pieces.start) + sizes)
        ]

        shape = len(sentences), max(map(len, sentences)), encoded.shape[1]
        vectors, start = numpy.zeros(shape, numpy.float32), 0
        for place, words in enumerate(sentences):
            for position, word in enumerate(words):
                if size := len(ids[word]):
                    used = 1 if pieces.first_only else size
                    vectors[place, position] = encoded[start : start + used].mean(0)
                    start += size
        return vectors
