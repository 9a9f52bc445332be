"""A sentence's words as a tree, whichever of its graphs that comes from."""

import re
from bisect import insort
from collections import Counter
from collections.abc import Sequence

from ips_allennlp.core.graph import ENHANCED, SYNTAX, Edge, Graph, Sentence
from ips_allennlp.languages import ENGLISH, language_for
from ips_allennlp.lexicon import lemma_of
from ips_allennlp.propositions._copulas import with_outer_clauses
from ips_allennlp.propositions._types import Mention
from ips_allennlp.propositions.features import features_of

ROOT = -1

_ASIDE = (",", "(")
_ITEM_MARK = re.compile(r"\d{1,2}|[a-z]|[ivx]{2,5}")
_UPOS_OF_PENN_PREFIX = {
    **{"VB": "VERB", "MD": "AUX", "NN": "NOUN", "JJ": "ADJ", "RB": "ADV", "WR": "ADV"},
    **{"PR": "PRON", "WP": "PRON", "WD": "PRON", "EX": "PRON", "DT": "DET", "PD": "DET"},
    **{"IN": "ADP", "RP": "ADP", "TO": "PART", "PO": "PART", "CC": "CCONJ", "CD": "NUM"},
}


class Tree:
    """Each word's head and label, and the first and last word of its subtree.

    `relations` are the labels without their subtypes. Without a syntactic graph, every word is
    a root. `words` and `lemmas` are in lower case. `mentions` are None if none were looked for.
    """

    def __init__(
        self,
        sentence: Sentence,
        language: str | None = None,
        mentions: Sequence[Mention] | None = None,
    ) -> None:
        self.sentence = sentence
        given = sentence.place and sentence.place.language
        self.language = sentence.block.language or language or given or ENGLISH
        self.writing, self.grammar = language_for(self.language)
        self.lexicon = self.grammar.lexicon
        self.mentions = mentions
        self._mentions = {
            (one.head, one.is_group): one for one in mentions or () if not one.is_dropped
        }
        self._shift = shift_to_document(sentence)
        self.words = [token.lower().replace("’", "'") for token in sentence.tokens]
        self.size = size = len(self.words)
        self.upos = sentence.upos or tuple(map(_upos, self.words, sentence.pos or ("",) * size))
        tags, feats = sentence.pos or ("",) * size, sentence.columns.get("feats") or ("",) * size
        self.features = list(map(features_of, tags, feats))
        lemmas = zip(sentence.lemmas or self.words, self.words, strict=True)
        self.lemmas = [word if lemma == "_" else lemma.lower() for lemma, word in lemmas]
        self._spans = _readable_spans(sentence)
        self.heads = [ROOT] * size
        self.labels = ["root"] * size
        self.confidences = [1.0] * size
        self.children: list[list[int]] = [[] for _ in range(size)]
        graphs = sentence.graphs
        arcs = graphs.get(SYNTAX) or _without_sharing(graphs.get(ENHANCED))
        top_down = self._attach(with_outer_clauses(arcs, self.upos))
        self.has_arcs = any(self.children)
        # A parser may take the "g" of "(g) pay the fee" for a subject.
        self.item_marks = _item_marks(self.words, self.upos) if ")" in self.words else set()
        for mark in self.item_marks:
            self.labels[mark] = "discourse"
        self.relations = [label.partition(":")[0] for label in self.labels]
        self._measure(top_down)

    def _measure(self, top_down: list[int]) -> None:
        self.first, self.last = first, last = list(range(self.size)), list(range(self.size))
        for word in reversed(top_down):
            head = self.heads[word]
            if head != ROOT:
                if first[word] < first[head]:
                    first[head] = first[word]
                if last[word] > last[head]:
                    last[head] = last[word]

    def _attach(self, graph: Graph) -> list[int]:
        """Gives each word the head nearest to a top, so cycles and second heads do no harm."""
        leaving: list[list[Edge]] = [[] for _ in range(self.size)]
        for edge in graph.edges:
            leaving[edge.source].append(edge)
        top_down: list[int] = []
        is_placed = [False] * self.size
        has_head = {edge.target for edge in graph.edges}
        for root in (*graph.tops, *sorted(range(self.size), key=has_head.__contains__)):
            if is_placed[root]:
                continue
            is_placed[root] = True
            reached = [root]
            for word in reached:
                children = self.children[word]
                for edge in leaving[word]:
                    child = edge.target
                    if not is_placed[child]:
                        is_placed[child] = True
                        self.heads[child], self.labels[child] = word, edge.label
                        self.confidences[child] = confidence_of(edge)
                        children.append(child)
                children.sort()
                reached += children
            top_down += reached
        return top_down

    def move(self, word: int, head: int, label: str) -> None:
        """Hangs a word from another. If that was below it, it first takes the word's place."""
        if head != ROOT and self.branch_to(head, word) is not None:
            self.move(head, self.heads[word], self.labels[word])
        if self.heads[word] != ROOT:
            self.children[self.heads[word]].remove(word)
        if head != ROOT:
            insort(self.children[head], word)
        self.heads[word], self.labels[word] = head, label
        self.relations[word] = label.partition(":")[0]
        top_down = [one for one in range(self.size) if self.heads[one] == ROOT]
        for one in top_down:
            top_down += self.children[one]
        self._measure(top_down)

    def head_of_name(self, word: int) -> int:
        """A role may end on a title or on any word of a name, and not on the tree's head of it."""
        while self.heads[word] != ROOT and (
            self.labels[word] == "nmod:desc" or self._continues_a_name(word)
        ):
            word = self.heads[word]
        return word

    def _continues_a_name(self, word: int) -> bool:
        """A word before a proper noun does so only if the entity's name has it."""
        if self.relations[word] == "appos" and (word, False) not in self._mentions:
            return (self.heads[word], False) in self._mentions and not self.is_set_off(word)
        if self.relations[word] not in ("compound", "amod") or (word, False) in self._mentions:
            return self.relations[word] == "flat"
        above = self._mentions.get((head := self.heads[word], False))
        name = above.name if above and above.is_named and self.upos[head] == "PROPN" else None
        return self.sentence.tokens[word] in (name or "").split()

    def mention(self, head: int, is_group: bool = False) -> Mention | None:
        head = head if (head, is_group) in self._mentions else self.head_of_name(head)
        if (found := self._mentions.get((head, is_group))) or not is_group:
            return found
        return self._mentions.get((head, False)) if self.is_one_name(head) else None

    def is_one_name(self, head: int) -> bool:
        """Whether the model takes a word and all its conjuncts for one name, "Hale and Lund"."""
        last = max(self.dependents(head, "conj"), default=-1)
        return any(one.start <= head < last < one.end for one in self.sentence.names or ())

    def dropped_subject(self, verb: int) -> Mention | None:
        return next(
            (one for one in self.mentions or () if one.is_dropped and one.head == verb), None
        )

    def tag(self, word: int) -> str:
        """The Penn Treebank's tag, if the sentence has such tags."""
        return self.sentence.pos[word] if self.sentence.pos else ""

    def governing_lemma(self, word: int) -> str:
        """The "entitled" of "is entitled to" means the same as an adjective and as a verb."""
        own = self.lemmas[word]
        is_unlisted = self.upos[word] == "ADJ" and own not in self.lexicon.infinite
        return lemma_of(own, "VERB", "VBN", own) if is_unlisted and own.endswith("ed") else own

    def dependents(self, word: int, *relations: str) -> list[int]:
        # This runs more often than anything else, and most words have few children or none.
        found = []
        for child in self.children[word]:
            if self.relations[child] in relations:
                found.append(child)
        return found

    def labelled(self, word: int, *labels: str) -> list[int]:
        return [child for child in self.children[word] if self.labels[child] in labels]

    def words_under(self, word: int, *relations: str) -> list[str]:
        return [self.words[one] for one in self.children[word] if self.relations[one] in relations]

    def is_set_off(self, word: int) -> bool:
        """Whether a comma or a bracket opens its phrase."""
        start = self.first[word]
        return self.words[start] in _ASIDE or (start > 0 and self.words[start - 1] in _ASIDE)

    def is_in_quotes(self, word: int) -> bool:
        """Whether a quotation mark stands on each side of a word."""
        beside = self.words[word - 1 : word + 2 : 2] if word else ()
        return len(beside) == 2 and all(one in self.lexicon.quotes for one in beside)

    def clause_head(self, word: int) -> int:
        """The word that a predicate's subject hangs from: for a copula, its complement."""
        return self.heads[word] if self.relations[word] in ("cop", "aux") else word

    def branch_to(self, word: int, ancestor: int) -> int | None:
        """The child of `ancestor` that is `word` or stands over it, if there is one."""
        while word != ROOT:
            if self.heads[word] == ancestor:
                return word
            word = self.heads[word]
        return None

    def text(self, start: int, end: int) -> str:
        """The words from `start` up to `end`, spaced as a reader sees them if that is known."""
        if self._spans is None:
            return " ".join(self.sentence.tokens[start:end])
        return (self.sentence.readable_text or "")[self._spans[start][0] : self._spans[end - 1][1]]

    def is_glued(self, word: int) -> bool:
        """Whether a word is known to follow the one before it with no space between."""
        spans = self._spans
        return spans is not None and 0 < word < self.size and spans[word - 1][1] == spans[word][0]

    def is_hyphenated(self, word: int) -> bool:
        """Whether a hyphen joins a word to the next, as it does the "in" of "in-house"."""
        if not 0 <= word < self.size - 2 or self.words[word + 1] != "-":
            return False
        is_unspaced = self.is_glued(word + 1) and self.is_glued(word + 2)
        return is_unspaced or self.tag(word + 1) == "HYPH"

    def is_a_multiple(self, word: int) -> bool:
        """Whether it is the "twice" of "twice the price"."""
        is_one = self.words[word] in self.lexicon.multiples and word + 1 < self.size
        return is_one and (self.upos[word + 1] == "DET" or self.labels[word + 1] == "nmod:poss")

    def opens(self, mark: int) -> bool | None:
        """Whether a straight quotation mark opens or closes, if its place or spacing tells."""
        if mark in (0, self.size - 1):
            return mark == 0
        before, after = self.is_glued(mark), self.is_glued(mark + 1)
        return after if before != after else None

    def is_contracted(self, word: int) -> bool:
        """Whether a word is written as one with the word before it, in other letters."""
        offsets = self.sentence.offsets or ()
        return 0 < word < len(offsets) and offsets[word - 1] == offsets[word]

    def characters(self, start: int, end: int) -> tuple[int | None, int | None]:
        offsets = self.sentence.offsets
        if not offsets:
            return None, None
        return offsets[start][0] + self._shift, offsets[end - 1][1] + self._shift


def _item_marks(words: list[str], upos: Sequence[str]) -> set[int]:
    """The letters and numbers in brackets that begin a list's items."""
    found = set()
    for word in range(len(words) - 1):
        if words[word + 1] == ")" and _ITEM_MARK.fullmatch(words[word]):
            start = word - (word > 0 and words[word - 1] == "(")
            if start == 0 or words[start - 1] in (":", ";", ",") or upos[start - 1] == "CCONJ":
                found.add(word)
    return found


def _readable_spans(sentence: Sentence) -> list[tuple[int, int]] | None:
    """Where each word lies in the sentence's `readable_text`."""
    if not (sentence.offsets and sentence.text):
        return None
    if sentence.plain_text is None:
        shift = sentence.text_start
        return [(start - shift, end - shift) for start, end in sentence.offsets]
    spans: list[tuple[int, int]] = []
    end = 0
    shared = {span for span, count in Counter(sentence.offsets).items() if count > 1}
    for word, (token, span) in enumerate(zip(sentence.tokens, sentence.offsets, strict=True)):
        if span in shared:
            if word and span == sentence.offsets[word - 1]:
                spans.append(spans[-1])
                continue
            token = sentence.text[span[0] - sentence.text_start : span[1] - sentence.text_start]
        if (start := sentence.plain_text.find(token, end)) < 0:
            return None
        spans.append((start, end := start + len(token)))
    return spans


def shift_to_document(sentence: Sentence) -> int:
    """What turns a sentence's offsets into its document's, which may be a whole file."""
    place = sentence.place
    return 0 if place is None or place.offset is None else place.offset - sentence.text_start


def confidence_of(edge: Edge) -> float:
    """An edge that no model made, such as one from a treebank, is taken as certain."""
    if edge.confidence is not None:
        return edge.confidence
    return 1.0 if edge.probability is None else edge.probability


def _upos(word: str, penn_tag: str) -> str:
    if not any(map(str.isalnum, word)) and word not in "$%&£€#+":
        return "PUNCT"
    return "PROPN" if penn_tag.startswith("NNP") else _UPOS_OF_PENN_PREFIX.get(penn_tag[:2], "X")


def _without_sharing(enhanced: Graph | None) -> Graph:
    """Takes back the edges that an enhanced graph adds to the tree, where its labels show them."""
    if enhanced is None:
        return Graph()
    conjuncts = {edge.target for edge in enhanced.edges if edge.label.startswith("conj")}
    clauses = {edge.source: edge.target for edge in enhanced.edges if edge.label == "acl:relcl"}
    edges = [
        edge._replace(source=clauses[edge.source], label="nsubj")
        if edge.label == "ref" and edge.source in clauses
        else edge
        for edge in enhanced.edges
        if edge.target not in conjuncts or edge.label.startswith("conj")
    ]
    return Graph(tuple(edges), enhanced.tops)
