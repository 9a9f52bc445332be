"""The words that deny a clause: beside its verb, before it, or as its subject or object."""

from typing import TYPE_CHECKING

from ips_allennlp.facts.phrases import determiner, is_negative
from ips_allennlp.propositions.features import BARE
from ips_allennlp.propositions.halves import spelled

if TYPE_CHECKING:
    from ips_allennlp.facts.clause import Clause

_ARGUMENTS = ("nsubj", "obj", "iobj")


def adverbs_of(clause: "Clause") -> list[int]:
    tree, lexicon, parts = clause.tree, clause.lexicon, clause.parts
    near = [*parts["advmod"], *parts["cc"], *parts["neg"]]
    if "loose negation" in lexicon.traits:
        # Such a parser may hang "not" from an auxiliary, or from the adverb or phrase after it.
        hosts = tree.dependents(clause.head, "aux", "cop", "advmod", "obl", *_ARGUMENTS)
        hosts += (one for one in parts["xcomp"] if tree.upos[one] != "VERB")
        near += (word for host in hosts for word in tree.dependents(host, "advmod", "cc", "det"))
    found = []
    for word in near:
        if word and " ".join(tree.words[word - 1 : word + 1]) in lexicon.negations:
            found += [word - 1, word]
        elif tree.words[word] in lexicon.negations and _denies(clause, word):
            found.append(word)
    if all(tree.words[word] in lexicon.half_negations for word in found):
        rest = tree.words[max(found, default=0) + 1 : tree.last[clause.head] + 1]
        return [] if lexicon.restrictions.any_of(rest) else found
    return found


def _denies(clause: "Clause", word: int) -> bool:
    """ "Not only cheap" is cheap, and what "is never-used" is so.

    Before another verb than a copula, the hyphen may be a dash: "did not-as promised-pay".
    """
    tree = clause.tree
    pair = " ".join([spelled(tree, word), *tree.words[word + 1 : word + 2]])
    is_in_a_word = clause.parts["cop"] and tree.is_hyphenated(word)
    return pair not in clause.lexicon.focus_adverbs and not is_in_a_word


def reaches(conjunct: "Clause") -> bool:
    """A negation goes on past "or", past "and" only to a bare verb, and never past "but"."""
    tree, first, lexicon = conjunct.tree, conjunct.parent, conjunct.lexicon
    later = (word for word in first.parts["conj"] if word >= conjunct.head)
    join = next((join for word in later for join in tree.words_under(word, "cc")), None)
    is_helped = first.parts["aux"] or first.is_infinitive
    if (join is None or join in lexicon.sums) and BARE in conjunct.form and is_helped:
        return True
    is_denied = any(tree.words[word] in lexicon.negative_words for word in first.own_helpers)
    return not is_denied or join in lexicon.choices or join in lexicon.correlatives


def goes_either_way(clause: "Clause") -> bool:
    """ "May or may not" denies nothing."""
    tree = clause.tree
    others = (one for word in clause.parts["aux"] for one in tree.dependents(word, "conj"))
    return any(clause.lexicon.negations.any_of(tree.words[one + 1 : one + 2]) for one in others)


def negation_of(clause: "Clause") -> str | None:
    tree, lexicon = clause.tree, clause.lexicon
    if goes_either_way(clause):
        return None
    marked = [slot.heads[0] for slot in clause.slots if slot.role == "ARGM-NEG"]
    marked = [word for word in marked if tree.words[word] not in lexicon.half_negations]
    halves = None
    for word in (*marked, *clause.helpers):
        own, pair = spelled(tree, word), " ".join(tree.words[word : word + 2])
        if (
            pair in lexicon.negations
            or (pair := " ".join(tree.words[word - 1 : word + 1])) in lexicon.negations
        ):
            return pair
        if own in lexicon.half_negations:
            halves = own
        elif (own in lexicon.negations or own in lexicon.negative_articles) and _denies(
            clause, word
        ):
            return lexicon.negations.get(own) or own
    if clause.marker in lexicon.privatives and clause.head == clause.predicate:
        return clause.marker
    if _is_fronted(clause):
        return lexicon.plain_negation
    heads = [slot.heads[0] for slot in clause.slots if not slot.role.startswith("ARGM")]
    # "Neither party is allowed to sell" is denied once, at its own verb.
    if clause.relation == "xcomp" and clause.modal_verb is None:
        heads = [head for head in heads if head not in clause.parent.subjects]
    heads += tree.dependents(clause.head, *_ARGUMENTS) + [clause.head] * clause.is_clause
    heads += clause.parts["obl"] * ("loose negation" in lexicon.traits)
    return next(filter(None, (_denial_in(clause, head) for head in heads)), halves)


def _is_fronted(clause: "Clause") -> bool:
    """The "in no event" of "in no event shall she pay", or the "by no means" before a verb."""
    tree, articles = clause.tree, clause.lexicon.negative_articles
    opens_so = tree.upos[0] == "ADP" and articles.any_of(tree.words[1:2]) and is_negative(tree, 1)
    for head in {clause.head, *(tree.heads[word] for word in clause.helpers)} - {-1}:
        verbs, subjects = tree.dependents(head, "aux", "cop"), tree.dependents(head, "nsubj")
        # However long the phrase is, it puts the auxiliary before the subject.
        if opens_so and verbs and subjects and verbs[0] < subjects[0]:
            return True
        for phrase in tree.dependents(head, "obl") if verbs else ():
            is_beside = tree.last[phrase] + 1 in verbs or tree.first[phrase] - 1 in verbs
            if is_beside and phrase < head and determiner(tree, phrase) in articles:
                return True
    return False


def _denial_in(clause: "Clause", head: int) -> str | None:
    """The "nobody" of "nobody came", or the "no" of "we got no refund"."""
    tree, lexicon, words = clause.tree, clause.lexicon, clause.tree.words
    if head != clause.head:
        is_around = tree.first[head] <= clause.predicate <= tree.last[head]
        is_part = tree.relations[head] in _ARGUMENTS or "loose negation" in lexicon.traits
        if is_around or not is_part:
            return None
    # "Nobody but Kim came" says that Kim did.
    if lexicon.sparing.any_of(words[head + 1 : min(head + 2, tree.last[head])]):
        return None
    if words[head] in lexicon.negative_pronouns:
        return words[head]
    for child in tree.dependents(head, "det", "cc", "nmod"):
        if words[child] in lexicon.negative_articles and child < head and is_negative(tree, child):
            pair = f"{words[child]} {words[head]}"
            return pair if pair in lexicon.negative_pronouns else words[child]
    return None
