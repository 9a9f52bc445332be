"""Settings of AllenNLP's objects that it gives no public way to read or to make."""

from collections.abc import Iterator
from typing import Any

from allennlp.data import DatasetReader, Instance, Vocabulary
from allennlp.data.dataset_readers import WorkerInfo
from allennlp.data.token_indexers import SingleIdTokenIndexer
from allennlp.modules import Embedding


def indexed_feature(indexer: SingleIdTokenIndexer) -> str:
    return indexer._feature_name


def unknown_token(vocab: Vocabulary) -> str:
    return vocab._oov_token


def embedded_namespace(embedding: Embedding) -> str | None:
    return embedding._vocab_namespace


def read_share(
    reader: DatasetReader, data_path: Any, number: int, processes: int
) -> Iterator[Instance]:
    """One process's instances, as AllenNLP's own loader has them read. It changes the reader."""
    reader._set_worker_info(WorkerInfo(processes, number))
    for instance in reader.read(data_path):
        reader.apply_token_indexers(instance)
        yield instance
