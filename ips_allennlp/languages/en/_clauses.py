"""What a predicate's clause says of it: its verb group, negation, modal and context."""

from collections.abc import Mapping, Sequence

from ips_allennlp.propositions.slots import Slot
from ips_allennlp.propositions.tree import ROOT, Tree

_NOT = {"not", "n't", "nt"}
_NEGATIVE_ADVERBS = {*_NOT, "never", "neither", "nor", "cannot", "nowhere"}
_NEGATIVE_PRONOUNS = {"nobody", "nothing", "none", "noone", "no-one", "neither"}
# "Not only cheap" says that it is cheap.
_FOCUS_ADVERBS = {"only", "merely"}
# Every sentence with a negation has one of these words.
NEGATIVE_WORDS = {*_NEGATIVE_ADVERBS, *_NEGATIVE_PRONOUNS, "no", "without"}
_MODALS = {
    **{word: word for word in ("can", "could", "may", "might", "must", "shall", "should")},
    **{"will": "will", "would": "would", "cannot": "can"},
    **{"ca": "can", "wo": "will", "sha": "shall", "'ll": "will", "ll": "will"},
}
_SEMI_MODALS = {
    "have": "have to",
    "go": "going to",
    "gon": "going to",
    "ought": "ought to",
    "use": "used to",
}
_SEMI_MODAL_SENSES = {"have.02", "go.04", "ought.01", "use.03"}
_TENSED = ("do", "am", "are", "'m", "'re")
_CONDITIONS = {"if", "unless", "whether"}


def is_negative(tree: Tree, word: int) -> bool:
    """A compound such as "no-fault" or "not-for-profit" names a kind of thing, and denies none."""
    if tree.words[word] not in NEGATIVE_WORDS:
        return False
    return not tree.is_hyphenated(word) or tree.words[word + 2] == "one"


def has_negative(tree: Tree, start: int, end: int) -> bool:
    return any(is_negative(tree, word) for word in range(start, end))


def determiner(tree: Tree, noun: int) -> str:
    for word in tree.dependents(noun, "det"):
        if tree.words[word] != "no" or is_negative(tree, word):
            return tree.words[word]
    return ""


class Clause:
    """`helpers` are the auxiliaries and negative adverbs of a predicate, in order.

    They include those that it shares with an earlier conjunct, as "write" does in "did not call
    or write", and those of a modal such as "have to".
    """

    def __init__(
        self,
        tree: Tree,
        predicate: int,
        senses: Mapping[int, str],
        known: dict[int, "Clause"],
    ) -> None:
        self._known = known
        self._tree = tree
        self._senses = senses
        self.predicate = predicate
        self.head = tree.clause_head(predicate)
        self.is_auxiliary = tree.relations[predicate] == "aux"
        self.semi_modal: int | None = None
        # Whether it is a later conjunct or item that has the first one's auxiliaries.
        self.leans_on_another = False
        self.helpers = [] if self.is_auxiliary else self._helpers(self.head)

    def at(self, predicate: int) -> "Clause":
        """Another clause of the same sentence."""
        if predicate not in self._known:
            self._known[predicate] = Clause(self._tree, predicate, self._senses, self._known)
        return self._known[predicate]

    @property
    def is_passive(self) -> bool:
        tree = self._tree
        if any(tree.labels[word] == "aux:pass" for word in self.helpers):
            return True
        has_have = any(tree.lemma(word) == "have" for word in self.helpers)
        return tree.tag(self.predicate) == "VBN" and not has_have

    def is_reached_by(self, negation: int) -> bool:
        """The "never" of "is never-used" denies the use, and not that the thing is so.

        Before another verb the hyphen may be a dash, as in "did not-as promised-pay".
        """
        is_a_copula = self._tree.relations[self.predicate] == "cop"
        return not (is_a_copula and self._tree.is_hyphenated(negation))

    def _helpers(self, head: int) -> list[int]:
        tree = self._tree
        found: list[int] = []
        while True:
            own = self._own_helpers(head)
            found += own
            parent = tree.heads[head]
            if tree.relations[head] == "xcomp" and self._is_semi_modal(parent):
                self.semi_modal = parent
                found += [parent, *tree.dependents(head, "mark")]
            elif not self._shares(head, parent):
                return sorted(found)
            elif not self._shares_negation(head, parent):
                shared = self._own_helpers(parent)
                has_not = any(tree.words[word] in _NOT for word in shared)
                auxiliaries = (word for word in shared if tree.relations[word] == "aux")
                return sorted(
                    found
                    + [word for word in auxiliaries if not has_not or tree.lemma(word) != "do"]
                )
            self.leans_on_another = bool(tree.dependents(parent, "aux"))
            head = parent

    def _own_helpers(self, head: int) -> list[int]:
        tree, words = self._tree, self._tree.words
        found = []
        for child in tree.children[head]:
            relation, word = tree.relations[child], words[child]
            if relation == "aux":
                found.append(child)
            elif relation in ("advmod", "cc", "neg"):
                if word in _NEGATIVE_ADVERBS and self.is_reached_by(child):
                    if _FOCUS_ADVERBS.isdisjoint(words[child + 1 : child + 2]):
                        found.append(child)
                elif word in ("longer", "more") and child and words[child - 1] == "no":
                    found += [child - 1, child]
        return found

    def _is_semi_modal(self, word: int) -> bool:
        sense = self._senses.get(word)
        if self._tree.words[word + 1 : word + 2] == ["yet"]:
            return False
        return sense in _SEMI_MODAL_SENSES or self._tree.words[word] == "ought"

    def _shares(self, conjunct: int, first: int) -> bool:
        """Whether a conjunct leans on the first one's auxiliaries, having no clause of its own."""
        tree = self._tree
        if tree.relations[conjunct] not in ("conj", "parataxis", "list"):
            return False
        if tree.dependents(conjunct, "nsubj", "csubj", "expl"):
            return False
        # A bare verb goes on from "shall", even in "shall pay the rent and be quiet".
        verbs = [tree.first_verb(one) for one in (conjunct, first)]
        is_bare = tree.tag(verbs[0]) in ("VB", "VBP") and tree.words[verbs[0]] not in _TENSED
        if is_bare and tree.tag(verbs[1]) == "MD":
            return tree.relations[conjunct] == "conj" or ":" in tree.words[:first]
        if tree.relations[conjunct] != "conj" or tree.dependents(conjunct, "aux", "cop"):
            return False
        if tree.upos[conjunct] != "VERB":
            return tree.upos[first] != "VERB"
        if not tree.dependents(first, "aux", "cop"):
            return tree.upos[first] == "VERB"
        return tree.tag(conjunct) == tree.tag(first)

    def _shares_negation(self, conjunct: int, first: int) -> bool:
        """A negation goes on past "or", past "and" only to a bare verb, and never past "but"."""
        tree = self._tree
        later = (word for word in tree.dependents(first, "conj") if word >= conjunct)
        joins = (tree.words[join] for word in later for join in tree.dependents(word, "cc"))
        join = next(joins, None)
        is_bare = tree.tag(conjunct) in ("VB", "VBP")
        if join in ("and", None) and is_bare and tree.dependents(first, "aux"):
            return True
        own = self._own_helpers(first)
        return join in ("or", "nor") or not any(tree.words[word] in NEGATIVE_WORDS for word in own)

    def negation(self, slots: Sequence[Slot]) -> str | None:
        """The words that deny the predicate: beside it, or as its subject or object."""
        if self.is_auxiliary:
            return None
        tree, words = self._tree, self._tree.words
        marked = [slot.heads[0] for slot in slots if slot.role == "ARGM-NEG"]
        for word in (*filter(self.is_reached_by, marked), *self.helpers):
            if words[word] in ("longer", "more"):
                return f"no {words[word]}"
            if words[word] in _NOT or words[word] == "cannot":
                if _FOCUS_ADVERBS.isdisjoint(words[word + 1 : word + 2]):
                    return "not"
            elif words[word] in _NEGATIVE_ADVERBS or (words[word] == "no" and word in marked):
                return words[word]
        for child in tree.children[self.head]:
            if words[child] == "without" and tree.relations[child] in ("mark", "case"):
                return "without" if self.head == self.predicate else None
        if self._is_fronted_negation():
            return "not"
        for slot in slots:
            if not slot.role.startswith("ARGM") or slot.role == "ARGM-PRR":
                denial = self._denial_in(slot.heads[0])
                if denial:
                    return denial
        return None

    def _is_fronted_negation(self) -> bool:
        """The "in no event" of "in no event shall she pay", or the "by no means" before a verb."""
        tree = self._tree
        clauses = {self.head, *(tree.heads[word] for word in self.helpers)}
        opens_with_no = tree.upos[0] == "ADP" and tree.words[1:2] == ["no"] and is_negative(tree, 1)
        for clause in clauses - {ROOT}:
            verbs, subjects = (
                tree.dependents(clause, *own) for own in (("aux", "cop"), ("nsubj",))
            )
            # However long the phrase is, it puts the auxiliary before the subject.
            if opens_with_no and verbs and subjects and verbs[0] < subjects[0]:
                return True
            for phrase in tree.dependents(clause, "obl"):
                has_no = determiner(tree, phrase) == "no"
                is_beside = tree.last[phrase] + 1 in verbs or tree.first[phrase] - 1 in verbs
                if has_no and is_beside and phrase < clause:
                    return True
        return False

    def _denial_in(self, head: int) -> str | None:
        """The "nobody" of "nobody came", or the "no" of "we got no refund"."""
        tree, words = self._tree, self._tree.words
        if tree.first[head] <= self.predicate <= tree.last[head] and head != self.head:
            return None
        if head != self.head and tree.relations[head] not in ("nsubj", "obj", "iobj"):
            return None
        # "Nobody but Kim came" says that Kim did.
        if not {"but", "except"}.isdisjoint(words[head + 1 : min(head + 2, tree.last[head])]):
            return None
        if words[head] in _NEGATIVE_PRONOUNS:
            return words[head]
        for child in tree.dependents(head, "det", "cc"):
            if words[child] in ("no", "neither") and is_negative(tree, child):
                return "no one" if words[head] == "one" else words[child]
        return None

    def modal(self, slots: Sequence[Slot]) -> str | None:
        """In its full form: "can" for the "ca" of "can't"."""
        if self.is_auxiliary:
            return None
        tree, words = self._tree, self._tree.words
        marked = [words[slot.heads[0]] for slot in slots if slot.role == "ARGM-MOD"]
        if marked:
            found = ["would" if marked[0] == "'d" else _MODALS.get(marked[0], marked[0])]
        else:
            found = [_MODALS[words[word]] for word in self.helpers if words[word] in _MODALS][:1]
        if self.semi_modal is not None:
            lemma = tree.lemma(self.semi_modal)
            found.append(_SEMI_MODALS.get(lemma, f"{lemma} to"))
        return " ".join(found) or None

    def context(self) -> str | None:
        """What keeps the sentence from plainly asserting the predicate, outermost first."""
        tree = self._tree
        if self.is_auxiliary or (tree.upos[self.head] == "NOUN" and self.head == self.predicate):
            return None
        found: list[str] = []
        word = self.head
        while True:
            marks = tree.dependents(word, "mark")
            found += (tree.words[mark] for mark in marks if tree.words[mark] in _CONDITIONS)
            parent, relation = tree.heads[word], tree.relations[word]
            if parent == ROOT:
                if "?" in tree.words[-2:] and tree.size > 1:
                    found.append("question")
                break
            if relation in ("xcomp", "ccomp"):
                if not self._is_semi_modal(parent):
                    found.append(self._governor(parent))
            elif relation != "conj":
                break
            word = parent
        return ", ".join(reversed(found)) or None

    def _governor(self, word: int) -> str:
        tree = self._tree
        helpers = self.at(word).helpers
        return spelled(tree, sorted([*helpers, *tree.dependents(word, "cop"), word]))


def spelled(tree: Tree, positions: Sequence[int]) -> str:
    """Words of a verb group, in lower case and without contractions."""
    return " ".join(_in_full(tree, position) for position in positions)


def _in_full(tree: Tree, position: int) -> str:
    word = tree.words[position]
    if word in _NOT:
        return "not"
    if word == "'s":
        return "has" if tree.lemma(position) == "have" else "is"
    if word == "'d":
        return "had" if tree.lemma(position) == "have" else "would"
    if word in _MODALS and word != "cannot" and tree.upos[position] != "VERB":
        return _MODALS[word]
    return {"'re": "are", "'m": "am", "'ve": "have", "gon": "going", "na": "to"}.get(word, word)
