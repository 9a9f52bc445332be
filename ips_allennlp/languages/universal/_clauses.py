"""What a predicate's clause says of it: its verb group, negation and modal."""

from collections.abc import Container
from functools import cached_property

from ips_allennlp.languages.sense_counts import sense_counts
from ips_allennlp.languages.universal._lists import Lists
from ips_allennlp.propositions import ROOT, Tree, clauses
from ips_allennlp.propositions.signatures import Signature

_ARGUMENTS = ("nsubj", "obj", "iobj")


def has(tree: Tree, word: int, feature: str) -> bool:
    features = tree.sentence.columns.get("feats")
    return feature in tree.tag(word) or bool(features and feature in features[word])


def is_clause(tree: Tree, word: int) -> bool:
    """A verb inside a fixed phrase, as in "c'est-à-dire", heads none."""
    return tree.relations[word] != "fixed" and clauses.is_clause(tree, word)


def opens_with(tree: Tree, head: int, phrases: Container[str]) -> bool:
    """Whether a clause or a phrase begins with one of these, or has one as its marker."""
    start = tree.first[head]
    while start < head and tree.upos[start] in ("PUNCT", "CCONJ"):
        start += 1
    openings = [
        " ".join(tree.words[start:end]) for end in range(start + 1, min(head, start + 4) + 1)
    ]
    markers = (tree.words[word] for word in tree.dependents(head, "mark", "case")[:1])
    return any(one in phrases for one in (*openings, *markers))


class Clause:
    """`group` has the predicate, its auxiliaries and the modal verbs that it depends on."""

    def __init__(self, tree: Tree, predicate: int, lists: Lists) -> None:
        self._tree, self._lists = tree, lists
        self.predicate, self.head = predicate, tree.clause_head(predicate)
        self.is_auxiliary = tree.relations[predicate] == "aux"
        # The clause's head, and then each head above it whose words it shares.
        self.chain = [self.head]
        while self._leans(self.chain[-1]):
            self.chain.append(tree.heads[self.chain[-1]])
        helpers = [word for head in self.chain for word in tree.dependents(head, "aux")]
        governors = [tree.heads[one] for one in self.chain[:-1] if tree.relations[one] != "conj"]
        self.group = sorted({predicate, *tree.dependents(self.head, "cop"), *helpers, *governors})
        self._governors = governors

    def _leans(self, word: int) -> bool:
        tree, parent = self._tree, self._tree.heads[word]
        if parent == ROOT or self._finite_in([word, *tree.dependents(word, "aux", "cop")]):
            return False
        if tree.relations[word] == "conj":
            return is_clause(tree, word) and not tree.dependents(word, "nsubj")
        if tree.relations[word] not in ("xcomp", "ccomp", "csubj") or not self._modal_at(parent):
            return False
        links = self._lists.modal_links.get(self._lemma_of(parent))
        own = [tree.words[one] for one in tree.dependents(word, "mark", "case")]
        own += tree.words[parent + 1 : parent + 2]
        return not tree.dependents(parent, "obj") and (not links or not links.isdisjoint(own))

    def _lemma_of(self, word: int) -> str:
        is_verb = self._tree.upos[word] in ("VERB", "AUX")
        irregular = self._lists.irregular.get(self._tree.words[word]) if is_verb else None
        return irregular or self._tree.lemma(word)

    def _finite_in(self, words: list[int]) -> list[int]:
        return [word for word in words if has(self._tree, word, "VerbForm=Fin")]

    def _modal_at(self, word: int) -> Signature | None:
        modals = self._lists.modals
        return modals.get(self._tree.words[word]) or modals.get(self._lemma_of(word))

    @cached_property
    def finite(self) -> int | None:
        """The verb that has its tense and mood."""
        return next(iter(self._finite_in(self.group)), None)

    def has(self, feature: str) -> bool:
        """Of its finite verb. A known verb's spelling overrules its tag."""
        if self.finite is None:
            return False
        word, lists = self._tree.words[self.finite], self._lists
        for ending in lists.after_infinitive.get(feature, ()):
            stem = word.removesuffix(ending)
            if stem != word and stem.endswith("r"):
                # "Compraré" is of "comprar", but "compré" has the "r" in its root.
                is_infinitive = bool(sense_counts(stem))
                if is_infinitive != bool(sense_counts(stem + lists.infinitive_ending)):
                    return is_infinitive
        return has(self._tree, self.finite, feature)

    @property
    def is_past(self) -> bool:
        has_participle = any(has(self._tree, word, "VerbForm=Part") for word in self.group)
        is_perfect = self.finite is not None and has_participle and not self.is_passive
        return is_perfect or any(self.has(f"Tense={one}") for one in ("Past", "Imp", "Pqp"))

    @property
    def is_passive(self) -> bool:
        tree = self._tree
        own = [word for head in self.chain for word in tree.children[head]]
        if any(tree.labels[word].endswith(":pass") for word in own):
            return True
        return self.group == [self.predicate] and has(tree, self.predicate, "VerbForm=Part")

    @cached_property
    def modals(self) -> list[tuple[int, Signature]]:
        """The one with the tense comes first. An auxiliary is a modal only over an infinitive."""
        tree = self._tree
        has_infinitive = any(has(tree, word, "VerbForm=Inf") for word in self.group)
        found = [
            (word, signature)
            for word in self.group
            if word in self._governors or tree.relations[word] == "aux"
            if (signature := self._modal_at(word))
            if self._lemma_of(word) not in self._lists.auxiliaries
            or word in self._governors
            or (has_infinitive and word == self.finite and tree.labels[word] != "aux:pass")
        ]
        return sorted(found, key=lambda pair: pair[0] != self.finite)

    @cached_property
    def negations(self) -> list[int]:
        """The words that deny it: beside it, or as its subject or object."""
        found: list[int] = []
        for head in () if self.is_auxiliary else self.chain:
            found += self._negations_of(head)
            # A negation goes on to the next verb only past "or".
            joins = (self._tree.words[word] for word in self._tree.dependents(head, "cc"))
            if self._tree.relations[head] == "conj" and self._lists.choices.isdisjoint(joins):
                break
        return found

    def _negations_of(self, head: int) -> list[int]:
        tree, lists, words = self._tree, self._lists, self._tree.words
        own = [
            word
            for one in (head, *tree.dependents(head, "aux", "cop"))
            for word in tree.children[one]
        ]
        # A parser may hang "not" from the adverb or the phrase after it.
        parts = tree.dependents(head, "advmod", "obl", "xcomp", *_ARGUMENTS)
        own += (word for part in parts if not is_clause(tree, part) for word in tree.children[part])
        found = [
            word
            for word in own
            if tree.upos[word] not in ("NOUN", "ADJ") or tree.relations[word] in _ARGUMENTS
            if words[word] in lists.negations
            or words[word] in lists.negative_pronouns
            or (
                words[word] in lists.privatives
                and tree.heads[word] == head
                and tree.upos[head] == "VERB"
            )
        ]
        found += [head] * (words[head] in lists.negative_pronouns)
        if any(" ".join(words[word : word + 2]) in lists.focus_adverbs for word in found):
            return []
        whole = [word for word in found if words[word] not in lists.half_negations]
        rest = words[max(found, default=0) + 1 : tree.last[head] + 1]
        return whole or (found if lists.restrictions.isdisjoint(rest) else [])

    @property
    def negation(self) -> str | None:
        return self._tree.words[self.negations[0]] if self.negations else None

    @property
    def modal(self) -> str | None:
        own = () if self.is_auxiliary else self.modals
        return " ".join(self._lemma_of(word) for word, _ in own) or None

    @property
    def has_unknown_auxiliary(self) -> bool:
        tree, known = self._tree, dict(self.modals)
        own = (word for word in self.group if tree.relations[word] == "aux" and word not in known)
        return any(self._lemma_of(word) not in self._lists.auxiliaries for word in own)

    @cached_property
    def particles(self) -> list[int]:
        """A separable verb's particle, and a reflexive pronoun that is a part of the verb."""
        tree = self._tree
        return [
            word
            for word in tree.children[self.predicate]
            if tree.labels[word] in ("compound:prt", "expl:pv")
            or (tree.labels[word] == "expl" and self._is_reflexive(word))
        ]

    def _is_reflexive(self, word: int) -> bool:
        return has(self._tree, word, "Reflex") or self._tree.words[word] in self._lists.reflexives

    @cached_property
    def lemma(self) -> str:
        tree, lemma = self._tree, self._lemma_of(self.predicate)
        for word in self.particles if self._lists.joins_particles else ():
            if tree.labels[word] == "compound:prt" and not lemma.startswith(tree.words[word]):
                lemma = tree.words[word] + lemma
        return lemma
