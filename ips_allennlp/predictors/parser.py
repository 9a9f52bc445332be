"""A parser from an AllenNLP model that is in memory already."""

from ips_allennlp import parsing
from ips_allennlp.backends.torch import TorchBackend
from ips_allennlp.dataset_readers import CorpusReader
from ips_allennlp.limits import Limits
from ips_allennlp.modules.parser_model import ParserModel
from ips_allennlp.parsing import Tasks

__all__ = ["Parser", "Tasks"]


class _AnyParser(type):
    def __instancecheck__(cls, instance: object) -> bool:
        """Whatever `ips_allennlp.load` gives is an instance of `Parser`, on either back end."""
        if cls is Parser:
            return isinstance(instance, parsing.Parser)
        return super().__instancecheck__(instance)


class Parser(parsing.Parser, metaclass=_AnyParser):
    def __init__(
        self,
        model: ParserModel,
        reader: CorpusReader,
        *,
        device: str | None = None,
        limits: Limits | None = None,
        spacy_model: str | None = None,
        batch_words: int = 2000,
        int8: bool = False,
    ) -> None:
        backend = TorchBackend(model, reader, device=device, int8=int8)
        super().__init__(backend, limits=limits, spacy_model=spacy_model, batch_words=batch_words)
