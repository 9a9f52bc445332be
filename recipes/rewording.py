"""A sentence with words left out, moved or replaced, whose labels follow their words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ips_allennlp.core.graph import ROLES, SYNTAX, Edge, Graph, Sentence
from ips_allennlp.core.names import Name


class Word(NamedTuple):
    """A new word. It takes the arcs that lead to the word `source`, or else only that of `head`."""

    token: str
    lemma: str
    pos: str
    upos: str
    source: int | None = None
    # Its head among the old words, and its relation. With a `source`, these replace that one's.
    head: tuple[int, str] | None = None
    sense: str | None = None


def old_word(sentence: Sentence, word: int) -> Word:
    columns = sentence.tokens, sentence.lemmas, sentence.pos, sentence.upos
    sense = sentence.graphs.get(ROLES, Graph()).frames.get(word)
    return Word(*(column[word] for column in columns), word, sense=sense)


def kept(sentence: Sentence, words: Sequence[int]) -> Sentence:
    """These words alone, in this order."""
    places = {word: place for place, word in enumerate(words)}

    def column(cells: tuple[str, ...] | None) -> tuple[str, ...]:
        return tuple(cells[word] for word in words) if cells else ()

    return replace(
        sentence,
        tokens=column(sentence.tokens),
        lemmas=column(sentence.lemmas) or None,
        pos=column(sentence.pos) or None,
        columns={name: column(cells) for name, cells in sentence.columns.items()},
        graphs={task: _moved(graph, places) for task, graph in sentence.graphs.items()},
        names=sentence.names and _moved_names(sentence.names, places),
    )


def reworded(sentence: Sentence, words: Sequence[int | Word]) -> Sentence:
    """Each of `words` is an old word's position, or a new word.

    Only the tree, the roles, the tags and the names stay, since rules cannot say what the new
    words do to the other labels.
    """
    new = [one if isinstance(one, Word) else old_word(sentence, one) for one in words]
    places = {one.source: place for place, one in enumerate(new) if one.source is not None}

    tree = _moved(sentence.graph(SYNTAX), places)
    attached = [
        Edge(places[one.head[0]], place, one.head[1]) for place, one in enumerate(new) if one.head
    ]
    stays = (edge for edge in tree.edges if not new[edge.target].head)
    graphs = {SYNTAX: replace(tree, edges=tuple(sorted([*stays, *attached])))}
    if ROLES in sentence.graphs:
        roles = _moved(sentence.graph(ROLES), places)
        senses = {place: one.sense for place, one in enumerate(new) if one.sense}
        graphs[ROLES] = replace(
            roles,
            edges=tuple(edge for edge in roles.edges if edge.source in senses),
            frames=senses,
            phrases={ends: span for ends, span in roles.phrases.items() if ends[0] in senses},
        )
    unchanged = {
        word: place
        for word, place in places.items()
        if new[place].token.lower() == sentence.tokens[word].lower()
    }
    tokens, lemmas, pos, upos, *_ = zip(*new, strict=True)
    names = sentence.names and _moved_names(sentence.names, unchanged)
    return Sentence(tokens, lemmas, pos, graphs, columns={"upos": upos}, names=names)


def _span(words: Iterable[int], places: Mapping[int, int]) -> tuple[int, int] | None:
    """Where those of the words that stay now stand, if they stand together."""
    inside = sorted(places[word] for word in words if word in places)
    is_whole = inside and inside[-1] - inside[0] + 1 == len(inside)
    return (inside[0], inside[-1] + 1) if is_whole else None


def _moved_names(names: Iterable[Name], places: Mapping[int, int]) -> tuple[Name, ...]:
    spans = ((_span(range(name.start, name.end), places), name.type) for name in names)
    return tuple(sorted(Name(*span, kind) for span, kind in spans if span))


def _moved(graph: Graph, places: Mapping[int, int]) -> Graph:
    return Graph(
        tuple(
            Edge(places[edge.source], places[edge.target], edge.label)
            for edge in graph.edges
            if edge.source in places and edge.target in places
        ),
        tuple(places[top] for top in graph.tops if top in places),
        {places[word]: frame for word, frame in graph.frames.items() if word in places},
        is_partial=graph.is_partial,
        unknown=frozenset(
            (places[source], places[target])
            for source, target in graph.unknown
            if source in places and target in places
        ),
        phrases={
            (places[source], places[target]): span
            for (source, target), ends in graph.phrases.items()
            if source in places and target in places and (span := _span(range(*ends), places))
        },
    )
