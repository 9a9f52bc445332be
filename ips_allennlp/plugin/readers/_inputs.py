"""AllenNLP's token indexers as the plain descriptions that `parsing` indexes words by."""

from typing import Any

from allennlp.data import TokenIndexer, Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer

from ips_allennlp.plugin.readers.indexers import SingletonIndexer, WordEndsIndexer
from ips_allennlp.plugin.readers.namespaces import entries
from ips_allennlp.runtime import Input

_COLUMNS = {"text": "tokens", "lemma_": "lemmas", "tag_": "pos"}


def describe_input(name: str, indexer: TokenIndexer, vocab: Vocabulary) -> Input | None:
    """None for an indexer that only AllenNLP can run."""
    if type(indexer) not in (SingleIdTokenIndexer, SingletonIndexer, WordEndsIndexer):
        return None
    # AllenNLP gives no public way to read these settings.
    settings: dict[str, Any] = {**vars(vocab), **vars(indexer)}
    column = _COLUMNS.get(settings.get("_feature_name", "text"))
    known = tuple(entries(vocab, settings["namespace"]))
    pads = any(map(settings.get, ("_start_tokens", "_end_tokens", "_token_min_padding_length")))
    if column is None or pads or settings["_oov_token"] not in known:
        return None
    unknown = known.index(settings["_oov_token"])
    lowercase, width = settings.get("lowercase_tokens", False), settings.get("width", 0)
    return Input(name, column, known, unknown, lowercase, width)
