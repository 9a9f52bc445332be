"""Triples that no verb of the sentence states: appositions, titles and events named by nouns."""

from collections.abc import Iterator

from ips_allennlp import lexicon
from ips_allennlp.facts.clause import Clauses
from ips_allennlp.facts.phrases import NOUNS, determiner, noun_span, tidied, time_of
from ips_allennlp.facts.status import stance_of
from ips_allennlp.facts.triples._relations import is_singular
from ips_allennlp.lexicon.glosses import sense_gloss
from ips_allennlp.propositions import VERB, Argument, Proposition, Triple
from ips_allennlp.propositions.building import argument_at
from ips_allennlp.propositions.conjuncts import after_markers
from ips_allennlp.propositions.features import SINGULAR
from ips_allennlp.propositions.tree import Tree

_BE = "be.01"
Part = tuple[int, tuple[int, int]]


def descriptions(clauses: Clauses) -> Iterator[Triple]:
    """ "Ruiz | is | the mayor", from "Ruiz, the mayor", "the mayor, Ruiz" or "Mayor Ruiz"."""
    tree = clauses.tree
    for word, label in enumerate(tree.labels):
        if label not in ("appos", "nmod:desc") or (pair := described(tree, word)) is None:
            continue
        (name, name_span), (what, what_span) = pair
        stance = stance_of(clauses[tree.heads[word]].around).reported().because("apposition", "")
        chance, verb = (
            round(tree.confidences[word], 3),
            tree.grammar.copula(is_singular(tree, what)),
        )
        if verb != tree.grammar.copula(True) and (others := tree.dependents(name, "conj")):
            name_span = name_span[0], _bare(tree, others[-1], -1)[1]
        who = argument_at(tree, "ARG1", _BE, name, name_span, chance)
        role = argument_at(tree, "ARG2", _BE, what, what_span, chance)
        proposition = Proposition(
            *(what, verb, "be", _BE, sense_gloss(_BE), VERB, False, None, None, None, chance),
            *(*tree.characters(what, what + 1), (who, role), stance.status, stance.source),
            reasons=stance.reasons,
        )
        yield Triple(who.text, verb, role.text, (), proposition, tree.mention(name))


def described(tree: Tree, word: int) -> tuple[Part, Part] | None:
    """A name and its description, each as head and span, if `word` is an apposition or a title."""
    head, label = tree.heads[word], tree.labels[word]
    if (
        label not in ("appos", "nmod:desc")
        or tree.upos[word] not in NOUNS
        or not tree.grammar.rewords
    ):
        return None
    if tree.upos[head] not in NOUNS or tree.dependents(word, "case", "nummod"):
        return None
    # "The Lease, Section 4" and "the Licence, Version 2" each name one thing.
    is_numbered = any(tree.upos[one] == "NUM" for one in tree.dependents(word, "flat", "dep"))
    if is_numbered or ":" in tree.words[min(word, head) : max(word, head)]:
        return None
    conjuncts = [one for one in tree.dependents(head, "conj") if one < word]
    # After "tea and gin, a spirit", one thing describes only the last of several.
    if (
        conjuncts
        and SINGULAR in tree.features[word]
        and determiner(tree, word) in tree.lexicon.indefinite
    ):
        head = conjuncts[-1]
    own, other = (word, _bare(tree, word, -1)), (head, _bare(tree, head, word))
    if label == "nmod:desc":
        is_title = word < head and tree.words[word].rstrip(".") not in tree.lexicon.forms_of_address
        own = word, (own[1][0], min(own[1][1], max(head, word + 1)))
        return (other, own) if is_title and tree.upos[head] == "PROPN" else None
    # "Director Ana Pohl" is a name, though its head is a title.
    is_name, has_name = (
        "PROPN" in [tree.upos[own] for own in (one, *tree.dependents(one, "flat"))]
        for one in (word, head)
    )
    # What follows a date or a dash is as often about the whole clause.
    is_dashed = not {"-", "–", "—"}.isdisjoint(
        tree.words[tree.first[word] - 1 : tree.first[word] + 1]
    )
    if tree.words[head] in tree.lexicon.periods or (is_dashed and not (is_name or has_name)):
        return None
    # "Director Ana Pohl" after another name is the next of a list.
    if has_name and any(
        tree.upos[one] == "PROPN" and not tree.is_set_off(one)
        for one in tree.dependents(word, "appos")
    ):
        return None
    # Two bare names are most often a town and its country, and two bare nouns part of a list.
    if is_name == has_name and not tree.dependents(word, "det"):
        return None
    return (own, other) if is_name and not has_name else (other, own)


def _bare(tree: Tree, noun: int, avoiding: int) -> tuple[int, int]:
    """A noun's phrase without its titles, and without what a comma adds."""
    start, end = noun_span(tree, noun, avoiding)
    titles = [one for one in tree.labelled(noun, "nmod:desc") if one < noun]
    start = max([start, *(tree.last[one] + 1 for one in titles)])
    for child in tree.children[noun]:
        if child > noun and (tree.upos[noun] == "PROPN" or tree.is_set_off(child)):
            # "Of" may go on with a name, as in "Bank of Spain". Another preposition only places it.
            is_placing = (
                tree.relations[child] == "nmod"
                and tree.words[tree.first[child]] not in tree.lexicon.belonging
            )
            if tree.relations[child] in ("acl", "appos", "conj", "parataxis") or (
                titles and is_placing
            ):
                end = min(end, tree.first[child])
    return tidied(tree, start, end, noun)


def named_event(tree: Tree, proposition: Proposition) -> Triple | None:
    """ "Norvik | acquires | Delmar", in the present, since a noun has no tense."""
    noun, doer, thing = (
        proposition.predicate,
        proposition.argument("ARG0"),
        proposition.argument("ARG1"),
    )
    if (
        not (doer and thing and proposition.sense)
        or proposition.argument("ARGM-LVB")
        or tree.dependents(noun, "cop")
    ):
        return None
    for one in (doer, thing):
        # A noun before the event's, as in "copyright notice", only says what kind it is.
        is_kind = tree.relations[one.head] in ("compound", "amod") or one.head == noun
        if is_kind or not tree.first[noun] <= one.head <= tree.last[noun]:
            return None
    if not tree.grammar.rewords:
        return None
    verb, *particles = proposition.sense.partition(".")[0].split("_")
    if proposition.sense not in lexicon.senses_of(verb, "VERB", particles):
        return None
    (subject, _), (object_, preposition) = (_unmarked(tree, one) for one in (doer, thing))
    subject, object_ = as_subject(tree, subject), as_subject(tree, object_)
    is_one = is_singular(tree, doer.head) and subject.lower() not in tree.lexicon.plural_pronouns
    relation = " ".join([tree.grammar.present(verb, is_one), *particles, *preposition])
    others = (one for one in proposition.arguments if one not in (doer, thing))
    further = tuple((one.role, one.text) for one in others if one.start > noun)
    mentions = [tree.mention(one.head, bool(one.conjuncts)) for one in (doer, thing)]
    return Triple(
        subject,
        relation,
        object_,
        further,
        proposition,
        mentions[0],
        mentions[1],
        time_of(tree, proposition.arguments),
    )


def as_subject(tree: Tree, owner: str) -> str:
    """Who buys in "her plan to buy it" is "she"."""
    return tree.lexicon.owners.get(owner.lower(), owner)


def _unmarked(tree: Tree, argument: Argument) -> tuple[str, list[str]]:
    """Its text without a possessive or a preposition, and a preposition that a verb would keep."""
    start, last, words = (
        after_markers(tree, argument.head, argument.start),
        argument.end - 1,
        tree.lexicon,
    )
    end = argument.end - (tree.relations[last] == "case" and last > start)
    kept = tree.words[argument.start : start]
    return tree.text(start, end), [
        one for one in kept if one not in words.belonging and one not in words.agent_markers
    ]
