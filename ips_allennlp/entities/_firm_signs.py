"""What shows a name to be a firm's, whichever type the model gave it.

Many firms have the name of a person or a town, and the model sees only one sentence.
"""

from ips_allennlp.core.names import ORGANISATION, PERSON, PLACE
from ips_allennlp.entities._syntax import is_an_actor, is_an_apposition, owner_in_its_clause
from ips_allennlp.entities._words import listed, words_of
from ips_allennlp.entities.names import is_coined, parts_of
from ips_allennlp.languages import ENGLISH
from ips_allennlp.languages.nouns import in_english
from ips_allennlp.propositions import ROOT, Tree


def is_shown_to_be_a_firm(tree: Tree, head: int, start: int, text: str, kind: str | None) -> bool:
    """`text` is the bare name, which begins at `start`, and `kind` is the model's type for it."""
    known, (_, words, legal_form) = words_of(ENGLISH), parts_of(text)
    may_be_someone = words[0] in listed("given_names")
    for noun in _describing(tree, head, start):
        if noun in known.firms and not (noun in known.also_people and may_be_someone):
            return True
    if kind in (PERSON, ORGANISATION) and known.of_firms.keys() & tree.words_under(head, "amod"):
        return True
    # A town may end in what is also a legal form, such as "Spa".
    if legal_form and kind in (None, PERSON):
        return True
    if kind in (PERSON, PLACE) and len(words) > 1 and words[-1] in known.trades:
        return not may_be_someone
    is_the_subject = tree.language == ENGLISH and tree.relations[head] == "nsubj"
    if kind == PERSON and is_the_subject and _is_told_of_as_a_thing(tree, head):
        return True
    # A city may have a chief executive too.
    return (kind in (None, PERSON) or is_coined(text)) and _has_an_officer(tree, head)


def _describing(tree: Tree, head: int, start: int) -> list[str]:
    """The nouns of "the insurer Marenza" and of "Marenza, an insurer", in English."""
    before = start - 1
    is_beside = start > 0 and (before in (head, tree.heads[head]) or tree.heads[before] == head)
    nouns = [before] * is_beside
    nouns += (one for one in tree.dependents(head, "appos") if is_an_apposition(tree, one))
    nouns += [tree.heads[head]] * is_an_apposition(tree, head)
    return [_noun(tree, one) for one in nouns if tree.upos[one] == "NOUN"]


def _is_told_of_as_a_thing(tree: Tree, subject: int) -> bool:
    """As in "Ann Marenza, which sells hats, grew" and "Ann Marenza cut its staff"."""
    clauses = tree.labelled(subject, "acl:relcl")
    owners = (word for word in range(subject, tree.size) if tree.words[word] == "its")
    return any("which" in tree.words_under(one, "nsubj") for one in clauses) or any(
        is_an_actor(tree, one) and owner_in_its_clause(tree, one) == subject for one in owners
    )


def _has_an_officer(tree: Tree, head: int) -> bool:
    """As in "Marenza's chief executive" and "executives at Marenza"."""
    noun, known = tree.heads[head], words_of(ENGLISH)
    if noun == ROOT or _noun(tree, noun) not in known.officers:
        return False
    # In "Kim's chairman of the inquiry", it is the inquiry that has one.
    owners = tree.dependents(noun, "nmod", "compound")
    owners = [one for one in owners if one > noun or tree.upos[one] == "PROPN" or one == head]
    links = tree.words_under(head, "case") if head > noun else []
    return owners == [head] and all(one in known.officer_links for one in links)


def _noun(tree: Tree, word: int) -> str:
    return in_english(tree.lemmas[word], tree.words[word], tree.language)
