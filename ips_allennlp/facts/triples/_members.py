"""The members of a subject or object: each conjunct, where what is said holds of each."""

from itertools import pairwise
from typing import NamedTuple

from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.phrases import NOUNS, is_amount, marker_of, noun_span
from ips_allennlp.facts.triples._verbless import described
from ips_allennlp.propositions import Argument, Mention, Phrase, Proposition
from ips_allennlp.propositions.conjuncts import after_markers, conjuncts_of
from ips_allennlp.propositions.features import BARE, FINITE, PLURAL, SINGULAR
from ips_allennlp.propositions.halves import whole_text
from ips_allennlp.propositions.naming import mention_of, with_names
from ips_allennlp.propositions.statuses import FORBIDDEN
from ips_allennlp.propositions.tree import Tree


class Member(NamedTuple):
    """One that was parted from a list has its `head`."""

    preposition: str = ""
    text: str = ""
    mention: Mention | None = None
    resolved: str | None = None
    head: int = -1


def preposition_of(tree: Tree, phrase: Argument | Phrase, start: int | None = None) -> str:
    start = phrase.start if start is None else start
    if start >= phrase.head:
        return ""
    end = after_markers(tree, phrase.head, start)
    # The preposition of "zum" or "au" cannot be parted from its article.
    if end == start or tree.is_contracted(end):
        return ""
    # The roles may leave the "out" of "pulled out of" to the verb, and the tree to the noun.
    start -= start - 1 in tree.dependents(phrase.head, "case")
    own = (
        one
        for one in range(start, end)
        if "case" in (tree.relations[one], tree.relations[tree.heads[one]])
    )
    return " ".join([tree.words[one] for one in own if tree.relations[one] in ("case", "fixed")])


def members_of(clause: Clause, argument: Argument, is_parted: bool) -> list[Member]:
    tree = clause.tree
    preposition, start, head = preposition_of(tree, argument), argument.start, argument.head
    if not is_parted:
        if preposition or (tree.labels[start] == "cc" and tree.upos[head] != "VERB"):
            start = after_markers(tree, head, start)
        if (names := _names_of_a_plural(tree, argument)) and _is_joint(clause, argument):
            return [_member(tree, preposition, (names[0].start, names[-1].end), None)]
        if names:
            return [
                Member(preposition, one.text, tree.mention(one.head), None, one.head)
                for one in names
            ]
        # Nobody sold five vans in "one in five vans sold".
        is_a_share = (
            tree.upos[start] == "NUM" and start < head and tree.upos[tree.heads[head]] == "NUM"
        )
        span = _name_alone(
            tree,
            head,
            start + (is_a_share and start > tree.heads[head]),
            _end_without_aside(tree, argument),
        )
        return [_member(tree, preposition, span, mention_of(tree, argument))]
    members: list[Member] = []
    for one in argument.conjuncts:
        # In "is liable and bears the cost", the second is not what anyone is.
        if members and not tree.features[one.head].isdisjoint((FINITE, BARE)):
            continue
        preposition = (members and preposition_of(tree, one, tree.first[one.head])) or preposition
        span = _name_alone(tree, one.head, one.start, one.end)
        member = _member(tree, preposition, span, tree.mention(one.head))
        members.append(member._replace(head=one.head))
    return members


def _member(tree: Tree, preposition: str, span: tuple[int, int], mention: Mention | None) -> Member:
    return Member(preposition, whole_text(tree, *span), mention, with_names(tree, *span))


def _names_of_a_plural(tree: Tree, argument: Argument) -> tuple[Phrase, ...]:
    """Each of the names in "two brands, Sunpip and Red Grove"."""
    for name in (
        tree.dependents(argument.head, "appos") if PLURAL in tree.features[argument.head] else ()
    ):
        if name < argument.end and tree.upos[name] == "PROPN" and described(tree, name):
            return conjuncts_of(tree, name, *noun_span(tree, name, -1))
    return ()


def _name_alone(tree: Tree, head: int, start: int, end: int) -> tuple[int, int]:
    """A phrase's span, or only its name if its description has a triple of its own."""
    head = tree.head_of_name(head)
    for child in tree.labelled(head, "appos", "nmod:desc"):
        if (
            start <= child < end
            and not tree.dependents(head, "cop")
            and (pair := described(tree, child))
        ):
            first, last = pair[0][1]
            is_all = start >= tree.first[head] and not tree.dependents(head, "conj")
            if start <= first and last <= end and (is_all or end <= tree.last[child] + 1):
                return first, last
    return start, end


def _end_without_aside(tree: Tree, argument: Argument) -> int:
    """Leaves out the clause of "Acme, which makes pumps", since that has a triple of its own."""
    for clause in tree.dependents(argument.head, "acl"):
        comma = tree.first[clause] - (tree.words[tree.first[clause]] != ",")
        if argument.head < comma < argument.end and tree.words[comma] == ",":
            return comma
    return argument.end


def holds_of_each(clause: Clause, argument: Argument, proposition: Proposition) -> bool:
    """It does not in "Kim or Lee left", "between May and June" or "Kim and Lee met"."""
    tree, lexicon, heads = clause.tree, clause.lexicon, [one.head for one in argument.conjuncts]
    # The parts of a reported clause are not each reported. Without the list of what subjects do
    # only together, only an object can be parted.
    if any(head in clause.parts["ccomp"] for head in heads) or not (
        lexicon.reciprocal or heads[0] in clause.parts["obj"]
    ):
        return False
    links = [
        tree.words[one] for one in range(argument.start, argument.end) if tree.heads[one] in heads
    ]
    is_choice = lexicon.choices.any_of(links) and not (
        proposition.negated or proposition.status == FORBIDDEN
    )
    if is_choice or lexicon.not_a_list.any_of(links) or _is_one_thing(clause, heads[0], heads[-1]):
        return False
    # Without a conjunction it may be an apposition, and a list within a list is often misparsed.
    is_nested = any(tree.dependents(one, "acl") for one in heads[:-1]) and len(heads) > 2
    if is_nested or not any(tree.dependents(one, "cc") for one in heads):
        return False
    return lexicon.each.any_of(links) or not _is_joint(clause, argument)


def _is_one_thing(clause: Clause, first: int, last: int) -> bool:
    """A name with "and" in it, or two descriptions of one person."""
    tree, lexicon = clause.tree, clause.lexicon
    names = [word for word in tree.dependents(first, "appos") if tree.upos[word] == "PROPN"]
    if tree.labels[first] == "nmod:desc" or tree.is_one_name(first) or (names and names[0] > last):
        return True
    shares_article = tree.dependents(first, "det") and not tree.dependents(last, "det")
    is_titled = tree.labelled(last, "nmod:desc", "compound") or tree.upos[first] == "PROPN"
    if shares_article and tree.upos[last] == "PROPN" and is_titled:
        return True
    is_singular = (
        SINGULAR in tree.features[clause.first]
        or tree.words[clause.first] in lexicon.singular_verbs
    )
    is_sum = lexicon.sums.any_of(tree.words_under(last, "cc"))
    return is_sum and is_singular and first < clause.first and tree.relations[first] == "nsubj"


def _is_joint(clause: Clause, argument: Argument) -> bool:
    tree, lexicon, verb = clause.tree, clause.lexicon, clause.predicate
    words, rest = (
        [tree.words[one] for one in tree.children[clause.head]],
        tree.words[verb : tree.last[clause.head] + 1],
    )
    if lexicon.together.any_of([*words, *map(" ".join, pairwise(rest))]):
        return True
    has_partner = any(marker_of(tree, word) in lexicon.partners for word in clause.parts["obl"])
    if argument.head == clause.head:
        # "The trio are" all three, and are not each of them.
        is_plural = tree.words[clause.first] in lexicon.plural_verbs
        return is_plural and clause.upos in NOUNS and not clause.marker
    if tree.labels[tree.head_of_name(argument.head)] != "nsubj":
        return clause.is_in(verb, "joining") and not has_partner
    if clause.head != verb:
        # Two people are "a couple" or "friends" only together.
        return clause.upos == "NOUN" or clause.lemma in lexicon.reciprocal
    # A sum may be theirs only together: "Kim and Lee hold a stake of 28%".
    things = [
        word
        for one in clause.parts["obj"]
        for word in (one, *tree.dependents(one, "nmod", "compound"))
    ]
    is_alone = not (has_partner or things)
    return (clause.lemma in lexicon.reciprocal and is_alone) or any(
        is_amount(tree, one) for one in things
    )
