"""Settings of AllenNLP's objects that it gives no public way to read."""

from allennlp.data import Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer
from allennlp.modules import Embedding


def indexed_feature(indexer: SingleIdTokenIndexer) -> str:
    return indexer._feature_name


def unknown_token(vocab: Vocabulary) -> str:
    return vocab._oov_token


def embedded_namespace(embedding: Embedding) -> str | None:
    return embedding._vocab_namespace
