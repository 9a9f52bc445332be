"""Questions about the shape of a clause, which the rules of several tables ask."""

from ips_allennlp.facts.clause import Clause
from ips_allennlp.propositions.features import (
    ASKING,
    BARE,
    BASE,
    GERUND,
    IMPERATIVE,
    PRESENT,
    SUBJUNCTIVE,
)


def is_order(clause: Clause) -> bool:
    tree, lexicon, first = clause.tree, clause.lexicon, clause.first
    if IMPERATIVE in clause.features:
        return True
    if clause.marker or clause.is_past or not clause.is_clause:
        return False
    if clause.subjects:
        # A model that has seen few orders tags their verbs as those of statements.
        is_addressed = tree.sentence.tokens[clause.subjects[0]].lower() in lexicon.addressees
        before = (word for word in tree.words[:first] if word.isalpha())
        return is_addressed and clause.is_root and all(word in lexicon.pleas for word in before)
    if BASE in tree.features[first] or (
        first != clause.head and tree.words[first] in lexicon.pleas
    ):
        return True
    # Where no subject need be said, a subjunctive without one addresses the reader.
    is_polite = SUBJUNCTIVE in clause.features and PRESENT in clause.features
    is_called = "inverted conditions" in lexicon.traits and first == 0 and tree.words[-1] == "!"
    has_ending = clause.is_finite and tree.words[first].endswith(tuple(lexicon.order_endings))
    return clause.is_root and (is_polite or is_called or has_ending)


def is_item(clause: Clause) -> bool:
    """Whether it is a verb that a list's lead-in could come before."""
    own = clause.tree.features[clause.first]
    is_bare = (BARE in own or GERUND in own) and not clause.is_in(clause.first, "dummy_auxiliaries")
    return is_bare and not clause.subjects


def is_question(clause: Clause) -> bool:
    """Of a main clause. A final question mark belongs to the last one that has a subject."""
    tree = clause.tree
    if "inverted questions" in clause.lexicon.traits and is_inverted(clause):
        return tree.words[-1] != "!" and not clause.parts["cc"]
    marks = [word for word in range(max(0, tree.size - 3), tree.size) if "?" in tree.words[word]]
    quoted = clause.clauses.setting.quoted
    # In 'she asked: "why?"', the mark is the quotation's.
    if not marks or (marks[0] in quoted and clause.head not in quoted):
        return False
    later = tree.dependents(clause.parent.head, "conj", "parataxis")
    return not any(word > clause.head and clause.clauses[word].subjects for word in later)


def is_asking(clause: Clause) -> bool:
    """Whether an embedded clause opens with a question word, as "how she left" does."""
    tree, first = clause.tree, clause.tree.first[clause.head]
    opening = tree.words[first : first + 1 + (tree.upos[first] in ("ADP", "SCONJ"))]
    return clause.lexicon.question_words.any_of(opening)


def is_inverted(clause: Clause) -> bool:
    """Whether the clause opens with an auxiliary or a question word and an auxiliary."""
    tree, first = clause.tree, clause.first
    if first == clause.head or not clause.subjects or clause.subjects[0] < first:
        return False
    before = range(tree.first[clause.head], first)
    return all(
        ASKING in tree.features[one] or tree.upos[one] in ("PUNCT", "CCONJ") for one in before
    )


def is_condition(clause: Clause) -> bool:
    """Whether the clause or phrase is the "if" half."""
    tree, lexicon, marker = clause.tree, clause.lexicon, clause.marker
    if marker:
        is_if = marker in lexicon.conditions or lexicon.conditions.any_of(marker.split())
        return is_if and marker not in lexicon.pretences
    if clause.relation != "advcl":
        return False
    if tree.words[clause.head] in lexicon.conditions:
        return not (clause.parts["nsubj"] or clause.parts["obj"])
    if "inverted conditions" in lexicon.traits:
        return clause.is_finite and clause.first == tree.first[clause.head]
    opens_so = tree.first[clause.head] <= 1 and tree.words[0] in lexicon.inverting
    return opens_so or (is_inverted(clause) and tree.words[clause.first] in lexicon.inverting)


def is_choice(clause: Clause) -> bool:
    """Whether it is one of several clauses that "or" joins."""
    first = clause.parent if clause.relation == "conj" else clause
    others = [first.clauses[word] for word in first.parts["conj"] if word >= clause.head]
    others = [one for one in others if one.is_clause]
    return any(one.has_word("cc", "choices") for one in others[:1] + others[-1:])


def may_be_an_aim(gerund: Clause) -> bool:
    """Whether it may be what its governor is about, as in "bent on winning"."""
    tree, governor, lexicon = gerund.tree, gerund.parent, gerund.lexicon
    if gerund.head <= governor.head or gerund.subjects:
        return False
    kind = None if tree.is_set_off(gerund.head) else lexicon.aims.get(gerund.marker)
    return kind == "always" or (kind == "alone" and not governor.parts["obj"]) or _is_shared(gerund)


def _is_shared(gerund: Clause) -> bool:
    """Whether it completes an earlier preposition, as in "charged with, but denies, forging"."""
    tree, first = gerund.tree, gerund.parent
    first = first.parent if first.relation == "conj" else first
    for second in first.parts["conj"] if GERUND in gerund.form else ():
        joins = tree.dependents(second, "cc")
        if joins and second < gerund.head and not tree.dependents(second, "obj", "xcomp", "ccomp"):
            last = joins[0] - 1 - (tree.words[joins[0] - 1] == ",")
            if last > first.head and tree.words[last] in gerund.lexicon.completing:
                return True
    return False
