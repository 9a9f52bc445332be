"""Keeps the tasks that fine-tuning data lacks, by training on the first model's own parses."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from allennlp.data import DatasetReader
from overrides import overrides

import ips_allennlp
from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.names import NAMES
from ips_allennlp.formats import Source
from ips_allennlp.plugin.archives import located
from ips_allennlp.plugin.readers.sdp import Golds, SdpReader, is_for_names, without_graphs
from ips_allennlp.plugin.training._console import console

_FORMAT = "rehearsal"


def is_rehearsed(gold: Sentence) -> bool:
    """Whether a training graph is the first model's own parse."""
    return gold.origin.format == _FORMAT


@DatasetReader.register("rehearsal")
class RehearsalReader(SdpReader):
    """The `sdp` reader, which also has `archive` label each sentence for the tasks without data."""

    def __init__(self, archive: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._archive = archive

    @overrides
    def _shard(self, sources: list[Source]) -> Iterator[Golds]:
        """All the data passes here, so every worker agrees on which tasks it lacks."""
        corpus = list(self._golds(sources))
        parser = ips_allennlp.load(located(self._archive), limits=self.limits)
        given = {task for golds in corpus for task in golds}
        lacking = [task for task in parser.tasks if task not in given]
        has_names = any(is_for_names(gold) for golds in corpus for gold in golds.values())
        shard = list(self.shard_iterable(corpus))
        if not lacking:
            yield from shard
            return
        console.info("Keeping %s by rehearsing the model's own parses.", ", ".join(lacking))
        parses = parser.parse_sentences(map(self._as_input, shard), lacking, facts=False)
        for golds, parse in zip(shard, parses, strict=True):
            own: Golds = {
                task: replace(parse, graphs={task: parse.graphs[task]}) for task in lacking
            }
            if parse.names is not None and not has_names:
                own[NAMES] = without_graphs(parse)
            yield {**golds, **own}

    def _as_input(self, golds: Golds) -> Sentence:
        """A model that predicts tags rehearses its own, as the data may follow another scheme."""
        sentence = next(iter(golds.values()))
        tags = (sentence.lemmas, sentence.pos) if self.tag_namespaces() else (None, None)
        origin = replace(sentence.origin, format=_FORMAT)
        return Sentence(sentence.tokens, *tags, id=sentence.id, origin=origin)
