"""Triples that no verb of the sentence states: appositions, titles and events named by nouns."""

from collections.abc import Iterator

from ips_allennlp import lexicon
from ips_allennlp.languages.en._clauses import determiner
from ips_allennlp.languages.en._subjects import as_subject, noun_span
from ips_allennlp.languages.en._voice import third_person
from ips_allennlp.languages.en.statuses import Statuses
from ips_allennlp.lexicon.glosses import sense_gloss
from ips_allennlp.propositions import NOUN, VERB, Argument, Proposition, Triple
from ips_allennlp.propositions.building import argument_at
from ips_allennlp.propositions.conjuncts import after_markers
from ips_allennlp.propositions.spans import trimmed
from ips_allennlp.propositions.tree import Tree

_BE = "be.01"
# These only address a person, and say nothing of what the person is.
FORMS_OF_ADDRESS = set("mr mrs ms miss mx dr prof sir madam messrs st saint".split())
_ADDITIONS = ("acl", "appos", "conj", "parataxis")
_NOUNS = ("NOUN", "PROPN")


def descriptions(tree: Tree, statuses: Statuses) -> Iterator[Triple]:
    """ "Ruiz | is | the mayor", from "Ruiz, the mayor", "the mayor, Ruiz" or "Mayor Ruiz"."""
    for word in range(tree.size):
        if (pair := described(tree, word)) is None:
            continue
        (name, name_span), (what, what_span) = pair
        stance = statuses.granted(tree.heads[word])
        confidence = round(tree.confidences[word], 3)
        arguments = (
            argument_at(tree, "ARG1", _BE, name, name_span, confidence),
            argument_at(tree, "ARG2", _BE, what, what_span, confidence),
        )
        verb = "are" if tree.tag(what) in ("NNS", "NNPS") else "is"
        start_char, end_char = tree.characters(what, what + 1)
        proposition = Proposition(
            predicate=what,
            text=verb,
            lemma="be",
            sense=_BE,
            gloss=sense_gloss(_BE),
            kind=VERB,
            negated=False,
            negation=None,
            modal=None,
            context=None,
            confidence=confidence,
            start_char=start_char,
            end_char=end_char,
            arguments=arguments,
            status=stance.status,
            source=stance.source,
        )
        yield Triple(
            arguments[0].text, verb, arguments[1].text, (), proposition, tree.mention(name)
        )


Part = tuple[int, tuple[int, int]]


def described(tree: Tree, word: int) -> tuple[Part, Part] | None:
    """A name and its description, each as head and span, if `word` is an apposition or a title."""
    head, label = tree.heads[word], tree.labels[word]
    if label not in ("appos", "nmod:desc") or tree.upos[word] not in _NOUNS:
        return None
    if tree.upos[head] not in _NOUNS or tree.dependents(word, "case", "nummod"):
        return None
    # "The Lease, Section 4" and "the Licence, Version 2" each name one thing.
    if any(tree.upos[one] == "NUM" for one in tree.dependents(word, "flat", "dep")):
        return None
    if ":" in tree.words[min(word, head) : max(word, head)]:
        return None
    conjuncts = [one for one in tree.dependents(head, "conj") if one < word]
    # After "tea and gin, a spirit", one thing describes only the last of several.
    if conjuncts and tree.tag(word) == "NN" and determiner(tree, word) in ("a", "an"):
        head = conjuncts[-1]
    own, other = (word, _bare(tree, word, -1)), (head, _bare(tree, head, word))
    if label == "nmod:desc":
        is_title = word < head and tree.words[word].rstrip(".") not in FORMS_OF_ADDRESS
        return (other, own) if is_title and tree.upos[head] == "PROPN" else None
    is_name, has_name = (tree.upos[one] == "PROPN" for one in (word, head))
    # Two bare names are most often a town and its country, and two bare nouns part of a list.
    if is_name == has_name and not tree.dependents(word, "det"):
        return None
    return (own, other) if is_name and not has_name else (other, own)


def _bare(tree: Tree, noun: int, avoiding: int) -> tuple[int, int]:
    """A noun's phrase without its titles, and without what a comma adds."""
    start, end = noun_span(tree, noun, avoiding)
    has_title = False
    for child in tree.children[noun]:
        if child < noun and tree.labels[child] == "nmod:desc":
            start, has_title = max(start, tree.last[child] + 1), True
        is_added = tree.upos[noun] == "PROPN" or tree.is_set_off(child)
        # "Of" may go on with a name, as in "Bank of Spain". Another preposition only places it.
        is_placing = tree.relations[child] == "nmod" and tree.words[tree.first[child]] != "of"
        is_apart = tree.relations[child] in _ADDITIONS or (has_title and is_placing)
        if is_added and child > noun and is_apart:
            end = min(end, tree.first[child])
    start, end = min(start, noun), max(end, noun + 1)
    return trimmed(tree, start, end, start, end, noun, noun)


def named_event(tree: Tree, proposition: Proposition) -> Triple | None:
    """ "Norvik | acquires | Delmar", in the present, since a noun has no tense."""
    doer, thing = proposition.argument("ARG0"), proposition.argument("ARG1")
    if proposition.kind != NOUN or not (doer and thing and proposition.sense):
        return None
    verb, *particles = proposition.sense.partition(".")[0].split("_")
    is_verbs = proposition.sense in lexicon.senses_of(verb, "VERB", particles)
    inside = range(tree.first[proposition.predicate], tree.last[proposition.predicate] + 1)
    has_verb = proposition.argument("ARGM-LVB") or tree.dependents(proposition.predicate, "cop")
    if not is_verbs or has_verb or doer.head not in inside or thing.head not in inside:
        return None
    # A noun before the event's, as in "copyright notice", only says what kind it is.
    is_kind = any(tree.relations[one.head] in ("compound", "amod") for one in (doer, thing))
    if is_kind or proposition.predicate in (doer.head, thing.head):
        return None
    (subject, _), (object_, preposition) = (_unmarked(tree, one) for one in (doer, thing))
    subject = as_subject(subject)
    is_plural = subject in ("I", "you", "we", "they") or tree.tag(doer.head) in ("NNS", "NNPS")
    relation = " ".join([verb if is_plural else third_person(verb), *particles, *preposition])
    others = (one for one in proposition.arguments if one not in (doer, thing))
    further = tuple((one.role, one.text) for one in others if one.start > proposition.predicate)
    mentions = (tree.mention(one.head, bool(one.conjuncts)) for one in (doer, thing))
    return Triple(subject, relation, object_, further, proposition, *mentions)


def _unmarked(tree: Tree, argument: Argument) -> tuple[str, list[str]]:
    """Its text without a possessive or a preposition, and a preposition that a verb would keep."""
    start = after_markers(tree, argument.head, argument.start)
    end = argument.end - (tree.tag(argument.end - 1) == "POS" and argument.end - 1 > start)
    kept = [word for word in tree.words[argument.start : start] if word not in ("of", "by")]
    return tree.text(start, end), kept
