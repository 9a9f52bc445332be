"""The words of a triple's relation: "never paid", "will pick up", "refused to pay"."""

from collections.abc import Sequence
from typing import NamedTuple

from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.phrases import particles_of, spelled
from ips_allennlp.facts.signatures import signature_in
from ips_allennlp.facts.stance import Stance
from ips_allennlp.propositions import Argument, Proposition
from ips_allennlp.propositions.features import PLURAL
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
    return helpers


def relation_of(
    statement: Statement,
    group: set[int],
    idiom: Sequence[int],
    subject: Argument | None,
    is_agent: bool,
    is_denied: bool,
) -> str:
    """`group` has the positions of its words, but for its particles and `idiom`.

    `is_agent` says that the subject follows the "by" of a passive, which is then made active.
    `is_denied` asks for a "not" that the verb's own words may lack.
    """
    proposition, clause, _ = statement
    tree, lexicon, grammar, verb = (
        clause.tree,
        clause.lexicon,
        clause.tree.grammar,
        proposition.predicate,
    )
    particles = sorted({*_particles(tree, proposition), *idiom})
    if not grammar.rewords:
        return grammar.joined([tree.words[word] for word in sorted({*group, *particles})])
    positions = [
        word
        for word in sorted(group)
        if word == verb or tree.words[word] not in lexicon.correlatives
    ]
    words, first = [spelled(tree, word) for word in positions], positions[0]
    if subject is not None and is_agent:
        end = positions.index(verb) + 1
        words[:end] = grammar.active(
            words[:end], tree.lemmas[verb], is_singular(tree, subject.head)
        )
    elif subject is not None and is_reduced(clause):
        # A participle on a noun mostly says what was done to it, but some say how it is.
        words.insert(
            0, grammar.copula(is_singular(tree, subject.head), not clause.is_in(verb, "states"))
        )
        first = verb
    negation = proposition.negation
    if (
        is_denied
        or len(positions) < len(group)
        or negation in lexicon.privatives
        or negation == lexicon.plain_negation
    ):
        tag = "" if is_agent else tree.tag(first)
        words = grammar.denied(words, tree.lemmas[first], tag, tree.upos[first] == "AUX")
    return grammar.joined([*words, *(tree.words[word] for word in particles)])


def _particles(tree: Tree, proposition: Proposition) -> list[int]:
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
    """Whether it is a passive on a noun, without an auxiliary: "a car built in Turin"."""
    return (
        clause.is_passive and clause.tree.labels[clause.head] == "acl" and not has_auxiliary(clause)
    )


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
