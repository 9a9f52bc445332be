"""A phrase as it stands to its predicate: its span, its preposition and its values."""

from collections.abc import Iterator
from typing import NamedTuple

from ips_allennlp.asking._words import EACH, RATES
from ips_allennlp.core.values import MONEY, Value
from ips_allennlp.index import StoredSentence
from ips_allennlp.propositions import ROOT, Tree
from ips_allennlp.values import sets_apart

SUBJECT, OBJECT, RECEIVER = "subject", "object", "receiver"
# The link of a possessive, and of a noun before another.
OWNER, COMPOUND = "'s", "+"
DOER_ROLE, TIME_ROLE = "ARG0", "ARGM-TMP"
# The chance that a phrase is the predicate's, if only the tree says so.
BY_THE_TREE = 0.75

_CLAUSES = ("acl", "advcl", "ccomp", "xcomp", "csubj", "parataxis", "conj")
_OPENING = ("punct", "cc", "case", "mark", "fixed")
_IN_A_SUM = ("PUNCT", "SYM", "NUM")
_OPENING_MARKS, _PAUSES = frozenset("(\"“'"), frozenset(",.;:(-–—")
_LONG_PHRASE, _LONGEST_RATE = 12, 8


class Filler(NamedTuple):
    """`role` is empty if it has none. `link` is its preposition, and `place` that of the active."""

    role: str
    link: str
    place: str
    head: int
    start: int
    end: int
    confidence: float

    @property
    def words(self) -> range:
        return range(self.start, self.end)


def is_numbered(role: str) -> bool:
    return role[3:4].isdigit()


def filler_at(tree: Tree, head: int, avoiding: int = ROOT) -> Filler:
    """A word's subtree, without the part that holds `avoiding`."""
    start, end = tree.first[head], tree.last[head] + 1
    if avoiding != ROOT and (branch := tree.branch_to(avoiding, head)) is not None:
        start, end = (start, tree.first[branch]) if branch > head else (tree.last[branch] + 1, end)
    start, end = min(start, head), _before_a_pause(tree, head, max(end, head + 1))
    while start < head and tree.relations[start] in ("punct", "cc"):
        start += 1
    return Filler("", link_of(tree, head, start), "", head, start, end, BY_THE_TREE)


def link_of(tree: Tree, head: int, start: int) -> str:
    if tree.labels[head] == "nmod:poss":
        return OWNER
    if tree.relations[head] == "compound":
        return COMPOUND
    word = tree.words[start]
    is_a_link = tree.upos[start] in ("ADP", "SCONJ", "PART") or tree.relations[start] == "case"
    return word if start < head and is_a_link and word not in tree.lexicon.complementizers else ""


def is_a_clause(tree: Tree, filler: Filler) -> bool:
    """The noun of "Kim is the chairman" heads the clause, and its own phrase is none."""
    parts = tree.dependents(filler.head, "cop", "nsubj")
    return tree.upos[filler.head] == "VERB" or any(one in filler.words for one in parts)


def is_an_infinitive(tree: Tree, verb: int) -> bool:
    return tree.lexicon.infinitive_markers.any_of(tree.words_under(verb, "mark"))


def without_link(tree: Tree, filler: Filler) -> Filler:
    start, end = filler.start, filler.end
    while start < filler.head and tree.relations[start] in _OPENING:
        if tree.words[start] in _OPENING_MARKS and tree.upos[end - 1] == "PUNCT":
            break
        start += 1
    is_an_owner = end - 1 > filler.head and tree.relations[end - 1] == "case"
    return filler._replace(start=start, end=end - is_an_owner)


def without_asides(tree: Tree, filler: Filler, is_a_party: bool) -> Filler:
    """A noun's phrase without what a comma adds, and a party's long one without its clause.

    A thing keeps its clause, since "claims" or "a bill" says little alone; and so does "those".
    """
    is_known = is_a_party and tree.upos[filler.head] != "PRON"
    for word in range(filler.head + 1, filler.end):
        is_long = is_known and tree.relations[word] == "acl" and len(filler.words) > _LONG_PHRASE
        is_an_age = tree.upos[word] == "NUM" and tree.heads[word] == filler.head
        is_added = is_an_age or tree.relations[word] in ("acl", "appos")
        is_an_aside = is_added and tree.is_set_off(word)
        if (is_long or is_an_aside) and tree.first[word] > filler.head:
            return filler._replace(end=_before_a_pause(tree, filler.head, tree.first[word]))
    return filler


def _before_a_pause(tree: Tree, head: int, end: int) -> int:
    while end > head + 1 and tree.words[end - 1] in _PAUSES:
        end -= 1
    return end


def is_in_a_value(sentence: StoredSentence, word: int, kind: str | None = None) -> bool:
    return any(one.start <= word < one.end for one in sentence.values if kind in (None, one.kind))


def values_in(sentence: StoredSentence, filler: Filler) -> list[Value]:
    """One in a clause inside the phrase is of that clause's event."""
    tree = sentence.tree
    if tree.upos[filler.head] == "VERB":
        return []
    found = [
        value
        for value in sentence.values
        if filler.start < value.end and value.start < filler.end
        if value.start <= filler.head < value.end or filler.head in words_over(tree, value)
    ]
    found += (total for one in found[-1:] for total in _total_after(sentence, one))
    return sorted(found, key=lambda one: is_a_rate(tree, one))


def _total_after(sentence: StoredSentence, rate: Value) -> list[Value]:
    """The second sum of "$7 a share, or $5m", which a role often stops short of."""
    if (noun := rate_of(sentence.tree, rate)) is None:
        return []
    later = [one for one in sentence.values if one.kind == MONEY and one.start > noun][:1]
    return [
        one for one in later if sentence.tree.words[noun + 1 : one.start] in (["or"], [",", "or"])
    ]


def rate_of(tree: Tree, value: Value) -> int | None:
    """The "share" of "$7 a share", of "£4 ($7) a share" and of "$7-a-share"; or an "each"."""
    if value.kind != MONEY:
        return None
    after = range(value.end, min(value.end + _LONGEST_RATE, tree.size))
    words = [one for one in after if tree.upos[one] not in _IN_A_SUM or tree.words[one] == ","]
    if words and tree.words[words[0]] in EACH:
        return words[0]
    if len(words) < 2:
        return None
    link, word = tree.words[words[0]], words[1]
    if link == "for" and tree.words[word] in EACH and tree.heads[word] > word:
        return tree.heads[word]
    return word if link in RATES and tree.upos[word] == "NOUN" else None


def is_a_rate(tree: Tree, value: Value) -> bool:
    return rate_of(tree, value) is not None


def words_over(tree: Tree, value: Value) -> Iterator[int]:
    """Up to the head of its clause. "A deal worth $5m" is no clause."""
    word = value.end - 1
    while word != ROOT and not sets_apart(tree, word, value):
        yield word
        # "Without paying $5m" and "after raising $5m" tell of other events.
        is_marked = tree.words_under(word, "mark") not in ([], ["to"])
        is_a_verb = tree.upos[word] == "VERB" and (
            is_marked or tree.tag(word) not in ("VBN", "VBG")
        )
        if tree.relations[word] in _CLAUSES and (is_a_verb or tree.dependents(word, "nsubj")):
            return
        word = tree.heads[word]
