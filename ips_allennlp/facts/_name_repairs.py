"""Mends the known misparses of names and titles, for the entities as well as for the facts."""

from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.names import ORGANISATION, PERSON, PLACE, Name
from ips_allennlp.facts._mending import mend_by_relation
from ips_allennlp.propositions.features import PLURAL
from ips_allennlp.propositions.tree import Tree


def tree_for_entities(sentence: Sentence, language: str | None = None) -> Tree:
    """With its names mended as the facts will mend them, so that both mean the same heads."""
    tree = Tree(sentence, language)
    repair_names(tree)
    return tree


def repair_names(tree: Tree) -> None:
    for name in tree.sentence.names or ():
        if name.type in (PERSON, ORGANISATION, PLACE):
            if name.end - name.start > 1:
                _torn_name(tree, name)
            _described_name(tree, name)
    mend_by_relation(tree, _BY_RELATION)


def _name_in_two(tree: Tree, word: int) -> None:
    """Two appositions that nothing parts are one name."""
    is_next = (
        word and tree.relations[word - 1] == "appos" and tree.heads[word - 1] == tree.heads[word]
    )
    if is_next and tree.upos[word - 1] == tree.upos[word] == "PROPN":
        tree.move(word, word - 1, "flat")


def _noun_after_a_name(tree: Tree, word: int) -> None:
    """In "Orion chief quits", the name only says whose chief."""
    name = tree.heads[word]
    is_next = name < word and tree.upos[name] == tree.upos[tree.first[word] - 1] == "PROPN"
    if is_next and tree.upos[word] == "NOUN" and tree.upos[tree.first[word]] in ("NOUN", "ADJ"):
        for one in [one for one in tree.children[name] if one > word]:
            tree.move(one, word, tree.labels[one])
        tree.move(name, word, "compound")


def _torn_name(tree: Tree, name: Name) -> None:
    """The parts of a name that hang side by side from another word are one phrase."""
    words = range(name.start, name.end)
    tops = [one for one in words if tree.heads[one] not in words]
    own = [one for one in tops if tree.relations[one] not in ("compound", "flat")]
    if own and len(tops) > 1 and len({tree.heads[one] for one in tops}) == 1:
        head = next((one for one in tops if tree.mention(one)), own[0])
        surest = max(own, key=tree.confidences.__getitem__)
        tree.move(head, tree.heads[head], tree.labels[surest])
        for word in tops:
            if word != head:
                tree.move(word, head, "flat")


def _described_name(tree: Tree, name: Name) -> None:
    """The noun of "party leader Ana Pohl" describes the name, and is no part of it."""
    first, noun = name.start, tree.heads[name.start]
    if tree.relations[first] == "flat" and noun < first and tree.sentence.tokens[noun].islower():
        for word in [one for one in tree.children[noun] if first <= one < name.end]:
            tree.move(word, *((noun, "appos") if word == first else (first, "flat")))


def _name_in_a_list(tree: Tree, word: int) -> None:
    first = tree.heads[word]
    if tree.upos[word] != "PROPN":
        return
    is_apposed = tree.relations[first] == "appos" and "PROPN" in (
        tree.upos[first],
        tree.upos[tree.heads[first]],
    )
    # In "its chief, Ivo Marsh, and Ms Pohl" or "Marsh, its chief, and Ms Pohl", there are two.
    if (
        is_apposed
        and PLURAL not in tree.features[tree.heads[first]]
        and tree.words[tree.first[word]] == ","
    ):
        tree.move(word, tree.heads[first], "conj")
    # In "its chairman and chief executive Ivo Marsh", nothing parts the name from the titles.
    elif tree.upos[first] == tree.upos[word - 1] == "NOUN" and tree.first[word] == word:
        tree.move(word, first, "appos")


def _second_person(tree: Tree, word: int) -> None:
    """In "chairman Ivo Marsh and director Ana Pohl", the second is no title of the first."""
    title = tree.heads[word]
    if tree.labels[title] == "nmod:desc" and title < tree.heads[title] < word:
        tree.move(word, tree.heads[title], "conj")


_BY_RELATION = {
    "conj": (_second_person, _name_in_a_list),
    "appos": (_name_in_two, _noun_after_a_name),
}
