"""The words of a triple's relation: "never paid", "will pick up", "refused to pay"."""

from typing import NamedTuple

from ips_allennlp.core.names import ORGANISATION
from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.negation import goes_either_way
from ips_allennlp.facts.phrases import particles_of
from ips_allennlp.facts.signatures import signature_in
from ips_allennlp.facts.stance import Stance
from ips_allennlp.propositions import Argument, Proposition
from ips_allennlp.propositions.features import PAST, PLURAL
from ips_allennlp.propositions.halves import spelled
from ips_allennlp.propositions.tree import Tree


class Statement(NamedTuple):
    proposition: Proposition
    clause: Clause
    stance: Stance


def helpers_of(proposition: Proposition, clause: Clause) -> set[int]:
    """The auxiliaries and adverbs that go into the relation."""
    helpers, weakening = set(clause.helpers), clause.lexicon.weakening
    if not clause.tree.grammar.rewords:
        return helpers.union(clause.parts["cop"])
    helpers.update(word for word, _ in clause.modals)
    for one in proposition.arguments:
        if one.role == "ARGM-NEG" or one.text.lower() in weakening:
            helpers.update(range(one.start, one.end))
    for word in clause.parts["aux"] if goes_either_way(clause) else ():
        helpers.update(range(word, clause.tree.last[word] + 1))
    return helpers


class Ends(NamedTuple):
    """`is_agent` says that the subject follows the "by" of a passive, which is then made active."""

    subject: Argument | None
    object: Argument | None
    is_agent: bool


def relation_of(
    statement: Statement, group: set[int], idiom: range, ends: Ends, doer: int, is_denied: bool
) -> str:
    """`group` has the positions of its words, but for its particles and `idiom`.

    `doer` is the head of the one subject of a list that it is for, or else -1. `is_denied` asks for
    a "not" that the verb's own words may lack.
    """
    (proposition, clause, _), tree = statement, statement.clause.tree
    lexicon, grammar, verb = tree.lexicon, tree.grammar, proposition.predicate
    particles = sorted({*particles_in(tree, proposition), *idiom})
    if not grammar.rewords:
        return grammar.joined([tree.words[word] for word in sorted({*group, *particles})])
    correlatives = {word for word in group if tree.words[word] in lexicon.correlatives} - {verb}
    is_one = _is_one(tree, ends.subject, doer)
    words, first = _in_its_voice(clause, verb, sorted(group - correlatives), ends, is_one)
    if is_one and doer >= 0 and words[0] == spelled(tree, first) and not ends.is_agent:
        words[0] = _in_the_singular(tree, first)
    negation = proposition.negation
    if is_denied or correlatives or negation in (lexicon.plain_negation, *lexicon.privatives):
        tag = "" if ends.is_agent else tree.tag(first)
        words = grammar.denied(words, tree.lemmas[first], tag, tree.upos[first] == "AUX")
    return grammar.joined([*words, *(tree.words[word] for word in particles)])


def _is_one(tree: Tree, subject: Argument | None, doer: int) -> bool:
    """Whether a row's subject is singular. A firm of a list is so, whatever its name's form."""
    if doer < 0:
        return subject is not None and not subject.conjuncts and is_singular(tree, subject.head)
    firms = (one for one in tree.sentence.names or () if one.type == ORGANISATION)
    return is_singular(tree, doer) or any(one.start <= doer < one.end for one in firms)


def _in_the_singular(tree: Tree, verb: int) -> str:
    """Of "Kim and Lee have left", one row is "Kim has left"."""
    word = spelled(tree, verb)
    if word in tree.lexicon.plural_verbs:
        return tree.grammar.copula(True, PAST in tree.features[verb])
    is_present = tree.tag(verb) == "VBP" and word not in tree.lexicon.also_past
    return tree.grammar.present(tree.lemmas[verb], True) if is_present else word


def _in_its_voice(
    clause: Clause, verb: int, group: list[int], ends: Ends, is_one: bool
) -> tuple[list[str], int]:
    """The verb group's words, and the position of the one that comes first."""
    tree, words = clause.tree, [spelled(clause.tree, word) for word in group]
    if ends.subject is None or not clause.is_passive:
        return words, group[0]
    end = group.index(verb) + 1
    if ends.is_agent:
        return tree.grammar.active(words[:end], tree.lemmas[verb], is_one) + words[end:], group[0]
    if is_reduced(clause):
        # A participle on a noun mostly says what was done to it, but some say how it is.
        return [tree.grammar.copula(is_one, not clause.is_in(verb, "states")), *words], verb
    return words, group[0]


def particles_in(tree: Tree, proposition: Proposition) -> list[int]:
    """A word of an idiom that is also in a numbered role is said only there."""
    arguments = proposition.arguments
    marked = [one.head for one in arguments if one.role == "C-V"]
    return [
        word
        for word in particles_of(tree, proposition.predicate, marked)
        if tree.labels[word] == "compound:prt"
        or not any(one.start <= word < one.end and one.role[3:].isdigit() for one in arguments)
    ]


def is_reduced(clause: Clause) -> bool:
    """Whether it is a passive without an auxiliary: "a car built in Turin", "he fled, accused"."""
    is_dependent = clause.tree.labels[clause.head] in ("acl", "advcl")
    # In "two were killed and ten wounded", the second has the first one's auxiliary.
    is_dependent |= clause.relation == "conj" and clause.parent.is_passive
    return clause.is_passive and is_dependent and not has_auxiliary(clause)


def has_auxiliary(clause: Clause) -> bool:
    return any(clause.tree.relations[word] == "aux" for word in clause.helpers)


def governors_of(
    clause: Clause, subject: Argument | None, is_agent: bool
) -> tuple[list[Clause], list[int]]:
    """The "refused to" of "they refused to pay", without which the triple would say they paid.

    It gives the clauses that then need no triple of their own, and the words. Where the infinitive
    has another subject, as in "they asked us to pay", there is only the "to".
    """
    tree, lexicon, governors, words = clause.tree, clause.lexicon, list[Clause](), list[int]()
    while True:
        if clause.relation == "conj" and not (clause.parts["nsubj"] or clause.first != clause.head):
            if is_agent or not clause.has_form_of(clause.parent):
                return governors, words
            clause = clause.parent
        verb = clause.parent
        marks = [
            one for one in clause.parts["mark"] if tree.words[one] in lexicon.infinitive_markers
        ]
        if is_agent or clause.relation != "xcomp" or _has_its_own(verb, clause, subject):
            return governors, words + marks * tree.grammar.rewords
        words += [*marks, verb.head, *verb.parts["cop"], *verb.parts["compound"], *verb.helpers]
        words += (one for one in verb.parts["advmod"] if verb.is_in(one, "not_yet"))
        # To deny or admit doing something is an event of its own.
        if marks or not signature_in(lexicon.infinite, verb.lemma).has_source:
            governors.append(verb)
        clause = verb


def _has_its_own(verb: Clause, infinitive: Clause, subject: Argument | None) -> bool:
    tree = verb.tree
    is_between = subject is not None and verb.head < subject.head < infinitive.head
    objects = tree.words_under(verb.head, "obj", "iobj")
    return (is_between and tree.grammar.rewords) or any(
        one not in verb.lexicon.reflexives for one in objects
    )


def is_singular(tree: Tree, head: int) -> bool:
    return (
        PLURAL not in tree.features[head] and tree.words[head] not in tree.lexicon.plural_pronouns
    )
