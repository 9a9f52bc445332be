"""The one analysis of a clause: its parts, marker, tense, mood, voice, negation and modals."""

from collections import defaultdict

from ips_allennlp.core.graph import ROLES
from ips_allennlp.facts import negation
from ips_allennlp.facts.phrases import marker_of
from ips_allennlp.facts.stance import STATED, Setting
from ips_allennlp.propositions.features import (
    BARE,
    FINITE,
    GERUND,
    INFINITIVE,
    MODAL,
    PARTICIPLE,
    PAST,
    PRESENT,
)
from ips_allennlp.propositions.slots import Slot
from ips_allennlp.propositions.tree import ROOT, Tree

COMPLEMENTS = ("xcomp", "ccomp", "csubj")
BESIDE = ("conj", "parataxis", "list")
_CLAUSAL = (*COMPLEMENTS, "advcl", "acl")
_SUBJECTS = ("nsubj", "csubj", "expl")
_FORMS = frozenset((FINITE, INFINITIVE, GERUND, PARTICIPLE, PAST, PRESENT))


class Clauses(dict[int, "Clause"]):
    """A sentence's, by head. Each is made when it is first asked for, after those above it."""

    def __init__(self, tree: Tree, setting: Setting) -> None:
        self.tree, self.setting = tree, setting
        self.senses = tree.sentence.graphs[ROLES].frames
        self.has_negative = not tree.lexicon.negative_words.isdisjoint(tree.words)

    def __missing__(self, head: int) -> "Clause":
        heads = self.tree.heads
        path, above = [head], heads[head]
        while above != ROOT and above not in self:
            path.append(above)
            above = heads[above]
        while path:
            word = path.pop()
            self[word] = clause = Clause(self, word)
        return clause

    def release(self) -> None:
        """Their cycles would keep the sentence until a full collection, which may be far off."""
        for clause in self.values():
            del clause.clauses, clause.parent, clause.around, clause.holder
        self.clear()


class Clause:
    """A word with its dependents. Unless it `is_clause`, it can only name an event or a quality.

    `parent` is that of the word above it, `holder` the nearest clause above, and `around` itself
    if it is a clause. At the root all three are itself. `helpers` are its auxiliaries and negative
    adverbs, with those of a modal verb above it and those that it shares with an earlier conjunct.
    """

    def __init__(self, clauses: Clauses, head: int) -> None:
        self.clauses, self.head = clauses, head
        self.tree = tree = clauses.tree
        self.lexicon, self.relation = tree.lexicon, tree.relations[head]
        self.lemma, self.form, self.upos = tree.lemmas[head], tree.features[head], tree.upos[head]
        self.parts: defaultdict[str, list[int]] = defaultdict(list)
        self.subjects: list[int] = []
        parts, relations, verbs = self.parts, tree.relations, []
        for child in tree.children[head]:
            relation = relations[child]
            parts[relation].append(child)
            if relation in _SUBJECTS:
                self.subjects.append(child)
            elif relation == "aux" or relation == "cop":
                verbs.append(child)
        self.is_root = tree.heads[head] == ROOT
        self.parent: Clause = self if self.is_root else clauses[tree.heads[head]]
        self.is_clause = self._is_a_clause()
        self.around: Clause = self if self.is_clause or self.is_root else self.parent.around
        self.holder: Clause = self.parent.around
        self.marker = marker_of(tree, head) if parts else ""
        self.predicate = parts["cop"][0] if "cop" in parts else head
        # Its own first verb, and the features of its tensed one or else of that.
        self.first = verbs[0] if verbs else head
        self.features = tree.features[self.first]
        adverbs = negation.adverbs_of(self) if clauses.has_negative else None
        self.own_helpers = self.helpers = (
            sorted(parts["aux"] + adverbs) if adverbs else parts["aux"]
        )
        # The modal verb that it completes, such as "have" in "have to", and whose helpers it has.
        self.modal_verb: Clause | None = None
        self.leans_on: Clause | None = None
        self.is_finite = self.is_past = self.is_passive = self.is_walked = False
        # The roles come later, and the walk gives it the rest. A frame is all that bears on a
        # clause but its own verb group.
        self.slots: list[Slot] = []
        self.frame = self.stance = STATED
        if self.is_clause:
            self._lean()
            self._find_tense(verbs or [head])

    def _is_a_clause(self) -> bool:
        if self.relation in ("aux", "cop", "case", "mark", "fixed"):
            return False
        if self.upos in ("VERB", "AUX") or self.relation in _CLAUSAL or "cop" in self.parts:
            return True
        if self.relation == "conj" and self.upos == "ADJ":
            return bool(self.parent.parts["cop"])
        return "nsubj" in self.parts

    def _lean(self) -> None:
        parent, tree = self.parent, self.tree
        if self.relation in COMPLEMENTS and parent.is_modal_of(self):
            self.modal_verb, self.leans_on = parent, parent
            shared = [parent.head, *self.parts["mark"], *parent.helpers]
        elif self.relation not in BESIDE or self.subjects or not self._shares_verbs():
            return
        elif negation.reaches(self):
            self.modal_verb, self.leans_on, shared = parent.modal_verb, parent, parent.helpers
        else:
            shared = [
                one for one in parent.parts["aux"] if not self.is_in(one, "dummy_auxiliaries")
            ]
        self.helpers = sorted(self.helpers + shared)
        self.is_passive = "aux:pass" in [tree.labels[word] for word in shared]

    def is_modal_of(self, complement: "Clause") -> bool:
        """A language that lists the senses of its modal verbs is judged by them."""
        lexicon, following = self.lexicon, self.tree.words[self.head + 1 : self.head + 2]
        if lexicon.modal_senses:
            is_one = (
                self.clauses.senses.get(self.head) in lexicon.modal_senses or MODAL in self.form
            )
            return (
                is_one and complement.relation == "xcomp" and not lexicon.not_yet.any_of(following)
            )
        if self.lemma not in lexicon.modals or self.parts["obj"] or FINITE in complement.features:
            return False
        links = lexicon.modal_links.get(self.lemma, "").split()
        own = self.tree.words_under(complement.head, "mark", "case") + following
        return not links or any(word in links for word in own)

    def _shares_verbs(self) -> bool:
        """Whether a conjunct without a subject leans on the first one's auxiliaries."""
        first = self.parent
        # A bare verb goes on from "shall", even in "shall pay the rent and be quiet".
        if self.is_bare and MODAL in self.tree.features[first.first]:
            return self.relation == "conj" or ":" in self.tree.words[: first.head]
        if self.relation != "conj" or self.first != self.head:
            return False
        # "Must be in writing and signed".
        if PARTICIPLE in self.form and first.parts["cop"] and MODAL in first.features:
            return True
        if self.upos != "VERB" or first.first == first.head:
            return (self.upos == "VERB") == (first.upos == "VERB")
        return self.has_form_of(first)

    def _find_tense(self, verbs: list[int]) -> None:
        tree, lexicon = self.tree, self.lexicon
        for word in (*verbs, *self.helpers):
            if FINITE in tree.features[word]:
                self.features, self.is_finite = tree.features[word], True
                is_helper = word != self.head and tree.labels[word] in ("aux", "aux:tense")
                is_perfect = is_helper and tree.lemmas[word] in lexicon.perfect_auxiliaries
                self.is_past = is_perfect or PAST in self.features
                break
        else:
            # A verb after "that" and a subject has a tense, whatever its tag.
            self.is_finite = self.has_word("mark", "complementizers")
        if self.helpers and tree.labelled(self.head, "aux:pass"):
            self.is_passive = True
        elif PARTICIPLE in tree.features[self.predicate] and not self.is_passive:
            self.is_passive = not any(
                self.is_in(one, "perfect_auxiliaries") for one in self.helpers
            )

    def is_in(self, word: int, name: str) -> bool:
        """Whether a word's lemma is of a class of the lexicon."""
        return self.tree.lemmas[word] in getattr(self.lexicon, name)

    def has_word(self, relation: str, name: str) -> bool:
        """Whether such a dependent is a word of a class of the lexicon."""
        own, members = self.parts[relation], getattr(self.lexicon, name)
        return bool(own) and members.any_of([self.tree.words[word] for word in own])

    def has_form_of(self, other: "Clause") -> bool:
        return self.form & _FORMS == other.form & _FORMS

    @property
    def completion(self) -> "Clause | None":
        """The clause whose modal verb it is."""
        for relation in COMPLEMENTS:
            for word in self.parts.get(relation, ()):
                if self.clauses[word].modal_verb is self:
                    return self.clauses[word]
        return None

    @property
    def is_bare(self) -> bool:
        word = self.tree.words[self.first]
        return BARE in self.tree.features[self.first] and word not in self.lexicon.always_tensed

    @property
    def is_infinitive(self) -> bool:
        """Whether it has the "to" of one, and is not the gerund of "close to winning"."""
        return self.marker in self.lexicon.infinitive_markers and GERUND not in self.form

    def read_roles(self) -> None:
        """Once it has its `slots`, finds the words that deny it, and its modals."""
        self.negation = negation.negation_of(self) if self.clauses.has_negative else None
        has_any = self.helpers or "ARGM-MOD" in [slot.role for slot in self.slots]
        self.modals = self._modals() if has_any else []

    def _modals(self) -> list[tuple[int, str]]:
        """Each one's position and name, the outermost first."""
        tree, lexicon = self.tree, self.lexicon
        words = [word for word in self.helpers if self._is_modal_auxiliary(word)]
        if not words and lexicon.modal_senses:
            words = [slot.heads[0] for slot in self.slots if slot.role == "ARGM-MOD"]
            words = [word for word in words if tree.lemmas[word] not in lexicon.auxiliaries]
        found = [(word, tree.lemmas[word]) for word in words[: 1 if lexicon.modal_senses else None]]
        if self.modal_verb is not None:
            word = self.modal_verb.head
            name = lexicon.modal_senses.get(self.clauses.senses.get(word, ""), tree.lemmas[word])
            found = [
                *(one for one in found or self.modal_verb.modals if one[0] != word),
                (word, name),
            ]
        return found

    def _is_modal_auxiliary(self, word: int) -> bool:
        """One that also makes a tense or the passive is a modal only over an infinitive."""
        tree = self.tree
        if tree.relations[word] != "aux" or tree.lemmas[word] not in self.lexicon.modals:
            return False
        has_infinitive = any(
            INFINITIVE in tree.features[one] for one in (self.predicate, *self.helpers)
        )
        is_over_one = (
            has_infinitive and FINITE in tree.features[word] and tree.labels[word] != "aux:pass"
        )
        return is_over_one or tree.lemmas[word] not in self.lexicon.auxiliaries
