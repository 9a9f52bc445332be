"""From an Elementary Dependency Structure (EDS) to arcs between words.

An EDS has a node for each predicate, whether a word or a construction gave it. As in the English
Resource Grammar's own reduction to DM, a word's node stays, a construction's becomes an arc
between its arguments, and a node that only wraps another gives way to it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ips_allennlp.core.graph import Edge, Graph

if TYPE_CHECKING:
    from delphin.eds import EDS, Node

# A predicate that comes from a word begins with an underscore, but for these.
_WORD_PREDICATES = frozenset(
    {
        *("named", "named_n", "dofm", "dofw", "mofy", "yofc", "holiday", "season", "year_range"),
        *("numbered_hour", "timezone_p", "interval", "card", "basic_card", "ord", "fraction"),
        *("pron", "person", "person_n", "thing", "generic_entity", "place_n", "time", "time_n"),
        *("temp", "manner", "measure", "abstr_deg", "little-few_a", "much-many_a", "part_of"),
        *("comp", "comp_equal", "comp_less", "comp_too", "comp_so", "comp_enough", "superl"),
        *("ellipsis_expl", "ellipsis_ref", "elliptical_n", "cop_id", "neg", "ne_x"),
        *("excl", "polite"),
    }
)
# The label of the arc from each construction's ARG2 to its ARG1.
_CONSTRUCTIONS = {
    **{name: name for name in ("appos", "compound", "measure", "parenthetical", "poss", "subord")},
    "loc_nonsp": "loc",
    "of_p": "of",
    "temp_loc_x": "temp",
    "unspec_manner": "manner",
    "with_p": "instrument",
}
# These join the parts of a number, as in "two hundred and five".
_ARITHMETIC = ("plus", "times")
# The argument that takes a node's place, always or where the node has no word.
_WRAPPERS = {"eventuality": "ARG1", "nominalization": "ARG1", "unknown": "ARG"}
_STAND_INS = {
    "part_of": "ARG1",
    **dict.fromkeys(_ARITHMETIC, "ARG3"),
    **dict.fromkeys(_CONSTRUCTIONS, "ARG2"),
}
_ROLES = ("ARG1", "ARG2", "ARG3", "ARG4", "BV")
_AFFIX = re.compile(r"^_(co|counter|mis|pre|re|un)-|_a_(again|error)$")
# The frame of a word that the grammar's lexicon lacks, which says nothing of its meaning.
_UNKNOWN_WORD = "u_unknown"
_NEGATIONS = ("not", "n't", "n’t")


class Token(NamedTuple):
    form: str
    tag: str
    start: int
    end: int


def to_graph(structure: "EDS", tokens: Sequence[Token]) -> Graph:
    return _Reduction(structure, tokens).graph()


class _Reduction:
    def __init__(self, structure: "EDS", tokens: Sequence[Token]) -> None:
        self._top = structure.top
        self._tokens = tokens
        self._nodes = {node.id: node for node in structure.nodes}
        # A word can have several nodes, as "here" has. The main one gives it its frame.
        self._word_of: dict[str, int] = {}
        self._main_node: dict[int, Node] = {}
        for node in sorted(structure.nodes, key=_precedence):
            if (word := self._anchor(node)) is not None:
                self._word_of[node.id] = word
                self._main_node.setdefault(word, node)

    def graph(self) -> Graph:
        labels: dict[tuple[int, int], str] = {}
        for node in self._nodes.values():
            for source, target, label in self._arcs(node):
                if source is not None and target is not None and source != target:
                    labels.setdefault((source, target), label)
        top = self._head_word(self._under_negation(self._top))
        frames = {word: _frame(node.predicate) for word, node in sorted(self._main_node.items())}
        return Graph(
            tuple(Edge(*pair, label) for pair, label in sorted(labels.items())),
            () if top is None else (top,),
            {word: frame for word, frame in frames.items() if frame != _UNKNOWN_WORD},
        )

    def _covered(self, node: "Node") -> tuple[list[int], list[int]]:
        """The tokens that the node's characters touch, and those that are not punctuation."""
        tokens = [
            position
            for position, token in enumerate(self._tokens)
            if token.start < node.cto and token.end > node.cfrom
        ]
        return tokens, [one for one in tokens if re.search(r"\w", self._tokens[one].form)]

    def _anchor(self, node: "Node") -> int | None:
        """The word that stands for the node, if the node is a word's."""
        tokens, words = self._covered(node)
        words = words or tokens
        is_negation = node.predicate == "neg"
        # A construction can have a word's predicate too, but it then spans a whole phrase.
        is_lexical = node.predicate.startswith("_") or (
            node.predicate in _WORD_PREDICATES and (len(words) == 1 or node.carg or is_negation)
        )
        if not words or not is_lexical:
            return None
        # Both nodes of "can't" span both its tokens.
        if not is_negation and self._tokens[words[-1]].form.lower() in _NEGATIONS:
            return words[0]
        return words[-1]

    def _head_word(self, name: str | None) -> int | None:
        """The word that an arc to this node reaches."""
        seen = set()
        while name in self._nodes and name not in seen:
            seen.add(name)
            predicate, arguments = self._nodes[name].predicate, self._nodes[name].edges
            if predicate in _WRAPPERS:
                name = arguments.get(_WRAPPERS[predicate])
            elif _is_conjunction(predicate):
                name = arguments.get("ARG1") or arguments.get("ARG2")
            elif name in self._word_of:
                return self._word_of[name]
            else:
                name = arguments.get(_STAND_INS.get(predicate))
        return None

    def _under_negation(self, name: str | None) -> str | None:
        node = self._nodes.get(name)
        if node is not None and node.predicate == "neg" and "ARG1" in node.edges:
            return self._under_negation(node.edges["ARG1"])
        return name

    def _arcs(self, node: "Node") -> Iterator[tuple[int | None, int | None, str]]:
        predicate = node.predicate
        argument = {role: self._head_word(name) for role, name in node.edges.items()}
        if _is_conjunction(predicate):
            label = "conj" if predicate == "implicit_conj" else predicate
            yield argument.get("ARG1"), argument.get("ARG2"), label
        elif predicate in _CONSTRUCTIONS:
            yield argument.get("ARG2"), argument.get("ARG1"), _CONSTRUCTIONS[predicate]
        elif predicate in _ARITHMETIC:
            yield argument.get("ARG2"), argument.get("ARG3"), predicate
        elif (word := self._word_of.get(node.id)) is not None:
            for role, target in argument.items():
                if role in _ROLES:
                    yield word, target, _label(predicate, role)
            # A predicate such as `_such+as_p` is spelled as several words, which are chained.
            if predicate.startswith("_") and "+" in predicate and self._main_node[word] is node:
                for first, second in pairwise(self._covered(node)[1]):
                    yield first, second, "mwe"


def _precedence(node: "Node") -> tuple[bool, ...]:
    """Sorts a word's content before affixes, degrees, the grammar's nodes and quantifiers."""
    is_quantifier = "BV" in node.edges
    is_grammatical = not node.predicate.startswith("_") and not node.carg
    is_degree = node.predicate.startswith(("comp", "superl"))
    return is_quantifier, is_grammatical, is_degree, bool(_AFFIX.search(node.predicate))


def _is_conjunction(predicate: str) -> bool:
    return predicate.endswith("_c") or predicate in ("discourse", "implicit_conj")


def _label(predicate: str, role: str) -> str:
    if predicate.startswith("comp"):
        return predicate if role == "ARG1" else "than"
    return {"neg": "neg", "part_of": "part"}.get(predicate, role)


def _frame(predicate: str) -> str:
    """A word's predicate without its lemma: `_look_v_up` has the frame `v_up`."""
    return predicate.split("_", 2)[-1] if predicate.startswith("_") else predicate
