"""Where a name or a description begins and ends, by the tree alone."""

from collections.abc import Iterator

from ips_allennlp.entities._words import folded, words_of
from ips_allennlp.entities.names import is_an_acronym, parts_of
from ips_allennlp.languages import ENGLISH
from ips_allennlp.propositions import Tree

IN_A_NAME = ("flat", "compound", "amod", "nummod", "fixed")
_BESIDE = "case cc punct mark cop aux nsubj advmod obl discourse expl".split()
_MARKS = frozenset(',()"“”')
DASHES = frozenset("-‐‑–")


def name_span(tree: Tree, head: int) -> tuple[int, int]:
    """A proper name's words, without its article and apposition."""
    start, children, tokens = head, tree.children[head], tree.sentence.tokens
    for child in reversed([one for one in children if one < head]):
        if tree.relations[child] == "punct" and tree.is_glued(child):
            continue
        if tree.relations[child] not in IN_A_NAME or tokens[child].islower():
            break
        start = tree.first[child]
    end = _end_of_name(tree, head)
    # A dash with spaces round it begins an aside.
    dashes = (
        one for one in range(head + 1, end) if tokens[one] in DASHES and not tree.is_glued(one)
    )
    end = next(dashes, end) if tree.sentence.offsets else end
    while end > head + 1 and tokens[end - 1].islower() and not tree.is_glued(end - 1):
        end -= 1
    # What only describes may be parsed as a part of it, as in "US giant Seagram".
    known = words_of(tree.language)
    for word in range(start, end - 1):
        own = folded(tokens[word])
        is_lower = tokens[word].islower() and own not in known.links and own.isalpha()
        is_a_break = is_lower and not tree.is_glued(word + 1) and not tokens[word + 1].islower()
        if is_a_break or (
            word < head and own in _MARKS and not parts_of(tree.text(start, end)).legal_form
        ):
            start = word + 1
    return start, end


def _end_of_name(tree: Tree, head: int) -> int:
    end, known = head + 1, words_of(tree.language)
    # Only English keeps `flat` for people, and has no "of" in their names.
    is_a_person = tree.language == ENGLISH and bool(tree.dependents(head, "flat"))
    for child in (one for one in tree.children[head] if one > head):
        first, relation = tree.first[child], tree.relations[child]
        if relation == "punct":
            continue
        if is_an_aside(tree, child):
            break
        link = tree.words[first]
        is_linked = link == "&" or (link in known.joiners and not is_a_person)
        is_its_year = child == end and tree.words[child].isdigit()
        if relation in IN_A_NAME or tree.labels[child] == "nmod:desc" or is_its_year:
            end = max(child, *tree.dependents(child, "flat"), -1) + 1
        elif first == end and is_linked and tree.upos[child] == "PROPN":
            end = _end_of_name(tree, child)
        else:
            break
    # The rest of a name may hang from its title.
    while end < tree.size and tree.relations[end] == "flat" and tree.upos[end] == "PROPN":
        end += 1
    return end


def is_one_name(tree: Tree, first: tuple[int, int, int], second: tuple[int, int, int]) -> bool:
    """Whether the tree has cut a name in two. Each part is its head, start and end."""
    (head, _, end), (other, start, _) = first, second
    if start == end + 1:
        return tree.words[end] in DASHES and tree.is_glued(end) and tree.is_glued(start)
    is_twice = tree.heads[head] == tree.heads[other] and (
        tree.relations[head] == tree.relations[other]
    )
    is_beside = tree.relations[other] == "appos" and tree.heads[other] == head
    return start == end and (is_twice or (is_beside and not tree.dependents(head, "det")))


def spelt_out(tree: Tree) -> Iterator[tuple[int, int]]:
    """The span of each name that an acronym in brackets shows to be one: "Ash and Birch (A&B)"."""
    tokens, links = tree.sentence.tokens, words_of(tree.language).links
    for end in (at for at, one in enumerate(tokens[:-2]) if one == "(" and tokens[at + 2] == ")"):
        letters, start = list(filter(str.isupper, tokens[end + 1])), end
        if not is_an_acronym(tokens[end + 1]):
            continue
        while start and letters and (tokens[start - 1] in links or tokens[start - 1].istitle()):
            start -= 1
            if tokens[start].istitle() and tokens[start][0] != letters.pop():
                break
        else:
            yield from [(start, end)] * (not letters)


def is_an_aside(tree: Tree, word: int) -> bool:
    """Whether it is set off from its noun and no part of it, as an age is but not an "Inc."."""
    is_of_the_name = tree.relations[word] == "flat" or tree.labels[word] == "nmod:desc"
    return tree.is_set_off(word) and not (is_of_the_name and tree.words[word - 1] == ",")


def description_span(tree: Tree, head: int) -> tuple[int, int]:
    """A noun's phrase, without its preposition and without any clause or aside."""
    start, end = tree.first[head], head + 1
    for child in tree.children[head]:
        if child < head and tree.relations[child] in _BESIDE and tree.first[child] == start:
            start = tree.last[child] + 1
        elif (
            child > head
            and tree.first[child] == end
            and tree.relations[child] in ("nmod", *IN_A_NAME)
            and not is_an_aside(tree, child)
            # The "worth" of "a deal worth $5m" says nothing without its sum.
            and not (tree.upos[child] == "ADJ" and tree.last[child] > child)
        ):
            end = min(description_span(tree, child)[1], tree.last[child] + 1)
        elif (
            tree.first[child] == end
            and tree.relations[child] == "appos"
            and tree.upos[end] == "PROPN"
        ):
            # The "oil giant" of "oil giant Shell" says little without its names.
            last = max([child, *tree.dependents(child, "conj")])
            end = name_span(tree, last)[1]
    return min(start, head), end
