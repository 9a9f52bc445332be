"""Which of a verb's arguments are its triple's subject and object."""

from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.phrases import is_amount
from ips_allennlp.facts.triples._members import preposition_of
from ips_allennlp.facts.triples._relations import Ends
from ips_allennlp.facts.triples._subjects import subject_of, understood
from ips_allennlp.propositions import Argument
from ips_allennlp.propositions.tree import Tree


def ends_of(clause: Clause, arguments: list[Argument]) -> Ends:
    tree = clause.tree
    numbered = [one for one in arguments if one.role[3:4].isdigit()]
    numbered.sort(key=lambda one: one.role)
    agents = [one for one in numbered if _is_agent(tree, one)] if clause.is_passive else []
    is_turned = bool(agents) and tree.grammar.rewords
    subject = agents[0] if is_turned else subject_of(clause, numbered)
    if subject is None and (meant := understood(clause, numbered)):
        subject, numbered = meant, [one for one in numbered if one.role != "ARG0"]
    rest = [one for one in (agents if agents and not is_turned else numbered) if one is not subject]
    # The second part of a subject stands where an object would, as in "it seems to work".
    rest = rest or [one for one in arguments if subject and one.role == f"C-{subject.role}"]
    if len(rest) > 1:
        # Of two phrases with a preposition the first is the nearer: "fell to 5 from 7".
        rest.sort(key=lambda one: (own := _indirectness(clause, one), own == 2 and one.start))
    object_ = rest[0] if rest else _circumstance(clause, arguments)
    return Ends(subject, object_, is_turned)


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
