"""The reader for the IPS parser."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any, Optional

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance
from overrides import overrides

from ips_allennlp.dataset_readers._base import CorpusReader
from ips_allennlp.dataset_readers._graph_fields import GraphsField, TagsField, selectable_edges
from ips_allennlp.formats import Losses, Source
from ips_allennlp.graph import ENHANCED, Sentence

logger = logging.getLogger(__name__)


@DatasetReader.register("sdp")
class SdpReader(CorpusReader):
    """Streams graphs for any set of tasks, from any format that holds graphs.

    The tasks' files are read side by side. Where they give the same words and tags at the
    same place, those become one instance, which is then encoded once for all its tasks.

    # Parameters

    tag_tasks : The tasks whose POS tags and lemmas the model learns to predict.
    all_graphs : Each sentence trains every graph that it holds, as the task of that name, in
        place of one task for each file.
    propbank_tasks : The tasks whose frames are PropBank's senses. The model then chooses among
        the senses that PropBank lists for a word.
    """

    def __init__(
        self,
        tag_tasks: Optional[list[str]] = None,
        all_graphs: bool = False,
        propbank_tasks: Optional[list[str]] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._all_graphs = all_graphs
        self._propbank_tasks = propbank_tasks or []
        self._tag_tasks = tag_tasks or []
        if self._tag_tasks and self.tag_namespaces():
            raise ConfigurationError("with tag_tasks, no indexer may read the tags to be predicted")

    @overrides
    def _read(self, file_path: Any) -> Iterator[Instance]:
        sources = self._sources(file_path)
        tasks = list(dict.fromkeys(source.task for source in sources))
        is_lone = len(tasks) == 1 and not sources[0].is_named
        if self._all_graphs and not any(source.is_named for source in sources):
            is_lone, sentences = False, self._by_graph_name(sources)
        else:
            sentences = self._side_by_side(sources, tasks)
        for golds in self.shard_iterable(sentences):
            instance = self.input_instance(next(iter(golds.values())))
            instance.add_field("graphs", GraphsField(golds, is_lone, self._propbank_tasks))
            if self._tag_tasks:
                tagged = next((golds[task] for task in self._tag_tasks if task in golds), None)
                instance.add_field("tags", TagsField(tagged))
            yield instance

    def _by_graph_name(self, sources: list[Source]) -> Iterator[dict[str, Sentence]]:
        for source in sources:
            for sentence in self._sentences(source):
                if not sentence.graphs:
                    raise sentence.error("there is no graph here to train on or to score against")
                yield {
                    name: replace(sentence, graphs={name: graph})
                    for name, graph in sentence.graphs.items()
                }

    def _side_by_side(
        self, sources: list[Source], tasks: list[str]
    ) -> Iterator[dict[str, Sentence]]:
        streams = [
            chain.from_iterable([self._graphs(source) for source in sources if source.task == task])
            for task in tasks
        ]
        for sentences in zip_longest(*streams):
            by_input: dict[Any, dict[str, Sentence]] = {}
            for task, sentence in zip(tasks, sentences, strict=True):
                if sentence is not None:
                    key = sentence.tokens, sentence.lemmas, sentence.pos
                    by_input.setdefault(key, {})[task] = sentence
            yield from by_input.values()

    def _graphs(self, source: Source) -> Iterator[Sentence]:
        """The source's sentences, each with its task's graph alone."""
        losses = Losses()
        for sentence in self._sentences(source):
            name = sentence.graph_name(source.task)
            if name is not None:
                graph = sentence.graphs[name]
                sentence = replace(sentence, graphs={name: graph})
                losses.add(
                    "self-arcs and second labels on a pair",
                    len(graph.edges) - len(selectable_edges(graph)),
                )
                losses.add("labels of tops", len(graph.top_labels))
                losses.add("ranges and empty nodes", len(sentence.origin.extra_rows))
                if name == ENHANCED:
                    cells = sentence.columns.get("empty_node_deps", ())
                    losses.add(
                        "arcs from empty nodes",
                        sum(cell.count("|") + 1 for cell in cells if cell != "_"),
                    )
            yield sentence
        if losses:
            logger.warning("%s: the IPS parser cannot hold %s", source.path, losses)

    @overrides
    def _has_arcs(self, sentence: Sentence, source: Source) -> bool:
        return bool(sentence.graph(sentence.graph_name(source.task)).edges)
