"""Works down from the main clause: each link passes its status on, flips it or weakens it."""

from ips_allennlp.facts.clause import BESIDE, COMPLEMENTS, Clause
from ips_allennlp.facts.stance import Stance
from ips_allennlp.facts.status import _links as links
from ips_allennlp.facts.status import _nouns as nouns
from ips_allennlp.facts.status._judgement import judged
from ips_allennlp.facts.status._modifiers import MODIFIERS, modified
from ips_allennlp.facts.status._verb_group import MODALS, OUTCOMES, VERBS
from ips_allennlp.propositions.halves import spelled

TABLES = (
    *(links.MAIN, links.BESIDE, links.COMPLEMENTS, links.ADVERBIALS, links.OTHERS),
    *(nouns.CLAUSES, nouns.DESCRIPTIONS, nouns.ALONE, nouns.NAMED),
    *(*MODIFIERS.values(), MODALS, VERBS, OUTCOMES),
)


def stance_of(clause: Clause) -> Stance:
    """That of a clause, or of the event or quality that a word names."""
    path, above = [], clause
    while not above.is_walked:
        path.append(above)
        above.is_walked, above = True, above.parent
    for own in reversed(path):
        own.read_roles()
        if own.is_clause:
            own.frame = _linked(own).then(modified(own))
            own.stance = own.frame.then(MODALS(own) if own.modals else VERBS(own))
            if own.stance.depends or own.parts["conj"] or own.relation == "conj":
                own.stance = own.stance.then(OUTCOMES(own))
        else:
            own.frame = own.stance = _named(own)
        own.stance = judged(own, own.stance)
    return clause.stance


def _linked(clause: Clause) -> Stance:
    relation, label = clause.relation, clause.tree.labels[clause.head]
    if clause.is_root:
        return clause.clauses.setting.frame.then(links.MAIN(clause))
    if relation in BESIDE or (relation == "appos" and clause.subjects and clause.parent.is_root):
        return links.BESIDE(clause)
    if relation in COMPLEMENTS:
        return links.COMPLEMENTS(clause) if clause.parent.is_clause else nouns.CLAUSES(clause)
    is_adverbial = clause.marker in clause.lexicon.givens or clause.marker in clause.lexicon.times
    if label == "advcl" or (label == "acl" and is_adverbial):
        return links.ADVERBIALS(clause)
    if relation in ("acl", "amod", "advcl", "appos"):
        return nouns.CLAUSES(clause)
    return links.OTHERS(clause)


def _named(clause: Clause) -> Stance:
    if clause.is_root:
        return clause.clauses.setting.frame.then(links.MAIN(clause)).then(nouns.ALONE(clause))
    if clause.relation in ("conj", "aux", "cop"):
        return clause.parent.stance
    if clause.upos in ("NOUN", "PROPN"):
        return nouns.NAMED(clause)
    return nouns.DESCRIPTIONS(clause) if clause.relation == "amod" else clause.holder.stance


def context_of(clause: Clause) -> str | None:
    """The words that keep the sentence from plainly asserting a clause, outermost first."""
    tree, found = clause.tree, list[str]()
    while True:
        if clause.marker:
            found += filter(
                clause.lexicon.contexts.__contains__, tree.words_under(clause.head, "mark")
            )
        parent = clause.parent
        if clause.is_root:
            found += ["question"] * ("?" in tree.words[-2:] and tree.size > 1)
        elif clause.relation in ("xcomp", "ccomp") and clause.modal_verb is not parent:
            group = sorted([*parent.helpers, *parent.parts["cop"], parent.head])
            found.append(" ".join(spelled(tree, word) for word in group))
        if clause.is_root or clause.relation not in ("xcomp", "ccomp", "conj"):
            return ", ".join(reversed(found)) or None
        clause = parent
