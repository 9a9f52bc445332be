"""A verb's arguments as its triple needs them: whole, and with those that only the tree has."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from msgspec.structs import replace

from ips_allennlp.core.graph import PREDICATING_NOUN
from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.phrases import is_amount, is_apart, marker_of, noun_span, tidied
from ips_allennlp.propositions import Argument, Proposition
from ips_allennlp.propositions.building import argument_at
from ips_allennlp.propositions.features import ASKING
from ips_allennlp.propositions.gapping import NOMINAL
from ips_allennlp.propositions.tree import Tree

_LONGEST_IDIOM = 3
_YEAR = re.compile(r"(1[5-9]|20)[0-9]{2}")


def idiom_of(tree: Tree, verb: int) -> range:
    """The words that make one verb with it: "took effect", "took the cost into account"."""
    if tree.lemmas[verb] in tree.lexicon.idiom_verbs:
        for start in (verb + 1, *(tree.last[one] + 1 for one in tree.dependents(verb, "obj"))):
            for end in range(min(start + _LONGEST_IDIOM, tree.size), start, -1):
                is_whole = tree.relations[end - 1] != "compound" and not tree.is_hyphenated(end - 1)
                if (
                    is_whole
                    and " ".join([tree.lemmas[verb], *tree.words[start:end]]) in tree.lexicon.idioms
                ):
                    return range(start, end)
    return range(0)


def arguments_of(
    clause: Clause, proposition: Proposition, others: Mapping[int, Proposition], idioms: set[int]
) -> list[Argument]:
    """`idioms` has the words of all the sentence's idioms, which belong to no argument."""
    tree, found = clause.tree, list(proposition.arguments)
    if noun := proposition.argument(PREDICATING_NOUN):
        found = _with_its_noun(tree, proposition, noun, others.get(noun.head))
    if tree.labels[clause.head] == "acl:relcl" and tree.grammar.rewords:
        found = _with_its_owner(clause, found) if clause.parts["nsubj"] else found
        found = _with_its_place(clause, found)
    if proposition.predicate == clause.head and clause.lemma in clause.lexicon.finite:
        found = _with_its_content(clause, found)
    if proposition.predicate in clause.parts["cop"] and clause.upos in ("ADV", "ADJ"):
        found = _with_its_measure(clause, found)
    if clause.parts["ccomp"] and clause.parts["conj"]:
        found = [_before_the_next_verb(clause, one) for one in found]
    found = [_with_its_rest(tree, proposition.predicate, one, found) for one in found]
    found = _unbroken(tree, found) + _without_a_role(clause, proposition.predicate, found, idioms)
    if idioms:
        found = [rest for one in found if (rest := _past_an_idiom(tree, one, idioms))]
    return [one for one in found if not _is_stray(clause, one)]


def _with_its_place(clause: Clause, arguments: list[Argument]) -> list[Argument]:
    """In "in Wales, where prices rose", they rose "in Wales"."""
    tree, noun = clause.tree, clause.parent.head
    link = next((one for one in arguments if one.role in ("R-ARGM-LOC", "R-ARGM-TMP")), None)
    if link is None or tree.upos[link.head] == "PRON" or tree.upos[noun] not in NOMINAL:
        return arguments
    start, end = noun_span(tree, noun, clause.head)
    if not (start and tree.heads[start - 1] == noun and clause.is_in(start - 1, "places")):
        return arguments
    place = argument_at(tree, link.role[2:], None, noun, (start - 1, end), 1.0)
    return [place, *(one for one in arguments if is_apart([one], start, end))]


def _with_its_content(clause: Clause, arguments: list[Argument]) -> list[Argument]:
    """Of what someone says, the roles may have only its subject, or nothing."""
    tree, is_last = clause.tree, clause.tree.last[clause.head] >= clause.tree.size - 2
    if clause.parts["ccomp"]:
        head = clause.parts["ccomp"][0]
        start, end = tree.first[head], tree.last[head] + 1
    elif clause.relation == "parataxis" and is_last and clause.parent.is_finite:
        head = clause.parent.head
        start, end = tree.first[head], tree.first[clause.head]
    else:
        return arguments
    own = [one for one in arguments if start <= one.head < end]
    others = [one for one in arguments if one not in own]
    clausal = (one for one in arguments if tree.relations[one.head] != "nsubj")
    is_whole = any(one.start <= head < one.end for one in clausal)
    is_taken = any(one.role == "ARG1" for one in others) or any(one.role == "ARG0" for one in own)
    if is_whole or is_taken or start <= clause.head < end:
        return arguments
    return [*others, argument_at(tree, "ARG1", None, head, tidied(tree, start, end, head), 1.0)]


def _with_its_measure(clause: Clause, arguments: list[Argument]) -> list[Argument]:
    """Of "sales were up 3%", the roles may have only "up", or only "3%"."""
    tree, head = clause.tree, clause.head
    for word in clause.parts["obl"]:
        if tree.first[word] == head + 1 and is_amount(tree, word) and not marker_of(tree, word):
            end = tree.last[word] + 1
            own = [one for one in arguments if one.start < end and head < one.end]
            span = min([head, *(one.start for one in own)]), max([end, *(one.end for one in own)])
            whole = argument_at(tree, "ARG2", None, head, tidied(tree, *span, head), 1.0)
            return [*(one for one in arguments if one not in own), whole]
    return arguments


def _before_the_next_verb(clause: Clause, argument: Argument) -> Argument:
    """In "she said that it grew but refused to say more", she did not say that she refused."""
    tree, (role, head, start) = clause.tree, (argument.role, argument.head, argument.start)
    for verb in clause.parts["conj"]:
        if clause.head < head < verb < argument.end and not tree.dependents(verb, "nsubj"):
            span = tidied(tree, start, tree.first[verb], head)
            return argument_at(tree, role, None, head, span, argument.confidence)
    return argument


def _with_its_rest(tree: Tree, verb: int, own: Argument, arguments: list[Argument]) -> Argument:
    """Of "faced calls to resign", the roles may have only "calls"."""
    start, end = own.start, own.end
    is_marked = start - 1 in tree.dependents(own.head, "case") and tree.heads[own.head] == verb
    start -= is_marked and not any(one.start < start <= one.end for one in arguments)
    for word in tree.children[own.head] if tree.last[own.head] >= end else ():
        if tree.first[word] == end and tree.relations[word] in ("nmod", "acl"):
            last = tree.last[word]
            is_free = is_apart(arguments, end, last + 1)
            if is_free and not (end <= verb <= last or tree.is_set_off(word)):
                end = last + 1
    if (start, end) == (own.start, own.end):
        return own
    span = tidied(tree, start, end, own.head)
    return argument_at(tree, own.role, None, own.head, span, own.confidence)


def _unbroken(tree: Tree, arguments: list[Argument]) -> list[Argument]:
    """The roles may cut a phrase in two. Its main half gives the whole its role and head."""
    for first, second in pairwise(arguments):
        if first.end != second.start:
            continue
        if _opens_a_phrase(tree, first, second):
            main, rest = first, second
        elif _ends_a_phrase(tree, first, second):
            main, rest = second, first
        else:
            continue
        whole = argument_at(tree, main.role, None, main.head, (first.start, second.end), 1.0)
        return [whole if one is main else one for one in arguments if one is not rest]
    return arguments


def _opens_a_phrase(tree: Tree, first: Argument, second: Argument) -> bool:
    """As "thanks" does with "to the sale", or "May" with "21"."""
    if tree.heads[second.head] != first.head:
        return False
    if first.role == second.role:
        return tree.relations[second.head] == "nummod"
    is_a_word = first.role.startswith("ARGM") and first.end - first.start == 1
    return is_a_word and tree.labels[second.head] == "nmod"


def _ends_a_phrase(tree: Tree, first: Argument, second: Argument) -> bool:
    """As "as 3%" does after "as much", or "Hale" after "Mr"."""
    if tree.relations[second.start] == "fixed":
        return True
    is_a_part = tree.labels[first.head] in ("nmod:desc", "compound")
    are_numbered = "ARGM" not in first.role and "ARGM" not in second.role
    return is_a_part and are_numbered and second.start <= tree.heads[first.head] < second.end


def _without_a_role(
    clause: Clause, verb: int, arguments: list[Argument], idioms: set[int]
) -> list[Argument]:
    """A verb's phrases that only the tree has. A row that lost one might say too much."""
    tree, found = clause.tree, list[Argument]()
    if verb not in (clause.head, clause.predicate):
        return []
    for head in _phrases_of(clause, verb, idioms):
        start, end = tree.first[head], tree.last[head] + 1
        is_free = is_apart((*arguments, *found), start, end)
        if is_free and not start <= verb < end and ASKING not in tree.features[head]:
            span = tidied(tree, start, end, head)
            found.append(argument_at(tree, _role_by_the_tree(tree, head), None, head, span, 1.0))
    return found


def _phrases_of(clause: Clause, verb: int, idioms: set[int]) -> Iterator[int]:
    """Their heads. A phrase comes before those within it."""
    tree = clause.tree
    particles = [one for one in clause.parts["advmod"] if clause.is_in(one, "particles")]
    adjectives = [one for one in clause.parts["xcomp"] if tree.upos[one] == "ADJ"]
    # "Up 13% from a year ago" is one phrase, unless its "up" has a role of its own.
    yield from (one for one in particles if tree.dependents(one, "obl"))
    for host in (clause.head, *particles):
        yield from (one for one in tree.dependents(host, "obl") if tree.upos[one] in NOMINAL)
    yield from adjectives
    for host in (clause.head, *adjectives):
        yield from (one for one in tree.dependents(host, "ccomp", "csubj") if one > verb)
    for noun in idioms.intersection(clause.parts["obj"]):
        yield from tree.dependents(noun, "nmod")


def _role_by_the_tree(tree: Tree, head: int) -> str:
    if tree.labels[head] == "obl:agent":
        return "ARG0"
    is_a_time = tree.words[head] in tree.lexicon.periods or _YEAR.fullmatch(tree.words[head])
    return "ARGM-TMP" if is_a_time else "ARGM-ADV"


def _with_its_noun(
    tree: Tree, light: Proposition, noun: Argument, event: Proposition | None
) -> list[Argument]:
    """A light verb, as in "made a decision", has its roles on its noun, which is its object."""
    head, verb = noun.head, light.predicate
    floor, ceiling = (verb + 1, tree.size) if verb < head else (0, head + 1)
    span = tidied(tree, max(tree.first[head], floor), min(tree.last[head] + 1, ceiling), head)
    found = [argument_at(tree, "ARG1", None, head, span, 1.0)]
    for one in (*(event.arguments if event else ()), *light.arguments):
        if is_apart(found, one.start, one.end):
            is_subject = one.end <= verb and not one.role.startswith(("ARGM", "R-"))
            found.append(
                replace(one, role="ARG0" if is_subject else one.role.replace("ARG1", "ARG2"))
            )
    return found


def _with_its_owner(clause: Clause, arguments: list[Argument]) -> list[Argument]:
    """The subject in "Orion, whose brands include Lumio" is "Orion's brands"."""
    tree, noun, thing = clause.tree, clause.parent.head, clause.parts["nsubj"][0]
    pronoun, end = tree.first[thing], tree.last[thing] + 1
    own = [one for one in arguments if one.start <= thing < one.end or one.start <= noun < one.end]
    if not (
        own
        and pronoun < thing
        and ASKING in tree.features[pronoun]
        and tree.labels[pronoun] == "nmod:poss"
    ):
        return arguments
    first, last = noun_span(tree, noun, clause.head)
    owner = tree.text(first, next((at for at in range(noun, last) if tree.words[at] == ","), last))
    subject = argument_at(tree, own[0].role.removeprefix("R-"), None, thing, (thing, end), 1.0)
    subject = replace(subject, text=tree.grammar.owned(owner, tree.text(pronoun + 1, end)))
    return [subject, *(one for one in arguments if one not in own)]


def _past_an_idiom(tree: Tree, argument: Argument, idioms: set[int]) -> Argument | None:
    """Of "part in the race", "in the race" is left."""
    start, end, head = argument.start, argument.end, argument.head
    if start not in idioms and head not in idioms:
        return argument
    start = max(word for word in idioms if word <= max(head, start)) + 1
    while start in idioms:
        start += 1
    heads = (word for word in range(start, end) if not start <= tree.heads[word] < end)
    head = (
        head
        if head >= start
        else max(heads, key=lambda one: tree.last[one] - tree.first[one], default=-1)
    )
    return (
        argument_at(tree, argument.role, None, head, (start, end), 1.0)
        if start <= head < end
        else None
    )


def _is_stray(clause: Clause, argument: Argument) -> bool:
    """A lone preposition or empty "there", or a passive's doer from another clause."""
    tree, head = clause.tree, argument.head
    if argument.end - argument.start == 1:
        is_empty = tree.relations[head] == "expl" and tree.words[head] in clause.lexicon.existential
        is_empty |= tree.relations[head] == "expl" and tree.heads[head] > head > clause.head
        if is_empty or (tree.upos[head] in ("ADP", "SCONJ") and tree.tag(head) != "RP"):
            return True
    is_outside = clause.is_passive and argument.end <= tree.first[clause.head]
    return is_outside and argument.role == "ARG0" and bool(clause.parts["nsubj"])
