"""Whether a text's phrase has the words, the name or the value that a question's has."""

from collections.abc import Callable, Container, Iterator, Mapping
from typing import NamedTuple

from ips_allennlp.asking import _slots
from ips_allennlp.asking._figures import owners_by_a_verb
from ips_allennlp.asking._fillers import (
    COMPOUND,
    OWNER,
    Filler,
    filler_at,
    is_in_a_value,
    values_in,
)
from ips_allennlp.asking._filling import filling
from ips_allennlp.asking._naming import (
    examples_of,
    held_by,
    included,
    members,
    mention_at,
    names_in,
)
from ips_allennlp.asking._patterns import Pattern, Phrase
from ips_allennlp.asking._readings import (
    Reading,
    is_of_kind,
    is_same_value,
    of_a_name,
    of_a_value,
    together,
)
from ips_allennlp.asking._slots import PARTY, Slot
from ips_allennlp.asking._words import (
    FRACTIONS,
    NEAR_LINKS,
    NOT_QUITE,
    OWNING_LINKS,
    PARTS,
    PEOPLE,
    RANKING,
    SUMS,
    TERMS,
    WHICHEVER,
    kind_of,
    synonyms,
)
from ips_allennlp.core.values import MONEY
from ips_allennlp.index import StoredSentence, words_of
from ips_allennlp.propositions import Mention, Tree

_BELONGING = {*OWNING_LINKS, OWNER, COMPOUND}
_BY_A_SYNONYM, _BY_ANOTHER_LINK = 0.9, 0.7
_IS_CALLED = """
    SELECT 1 FROM mentions WHERE document_id = ? AND entity = ?
    AND lower(text) IN (?3, 'the ' || ?3)"""
_HAS_WORD = "SELECT 1 FROM sentences WHERE document_id = ? AND instr(text, ?)"


class PhraseMatcher(NamedTuple):
    """`names` has the entities' names that each of a question's fixed phrases stands for."""

    sentence: StoredSentence
    names: Mapping[str, Container[str]]
    is_exact: bool
    clauses: Callable[[Pattern, Filler], list[Reading]]

    def readings(self, phrase: Phrase, filler: Filler) -> list[Reading]:
        if phrase.clause:
            return self.clauses(phrase.clause, filler)
        if phrase.value:
            found = values_in(self.sentence, filler)
            return [Reading()] * any(is_same_value(one, phrase.value) for one in found)
        if phrase.noun:
            return self._by_name(phrase, filler) or self._by_words(phrase, filler)
        slot = phrase.slot
        if slot and phrase.is_an_action:
            slot = Slot(slot.name, _slots.ACTION)
        inner = [self._inner(*one, [filler.head]) for one in phrase.inner]
        own = filling(self.sentence, slot, self._bare(filler) if inner else filler)
        return together([own, *inner]) if inner else own

    def _bare(self, filler: Filler) -> Filler:
        """Without the phrases that fill other slots."""
        tree, head = self.sentence.tree, filler.head
        taken = [*tree.labelled(head, "nmod:poss"), *tree.dependents(head, "nummod")]
        start = max([filler.start, *(tree.last[one] + 1 for one in taken if one < head)])
        end = max([head, *tree.dependents(head, "flat")]) + 1
        return filler._replace(start=min(start, head), end=end)

    def _by_name(self, phrase: Phrase, filler: Filler) -> list[Reading]:
        wanted = self.names.get(phrase.text)
        found = names_in(self.sentence, filler.head, filler.words) if wanted else []
        found = [one for one in found if one.name in (wanted or ())]
        for at, one in enumerate(found):
            # A title has the name beside it, and its cell keeps to its own words.
            if one.end - 1 not in filler.words:
                found[at] = one._replace(start=filler.start, end=filler.end)
        return [of_a_name(self.sentence, None, one) for one in found]

    def _by_words(self, phrase: Phrase, filler: Filler) -> list[Reading]:
        for heads, trust in self._nouns(phrase, filler.head, filler.words):
            if found := together(self._inner(*one, heads) for one in phrase.inner):
                return [one.times(trust) for one in found]
        return []

    def _nouns(self, phrase: Phrase, head: int, within: range) -> Iterator[tuple[list[int], float]]:
        """Each word that is the phrase's noun, with those that count it: "2,000 of its jobs"."""
        tree = self.sentence.tree
        for member in included(tree, members(self.sentence, head, within)):
            if trust := self._likeness(phrase, member):
                yield [member], trust
                continue
            for noun in _counted_by(tree, member):
                for heads, own in self._nouns(phrase, noun, within):
                    yield [*heads, member], own

    def _likeness(self, phrase: Phrase, head: int) -> float:
        tree, mention = self.sentence.tree, mention_at(self.sentence, head)
        if phrase.is_any_term:
            return tree.lemmas[head] in TERMS and tree.sentence.tokens[head].istitle()
        near = [head, *tree.dependents(head, "compound", "amod", "flat", "nummod", "det")]
        near += [one for word in near[1:] for one in tree.children[word]]
        noun, own = tree.lemmas[head], {word for one in near for word in words_of(tree.lemmas[one])}
        if tree.upos[head] == "PRON" and mention and (words := words_of(mention.name or "")):
            noun, own = words[-1], set(words)
        if not NOT_QUITE.intersection(own - {noun}).issubset(phrase.modifiers):
            return 0
        has_modifiers = own.issuperset(words_of(" ".join(phrase.modifiers)))
        has_modifiers &= not phrase.is_bare or all(
            tree.tag(one) == "JJS"
            or tree.words[one] in RANKING
            or tree.text(one, one + 1).istitle()
            for one in tree.dependents(head, "amod")
        )
        # "Storm Ingrid" is a storm.
        titles = tree.dependents(head, "compound") if tree.upos[head] == "PROPN" else []
        titles = [one for one in titles if one == tree.first[head] and not phrase.is_a_name]
        nouns = [noun, *(tree.lemmas[one] for one in (*titles, *tree.labelled(head, "nmod:desc")))]
        is_the_noun = words_of(phrase.noun) in map(words_of, nouns)
        if phrase.is_a_term and mention and self._is_the_term(phrase, mention):
            return 1
        if phrase.is_a_term and self._is_any_party(phrase, head):
            return _BY_A_SYNONYM
        if phrase.is_a_name:
            # Where no entities were found, a name is known only by its words.
            is_bare = tree.upos[head] == "PROPN" and not (mention and mention.is_named)
            is_in_it = is_bare and own.issuperset(words_of(phrase.noun))
            return has_modifiers and (is_the_noun or is_in_it)
        if (has_modifiers and is_the_noun) or self.is_exact:
            return has_modifiers and is_the_noun
        if phrase.noun in SUMS and has_modifiers and is_in_a_value(self.sentence, head, MONEY):
            return _BY_A_SYNONYM
        if phrase.is_bare:
            return 0
        if phrase.noun in PEOPLE and has_modifiers and kind_of(noun) == _slots.PERSON:
            return _BY_A_SYNONYM
        alike = synonyms(" ".join([*phrase.modifiers, phrase.noun]))
        others = map(str.split, alike | synonyms(phrase.noun) if has_modifiers else alike)
        return _BY_A_SYNONYM * any(one[-1] == noun and own.issuperset(one) for one in others)

    def _is_the_term(self, phrase: Phrase, mention: Mention) -> bool:
        """Whether this document calls it so, as a contract calls one party "the Supplier"."""
        places = self.sentence.document_id, mention.entity, phrase.noun
        return self.sentence.database.execute(_IS_CALLED, places).fetchone() is not None

    def _is_any_party(self, phrase: Phrase, head: int) -> bool:
        """What "either party" may do, the Supplier may, if this contract has one."""
        tree, own = self.sentence.tree, self.sentence
        if tree.lemmas[head] != PARTY or WHICHEVER.isdisjoint(tree.words_under(head, "det")):
            return False
        places = own.document_id, phrase.text.split()[-1].title()
        return not self.is_exact and bool(own.database.execute(_HAS_WORD, places).fetchone())

    def _inner(self, link: str, phrase: Phrase, heads: list[int]) -> list[Reading]:
        """A phrase that hangs from one of `heads`. "Of", "'s" and a compound are alike."""
        tree, slot = self.sentence.tree, phrase.slot
        if slot and slot.type in _slots.VALUED and link in ("", COMPOUND):
            return self.counting(slot, heads) or self._change_in(slot, heads[-1])
        # In "Norvik's chairman Keller", either noun may have the owner.
        named = [tree.heads[one] for one in heads if tree.labels[one] == "nmod:desc"]
        found: list[tuple[float, list[Reading]]] = []
        for word in (one for head in heads + named for one in tree.children[head]):
            if word in heads or tree.relations[word] in ("det", "case", "punct", "flat", "nsubj"):
                continue
            filler = filler_at(tree, word)
            own = filler.link or COMPOUND * (tree.relations[word] == "amod")
            # The "chief" of "chief executive" says what kind, and not whose.
            is_open = slot and slot.type not in _slots.VALUED
            if own == COMPOUND and tree.upos[word] != "PROPN" and is_open:
                continue
            is_alike = own == link or {own, link} <= _BELONGING
            is_near = own in NEAR_LINKS and link in _BELONGING
            if (is_alike or is_near) and (readings := self.readings(phrase, filler)):
                found.append((1 if is_alike else _BY_ANOTHER_LINK, readings))
        for owner in owners_by_a_verb(tree, heads[-1]) if link in _BELONGING and not found else ():
            found.append((_BY_A_SYNONYM, self.readings(phrase, filler_at(tree, owner))))
        trust, best = max(found, key=lambda one: one[0], default=(0, []))
        return [one.times(trust) for one in best]

    def _change_in(self, slot: Slot, noun: int) -> list[Reading]:
        """To cut the staff by 400 is to cut 400 staff."""
        tree = self.sentence.tree
        for one in self.sentence.propositions:
            own = {argument.role: argument for argument in one.arguments}
            thing, by = own.get("ARG1"), own.get("ARG2")
            if thing and by and thing.head == noun and tree.words[by.start] == "by":
                return filling(self.sentence, slot, filler_at(tree, by.head))
        return []

    def counting(self, slot: Slot, heads: list[int]) -> list[Reading]:
        """The number of "400 jobs", of "400 job cuts" and of "a rent of $900"."""
        tree, outer = self.sentence.tree, heads[-1]
        if len(heads) > 1 and (tree.upos[outer] == "NUM" or tree.lemmas[outer] in FRACTIONS):
            # In "300 of its 2,000 jobs", the noun's own number is not the answer.
            share = filler_at(tree, outer, heads[-2])
            return filling(self.sentence, slot, share._replace(end=outer + 1))
        words = {*heads, *(one for head in heads for one in tree.children[head])}
        words.update(tree.heads[one] for one in heads if tree.relations[one] == "compound")
        for value in self.sentence.values:
            if is_of_kind(value, slot.type) and not words.isdisjoint(range(value.start, value.end)):
                return [of_a_value(self.sentence, slot, value)]
        return []


def _counted_by(tree: Tree, head: int) -> Iterator[int]:
    """What a word only gives an amount or a kind of: "half of the jobs", "400 jars of pesto"."""
    if tree.lemmas[head] in PARTS or tree.upos[head] in ("NUM", "SYM"):
        yield from held_by(tree, head)
        return
    yield from examples_of(tree, head)
    if tree.dependents(head, "nummod") and kind_of(tree.lemmas[head]) not in _slots.NAMED:
        nouns = (one for one in tree.dependents(head, "nmod") if tree.upos[one] == "NOUN")
        yield from (one for one in nouns if tree.words_under(one, "case", "det") == ["of"])
