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
from ips_allennlp.propositions.features import PLURAL, SINGULAR
from ips_allennlp.propositions.naming import mention_of, with_names, with_owner
from ips_allennlp.propositions.tree import Tree

_BE = "be.01"
_DESCRIBING = ("appos", "nmod:desc")
# Below these confidences, half or more of the appositions in news were misparses.
_LEAST, _LEAST_WITH_A_NAME = 0.7, 0.4
_DASHES = frozenset("-–—")
Part = tuple[int, tuple[int, int]]


def descriptions(clauses: Clauses) -> Iterator[Triple]:
    """ "Ruiz | is | the mayor", from "Ruiz, the mayor", "the mayor, Ruiz" or "Mayor Ruiz"."""
    tree = clauses.tree
    for word, label in enumerate(tree.labels):
        if label not in _DESCRIBING or (pair := described(tree, word)) is None:
            continue
        (name, name_span), (what, what_span) = pair
        stance = stance_of(clauses[tree.heads[word]].around).reported().because("apposition", "")
        chance, is_one = round(tree.confidences[word], 3), is_singular(tree, what)
        verb = tree.grammar.copula(is_one)
        if not is_one and (others := tree.dependents(name, "conj")):
            name_span = name_span[0], _bare(tree, others[-1], -1)[1]
        elif not is_one and tree.relations[name_span[1] : name_span[1] + 1] == ["cc"]:
            # The rest of the list hangs elsewhere, and one of its names is not all of them.
            continue
        who = argument_at(tree, "ARG1", _BE, name, name_span, chance)
        role = argument_at(tree, "ARG2", _BE, what, what_span, chance)
        proposition = Proposition(
            *(what, verb, "be", _BE, sense_gloss(_BE), VERB, False, None, None, None, chance),
            *(*tree.characters(what, what + 1), (who, role), stance.status, stance.source),
            reasons=stance.reasons,
        )
        mention, post = tree.mention(name) if is_one else mention_of(tree, who), role.resolved
        if mention and mention.employer and tree.lemmas[what] in tree.lexicon.posts:
            post = with_owner(tree, mention.employer, role.text)
        named = mention, None, None, who.resolved, post
        yield Triple(who.text, verb, role.text, (), proposition, *named)


def described(tree: Tree, word: int) -> tuple[Part, Part] | None:
    """A name and its description, each as head and span, if `word` is an apposition or a title."""
    head, label = tree.heads[word], tree.labels[word]
    if label not in _DESCRIBING or not _may_describe(tree, word, head):
        return None
    # After "tea and gin, a spirit", one thing describes only the last of several.
    if SINGULAR in tree.features[word] and determiner(tree, word) in tree.lexicon.indefinite:
        head = max([one for one in tree.dependents(head, "conj") if one < word], default=head)
    (start, end), other = _bare(tree, word, -1), (head, _bare(tree, head, word))
    if label == "nmod:desc":
        title = tree.words[word].rstrip(".")
        is_title = word < head and len(title) > 1 and title not in tree.lexicon.forms_of_address
        is_of_a_name = is_title and tree.upos[head] == "PROPN"
        # The words of "Attorney General" may each hang from the name.
        while (
            start
            and tree.heads[start - 1] == head
            and tree.labels[start - 1] in ("compound", "nmod:desc")
        ):
            start = tree.first[start - 1]
        return (other, (word, (start, min(end, head)))) if is_of_a_name else None
    if not _is_an_apposition(tree, word, head):
        return None
    own = word, (start, end)
    return (own, other) if _is_a_name(tree, word) and not _is_a_name(tree, head) else (other, own)


def _may_describe(tree: Tree, word: int, head: int) -> bool:
    if not (tree.grammar.rewords and tree.upos[word] in NOUNS and tree.upos[head] in NOUNS):
        return False
    # "The Lease, Section 4" and "the Licence, Version 2" each name one thing.
    is_numbered = any(tree.upos[one] == "NUM" for one in tree.dependents(word, "flat", "dep"))
    has_colon = ":" in tree.words[min(word, head) : max(word, head)]
    # A term that is defined in brackets hangs from any noun before it, such as an address.
    # The "SUV" of "300 utility vehicles (SUV)" is a term too, and no name of those 300.
    is_a_term = "(" in tree.words[head:word] and (
        tree.lexicon.quotes.any_of(tree.words[word + 1 : word + 2])
        or tree.dependents(head, "nummod")
        or (tree.upos[head] == "NOUN" and tree.sentence.tokens[word].isupper())
        or any(tree.upos[one] == "PROPN" and one < word for one in tree.dependents(head, "appos"))
    )
    return not (is_numbered or has_colon or is_a_term or tree.dependents(word, "case", "nummod"))


def _is_a_name(tree: Tree, noun: int) -> bool:
    """ "Director Ana Pohl" is one, though its head is a title."""
    return any(tree.upos[one] == "PROPN" for one in (noun, *tree.dependents(noun, "flat")))


def _is_an_apposition(tree: Tree, word: int, head: int) -> bool:
    is_name, has_name, start = _is_a_name(tree, word), _is_a_name(tree, head), tree.first[word]
    is_unsure = tree.confidences[word] < (_LEAST_WITH_A_NAME if is_name or has_name else _LEAST)
    if is_unsure and tree.is_set_off(word):
        return False
    # What follows a date or a dash is as often about the whole clause, and "a move" always is.
    if word > head and tree.lemmas[word] in tree.lexicon.summing_up:
        return False
    is_dashed = not _DASHES.isdisjoint(tree.words[start - 1 : start + 1])
    if tree.words[head] in tree.lexicon.periods or (is_dashed and not (is_name or has_name)):
        return False
    # A title with its own name, after another name, is the next of a list.
    names = [one for one in tree.dependents(word, "appos") if tree.upos[one] == "PROPN"]
    if has_name and not all(map(tree.is_set_off, names)):
        return False
    # In "rivals, notably Orion", one is not all of them. Nor is a time "the top gainer".
    is_one_of = PLURAL in tree.features[head] and SINGULAR in tree.features[word] and not has_name
    is_an_example = tree.lexicon.exemplifying.any_of(tree.words[start:word])
    if is_an_example or (is_one_of and not tree.dependents(word, "conj")):
        return False
    if has_name and tree.dependents(head, "nummod") and tree.first[head] < head < word:
        return False
    # Two bare names are most often a town and its country, and two bare nouns part of a list.
    return is_name != has_name or bool(tree.dependents(word, "det"))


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


def named_event(tree: Tree, event: Proposition) -> Triple | None:
    """ "Norvik | acquires | Delmar", in the present, since a noun has no tense."""
    doer, thing, noun = event.argument("ARG0"), event.argument("ARG1"), event.predicate
    if not (doer and thing and event.sense and _is_about(tree, event, (doer.head, thing.head))):
        return None
    verb, *particles = event.sense.partition(".")[0].split("_")
    if event.sense not in lexicon.senses_of(verb, "VERB", particles):
        return None
    (subject, _, whose), (object_, preposition, whom) = (
        _unmarked(tree, doer),
        _unmarked(tree, thing),
    )
    # "Its stake in Orion" tells of no staking, but "its bid for Orion" is known to be an event.
    if preposition and verb == tree.lemmas[noun] and verb not in tree.lexicon.of_nouns:
        return None
    is_one = is_singular(tree, doer.head) and subject.lower() not in tree.lexicon.plural_pronouns
    relation = " ".join([tree.grammar.present(verb, is_one), *particles, *preposition])
    others = [one for one in event.arguments if one not in (doer, thing) and one.start > noun]
    further, time = tuple((one.role, one.text) for one in others), time_of(tree, event.arguments)
    who, what = mention_of(tree, doer), mention_of(tree, thing)
    names = whose, whom, tuple(one.resolved for one in others)
    return Triple(subject, relation, object_, further, event, who, what, time, *names)


def _is_about(tree: Tree, event: Proposition, parties: tuple[int, int]) -> bool:
    """A noun before the event's, as in "copyright notice", only says what kind it is."""
    noun = event.predicate
    has_verb = event.argument("ARGM-LVB") or tree.dependents(noun, "cop")
    is_inside = all(tree.first[noun] <= one <= tree.last[noun] and one != noun for one in parties)
    is_a_kind = any(tree.relations[one] in ("compound", "amod") for one in parties)
    return tree.grammar.rewords and is_inside and not (has_verb or is_a_kind)


def as_subject(tree: Tree, owner: str) -> str:
    """Who buys in "her plan to buy it" is "she"."""
    is_an_acronym = owner.isupper() and not tree.text(0, tree.size).isupper()
    return owner if is_an_acronym else tree.lexicon.owners.get(owner.lower(), owner)


def _unmarked(tree: Tree, argument: Argument) -> tuple[str, list[str], str | None]:
    """Its text without a possessive or a preposition, one that a verb would keep, and its names."""
    start, last = after_markers(tree, argument.head, argument.start), argument.end - 1
    end = argument.end - (tree.relations[last] == "case" and last > start)
    dropped = tree.lexicon.belonging | tree.lexicon.agent_markers
    kept = [one for one in tree.words[argument.start : start] if one not in dropped]
    resolved = with_names(tree, start, end) if end - start > 1 else None
    return as_subject(tree, tree.text(start, end)), kept, resolved
