"""Whose something is, where the text leaves that unsaid: profits, an economy, a post."""

from overrides import overrides

from ips_allennlp.core.names import PERSON, PLACE
from ips_allennlp.entities._clashes import Judge
from ips_allennlp.entities._context import Context
from ips_allennlp.entities._entity import Entity, Reference
from ips_allennlp.entities._firms import in_focus, is_surely_a_firm
from ips_allennlp.entities._syntax import origins
from ips_allennlp.entities._words import words_of
from ips_allennlp.entities.names import is_a_place, parts_of
from ips_allennlp.lexicon import is_common_word
from ips_allennlp.propositions import Tree

# A country is looked for in this many sentences before.
_REACH = 3


class _AsAnOwner(Judge):
    """An owner need not agree with what it owns."""

    @overrides
    def allows(self, entity: Entity) -> bool:
        return True


def may_be_owned(one: Reference) -> bool:
    return _owners_kind(one) is not None


def owner_of(context: Context, one: Reference) -> Entity | None:
    """Whose the "profits" of "Profits rose" are, or the "exports" of "Exports rose"."""
    tree, kind = one.tree, _owners_kind(one)
    if kind is None or one.word != one.head or not _says_not_whose(tree, one.head):
        return None
    if kind == "country":
        return _the_country(context, one)
    # "The sale" is an event, and "the shares" may be any that were spoken of.
    is_one = kind == "any" and not tree.dependents(one.head, "amod", "compound")
    is_bare = is_one or not tree.dependents(one.head, "det")
    return _the_firm(context, one) if is_bare and one.relation == "nsubj" else None


def employer_of(context: Context, one: Reference) -> Entity | None:
    """Whose "chief executive Ana Pohl" is."""
    tree, head = one.tree, one.head
    if one.entity.likely_type != PERSON:
        return None
    beside = tree.labelled(head, "nmod:desc", "appos")
    beside += [tree.heads[head]] * (one.relation == "appos")
    posts = [own for own in beside if tree.lemmas[own] in tree.lexicon.posts]
    if not posts or tree.labelled(head, "nmod", "nmod:poss", "compound"):
        return None
    return _the_firm(context, one) if _says_not_whose(tree, posts[0]) else None


def _says_not_whose(tree: Tree, noun: int) -> bool:
    if tree.dependents(noun, "nummod", "acl", "conj") or tree.labelled(noun, "nmod", "nmod:poss"):
        return False
    return not any(_is_a_name(tree, word) for word in range(tree.first[noun], noun))


def _is_a_name(tree: Tree, word: int) -> bool:
    """A sentence's first word has its capital in any case."""
    token = tree.sentence.tokens[word]
    is_plain = tree.upos[word] == "DET" or (tree.upos[word] != "PROPN" and is_common_word(token))
    return token != token.lower() and not (word == 0 and is_plain)


def _owners_kind(one: Reference) -> str | None:
    known, words = words_of(one.tree.language).belongings, one.tree.words
    forms = " ".join(words[one.head - 1 : one.head + 1]), words[one.head], one.noun
    return next((known[form] for form in forms if form in known), None)


def _the_firm(context: Context, one: Reference) -> Entity | None:
    judge = _AsAnOwner(context, one)
    firm = in_focus(judge)
    if not (firm and is_surely_a_firm(judge, firm)):
        return None
    if is_common_word(firm.names[0].key) and not parts_of(firm.names[0].text).legal_form:
        return None
    named = (own.entity for own in context.here.values() if own.name)
    return None if any(own.may_be_a_firm and own is not firm for own in named) else firm


def _the_country(context: Context, one: Reference) -> Entity | None:
    """The only one that has lately been spoken of, by its name or as in "Japanese"."""
    recent = [
        *context.since(one.sentence - _REACH),
        *(own for own in context.here.values() if own.name),
    ]
    places = {own.entity for own in recent if own.entity.names and own.entity.likely_type == PLACE}
    if len(places) != 1 or not is_a_place((place := places.pop()).names[0].text):
        return None
    nations = [nation for own in recent for nation in origins(own.tree, own.head, own.head)]
    weight, firm = place.mentions + len(nations), context.main_firm
    is_its_topic = weight > max(1, firm.mentions if firm else 0)
    return place if is_its_topic and all(place.is_from({own}) for own in nations) else None
