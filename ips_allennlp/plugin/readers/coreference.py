"""The reader for the coreference model."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from allennlp.data import DatasetReader, Instance, Token
from allennlp.data.fields import ListField, TextField
from overrides import overrides

import ips_allennlp
from ips_allennlp import entities
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import SYNTAX
from ips_allennlp.entities import WORDS_A_WINDOW, MarkedDocument, Window, WindowMaker
from ips_allennlp.plugin.readers._antecedents import WindowsField
from ips_allennlp.plugin.readers._base import CorpusReader
from ips_allennlp.propositions import Tree
from ips_allennlp.text import plain_spelling


class _Words(ListField):
    """The words of each window. Its length, by which batches are made, counts the words."""

    __slots__ = ()

    def __len__(self) -> int:
        return sum(map(len, self.field_list))


@DatasetReader.register("coreference_documents")
class CoreferenceReader(CorpusReader):
    """Reads CoNLL-2012, CoNLL-U with `Entity` in MISC, JSON with a column `coref`, and GAP.

    Give a file as `actors=FILE` if it marks only people, places and organisations, as LitBank does.

    # Parameters

    parser : The model that gives the trees. A treebank's own would be better than any at run time,
        so only a JSON file's are kept.
    """

    def __init__(self, parser: str = "starter", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._parser_name = parser

    @overrides
    def _read(self, file_path: Any) -> Iterator[Instance]:
        chance, parser = random.Random(0), None
        for source in self._sources(file_path):
            has_mentions = False
            for gold in self.shard_iterable(entities.read_marked(source, self.limits)):
                has_mentions = has_mentions or bool(gold.entities)
                sentences = gold.sentences
                if sentences[0].origin.format != "json" or SYNTAX not in sentences[0].graphs:
                    parser = parser or ips_allennlp.load(self._parser_name, limits=self.limits)
                    bare = (
                        replace(one, lemmas=None, pos=None, names=None, columns={})
                        for one in sentences
                    )
                    sentences = list(parser.parse_sentences(bare, [SYNTAX]))
                # A file that is listed twice is cut in two ways.
                size = round(WORDS_A_WINDOW * (chance.uniform(0.6, 1.15) if self._training else 1))
                windows = list(WindowMaker(size).windows(list(map(Tree, sentences))))
                if any(window.candidates for window in windows):
                    yield self.window_instance(windows, gold)
            if not has_mentions and self.get_distributed_info() is None:
                raise InputError("this file marks no coreference at all", source.path, 1)

    def window_instance(
        self, windows: Sequence[Window], gold: MarkedDocument | None = None
    ) -> Instance:
        spell = plain_spelling if self.normalizes else str
        words = [TextField([Token(spell(word)) for word in one.tokens or "_"]) for one in windows]
        return Instance({"words": _Words(words), "documents": WindowsField(windows, gold)})

    @overrides
    def apply_token_indexers(self, instance: Instance) -> None:
        windows: Any = instance["words"]
        for words in windows.field_list:
            words.token_indexers = self.token_indexers
