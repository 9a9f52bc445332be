"""Which argument is a triple's subject, and which the sentence gives a verb that has none."""

from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.phrases import marker_of, noun_span
from ips_allennlp.facts.triples._relations import has_auxiliary, is_reduced
from ips_allennlp.propositions import Argument
from ips_allennlp.propositions.building import argument_at
from ips_allennlp.propositions.features import ASKING, GERUND


def subject_of(clause: Clause, numbered: list[Argument]) -> Argument | None:
    """The doer; or if there is none, what the sentence is about, as in "the valve leaked"."""
    tree = clause.tree
    own = [one for one in numbered if tree.relations[one.head] in ("nsubj", "csubj")]
    if not tree.grammar.rewords:
        role = "ARG1" if clause.is_passive else "ARG0"
        own += (one for one in numbered if one.role == role and tree.heads[one.head] != clause.head)
        return own[0] if own else None
    # Whoever is "called on to go" would go, whatever the roles say.
    addressees = clause.parent.parts["iobj"] if clause.relation == "xcomp" else ()
    if any(tree.dependents(one, "case") for one in addressees) and not clause.is_passive:
        return next((one for one in numbered if one.head in addressees), None)
    # PropBank's doer in "she took an hour to pack" is the packing, and in "it is stated in
    # the lease" it is the lease.
    for doer in numbered[:1]:
        is_misplaced = clause.is_passive and doer.end > clause.predicate
        if doer.role == "ARG0" and tree.relations[doer.head] != "advcl" and not is_misplaced:
            return doer
    before = [one for one in numbered if one.end <= clause.predicate and one.head != clause.head]
    # Without an auxiliary, "the parts | replaced" would read as if the parts did it.
    if clause.is_passive and not has_auxiliary(clause):
        after = [one for one in numbered if one.start > tree.last[clause.head]]
        return next(iter(before + after), None) if is_reduced(clause) else None
    return None if clause.has_word("expl", "existential") else next(iter(own + before), None)


def understood(clause: Clause, numbered: list[Argument]) -> Argument | None:
    """Who pays in "Hale sold it to pay", or what hides in "it lay, hiding"."""
    tree = clause.tree
    # In "it rained, causing floods", the cause is all of the clause.
    is_loose = clause.relation == "advcl" and not clause.marker and clause.head > clause.parent.head
    if (
        clause.is_passive
        or clause.parts["expl"]
        or (is_loose and tree.words[clause.head] in clause.lexicon.resulting)
    ):
        return None
    head = clause.parts["nsubj"][0] if clause.parts["nsubj"] else _controller(clause)
    if head is None or any(one.start <= head < one.end for one in numbered):
        return None
    return argument_at(tree, "ARG0", None, head, noun_span(tree, head, clause.head), 1.0)


def _controller(clause: Clause) -> int | None:
    tree, lexicon = clause.tree, clause.lexicon
    while not clause.is_root:
        above = clause.parent
        if clause.relation == "acl":
            is_a_headline = above.is_root and not above.parts["cop"] and GERUND not in clause.form
            if not clause.parts["mark"] or is_a_headline:
                return above.head
            # Whoever "is in talks to buy" would buy, but not what "is about a plan to buy".
            # Whoever "is in the process of buying" does buy.
            is_a_stage = not above.parts["det"] or GERUND in clause.form
            if all(above.parts[one] for one in ("nsubj", "cop", "case")) and is_a_stage:
                return _doer(above, clause)
            if (owners := tree.labelled(above.head, "nmod:poss")) or above.relation != "obj":
                return next(iter(owners), None)
            above = above.parent
            if above.lemma in lexicon.granting:
                return _receiver(above)
        elif clause.relation == "csubj" and above.parts["expl"]:
            # "It took the crew a day to mend it."
            return next(iter(above.parts["iobj"]), None)
        elif clause.relation not in ("xcomp", "advcl", "conj", "parataxis"):
            return None
        # In "it was paid for by cutting costs", only the one who paid cuts them.
        if above.is_passive and clause.marker in lexicon.agent_markers:
            return next(iter(tree.labelled(above.head, "obl:agent")), None)
        if above.lemma in lexicon.granting and _has_role(above, clause, "ARG3"):
            return _receiver(above)
        objects = tree.dependents(above.head, "iobj", "obj")
        objects = [one for one in objects if tree.words[one] not in lexicon.reflexives]
        is_marked = clause.relation != "acl" and clause.has_word("mark", "about_objects")
        # The roles say whose task it is in "appointed Grant to command".
        is_marked |= _has_role(above, clause, "ARG2")
        # In "it forecast growth, slipping to 2%", the growth slips.
        is_marked |= clause.lemma in lexicon.moving and above.lemma in lexicon.finite
        if objects and (clause.relation == "xcomp" or is_marked) and objects[0] < clause.head:
            return objects[0]
        if above.parts["nsubj"]:
            return _doer(above, clause)
        clause = above
    return None


def _has_role(verb: Clause, clause: Clause, role: str) -> bool:
    return any(one.heads[0] == clause.head and one.role == role for one in verb.slots)


def _receiver(verb: Clause) -> int | None:
    """Leave or a contract to do something is its receiver's."""
    links = verb.lexicon.receiving
    after = (one for one in verb.parts["obl"] if marker_of(verb.tree, one) in links)
    return next(iter([*verb.parts["iobj"], *after]), None)


def _doer(above: Clause, clause: Clause) -> int | None:
    tree, subject = above.tree, above.parts["nsubj"][0]
    # In "it was sold to pay a debt", the thing sold pays nothing.
    is_acted_on = tree.labels[subject] == "nsubj:pass" and clause.relation == "advcl"
    if is_acted_on and clause.has_word("mark", "infinitive_markers"):
        return next(iter(tree.labelled(above.head, "obl:agent")), None)
    is_relative = tree.labels[above.head] == "acl:relcl" and ASKING in tree.features[subject]
    return above.parent.head if is_relative else subject
