"""Universal Propositions' English: EWT 2.5, with PropBank's roles on head words."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from ips_allennlp import formats
from ips_allennlp.core.graph import ENHANCED, ROLES, SYNTAX, Edge, Graph, Origin, Sentence
from recipes.corpora.files import SPLITS, written
from recipes.corpora.sources import Output, Repository

SOURCE = Repository("UniversalPropositions/UP-1.0", "b955f2aa")
TREEBANKS = {split: SOURCE / f"UP_English-EWT/en_ewt-up-{split}.conllu" for split in SPLITS}

# SDP's ids are numbers, and dev's go on from train's.
_FIRST_IDS = {"train": 28000001, "dev": 28012543}
_TASKS = {"basic": SYNTAX, "enhanced": ENHANCED, "srl": ROLES}
# Any other subtype of an enhanced relation is a word, such as the `from` of `obl:from`.
_SUBTYPES = "pass poss relcl tmod npmod prt predet preconj xsubj foreign".split()


def annotated(path: Path) -> Iterator[Sentence]:
    """A `propbank` comment marks a sentence whose roles are missing."""
    for sentence in formats.read(path, "conllu"):
        if not any(line.startswith("# propbank") for line in sentence.origin.comments):
            yield sentence


def _graphs(task: str, first_id: int, path: Path) -> Iterator[str]:
    sentences = (
        Sentence(one.tokens, one.lemmas, one.pos, {task: _graph(one, task)}, str(number))
        for number, one in enumerate(annotated(path), first_id)
    )
    return written(sentences, "sdp")


def _graph(sentence: Sentence, task: str) -> Graph:
    graph = sentence.graphs.get(task, Graph())
    edges = [edge for edge in graph.edges if edge.source != edge.target]
    return Graph(
        tuple(map(_without_words, edges) if task == ENHANCED else edges), graph.tops, graph.frames
    )


def _without_words(edge: Edge) -> Edge:
    relation, *subtypes = edge.label.split(":")
    return edge._replace(label=":".join([relation, *(one for one in subtypes if one in _SUBTYPES)]))


def _conll09(path: Path) -> Iterator[str]:
    return written((replace(one, origin=Origin()) for one in annotated(path)), "conll2009")


OUTPUTS = [
    *(
        Output(f"ewt-graphs/{name}.{split}.sdp", partial(_graphs, task, _FIRST_IDS[split]), [path])
        for name, task in _TASKS.items()
        for split, path in TREEBANKS.items()
    ),
    *(Output(f"ewt-conll09/{split}.conll09", _conll09, [one]) for split, one in TREEBANKS.items()),
]
