"""The reader for the IPS parser."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import Any, Optional

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance
from overrides import overrides

from ips_allennlp.core.graph import ENHANCED, Sentence
from ips_allennlp.core.names import NAMES
from ips_allennlp.formats import SDP_GRAPH, WHOLE, Losses, Share, Source, is_blank
from ips_allennlp.plugin.readers._base import CorpusReader
from ips_allennlp.plugin.readers._graph_fields import GraphsField, TagsField, selectable_edges

logger = logging.getLogger(__name__)

# For each task, the sentence with that task's graph alone; and for NAMES, with its names.
Golds = dict[str, Sentence]
_ANY_TASK = "*"


@DatasetReader.register("sdp")
class SdpReader(CorpusReader):
    """Streams graphs for any set of tasks, from any format that holds graphs.

    The tasks' files are read side by side. Where they give the same words and tags at the
    same place, those become one instance, which is then encoded once for all its tasks.

    # Parameters

    tag_tasks : The tasks whose POS tags and lemmas the model learns to predict. `["*"]` takes
        them from whichever task has them.
    all_graphs : Each sentence trains every graph that it holds, as the task of that name, in
        place of one task for each file. A file given as `TASK=FILE` still trains that task alone.
    propbank_tasks : The tasks whose frames are PropBank's senses. The model then chooses among
        the senses that PropBank lists for a word.
    columns : Further labels of words that the model learns, by their names in a sentence's
        `columns`. A word whose cell is `_` teaches nothing.

    Names are learnt from a file that has names and no graphs, or that is given as `names=FILE`,
    and with `all_graphs` from every sentence that has them.
    """

    def __init__(
        self,
        tag_tasks: Optional[list[str]] = None,
        all_graphs: bool = False,
        propbank_tasks: Optional[list[str]] = None,
        columns: Optional[list[str]] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._all_graphs = all_graphs
        self._columns = columns or []
        self._propbank_tasks = propbank_tasks or []
        self._tag_tasks = tag_tasks or []
        if self._tag_tasks and self.tag_namespaces():
            raise ConfigurationError("with tag_tasks, no indexer may read the tags to be predicted")

    @overrides
    def _read(self, file_path: Any) -> Iterator[Instance]:
        sources = self._sources(file_path)
        is_lone = len({source.task for source in sources}) == 1 and not sources[0].is_named
        for golds in self._shard(sources):
            graphs = {task: gold for task, gold in golds.items() if not is_for_names(gold)}
            named = next(filter(is_for_names, golds.values()), None)
            sentence = next(iter(golds.values()))
            if named is not None:
                sentence = replace(sentence, names=named.names)
            instance = self._instance_from_file(sentence)
            named_by_file = is_lone and list(graphs) == [sources[0].task]
            instance.add_field("graphs", GraphsField(graphs, named_by_file, self._propbank_tasks))
            columns = {name: sentence.columns.get(name, ()) for name in self._columns}
            instance.add_field("tags", TagsField(self._tagged(graphs), columns, named))
            yield instance

    def _shard(self, sources: list[Source]) -> Iterator[Golds]:
        """This worker's part of the corpus."""
        return self._golds(sources, self._share())

    def _tagged(self, golds: Golds) -> Sentence | None:
        tasks = golds if self._tag_tasks == [_ANY_TASK] else self._tag_tasks
        sentences = (golds[task] for task in tasks if task in golds)
        return next((own for own in sentences if not is_blank(own.pos) or own.upos), None)

    def _golds(self, sources: list[Source], share: Share = WHOLE) -> Iterator[Golds]:
        whole = [source for source in sources if self._all_graphs and not source.is_named]
        paired = self._side_by_side([source for source in sources if source not in whole])
        first, step = share
        yield from islice(paired, first, None, step)
        for turn, source in enumerate(whole):
            # Or else the first worker would have the most of many small files.
            yield from self._by_graph_name(source, ((first + turn) % step, step))

    def _by_graph_name(self, source: Source, share: Share) -> Iterator[Golds]:
        losses = Losses()
        for sentence in self._sentences(source, share):
            if not sentence.graphs and sentence.names is None:
                raise sentence.error("there is no graph here to train on or to score against")
            # An SDP file's graph has no name of its own, so it takes the file's task.
            golds = {
                source.task if name == SDP_GRAPH else name: _with_only(sentence, name, losses)
                for name in sentence.graphs
            }
            yield golds if sentence.names is None else {**golds, NAMES: without_graphs(sentence)}
        _warn_of(losses, source)

    def _side_by_side(self, sources: list[Source]) -> Iterator[Golds]:
        tasks = list(dict.fromkeys(source.task for source in sources))
        streams = [
            chain.from_iterable([self._graphs(source) for source in sources if source.task == task])
            for task in tasks
        ]
        for sentences in zip_longest(*streams):
            by_input: dict[Any, Golds] = {}
            for task, sentence in zip(tasks, sentences, strict=True):
                if sentence is not None:
                    key = sentence.tokens, sentence.lemmas, sentence.pos
                    by_input.setdefault(key, {})[task] = sentence
            yield from by_input.values()

    def _graphs(self, source: Source) -> Iterator[Sentence]:
        """The source's sentences, each with its task's graph alone."""
        losses = Losses()
        for sentence in self._sentences(source):
            if source.task == NAMES and sentence.names is not None:
                sentence = without_graphs(sentence)
            name = sentence.graph_name(source.task)
            yield sentence if name is None else _with_only(sentence, name, losses)
        _warn_of(losses, source)

    @overrides
    def _has_arcs(self, sentence: Sentence, source: Source) -> bool:
        if sentence.names and (source.task == NAMES or not sentence.graphs):
            return True
        if self._all_graphs and not source.is_named:
            return super()._has_arcs(sentence, source)
        return bool(sentence.graph(sentence.graph_name(source.task)).edges)


def without_graphs(sentence: Sentence) -> Sentence:
    return replace(sentence, graphs={})


def is_for_names(gold: Sentence) -> bool:
    return gold.names is not None and not gold.graphs


def _with_only(sentence: Sentence, name: str, losses: Losses) -> Sentence:
    """The sentence with one of its graphs. What the parser cannot learn of that is counted."""
    graph = sentence.graphs[name]
    unselectable = len(graph.edges) - len(selectable_edges(graph))
    losses.add("self-arcs and second labels on a pair", unselectable)
    losses.add("labels of tops", len(graph.top_labels))
    losses.add("ranges and empty nodes", len(sentence.origin.extra_rows))
    if name == ENHANCED:
        cells = sentence.columns.get("empty_node_deps", ())
        losses.add(
            "arcs from empty nodes", sum(cell.count("|") + 1 for cell in cells if cell != "_")
        )
    return replace(sentence, graphs={name: graph})


def _warn_of(losses: Losses, source: Source) -> None:
    if losses:
        logger.warning("%s: the IPS parser cannot hold %s", source.path, losses)
