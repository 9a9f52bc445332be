"""The names that a phrase stands for: its own, a pronoun's, or one that it holds."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from ips_allennlp.asking._fillers import filler_at
from ips_allennlp.asking._slots import NAME, ORGANISATION, PERSON
from ips_allennlp.asking._words import (
    ALL,
    BODIES,
    EXAMPLE_LINKS,
    FORMER,
    FRACTIONS,
    KIN,
    OFFICES,
    ORGANS,
    OWNING_LINKS,
    PART_LINKS,
    PARTS,
    PERMITTING,
    UNITS,
    kind_of,
)
from ips_allennlp.core.names import OTHER
from ips_allennlp.core.values import DATE
from ips_allennlp.entities.names import is_coined
from ips_allennlp.index import StoredSentence
from ips_allennlp.propositions import Mention, Tree
from ips_allennlp.propositions.features import PLURAL
from ips_allennlp.propositions.statuses import FORBIDDEN

# How far a name is trusted that is only inside the phrase, that has no type, or that is a thing's.
_INSIDE, _UNTYPED, _AS_A_BRAND = 0.9, 0.9, 0.7
_OF_A_NAME = ("compound", "flat", "nummod")
_TITLE = "nmod:desc"


class Named(NamedTuple):
    """The tokens from `start` up to `end` stand for `name`, which is `entity` in their document."""

    name: str
    type: str | None
    entity: int | None
    start: int
    end: int
    confidence: float


def mention_at(sentence: StoredSentence, head: int) -> Mention | None:
    return next((one for one in sentence.mentions if one.head == head and not one.is_group), None)


def members(sentence: StoredSentence, head: int, within: range) -> list[int]:
    """The heads of a list, such as "Kim and Lee". The name "Marks and Spencer" is no list.

    "Kim or Lee" says nothing of either, and so has none, unless both are denied or allowed.
    "40 jobs, or 8% of all" has the first.
    """
    tree = sentence.tree
    others = [one for one in tree.dependents(head, "conj") if one in within]
    if tree.upos[head] == "NOUN" and PLURAL in tree.features[head]:
        # "The engineers Kim and Lee".
        names = (one for one in tree.dependents(head, "flat", "appos") if one in within)
        lists = (members(sentence, one, within) for one in names if tree.upos[one] == "PROPN")
        if len(named := next(lists, [])) > 1:
            return named + others
    if mention := others and mention_at(sentence, head):
        others = [one for one in others if one >= mention.end]
    if not any(tree.lexicon.choices.any_of(tree.words_under(one, "cc")) for one in others):
        return [head, *others]
    is_restated = tree.is_set_off(others[0]) and all(_counts(tree, one) for one in (head, *others))
    if is_restated or not _holds_for_each(sentence, head):
        return [head] * (is_restated and len(others) == 1)
    return [head, *others]


def _holds_for_each(sentence: StoredSentence, head: int) -> bool:
    """As in "shall not keep dogs or cats", and in "may pay by card or cheque"."""
    return any(
        verb.head < head and (verb.negated or verb.status == FORBIDDEN or verb.modal in PERMITTING)
        for verb in sentence.propositions
        if any(one.head == head for one in verb.arguments)
    )


def _counts(tree: Tree, word: int) -> bool:
    is_a_number = tree.upos[word] in ("NUM", "SYM") or tree.lemmas[word] in FRACTIONS
    return is_a_number or bool(tree.dependents(word, "nummod"))


def included(tree: Tree, heads: list[int]) -> list[int]:
    """The members of a list but for the "Lee" of "Kim, not Lee" and "everyone but Lee"."""
    if len(heads) < 2:
        return heads
    lexicon = tree.lexicon
    is_all = not ALL.isdisjoint([tree.words[heads[0]], *tree.words_under(heads[0], "det")])

    def is_excluded(head: int) -> bool:
        pairs = {one: " ".join(tree.words[one : one + 2]) for one in tree.children[head]}
        adverbs = [one for one in tree.dependents(head, "advmod") if one < head]
        denying = (tree.words[one] for one in adverbs if pairs[one] not in lexicon.focus_adverbs)
        is_spared = is_all and lexicon.sparing.any_of(tree.words_under(head, "cc"))
        is_replaced = lexicon.in_place_of.any_of(pairs.values())
        return is_spared or is_replaced or lexicon.negations.any_of(denying)

    return [one for one in heads if not is_excluded(one)]


def own_name(sentence: StoredSentence, head: int) -> Named | None:
    """That of the thing itself, by coreference, by its own words or by an apposition."""
    tree = sentence.tree
    dates = [range(one.start, one.end) for one in sentence.values if one.kind == DATE]
    for word in (one for one in _of_one_thing(tree, head) if not any(one in own for own in dates)):
        mention, is_proper = mention_at(sentence, word), tree.upos[word] == "PROPN"
        start, end = _name_span(tree, word)
        if mention and mention.is_named and (name := mention.name):
            is_cut = name in tree.text(mention.start, mention.end) and name not in tree.text(
                start, end
            )
            start, end = (mention.start, mention.end) if is_cut or not is_proper else (start, end)
            return Named(name, mention.type, mention.entity, start, end, mention.confidence)
        if is_proper and not is_a_post(tree, word):
            return Named(tree.text(start, end), None, None, start, end, _UNTYPED)
    return None


def _of_one_thing(tree: Tree, head: int) -> list[int]:
    """The words that may name what it stands for, the likeliest first."""
    after = [one for one in tree.dependents(head, "dep", "parataxis", "nmod") if one > head]
    beside = tree.dependents(head, "appos", "flat")
    beside += (one for one in after if not tree.dependents(one, "case"))
    if (name := tree.head_of_name(head)) != head:
        return [name, head, *beside]
    return [head, *[tree.heads[head]] * (tree.relations[head] == "appos"), *beside]


def _name_span(tree: Tree, head: int) -> tuple[int, int]:
    own = [head]
    for word in own:
        own += (one for one in tree.dependents(word, *_OF_A_NAME) if tree.upos[one] != "NOUN")
    return min(own), max(own) + 1


def names_in(sentence: StoredSentence, head: int, within: range) -> list[Named]:
    """Of each member of a list. "A stake in Keldra" and "the Keldra chain" give Keldra."""
    found: list[Named] = []
    if sentence.tree.upos[head] in ("VERB", "AUX") and len(within) > 1:
        return found
    for member in included(sentence.tree, members(sentence, head, within)):
        if own := own_name(sentence, member):
            found.append(own)
            continue
        if own_members := _members_of(sentence, member):
            found += own_members
            continue
        inner = (names_in(sentence, one, within) for one in held_by(sentence.tree, member))
        held = next(filter(None, inner), [])
        found += (one._replace(confidence=one.confidence * _INSIDE) for one in held)
    return found


def _members_of(sentence: StoredSentence, head: int) -> list[Named]:
    """Those of the "they" that stands for "Kim and Lee"."""
    own = (one for one in sentence.mentions if one.head == head and one.is_group and one.is_named)
    return [
        Named(one.name or "", one.type, one.entity, one.start, one.end, one.confidence)
        for one in (own if mention_at(sentence, head) else ())
    ]


def held_by(tree: Tree, head: int) -> Iterator[int]:
    """The phrases that a word such as "half", "board" or "firm" only gives a part or a kind of."""
    lemma, owners = tree.lemmas[head], tree.labelled(head, "nmod:poss")
    is_a_part = lemma.removesuffix("s") in FRACTIONS or lemma in PARTS or lemma in ORGANS
    if is_a_part or tree.upos[head] in ("NUM", "SYM"):
        yield from _linked(tree, head, PART_LINKS)
    yield from examples_of(tree, head)
    if lemma in ORGANS:
        yield from owners
    # "A UK firm" says only where it is from.
    is_a_body = lemma in BODIES and not tree.lexicon.indefinite.any_of(
        tree.words_under(head, "det")
    )
    if is_a_part or is_a_body or (lemma in UNITS and owners):
        yield from _names_before(tree, head)


def examples_of(tree: Tree, head: int) -> list[int]:
    """The "Keldra" of "several firms, including Keldra" and of "firms such as Keldra"."""
    nouns = tree.dependents(head, "nmod") if PLURAL in tree.features[head] else []
    openings = {one: tree.words[tree.first[one] : one] for one in nouns}
    return [one for one in nouns if not EXAMPLE_LINKS.isdisjoint(openings[one][:2])]


def _linked(tree: Tree, head: int, links: Container[str]) -> list[int]:
    nouns = tree.dependents(head, "nmod")
    return [one for one in nouns if any(word in links for word in tree.words_under(one, "case"))]


def _names_before(tree: Tree, head: int) -> list[int]:
    return [one for one in tree.dependents(head, "compound") if tree.upos[one] == "PROPN"]


def typed(named: Named, wanted: str | None) -> Named | None:
    """None if it is known to be of another type."""
    if wanted in (None, NAME, named.type):
        return named
    # A firm is often known by the name of what it makes, or by a word whose type is only a guess.
    is_a_brand = (named.type == OTHER and " " not in named.name) or is_coined(named.name)
    if named.type and wanted == ORGANISATION and is_a_brand:
        return named._replace(confidence=named.confidence * _AS_A_BRAND)
    return None if named.type else named._replace(confidence=named.confidence * _UNTYPED)


def is_a_post(tree: Tree, head: int) -> bool:
    """A form of address is none, and nor is a surname such as "Baker"."""
    # An announcement gives a post capitals: "as Chief Medical Officer".
    is_in_capitals = tree.upos[head] == "PROPN" and (
        tree.words_under(head, "case") == ["as"] or tree.relations[head] == "xcomp"
    )
    is_a_noun = tree.upos[head] == "NOUN" or tree.labels[head] == _TITLE or is_in_capitals
    lemma = tree.lemmas[head]
    is_one = (kind_of(lemma) == PERSON and lemma not in KIN) or lemma in OFFICES
    return (
        is_a_noun and is_one and tree.words[head].rstrip(".") not in tree.lexicon.forms_of_address
    )


def posts_of(tree: Tree, head: int) -> list[int]:
    """Those that a phrase names, or by which it describes a person."""
    words = [head, *tree.dependents(head, "appos", "compound"), *tree.labelled(head, _TITLE)]
    words += [tree.heads[head]] * (tree.relations[head] in ("appos", "flat"))
    words += tree.dependents(head, "conj") * (tree.upos[head] == "NOUN")
    return [one for one in words if is_a_post(tree, one)]


def employers(sentence: StoredSentence, head: int) -> list[Named]:
    """The owner of a phrase's post, as in "head of Keldra" and "Keldra's head"."""
    tree = sentence.tree
    for post in posts_of(tree, head):
        if not FORMER.isdisjoint(tree.words_under(post, "amod")):
            continue
        owners = [*_linked(tree, post, OWNING_LINKS), *tree.labelled(post, "nmod:poss")]
        for owner in (*owners, *_names_before(tree, post), *tree.labelled(head, "nmod:poss")):
            names = names_in(sentence, owner, filler_at(tree, owner).words)
            found = [own for one in names if (own := typed(one, ORGANISATION))]
            if found and not is_a_post(tree, owner):
                return found
    return []
