"""The one builder of triples. A language's grammar has the hooks for their wording."""

from collections.abc import Iterator
from math import prod

from msgspec.structs import replace

from ips_allennlp.facts.clause import BESIDE, Clause, Clauses
from ips_allennlp.facts.phrases import is_apart, time_of
from ips_allennlp.facts.stance import LeadIn
from ips_allennlp.facts.triples._arguments import arguments_of, idiom_of
from ips_allennlp.facts.triples._ends import ends_of
from ips_allennlp.facts.triples._members import (
    Member,
    holds_of_each,
    members_of,
    preposition_of,
)
from ips_allennlp.facts.triples._relations import (
    Ends,
    Statement,
    governors_of,
    helpers_of,
    particles_in,
    relation_of,
)
from ips_allennlp.facts.triples._scraps import is_a_bare_tag, is_a_scrap, states
from ips_allennlp.facts.triples._verbless import as_subject, descriptions, named_event
from ips_allennlp.propositions import FACT, NOUN, VERB, Argument, Triple
from ips_allennlp.propositions.building import argument_at
from ips_allennlp.propositions.features import ASKING, POSSESSIVE
from ips_allennlp.propositions.gapping import gapped
from ips_allennlp.propositions.tree import Tree

# Two long lists would give a row for each pair. Past this many, both stay whole.
_MOST_PAIRS = 100
# These roles are words of the relation, or repeat another argument.
_NOT_FURTHER = ("ARGM-DIS", "ARGM-LVB", "ARGM-MOD", "C-V", "R-")


def triples_in(
    clauses: Clauses, statements: list[Statement]
) -> tuple[tuple[Triple, ...], dict[int, list[Argument]]]:
    """Those of verbs and of events that nouns name, in order, and then those of appositions.

    With them come the arguments that all of a verb's triples have, by its position.
    """
    builder, triples = _Builder(clauses.tree, statements), list[Triple]()
    for statement in statements:
        proposition = statement.proposition
        if proposition.kind == VERB and states(clauses.tree, proposition.predicate):
            triples += builder.triples(statement)
        elif proposition.kind == NOUN and (event := named_event(clauses.tree, proposition)):
            triples.append(_marked(event))
    needless = builder.needless()
    triples = [one for one in triples if one.proposition.predicate not in needless]
    triples += map(_marked, descriptions(clauses))
    distinct = {(one.subject, one.relation, one.object, one.further): one for one in triples}
    return tuple(distinct.values()), builder.arguments


def _marked(triple: Triple) -> Triple:
    """With its status before its relation, unless it is a fact."""
    status = triple.proposition.status
    return triple if status == FACT else replace(triple, relation=f"[{status}] {triple.relation}")


class _Builder:
    def __init__(self, tree: Tree, statements: list[Statement]) -> None:
        self._tree = tree
        self._propositions = {one.proposition.predicate: one.proposition for one in statements}
        self._idioms = {verb: own for verb in self._propositions if (own := idiom_of(tree, verb))}
        self._in_idioms = {word for own in self._idioms.values() for word in own}
        self._in_idioms.update(
            word for word, label in enumerate(tree.labels) if label == "compound:prt"
        )
        self._absorbed: set[int] = set()
        self._scraps: list[int] = []
        self.arguments: dict[int, list[Argument]] = {}

    def triples(self, statement: Statement) -> list[Triple]:
        proposition, clause, stance = statement
        arguments = arguments_of(clause, proposition, self._propositions, self._in_idioms)
        subject, object_, _ = ends = ends_of(clause, arguments)
        lead_in = _lead_in(clause) if subject is None else None
        if not (subject or object_ or lead_in) or is_a_bare_tag(clause, arguments):
            return []
        if is_a_scrap(statement, ends, arguments):
            self._scraps.append(proposition.predicate)
        governors, leading = governors_of(clause, subject, ends.is_agent)
        group = {*helpers_of(proposition, clause), proposition.predicate, *leading}
        arguments += self._inherited(governors, arguments, proposition.predicate)
        found: list[Triple] = []
        for thing, own in _by_pair(self._tree, proposition.sense, object_, arguments):
            part = statement._replace(proposition=replace(proposition, arguments=tuple(own)))
            found += self._rows(part, ends._replace(object=thing), group, own)
        if found:
            # The verb keeps only a time that all of its rows have.
            times = (one for one in arguments if one.role == "ARGM-TMP")
            arguments = [one for one in times if one in found[-1].proposition.arguments]
        self.arguments[proposition.predicate] = arguments
        found = found or self._rows(statement, ends, group, arguments)
        if lead_in:
            who = {"subject": lead_in.subject, "subject_mention": lead_in.mention}
            found = [
                replace(one, relation=f"{lead_in.words} {one.relation}", **who) for one in found
            ]
        is_shown = stance.evidence <= group and (lead_in or stance.evidence)
        return found if is_shown and self._tree.grammar.rewords else list(map(_marked, found))

    def needless(self) -> set[int]:
        """The verbs in another's relation, such as the first of "agreed to buy", or its phrase."""
        found = set(self._absorbed)
        for scrap in self._scraps:
            others = (own for verb, own in self.arguments.items() if verb not in (scrap, *found))
            if any(one.start <= scrap < one.end for own in others for one in own):
                found.add(scrap)
        return found

    def _rows(
        self, statement: Statement, ends: Ends, group: set[int], arguments: list[Argument]
    ) -> list[Triple]:
        """One for each member of the subject with each member of the object."""
        (proposition, clause, _), tree, (subject, object_, _) = statement, self._tree, ends
        idiom = self._idioms.get(proposition.predicate) or _loose_particle(clause, object_)
        said = {*group, *idiom, subject and subject.head, object_ and object_.head}
        said.update(particles_in(tree, proposition))
        others = [one for one in arguments if one.head not in said and _is_further(tree, one)]
        parted = _parted(statement, ends)
        # Parting "neither Kim nor Lee" takes its negation out of the phrase.
        openings = [word for one in parted for word in tree.words[one.start : one.head]]
        is_denied = tree.lexicon.correlatives.any_of(openings)
        further, time = tuple([(one.role, one.text) for one in others]), time_of(tree, arguments)
        names = tuple([one.resolved for one in others])
        return [
            Triple(
                subject=doer.text,
                relation=f"{relation} {thing.preposition}".rstrip(),
                object=thing.text,
                further=further,
                proposition=proposition,
                subject_mention=doer.mention,
                object_mention=thing.mention,
                time=time,
                subject_resolved=doer.resolved,
                object_resolved=thing.resolved,
                further_names=names,
            )
            for doer in _subjects(clause, subject, subject in parted)
            for relation in [relation_of(statement, group, idiom, ends, doer.head, is_denied)]
            for thing in _objects(clause, object_, object_ in parted)
        ]

    def _inherited(self, governors: list[Clause], own: list[Argument], verb: int) -> list[Argument]:
        """The time, the price and all else that stood on the verbs which this one absorbs."""
        found: list[Argument] = []
        for clause in governors:
            self._absorbed.update((clause.predicate, clause.head))
            governor = self._propositions.get(clause.predicate)
            for one in governor.arguments if governor else ():
                is_free = is_apart(own + found, one.start, one.end)
                is_an_end = one.head in clause.subjects or one.head in clause.parts["xcomp"]
                if is_free and not (is_an_end or one.start <= verb < one.end):
                    found.append(one)
        return found


def _loose_particle(clause: Clause, object_: Argument | None) -> range:
    """The "away" of "did away with the rule", or the "for" of "it was paid for"."""
    tree, word = clause.tree, clause.head + 1
    if word in clause.parts["obl"] and tree.upos[word] == "ADP" and tree.grammar.rewords:
        return range(word, word + 1)
    opening = tree.first[clause.head] + (tree.words[tree.first[clause.head]] == ",")
    if object_ and object_.end <= opening and tree.relations[opening] == "case":
        # In "the firm for which she works", she "works for" it.
        is_its_own = tree.heads[tree.heads[opening]] == clause.head and tree.grammar.rewords
        is_its_own &= tree.words[opening + 1] in clause.lexicon.relative_pronouns
        return range(opening, opening + (is_its_own and not clause.is_passive))
    is_an_adverb = word in clause.parts["advmod"] and clause.upos == "VERB"
    if object_ and object_.start == word + 1 and is_an_adverb and clause.is_in(word, "particles"):
        return range(word, word + bool(preposition_of(tree, object_)))
    return range(0)


def _lead_in(clause: Clause) -> LeadIn | None:
    lead_in = clause.clauses.setting.lead_in
    is_item = not clause.helpers and (clause.is_root or clause.relation in BESIDE)
    return lead_in if lead_in and lead_in.subject and is_item else None


def _parted(statement: Statement, ends: Ends) -> list[Argument]:
    lists = [one for one in ends[:2] if one and one.conjuncts]
    lists = [one for one in lists if holds_of_each(statement.clause, one, statement.proposition)]
    return lists if prod([len(one.conjuncts) for one in lists]) <= _MOST_PAIRS else []


def _is_further(tree: Tree, argument: Argument) -> bool:
    """A "when" or "where" only links its clause."""
    is_linking = (
        ASKING in tree.features[argument.head]
        and argument.text.lower() in tree.lexicon.linking_adverbs
    )
    return not (is_linking or argument.role.startswith(_NOT_FURTHER))


def _subjects(clause: Clause, subject: Argument | None, is_parted: bool) -> list[Member]:
    tree = clause.tree
    if subject is None:
        empty = clause.parts["expl"] if tree.grammar.rewords else []
        text = tree.text(empty[0], empty[0] + 1) if empty else ""
        return [Member("", text, tree.dropped_subject(clause.head))]
    if (
        ASKING in tree.features[tree.first[subject.head]]
        and tree.first[subject.head] < subject.start
    ):
        return [Member("", subject.text)]
    members = members_of(clause, subject, is_parted)
    if POSSESSIVE in tree.features[subject.head]:
        return [one._replace(text=as_subject(tree, one.text), resolved=None) for one in members]
    return members


def _objects(clause: Clause, object_: Argument | None, is_parted: bool) -> list[Member]:
    if object_ is None:
        return [Member()]
    members = members_of(clause, object_, is_parted)
    if object_.head == clause.head:
        # In "Acme is a bank", naming both would say only that Acme is Acme.
        return [one if one.preposition else one._replace(mention=None) for one in members]
    return members


def _by_pair(
    tree: Tree, sense: str | None, object_: Argument | None, arguments: list[Argument]
) -> Iterator[tuple[Argument, list[Argument]]]:
    """For "sold tea for $2 and cake for $3", each object with all the arguments of its row."""
    pairs = gapped(tree, object_.start, object_.end) if object_ else []
    if not (object_ and pairs) or preposition_of(tree, object_):
        return
    role = next((one.role for one in arguments if one.start == object_.end), "ARGM-ADV")
    rest = [one for one in arguments if not object_.start <= one.start < pairs[-1][1].end]
    for pair in pairs:
        thing, partner = (
            argument_at(tree, own, sense, head, (start, end), object_.confidence)
            for own, (head, start, end) in zip((object_.role, role), pair, strict=True)
        )
        yield thing, [thing, partner, *rest]
