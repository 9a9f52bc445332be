"""Lets AllenNLP's transformer classes work with today's transformers."""

from typing import Any

from allennlp.common import cached_transformers
from allennlp.data.token_indexers import PretrainedTransformerIndexer


def mend() -> None:
    _drop_add_special_tokens()
    _cache_only_pretrained_weights()
    _frame_every_window()


def _drop_add_special_tokens() -> None:
    """AllenNLP passes tokenizers an argument that they once ignored and now refuse."""
    get_tokenizer = cached_transformers.get_tokenizer

    def without_it(model_name: str, **kwargs: Any) -> Any:
        kwargs.pop("add_special_tokens", None)
        return get_tokenizer(model_name, **kwargs)

    cached_transformers.get_tokenizer = without_it


def _cache_only_pretrained_weights() -> None:
    """After an archive is loaded, the cache would hand its random stand-in to a new run."""
    get: Any = cached_transformers.get

    def get_and_forget(*args: Any, load_weights: bool = True, **kwargs: Any) -> Any:
        known = set(cached_transformers._model_cache)
        model = get(*args, load_weights=load_weights, **kwargs)
        if not load_weights:
            for key in set(cached_transformers._model_cache) - known:
                del cached_transformers._model_cache[key]
        return model

    cached_transformers.get = get_and_forget


def _frame_every_window() -> None:
    """Puts the special tokens round each window of `max_length` pieces.

    AllenNLP asks the tokenizer for them by a method that newer ones, such as ModernBERT's, leave
    empty. It also makes no window for a sentence without pieces, which the embedder cannot take.
    """
    indexer: Any = PretrainedTransformerIndexer

    def in_windows(self: Any, output: dict[str, Any]) -> dict[str, Any]:
        if self._max_length is None:
            return output
        start, end = self._num_added_start_tokens, self._num_added_end_tokens
        tokenizer, width = self._allennlp_tokenizer, self._effective_max_length
        output.setdefault("type_ids", [0] * len(output["token_ids"]))
        for key, field in (("token_ids", "text_id"), ("type_ids", "type_id")):
            # No word points at the stand-in for a sentence without pieces.
            pieces = output[key][start : len(output[key]) - end] or [0]
            before = [getattr(token, field) for token in tokenizer.single_sequence_start_tokens]
            after = [getattr(token, field) for token in tokenizer.single_sequence_end_tokens]
            output[key] = [
                value
                for place in range(0, len(pieces), width)
                for value in (*before, *pieces[place : place + width], *after)
            ]
        output["segment_concat_mask"] = [True] * len(output["token_ids"])
        return output

    indexer._postprocess_output = in_windows
