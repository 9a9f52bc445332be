"""The simple clauses of English sentences, from which notes, headlines and questions are made."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ips_allennlp.core.graph import ROLES, SYNTAX, Graph, Sentence
from recipes.rewording import Word, old_word, reworded

_LONGEST = 14
_SUBJECTS = ("nsubj", "nsubj:pass")
_HELPERS = ("aux", "aux:pass")
# What may follow the verb. A clause with a clause as its object is not whole without it.
_COMPLEMENTS = ("obj", "iobj", "obl", "xcomp", "compound:prt", "advmod")
_NOT_SIMPLE = ("ccomp", "expl", "csubj")


@dataclass(frozen=True)
class Clause:
    """A subject, then helpers and a verb, then complements. Each phrase is named by its head."""

    sentence: Sentence
    subject: int
    helpers: list[int]
    verb: int
    complements: list[int]
    # For each word of the sentence.
    labels: dict[int, str]
    children: list[list[int]]

    def phrase(self, head: int) -> list[int]:
        return sorted([head, *(word for one in self.children[head] for word in self.phrase(one))])

    def phrases(self, heads: list[int]) -> list[int]:
        return [word for head in heads for word in self.phrase(head)]

    def tag(self, word: int) -> str:
        return (self.sentence.pos or ())[word]

    def lemma(self, word: int) -> str:
        return (self.sentence.lemmas or ())[word]

    def role(self, word: int) -> str | None:
        edges = self.sentence.graphs.get(ROLES, Graph()).edges
        return next((edge.label for edge in edges if edge[:2] == (self.verb, word)), None)

    def verb_as(self, token: str, tag: str) -> Word:
        return old_word(self.sentence, self.verb)._replace(token=token, pos=tag)

    def said_as(self, words: list[int | Word]) -> Sentence:
        """A sentence of its own, whose root is the verb."""
        tree = replace(self.sentence.graph(SYNTAX), tops=(self.verb,))
        graphs = {**self.sentence.graphs, SYNTAX: tree}
        return reworded(replace(self.sentence, graphs=graphs), words)


def simple_clauses(sentence: Sentence) -> Iterator[Clause]:
    """Adverbs before the verb and all but its complements are left out."""
    if SYNTAX not in sentence.graphs or not (sentence.pos and sentence.lemmas and sentence.upos):
        return
    edges = sentence.graph(SYNTAX).edges
    labels = {edge.target: edge.label for edge in edges}
    children: list[list[int]] = [[] for _ in sentence.tokens]
    for edge in sorted(edges):
        children[edge.source].append(edge.target)
    for verb, own in enumerate(children):
        if sentence.upos[verb] != "VERB" or not sentence.pos[verb].startswith("VB"):
            continue
        before = [word for word in own if word < verb]
        subjects = [word for word in before if labels[word] in _SUBJECTS]
        helpers = [word for word in before if labels[word] in _HELPERS]
        after = [word for word in own if word > verb and labels[word].startswith(_COMPLEMENTS)]
        if (
            len(subjects) != 1
            or any(labels[word].startswith(_NOT_SIMPLE) for word in own)
            # A relative clause may lack its object, and a question has its words in another order.
            or labels.get(verb, "").startswith(("acl", "advcl:relcl"))
            or any(labels[word].startswith(("obj", "xcomp")) for word in before)
            or any(word < subjects[0] for word in helpers)
        ):
            continue
        clause = Clause(sentence, subjects[0], helpers, verb, after, labels, children)
        words = clause.phrases([*subjects, *helpers, *after])
        if len(words) < _LONGEST and not any(map(_is_in_the_way, map(clause.tag, words))):
            yield clause


def _is_in_the_way(tag: str) -> bool:
    return tag.startswith("W") or tag in ("``", "''", "-LRB-", "-RRB-", ".", ":")
