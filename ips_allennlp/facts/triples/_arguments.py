"""A verb's arguments as its triple needs them, and which are its subject and its object."""

import re
from collections.abc import Mapping
from itertools import pairwise

from msgspec.structs import replace

from ips_allennlp.core.graph import PREDICATING_NOUN
from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.phrases import is_amount, marker_of, noun_span, tidied
from ips_allennlp.facts.triples._members import preposition_of
from ips_allennlp.facts.triples._relations import Ends
from ips_allennlp.facts.triples._subjects import subject_of, understood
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
    if tree.labels[clause.head] == "acl:relcl" and clause.parts["nsubj"] and tree.grammar.rewords:
        found = _with_its_owner(clause, found)
    if proposition.predicate in clause.parts["cop"] and clause.upos in ("ADV", "ADJ"):
        found = _with_its_measure(clause, found)
    if clause.parts["ccomp"] and clause.parts["conj"]:
        found = [_before_the_next_verb(clause, one) for one in found]
    found = _unbroken(tree, found) + _without_a_role(clause, proposition.predicate, found)
    if idioms:
        found = [rest for one in found if (rest := _past_an_idiom(tree, one, idioms))]
    return [one for one in found if not _is_stray(clause, one)]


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


def _unbroken(tree: Tree, arguments: list[Argument]) -> list[Argument]:
    """The roles may cut a fixed phrase in two: "as much", "as 3%"."""
    for first, second in pairwise(arguments):
        if first.end == second.start and tree.relations[second.start] == "fixed":
            span = first.start, second.end
            whole = argument_at(tree, second.role, None, second.head, span, 1.0)
            return [whole if one is second else one for one in arguments if one is not first]
    return arguments


def _without_a_role(clause: Clause, verb: int, arguments: list[Argument]) -> list[Argument]:
    """A verb's phrases that only the tree has. A row that lost one might say too much."""
    tree, found = clause.tree, []
    if verb not in (clause.head, clause.predicate):
        return []
    phrases = [one for one in clause.parts["obl"] if tree.upos[one] in NOMINAL]
    phrases += (one for one in clause.parts["xcomp"] if tree.upos[one] == "ADJ")
    phrases += (one for one in clause.parts["ccomp"] if one > verb)
    for head in phrases:
        start, end = tree.first[head], tree.last[head] + 1
        is_free = all(one.end <= start or one.start >= end for one in arguments)
        if is_free and not start <= verb < end and ASKING not in tree.features[head]:
            span = tidied(tree, start, end, head)
            found.append(argument_at(tree, _role_by_the_tree(tree, head), None, head, span, 1.0))
    return found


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
        if all(one.end <= other.start or one.start >= other.end for other in found):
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
    owner = tree.text(*noun_span(tree, noun, clause.head))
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
        if is_empty or (tree.upos[head] in ("ADP", "SCONJ") and tree.tag(head) != "RP"):
            return True
    is_outside = clause.is_passive and argument.end <= tree.first[clause.head]
    return is_outside and argument.role == "ARG0" and bool(clause.parts["nsubj"])


def ends_of(clause: Clause, arguments: list[Argument]) -> Ends:
    tree = clause.tree
    numbered = [one for one in arguments if one.role[3:4].isdigit()]
    numbered.sort(key=lambda one: one.role)
    agents = [one for one in numbered if _is_agent(tree, one)] if clause.is_passive else []
    is_turned = bool(agents) and tree.grammar.rewords
    subject = agents[0] if is_turned else subject_of(clause, numbered)
    rest = [one for one in (agents if agents and not is_turned else numbered) if one is not subject]
    # The second part of a subject stands where an object would, as in "it seems to work".
    rest = rest or [one for one in arguments if subject and one.role == f"C-{subject.role}"]
    if len(rest) > 1:
        # Of two phrases with a preposition the first is the nearer: "fell to 5 from 7".
        rest.sort(key=lambda one: (own := _indirectness(clause, one), own == 2 and one.start))
    object_ = rest[0] if rest else _circumstance(clause, arguments)
    return Ends(subject or understood(clause, numbered), object_, is_turned)


def _is_agent(tree: Tree, argument: Argument) -> bool:
    is_labelled = argument.role == "ARG0" and tree.labels[argument.head] == "obl:agent"
    return is_labelled or preposition_of(tree, argument) in tree.lexicon.agent_markers


def _indirectness(clause: Clause, argument: Argument) -> float:
    """The object is a noun phrase if there is one, else a clause, else a prepositional phrase.

    A recipient comes before a sum: "fined Norvik €30 million" is about Norvik.
    """
    tree, head = clause.tree, argument.head
    if preposition_of(tree, argument):
        # An addressee has that relation, as in "called on Kim to go".
        return 0 if tree.relations[head] == "iobj" else 2
    if is_amount(tree, head) and (clause.parts["iobj"] or clause.is_passive):
        return 0.5
    return {"ccomp": 1, "xcomp": 1, "advcl": 3}.get(tree.relations[head], 0)


def _circumstance(clause: Clause, arguments: list[Argument]) -> Argument | None:
    """What stands for the object of a verb without one: "was born in | Lisbon"."""
    tree, phrases = clause.tree, []
    for one in arguments:
        # Of "thanks to the sale", the roles may have only "to the sale".
        is_a_part = (
            tree.relations[one.head] == "nmod"
            and tree.heads[one.head] == one.start - 1 != clause.head
        )
        is_one = one.role.startswith("ARGM") and one.role[5:] not in ("DIS", "ADV", "NEG")
        if (
            is_one
            and not is_a_part
            and (tree.relations[one.start] == "case" or preposition_of(tree, one))
        ):
            phrases.append(one)
    return min(phrases, key=lambda one: one.role == "ARGM-TMP", default=None)
