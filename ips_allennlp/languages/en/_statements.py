"""Each predicate of an English sentence, with its clause and its stance."""

from typing import NamedTuple

from ips_allennlp.core.graph import ROLES
from ips_allennlp.languages.en._clauses import NEGATIVE_WORDS, Clause
from ips_allennlp.languages.en.statuses import Setting, Statuses
from ips_allennlp.propositions import Proposition, Tree
from ips_allennlp.propositions.building import Wording, predicates_in, proposition_of
from ips_allennlp.propositions.completion import completed
from ips_allennlp.propositions.slots import with_nouns
from ips_allennlp.propositions.stance import DENIED, Stance, by

RELATIVE_PRONOUNS = {"who", "whom", "which", "that"}


class Statement(NamedTuple):
    proposition: Proposition
    clause: Clause
    stance: Stance


def statements_in(
    tree: Tree, setting: Setting, clauses: dict[int, Clause]
) -> tuple[list[Statement], Statuses]:
    """`clauses` collects the sentence's clauses, each of which finds the others there."""
    senses, found = tree.sentence.graphs[ROLES].frames, []
    first = Clause(tree, 0, senses, clauses)
    for predicate, slots in predicates_in(tree):
        # "Made" and "mistake" in "made no mistake" are one statement, so they share a clause.
        light_verbs = [slot.heads[0] for slot in slots if slot.role == "ARGM-LVB"]
        clause = first.at(light_verbs[0] if light_verbs else predicate)
        slots = [
            slot for slot in slots if slot.role != "ARGM-NEG" or clause.is_reached_by(slot.heads[0])
        ]
        slots = completed(tree, clause, predicate, senses.get(predicate), slots)
        found.append((predicate, clause, with_nouns(tree, predicate, slots, RELATIVE_PRONOUNS)))
    by_head = {clause.head: slots for _, clause, slots in found if not clause.is_auxiliary}
    statuses, statements = Statuses(tree, first, by_head, setting), []
    may_be_negated = not NEGATIVE_WORDS.isdisjoint(tree.words)
    for predicate, clause, slots in found:
        stance = statuses.of(clause.head)
        negation = clause.negation(slots) if may_be_negated else None
        # In "is never-used", the clause holds and the use does not.
        if negation and stance.holds and tree.is_hyphenated(predicate - 2):
            stance = stance.then(by(DENIED))
        text, lemma = tree.sentence.tokens[predicate], tree.lemma(predicate)
        marked = [slot.heads[0] for slot in slots if slot.role == "C-V"]
        for word in particles_of(tree, predicate, senses.get(predicate), marked):
            text, lemma = f"{text} {tree.sentence.tokens[word]}", f"{lemma} {tree.words[word]}"
        wording = Wording(text, lemma, negation, clause.modal(slots), clause.context())
        proposition = proposition_of(tree, predicate, slots, wording, stance)
        statements.append(Statement(proposition, clause, stance))
    return statements, statuses


def particles_of(tree: Tree, predicate: int, sense: str | None, marked: list[int]) -> list[int]:
    """The "up" of "picked it up", by the tree, the sense `pick_up.04` or the `marked` role C-V."""
    found = tree.particles(predicate)
    if not found and sense and "_" in sense:
        for particle in sense.partition(".")[0].split("_")[1:]:
            word = (found or [predicate])[-1] + 1
            if tree.words[word : word + 1] == [particle] and tree.relations[word] != "case":
                found.append(word)
    return found or [word for word in marked if word > predicate]
