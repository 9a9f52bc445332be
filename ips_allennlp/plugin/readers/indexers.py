"""Token indexers."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

import numpy
import torch
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer
from allennlp.data.token_indexers.token_indexer import IndexedTokenList
from overrides import overrides

from ips_allennlp.models.bases import TOKENIZER, Base
from ips_allennlp.plugin.compat import unknown_token
from ips_allennlp.runtime import NO_PIECE, PIECES_A_WORD, WordPieces, word_ends

_spell = lru_cache(maxsize=2**14)(word_ends)


@TokenIndexer.register("word_ends")
class WordEndsIndexer(TokenIndexer):
    """A word's characters in `width` slots; a longer word shows its beginning and its end.

    The fixed width bounds memory, and keeps a word's vector independent of its batch.
    """

    def __init__(self, namespace: str = "characters", width: int = 18) -> None:
        super().__init__()
        self.namespace = namespace
        self.width = width

    @overrides
    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        counts = counter[self.namespace]
        for character in _spell(token.ensure_text(), self.width):
            counts[character] += 1

    @overrides
    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> IndexedTokenList:
        look_up = vocabulary.get_token_to_index_vocabulary(self.namespace).get
        unknown = vocabulary.get_token_index(unknown_token(vocabulary), self.namespace)
        ids: Any = numpy.zeros((len(tokens), self.width), numpy.int32)
        for row, token in zip(ids, tokens, strict=True):
            characters = _spell(token.ensure_text(), self.width)
            row[: len(characters)] = [look_up(character, unknown) for character in characters]
        return {"characters": ids}

    @overrides
    def get_empty_token_list(self) -> IndexedTokenList:
        return {"characters": []}

    @overrides
    def as_padded_tensor_dict(
        self, tokens: IndexedTokenList, padding_lengths: dict[str, int]
    ) -> dict[str, torch.Tensor]:
        padded = numpy.zeros((padding_lengths["characters"], self.width), numpy.int64)
        padded[: len(tokens["characters"])] = numpy.reshape(tokens["characters"], (-1, self.width))
        return {"characters": torch.from_numpy(padded)}


@TokenIndexer.register("word_pieces")
class WordPiecesIndexer(TokenIndexer):
    """Each word's pieces, for the `adapted_transformer` embedder with the same `base`."""

    def __init__(self, base: str) -> None:
        super().__init__()
        self.pieces = WordPieces(Base.named(base).file(TOKENIZER).read_text("utf-8"))

    @overrides
    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        pass

    @overrides
    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> IndexedTokenList:
        return {"pieces": [self.pieces.of(token.ensure_text()) for token in tokens]}

    @overrides
    def get_empty_token_list(self) -> IndexedTokenList:
        return {"pieces": []}

    @overrides
    def as_padded_tensor_dict(
        self, tokens: IndexedTokenList, padding_lengths: dict[str, int]
    ) -> dict[str, torch.Tensor]:
        padding = [(NO_PIECE,) * PIECES_A_WORD] * (
            padding_lengths["pieces"] - len(tokens["pieces"])
        )
        return {"pieces": torch.tensor(tokens["pieces"] + padding)}


@TokenIndexer.register("singleton_id")
class SingletonIndexer(SingleIdTokenIndexer):
    """Word ids, with a mark on each word seen only once, for the `word_dropout` embedder.

    The vocabulary needs a `min_count` of 2 for the namespace `repeated_<namespace>`.
    """

    @overrides
    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        own: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        super().count_vocab_items(token, own)
        for namespace, words in own.items():
            for word in words:
                counter[namespace][word] += 1
                counter[f"repeated_{namespace}"][word] += 1

    @overrides
    def tokens_to_indices(
        self, tokens: list[Token], vocabulary: Vocabulary
    ) -> dict[str, list[int]]:
        ids = super().tokens_to_indices(tokens, vocabulary)["tokens"]
        repeated = vocabulary.get_token_to_index_vocabulary(f"repeated_{self.namespace}")
        words = vocabulary.get_index_to_token_vocabulary(str(self.namespace))
        return {"tokens": ids, "droppable": [words[index] not in repeated for index in ids]}
