"""The one builder of triples. A language's grammar has the hooks for their wording."""

from collections.abc import Iterator
from itertools import product
from math import prod

from msgspec.structs import replace

from ips_allennlp.facts.clause import BESIDE, Clause, Clauses
from ips_allennlp.facts.phrases import tidied
from ips_allennlp.facts.triples._members import (
    Member,
    gapped,
    holds_of_each,
    members_of,
    preposition_of,
)
from ips_allennlp.facts.triples._relations import Statement, helpers_of, leading_words, relation_of
from ips_allennlp.facts.triples._subjects import subject_of, understood
from ips_allennlp.facts.triples._verbless import as_subject, descriptions, named_event
from ips_allennlp.propositions import FACT, NOUN, VERB, Argument, Proposition, Triple
from ips_allennlp.propositions.building import argument_at
from ips_allennlp.propositions.features import ASKING, GERUND, PARTICIPLE, POSSESSIVE
from ips_allennlp.propositions.tree import Tree

# Two long lists would give a row for each pair. Past this many, both stay whole.
_MOST_PAIRS = 100
# These roles are words of the relation, or repeat another argument.
_NOT_FURTHER = ("ARGM-DIS", "ARGM-LVB", "C-V", "R-")
Further = tuple[tuple[str, str], ...]


def triples_in(clauses: Clauses, statements: list[Statement]) -> tuple[Triple, ...]:
    """Those of verbs and of events that nouns name, in order, and then those of appositions."""
    tree, triples = clauses.tree, list[Triple]()
    by_position = {one.proposition.predicate: one.proposition for one in statements}
    for statement in statements:
        proposition = statement.proposition
        if proposition.kind == VERB and _states(tree, proposition.predicate):
            triples += _triples(statement, _arguments(statement, by_position))
        elif proposition.kind == NOUN and tree.grammar.rewords:
            triples += map(_marked, filter(None, [named_event(tree, proposition)]))
    triples += map(_marked, descriptions(clauses))
    return tuple(
        {(one.subject, one.relation, one.object, one.further): one for one in triples}.values()
    )


def _marked(triple: Triple) -> Triple:
    """With its status before its relation, unless it is a fact."""
    return (
        triple
        if triple.status == FACT
        else replace(triple, relation=f"[{triple.status}] {triple.relation}")
    )


def _states(tree: Tree, verb: int) -> bool:
    """A participle before its noun, as in "the broken valve", describes and does not state."""
    first, form = tree.heads[verb] if tree.relations[verb] == "conj" else verb, tree.features[verb]
    if tree.relations[verb] in ("amod", "compound") or tree.relations[first] == "case":
        return False
    # An auxiliary that the roles take for a copula says nothing beside its verb.
    if tree.relations[verb] == "aux" and tree.upos[tree.heads[verb]] == "VERB":
        return False
    if GERUND not in form and PARTICIPLE not in form:
        return True
    is_a_preposition = tree.lexicon.as_prepositions.any_of((tree.words[first], tree.words[verb]))
    if is_a_preposition and not tree.dependents(first, "aux", "nsubj", "mark"):
        return False
    is_half_a_word = tree.is_hyphenated(verb - 2) and not tree.dependents(verb, "aux", "mark")
    if GERUND in form and (is_half_a_word or verb - 1 in tree.dependents(verb, "compound")):
        return False
    # It may be the last word of "Quillo Holding", in a sentence that is no headline.
    tokens = tree.sentence.tokens
    others = (tokens[word] for word in range(tree.size) if tree.upos[word] in ("VERB", "NOUN"))
    return not (
        verb
        and tokens[verb].istitle()
        and tree.upos[verb - 1] == "PROPN"
        and any(map(str.islower, others))
    )


def _arguments(statement: Statement, by_position: dict[int, Proposition]) -> list[Argument]:
    """A light verb, as in "made a decision", has its roles on its noun, which is its object."""
    (proposition, clause, _), tree = statement, statement.clause.tree
    found, verb = list(proposition.arguments), proposition.predicate
    if noun := proposition.argument("ARGM-PRR"):
        head = noun.head
        floor, ceiling = (verb + 1, tree.size) if verb < head else (0, head + 1)
        start, end = tidied(
            tree, max(tree.first[head], floor), min(tree.last[head] + 1, ceiling), head
        )
        found = [argument_at(tree, "ARG1", None, head, (start, end), 1.0)]
        for one in by_position[head].arguments if head in by_position else ():
            if one.end <= start or one.start >= end:
                is_subject = one.end <= verb and not one.role.startswith(("ARGM", "R-"))
                found.append(
                    replace(one, role="ARG0" if is_subject else one.role.replace("ARG1", "ARG2"))
                )
    return [one for one in found if not _is_stray(clause, one)]


def _is_stray(clause: Clause, argument: Argument) -> bool:
    """A lone preposition or empty "there", or a passive's doer from another clause."""
    tree, head = clause.tree, argument.head
    is_empty = tree.relations[head] == "expl" and tree.words[head] in clause.lexicon.existential
    is_a_marker = tree.upos[head] in ("ADP", "SCONJ") and tree.tag(head) != "RP"
    if argument.end - argument.start == 1 and (is_empty or is_a_marker):
        return True
    is_outside = argument.role == "ARG0" and argument.end <= tree.first[clause.head]
    return is_outside and clause.is_passive and bool(clause.parts["nsubj"])


def _ends(
    clause: Clause, arguments: list[Argument]
) -> tuple[Argument | None, Argument | None, bool]:
    """The subject and the object, and whether the subject is a passive's doer."""
    tree = clause.tree
    numbered = sorted(
        [one for one in arguments if one.role[3:4].isdigit()], key=lambda one: one.role
    )
    agents = [one for one in numbered if _is_agent(tree, one)] if clause.is_passive else []
    is_turned = bool(agents) and tree.grammar.rewords
    subject = agents[0] if is_turned else subject_of(clause, numbered)
    rest = [one for one in (numbered if is_turned else agents + numbered) if one is not subject]
    # The second part of a subject stands where an object would, as in "it seems to work".
    rest = rest or [one for one in arguments if subject and one.role == f"C-{subject.role}"]
    if len(rest) > 1 and (is_turned or not agents):
        rest.sort(key=lambda one: _indirectness(tree, one))
    object_ = rest[0] if rest else _circumstance(tree, arguments)
    return subject or understood(clause, numbered), object_, is_turned


def _is_agent(tree: Tree, argument: Argument) -> bool:
    is_labelled = argument.role == "ARG0" and tree.labels[argument.head] == "obl:agent"
    return is_labelled or preposition_of(tree, argument) in tree.lexicon.agent_markers


def _indirectness(tree: Tree, argument: Argument) -> int:
    """The object is a noun phrase if there is one, else a clause, else a prepositional phrase."""
    if preposition_of(tree, argument):
        return 2
    return {"ccomp": 1, "xcomp": 1, "advcl": 3}.get(tree.relations[argument.head], 0)


def _circumstance(tree: Tree, arguments: list[Argument]) -> Argument | None:
    """What stands for the object of a verb without one: "was born in | Lisbon"."""
    phrases = [
        one
        for one in arguments
        if one.role.startswith("ARGM") and one.role[5:] not in ("DIS", "ADV", "NEG")
    ]
    phrases = [
        one for one in phrases if tree.relations[one.start] == "case" or preposition_of(tree, one)
    ]
    return min(phrases, key=lambda one: one.role == "ARGM-TMP", default=None)


def _triples(statement: Statement, arguments: list[Argument]) -> Iterator[Triple]:
    proposition, clause, stance = statement
    tree, lexicon, lead_in = clause.tree, clause.lexicon, clause.clauses.setting.lead_in
    helpers = helpers_of(proposition, clause)
    subject, object_, is_agent = _ends(clause, arguments)
    is_item = (
        subject is None and not clause.helpers and (clause.is_root or clause.relation in BESIDE)
    )
    lead_in = lead_in if is_item and lead_in and lead_in.subject else None
    if not (subject or object_ or lead_in):
        return
    said = {*helpers, subject and subject.head}
    others = [one for one in arguments if one is not object_ and one.head not in said]
    others = [one for one in others if _is_further(tree, one)]
    parted = [
        one
        for one in (subject, object_)
        if one and one.conjuncts and holds_of_each(clause, one, proposition)
    ]
    parted = parted if prod(len(one.conjuncts) for one in parted) <= _MOST_PAIRS else []
    # Parting "neither Kim nor Lee" takes its negation out of the phrase.
    is_denied = any(lexicon.correlatives.any_of(tree.words[one.start : one.head]) for one in parted)
    group = {*helpers, proposition.predicate, *leading_words(clause, subject, is_agent)}
    relation = relation_of(statement, group, subject, is_agent, is_denied)
    subjects = _subjects(clause, subject, subject in parted)
    if lead_in:
        subjects, relation = (
            [Member("", lead_in.subject, lead_in.mention)],
            f"{lead_in.words} {relation}",
        )
    is_shown = (
        tree.grammar.rewords and stance.evidence <= group and bool(lead_in or stance.evidence)
    )
    for doer, (thing, further) in product(
        subjects, _objects(tree, object_, object_ in parted, others)
    ):
        # In "Acme is a bank", naming both would say only that Acme is Acme.
        is_described = object_ is not None and object_.head == clause.head and not thing.preposition
        own, mention = (
            f"{relation} {thing.preposition}".strip(),
            None if is_described else thing.mention,
        )
        triple = Triple(doer.text, own, thing.text, further, proposition, doer.mention, mention)
        yield triple if is_shown else _marked(triple)


def _is_further(tree: Tree, argument: Argument) -> bool:
    """A "when" or "where" only links its clause."""
    is_linking = argument.text.lower() in tree.lexicon.linking_adverbs
    is_linking = is_linking and ASKING in tree.features[argument.head]
    return not (is_linking or argument.role.startswith(_NOT_FURTHER))


def _subjects(clause: Clause, subject: Argument | None, is_parted: bool) -> list[Member]:
    tree = clause.tree
    if subject is None:
        empty = [word for word in clause.parts["expl"] if tree.grammar.rewords]
        return [Member("", tree.text(empty[0], empty[0] + 1) if empty else "")]
    members = members_of(tree, subject, is_parted)
    if POSSESSIVE in tree.features[subject.head]:
        return [one._replace(text=as_subject(tree, one.text)) for one in members]
    return members


def _objects(
    tree: Tree, object_: Argument | None, is_parted: bool, others: list[Argument]
) -> list[tuple[Member, Further]]:
    """Each with the arguments that go with it."""
    further = tuple([(one.role, one.text) for one in others])
    for partner in others if object_ else ():
        is_next = object_ and partner.start == object_.end and tree.upos[partner.start] == "ADP"
        if (
            object_
            and is_next
            and not preposition_of(tree, object_)
            and (pairs := gapped(tree, object_, partner))
        ):
            rest = [one for one in further if one[0] != partner.role]
            mentions = {one.text: one for one in tree.mentions or () if one.start >= object_.start}
            return [
                (Member("", text, mentions.get(text)), ((partner.role, own), *rest))
                for text, own in pairs
            ]
    return [(one, further) for one in members_of(tree, object_, is_parted)]
