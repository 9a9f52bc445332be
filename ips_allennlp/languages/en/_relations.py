"""The words of a triple's relation: "never paid", "will pick up", "refused to pay"."""

from ips_allennlp.languages.en._clauses import Clause, spelled
from ips_allennlp.languages.en._statements import particles_of
from ips_allennlp.languages.en._voice import active
from ips_allennlp.propositions import Argument, Proposition
from ips_allennlp.propositions.tree import Tree

_PLURAL_PRONOUNS = {"i", "you", "we", "they", "me", "us", "them"}
_FORMS_OF_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}
_CORRELATIVES = ("neither", "nor")
# A participle on a noun mostly says what was done to it. These say how it is.
_STATES = {"call", "name", "know", "title", "entitle", "base", "locate", "situate", "relate"}
_STATES |= {"associate", "attach", "contain", "include", "require", "need", "use", "own", "involve"}
_FORMS_OF_BE = (("were", "was"), ("are", "is"))
# "They hardly used it" is far from "they used it".
_WEAKENING_ADVERBS = {"hardly", "barely", "scarcely", "rarely", "seldom", "almost", "nearly"}


def helpers_of(tree: Tree, proposition: Proposition, clause: Clause) -> set[int]:
    """The auxiliaries and adverbs that go into the relation."""
    helpers = set(clause.helpers)
    for argument in proposition.arguments:
        is_weakening = argument.text.lower() in _WEAKENING_ADVERBS
        if is_weakening or argument.role in ("ARGM-MOD", "ARGM-NEG"):
            helpers.update(range(argument.start, argument.end))
    return helpers


def relation_of(
    tree: Tree,
    proposition: Proposition,
    clause: Clause,
    subject: Argument | None,
    *,
    is_agent: bool,
    is_denied: bool,
) -> tuple[str, set[int]]:
    """The relation, and the positions of its words.

    `is_agent` says that the subject follows the "by" of a passive, which is then made active.

    `is_denied` asks for a "not" that the verb's own words may lack.
    """
    verb = proposition.predicate
    helpers = helpers_of(tree, proposition, clause)
    correlatives = {word for word in helpers if tree.words[word] in _CORRELATIVES}
    helpers -= correlatives
    if subject is not None and is_agent:
        helpers.update(word for word in tree.dependents(verb, "mark") if tree.words[word] == "to")
    else:
        helpers.update(_leading_verbs(tree, clause, subject))
    group = sorted({*helpers, verb})
    words = [spelled(tree, [word]) for word in group]
    place = group.index(verb)
    if subject is not None and is_agent:
        is_singular = _is_singular(tree, subject.head)
        words[: place + 1] = active(words[:place], words[place], tree.lemma(verb), is_singular)
    elif subject is not None and is_reduced(tree, clause):
        is_state = tree.lemma(verb) in _STATES
        words.insert(0, _FORMS_OF_BE[is_state][_is_singular(tree, subject.head)])
        group.insert(0, verb)
    is_denied = is_denied or bool(correlatives) or proposition.negation in ("without", "not")
    is_denied = is_denied and "cannot" not in words
    if is_denied and not {"not", "never"}.intersection(words):
        words = _denied(tree, group[0], words) if not is_agent else ["not", *words]
    marked = [one.head for one in proposition.arguments if one.role == "C-V"]
    # A word of an idiom that is also in a numbered role is said only there.
    numbered = [one for one in proposition.arguments if one.role[3:].isdigit()]
    for word in particles_of(tree, verb, proposition.sense, marked):
        is_said = any(one.start <= word < one.end for one in numbered)
        if tree.labels[word] == "compound:prt" or not is_said:
            words.append(tree.words[word])
    return " ".join(words).replace("can not", "cannot"), set(group)


def is_reduced(tree: Tree, clause: Clause) -> bool:
    """Whether it is a passive on a noun, without an auxiliary: "a car built in Turin"."""
    has_auxiliary = any(tree.relations[word] == "aux" for word in clause.helpers)
    return clause.is_passive and not has_auxiliary and tree.labels[clause.head] == "acl"


def _denied(tree: Tree, first: int, words: list[str]) -> list[str]:
    """Adds a "not" to the verb group that begins at the word `first`."""
    tag = tree.tag(first)
    if tag not in _FORMS_OF_DO and tag != "MD":
        return ["not", *words]
    if tree.upos[first] == "AUX" or tree.lemma(first) == "be":
        return [words[0], "not", *words[1:]]
    return [_FORMS_OF_DO.get(tag, "do"), "not", tree.lemma(first), *words[1:]]


def _leading_verbs(tree: Tree, clause: Clause, subject: Argument | None) -> list[int]:
    """The "refused to" of "they refused to pay", without which the triple would say they paid.

    Where the infinitive has another subject, as in "they asked us to pay", it is only the "to".
    """
    found: list[int] = []
    word = clause.head
    while True:
        if tree.relations[word] == "conj" and not tree.dependents(word, "nsubj", "aux", "cop"):
            if tree.tag(word) != tree.tag(tree.heads[word]):
                return found
            word = tree.heads[word]
        found += (
            mark for mark in tree.dependents(word, "mark") if tree.words[mark] in ("to", "na")
        )
        governor = tree.heads[word]
        if tree.relations[word] != "xcomp" or tree.dependents(governor, "obj", "iobj"):
            return found
        if subject is not None and governor < subject.head < word:
            return found
        found += [governor, *tree.dependents(governor, "cop", "compound")]
        found += clause.at(governor).helpers
        found += (one for one in tree.dependents(governor, "advmod") if tree.words[one] == "yet")
        word = governor


def _is_singular(tree: Tree, head: int) -> bool:
    return tree.tag(head) not in ("NNS", "NNPS") and tree.words[head] not in _PLURAL_PRONOUNS
