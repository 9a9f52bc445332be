"""Propositions as subject, relation and object."""

from collections.abc import Iterator
from itertools import product
from math import prod

from msgspec.structs import replace

from ips_allennlp.languages.en._clauses import Clause
from ips_allennlp.languages.en._distribution import holds_of_each
from ips_allennlp.languages.en._gapping import gapped
from ips_allennlp.languages.en._relations import helpers_of, is_reduced, relation_of
from ips_allennlp.languages.en._statements import Statement
from ips_allennlp.languages.en._subjects import (
    as_subject,
    noun_span,
    past_title,
    understood_subject,
)
from ips_allennlp.languages.en._verbless import described, descriptions, named_event
from ips_allennlp.languages.en.statuses import LeadIn, Statuses
from ips_allennlp.propositions import VERB, Argument, Mention, Phrase, Proposition, Triple
from ips_allennlp.propositions.building import argument_at
from ips_allennlp.propositions.clauses import is_clause
from ips_allennlp.propositions.conjuncts import after_markers
from ips_allennlp.propositions.spans import trimmed
from ips_allennlp.propositions.stance import marked
from ips_allennlp.propositions.tree import Tree

# These roles are words of the relation, or repeat another argument.
_NOT_FURTHER = ("ARGM-DIS", "ARGM-LVB", "C-V", "R-")
_LINKING_ADVERBS = ("when", "where", "whenever", "wherever")
_PREPOSITIONS = ("case", "fixed")
_AS_PREPOSITIONS = ("including", "excluding", "notwithstanding", "regarding", "concerning")
_ITEMS = ("root", "conj", "parataxis", "list")
# Two long lists would give a row for each pair. Past this many, both stay whole.
_MOST_PAIRS = 100
Further = tuple[tuple[str, str], ...]


def triples_in(
    tree: Tree, statements: list[Statement], statuses: Statuses, lead_in: LeadIn | None
) -> tuple[Triple, ...]:
    """Those of verbs and of events that nouns name, in order, and then those of appositions."""
    by_position = {one.proposition.predicate: one.proposition for one in statements}
    triples: list[Triple] = []
    for statement in statements:
        proposition = statement.proposition
        if proposition.kind == VERB and _states(tree, proposition.predicate):
            arguments = _arguments(tree, proposition, by_position)
            arguments = [one for one in arguments if not _is_stray(tree, statement.clause, one)]
            triples += _triples(tree, statement, arguments, lead_in)
        elif event := named_event(tree, proposition):
            triples.append(marked(event))
    triples += map(marked, descriptions(tree, statuses))
    distinct = {(one.subject, one.relation, one.object, one.further): one for one in triples}
    return tuple(distinct.values())


def _states(tree: Tree, verb: int) -> bool:
    """A participle before its noun, as in "the broken valve", describes and does not state."""
    first = tree.heads[verb] if tree.relations[verb] == "conj" else verb
    if tree.relations[verb] in ("amod", "compound") or tree.relations[first] == "case":
        return False
    is_a_preposition = tree.words[first] in _AS_PREPOSITIONS or tree.words[verb] in _AS_PREPOSITIONS
    if is_a_preposition and not tree.dependents(first, "aux", "nsubj", "mark"):
        return False
    is_half_a_word = tree.is_hyphenated(verb - 2)
    if is_half_a_word and tree.tag(verb) == "VBG" and not tree.dependents(verb, "aux", "mark"):
        return False
    if tree.tag(verb) == "VBG" and verb - 1 in tree.dependents(verb, "compound"):
        return False
    return not _ends_a_name(tree, verb)


def _ends_a_name(tree: Tree, verb: int) -> bool:
    """The last word of "Orion Unlimited" or "Quillo Holding", in a sentence that is no headline."""
    tokens = tree.sentence.tokens
    if not (verb and tokens[verb].istitle() and tree.upos[verb - 1] == "PROPN"):
        return False
    others = (word for word in range(tree.size) if tree.upos[word] in ("VERB", "NOUN"))
    return tree.tag(verb) in ("VBN", "VBG") and any(tokens[word].islower() for word in others)


def _arguments(
    tree: Tree, proposition: Proposition, by_position: dict[int, Proposition]
) -> list[Argument]:
    """A light verb, as in "made a decision", has its roles on its noun, which is its object."""
    noun = proposition.argument("ARGM-PRR")
    if noun is None:
        return list(proposition.arguments)
    head, verb = noun.head, proposition.predicate
    floor, ceiling = (verb + 1, tree.size) if verb < head else (0, head + 1)
    start, end = max(tree.first[head], floor), min(tree.last[head] + 1, ceiling)
    start, end = trimmed(tree, start, end, floor, ceiling, head, head)
    whole = argument_at(tree, "ARG1", None, head, (start, end), 1.0)
    inherited = by_position[head].arguments if head in by_position else ()
    found = [whole]
    for argument in inherited:
        if argument.end <= start or argument.start >= end:
            is_subject = argument.end <= verb and not argument.role.startswith(("ARGM", "R-"))
            role = "ARG0" if is_subject else argument.role.replace("ARG1", "ARG2")
            found.append(replace(argument, role=role))
    return found


def _triples(
    tree: Tree, statement: Statement, arguments: list[Argument], lead_in: LeadIn | None
) -> Iterator[Triple]:
    proposition, clause, stance = statement
    numbered = sorted((one for one in arguments if one.role[3:4].isdigit()), key=lambda a: a.role)
    is_passive = clause.is_passive
    agents = [one for one in numbered if is_passive and _has_by(tree, one)]
    subject = agents[0] if agents else _subject(tree, clause, numbered, is_passive)
    rest = [one for one in numbered if one is not subject]
    # The second part of a subject stands where an object would, as in "it seems to work".
    rest = rest or [one for one in arguments if subject and one.role == f"C-{subject.role}"]
    object_ = min(rest, key=lambda one: _indirectness(tree, one), default=None)
    object_ = object_ or _circumstance(tree, arguments)
    subject = subject or _understood(tree, clause, arguments)
    is_item = lead_in is not None and bool(lead_in.subject) and subject is None
    is_item = is_item and not clause.helpers and tree.relations[clause.head] in _ITEMS
    if subject is None and object_ is None and not is_item:
        return
    helpers = helpers_of(tree, proposition, clause)
    further = tuple(
        (one.role, one.text)
        for one in arguments
        if one is not subject and one is not object_ and not one.role.startswith(_NOT_FURTHER)
        if one.head not in helpers and one.text.lower() not in _LINKING_ADVERBS
    )
    # Parting "neither Kim nor Lee" takes its negation out of the phrase.
    parted = [one for one in (subject, object_) if one and holds_of_each(tree, one, proposition)]
    if prod(len(one.conjuncts) for one in parted) > _MOST_PAIRS:
        parted = []
    is_denied = any("neither" in tree.words[one.start : one.head] for one in parted)
    relation, positions = relation_of(
        tree, proposition, clause, subject, is_agent=bool(agents), is_denied=is_denied
    )
    subjects = [member[1:] for member in _members(tree, subject, subject in parted)]
    if subject is not None and tree.tag(subject.head) == "PRP$":
        subjects = [(as_subject(text), mention) for text, mention in subjects]
    if subject is None:
        expletives = tree.dependents(clause.head, "expl")
        subjects = [(tree.text(word, word + 1), None) for word in expletives[:1]] or subjects
    if lead_in is not None and is_item:
        subjects, relation = [(lead_in.subject, lead_in.mention)], f"{lead_in.words} {relation}"
    is_shown = stance.evidence <= positions and (is_item or bool(stance.evidence))
    objects = [(*member, further) for member in _members(tree, object_, object_ in parted)]
    objects = _gapped(tree, object_, arguments, further) or objects
    for (one, doer), (preposition, other, thing, rest_) in product(subjects, objects):
        # In "Acme is a bank", naming both would say only that Acme is Acme.
        is_described = object_ is not None and object_.head == clause.head and not preposition
        own = f"{relation} {preposition}".strip()
        triple = Triple(one, own, other, rest_, proposition, doer, None if is_described else thing)
        yield triple if is_shown else marked(triple)


def _is_stray(tree: Tree, clause: Clause, argument: Argument) -> bool:
    """A lone preposition or empty "there", or a passive's doer from another clause."""
    if argument.end - argument.start == 1 and tree.tag(argument.head) in ("IN", "EX"):
        return True
    if argument.role != "ARG0" or argument.end > tree.first[clause.head]:
        return False
    return clause.is_passive and bool(tree.dependents(clause.head, "nsubj"))


def _has_by(tree: Tree, argument: Argument) -> bool:
    return _preposition(tree, argument) == "by" or (
        argument.role == "ARG0" and tree.labels[argument.head] == "obl:agent"
    )


def _circumstance(tree: Tree, arguments: list[Argument]) -> Argument | None:
    """What stands for the object of a verb without one: "was born in | Lisbon"."""
    phrases = [one for one in arguments if one.role.startswith("ARGM") and _preposition(tree, one)]
    phrases = [one for one in phrases if one.role not in ("ARGM-DIS", "ARGM-ADV", "ARGM-NEG")]
    return min(phrases, key=lambda one: one.role == "ARGM-TMP", default=None)


def _understood(tree: Tree, clause: Clause, arguments: list[Argument]) -> Argument | None:
    if clause.is_passive or tree.dependents(clause.head, "expl"):
        return None
    own = tree.dependents(clause.head, "nsubj")
    head = own[0] if own else understood_subject(tree, clause.head)
    if head is None or any(
        one.start <= head < one.end for one in arguments if one.role[3:4].isdigit()
    ):
        return None
    return argument_at(tree, "ARG0", None, head, noun_span(tree, head, clause.head), 1.0)


def _gapped(
    tree: Tree, object_: Argument | None, arguments: list[Argument], further: Further
) -> list[tuple[str, str, Mention | None, Further]]:
    partner = next((one for one in arguments if object_ and one.start == object_.end), None)
    if object_ is None or partner is None or _preposition(tree, object_):
        return []
    others = tuple(one for one in further if one[1] != partner.text and one[0] != partner.role)
    pairs = gapped(tree, object_, partner)
    mentions = {
        one.text: one for one in (tree.mentions or {}).values() if one.start >= object_.start
    }
    return [
        ("", pair.object, mentions.get(pair.object), ((partner.role, pair.phrase), *others))
        for pair in pairs
    ]


def _indirectness(tree: Tree, argument: Argument) -> int:
    """The object is a noun phrase if there is one, else a clause, else a prepositional phrase."""
    if _preposition(tree, argument):
        return 2
    return {"ccomp": 1, "xcomp": 1, "advcl": 3}.get(tree.relations[argument.head], 0)


def _subject(
    tree: Tree, clause: Clause, numbered: list[Argument], is_passive: bool
) -> Argument | None:
    """The doer; or if there is none, what the sentence is about, as in "the valve leaked"."""
    # PropBank's doer in "she took an hour to pack" is the packing, and in "it is stated in
    # the lease" it is the lease.
    for doer in (one for one in numbered[:1] if one.role == "ARG0"):
        is_misplaced = is_passive and doer.end > clause.predicate
        if tree.relations[doer.head] != "advcl" and not is_misplaced:
            return doer
    if any(tree.words[word] == "there" for word in tree.dependents(clause.head, "expl")):
        return None
    # Without an auxiliary, "the parts | replaced" would read as if the parts did it.
    if is_reduced(tree, clause):
        return next((one for one in numbered if one.end <= clause.predicate), None)
    if is_passive and not any(tree.relations[word] == "aux" for word in clause.helpers):
        return None
    subjects = (one for one in numbered if tree.relations[one.head] in ("nsubj", "csubj"))
    before = (one for one in numbered if one.end <= clause.predicate)
    return next(subjects, None) or next(before, None)


def _preposition(tree: Tree, phrase: Argument | Phrase, start: int | None = None) -> str:
    start = phrase.start if start is None else start
    markers = range(start, after_markers(tree, phrase.head, start))
    return " ".join(tree.words[word] for word in markers if tree.relations[word] in _PREPOSITIONS)


def _members(
    tree: Tree, argument: Argument | None, is_parted: bool
) -> list[tuple[str, str, Mention | None]]:
    """Each conjunct's preposition, text and mention, or the whole's if it cannot be parted."""
    if argument is None:
        return [("", "", None)]
    preposition = _preposition(tree, argument)
    if not is_parted:
        start = argument.start
        if preposition or (tree.labels[start] == "cc" and not is_clause(tree, argument.head)):
            start = after_markers(tree, argument.head, start)
        end = _end_without_aside(tree, argument)
        mention = tree.mention(argument.head, bool(argument.conjuncts))
        return [(preposition, _name_alone(tree, argument.head, start, end), mention)]
    members: list[tuple[str, str, Mention | None]] = []
    for one in argument.conjuncts:
        # In "is liable and bears the cost", the second is not what anyone is.
        if members and tree.tag(one.head) in ("VB", "VBP", "VBZ", "VBD"):
            continue
        if members:
            preposition = _preposition(tree, one, tree.first[one.head]) or preposition
        text = _name_alone(tree, one.head, one.start, one.end)
        members.append((preposition, text, tree.mention(one.head)))
    return members


def _name_alone(tree: Tree, head: int, start: int, end: int) -> str:
    """A phrase's text, or only its name if its description has a triple of its own."""
    head = past_title(tree, head)
    for child in tree.children[head] if not tree.dependents(head, "cop") else ():
        if start <= child < end and (pair := described(tree, child)):
            first, last = pair[0][1]
            is_all = start >= tree.first[head] and not tree.dependents(head, "conj")
            if start <= first and last <= end and (is_all or end <= tree.last[child] + 1):
                return tree.text(first, last)
    return tree.text(start, end)


def _end_without_aside(tree: Tree, argument: Argument) -> int:
    """Leaves out the clause of "Acme, which makes pumps", since that has a triple of its own."""
    for clause in tree.dependents(argument.head, "acl"):
        word = tree.first[clause]
        comma = word if tree.words[word] == "," else word - 1
        if argument.head < comma < argument.end and tree.words[comma] == ",":
            return comma
    return argument.end
