"""The subject that a sentence gives a verb which has none of its own."""

from itertools import chain

from ips_allennlp.propositions.spans import trimmed
from ips_allennlp.propositions.tree import ROOT, Tree

_OWNERS = {"my": "I", "your": "you", "his": "he", "her": "she", "its": "it"}
_OWNERS |= {"our": "we", "their": "they"}
_RESULTING = ("leading", "resulting", "causing", "prompting", "meaning")


def as_subject(owner: str) -> str:
    """Who buys in "her plan to buy it" is "she"."""
    return _OWNERS.get(owner.lower(), owner)


def understood_subject(tree: Tree, head: int) -> int | None:
    """The head word of who pays in "Hale sold it to pay", or of what hides in "it lay, hiding"."""
    # In "it rained, causing floods", the cause is all of the clause.
    is_loose = tree.relations[head] == "advcl" and not tree.dependents(head, "mark")
    if is_loose and tree.words[head] in _RESULTING and head > tree.heads[head]:
        return None
    word = head
    while (parent := tree.heads[word]) != ROOT:
        relation = tree.relations[word]
        if relation == "acl" and not tree.dependents(word, "mark"):
            return parent
        if relation == "acl" and tree.heads[parent] == ROOT and not tree.dependents(parent, "cop"):
            return parent
        if relation == "acl":
            owners = [one for one in tree.children[parent] if tree.labels[one] == "nmod:poss"]
            if owners or tree.relations[parent] != "obj":
                return owners[0] if owners else None
            parent = tree.heads[parent]
            # Leave to do something is its receiver's.
            if tree.lemma(parent) in ("give", "grant", "offer", "deny"):
                after_to = (one for one in tree.dependents(parent, "obl") if _follows_to(tree, one))
                return next(chain(tree.dependents(parent, "iobj"), after_to), None)
        elif relation == "csubj" and tree.dependents(parent, "expl"):
            # "It took the crew a day to mend it."
            return next(iter(tree.dependents(parent, "iobj")), None)
        elif relation not in ("xcomp", "advcl", "conj", "parataxis"):
            return None
        objects = tree.dependents(parent, "iobj", "obj")
        marks = {tree.words[mark] for mark in tree.dependents(word, "mark")}
        is_marked = relation != "acl" and not marks.isdisjoint(("from", "of", "into", "for"))
        is_about_object = relation == "xcomp" or is_marked
        if objects and is_about_object and objects[0] < word:
            return objects[0]
        if subjects := tree.dependents(parent, "nsubj"):
            is_relative = tree.labels[parent] == "acl:relcl" and tree.tag(subjects[0])[:1] == "W"
            # In "it was sold to pay a debt", the thing sold pays nothing.
            is_acted_on = tree.labels[subjects[0]] == "nsubj:pass" and relation == "advcl"
            if is_acted_on and "to" in marks:
                agents = (one for one in tree.children[parent] if tree.labels[one] == "obl:agent")
                return next(agents, None)
            return tree.heads[parent] if is_relative else subjects[0]
        word = parent
    return None


def _follows_to(tree: Tree, noun: int) -> bool:
    return noun > tree.heads[noun] and tree.words[tree.first[noun]] == "to"


def past_title(tree: Tree, head: int) -> int:
    """The roles may have a title as a phrase's head, where the tree has the name."""
    return tree.heads[head] if tree.labels[head] == "nmod:desc" else head


def noun_span(tree: Tree, noun: int, avoiding: int) -> tuple[int, int]:
    """A noun's phrase without its preposition, and without the part that holds `avoiding`."""
    start, end = tree.first[noun], tree.last[noun] + 1
    if (branch := tree.branch_to(avoiding, noun)) is not None:
        start, end = (start, tree.first[branch]) if branch > noun else (tree.last[branch] + 1, end)
    for word in tree.dependents(noun, "nsubj", "cop", "aux", "mark", "case", "cc"):
        if word < noun:
            start = max(start, tree.last[word] + 1)
        else:
            end = min(end, word)
    start, end = min(start, noun), max(end, noun + 1)
    return trimmed(tree, start, end, start, end, noun, noun)
