"""Why a proper name cannot be another name of an entity."""

from ips_allennlp.core.names import ORGANISATION, OTHER, PERSON, PLACE
from ips_allennlp.entities._entity import Entity, Reference
from ips_allennlp.entities._proper_names import ProperName
from ips_allennlp.entities._spelling import adds_a_kind, are_at_odds
from ips_allennlp.entities._words import NameWords, words_of
from ips_allennlp.entities.names import is_a_place, parts_of


def in_name(one: Reference, entity: Entity) -> bool:
    name, known = one.name, words_of(one.tree.language)
    if name is None or not entity.names or (entity.names[0].text == name.text and not name.title):
        return False
    if any(are_at_odds(name.text, own.text) for own in entity.names):
        return True
    # What is named after a thing is another thing: "Norvane South America", "Wembley Stadium".
    fullest = entity.names[0]
    # "Mrs Hale" is as often the wife of the Hale who was named.
    if name.is_by_marriage and not entity.sex:
        return True
    if _is_its_product(name, entity):
        return True
    if _follows_a_joiner(name, fullest.words, known) and not entity.has_key(name.key):
        return True
    if not set(fullest.words) < set(name.words) or adds_a_kind(fullest.words, name.words):
        return False
    added = [word for word in name.words if word not in fullest.words]
    if PERSON in (name.likely_type, entity.likely_type) and not opens_a_bodys_name(name, entity):
        return name.likely_type != PERSON
    if len(added) > 1 or is_a_place(fullest.text):
        return True
    return any(
        word.isdigit() or word in known.sites or word in known.regions or is_a_place(word)
        for word in added
    )


def in_being_whole(one: Reference, entity: Entity) -> bool:
    """A name that is known to be whole is not short for a longer one."""
    name = one.name
    if name is None or not entity.names or PERSON in (name.likely_type, entity.likely_type):
        return False
    short, long = sorted((name, entity.names[0]), key=lambda own: len(own.words))
    if not set(short.words) < set(long.words):
        return False
    # "Orwin Foods" is a unit of "Orwin Ltd".
    wholes = [name] if short is name else entity.names
    if any(own.words == short.words and parts_of(own.text).legal_form for own in wholes):
        return True
    if short is name:
        is_acting = one.relation == "nsubj" or one.tree.labels[one.head] == "nmod:poss"
        return is_a_place(name.text) and not (is_acting or entity.has_key(name.key))
    # Only a headline and its first sentence have the short form before the full one.
    is_settled = entity.mentions > 1 and entity.sentence > 1
    return is_settled and not adds_a_kind(short.words, long.words)


def _is_its_product(name: ProperName, entity: Entity) -> bool:
    """Whether one of the two is a firm's name, and the other a thing's that begins with it."""
    pairs = (name.words, name.type), (entity.names[0].words, entity.type)
    (short, its_type), (long, other_type) = sorted(pairs, key=lambda one: len(one[0]))
    goes_on = short == long[: len(short)] != long and not adds_a_kind(short, long)
    return goes_on and (its_type, other_type) == (ORGANISATION, OTHER)


def _follows_a_joiner(name: ProperName, long: tuple[str, ...], known: NameWords) -> bool:
    """As "Spain" does in "Bank of Spain"."""
    short, before = name.words, long[: -len(name.words)]
    is_a_person = name.likely_type == PERSON and len(short) == 1
    return (
        long[len(before) :] == short
        and not is_a_person
        and any(map(known.joiners.__contains__, before))
    )


def in_the_users_names(one: Reference, entity: Entity) -> bool:
    """The user's name for a short form is not that of a fuller name which is at odds with it."""
    name = one.name
    if name is None or not entity.names or name.users == entity.users_name:
        return False
    if name.users and entity.users_name:
        return True
    pair = (name, entity.names[0]) if name.users else (entity.names[0], name)
    users = name.users or entity.users_name or ""
    return len(pair[0].words) < len(pair[1].words) and are_at_odds(users, pair[1].text)


def opens_a_bodys_name(name: ProperName, entity: Entity) -> bool:
    """Whether one of the two is an organisation's first word, whatever it was taken for."""
    if not entity.names or entity.is_surely_a_person:
        return False
    short, long = sorted((name, entity.names[0]), key=lambda one: len(one.words))
    kinds = (name.type, entity.type) if short is name else (entity.type, name.type)
    is_first = short.is_a_bare_word and short.words == long.words[:1] != long.words
    if kinds[0] == PERSON and short.has_a_given_name and not adds_a_kind(short.words, long.words):
        return False
    return is_first and kinds[1] == ORGANISATION and kinds[0] not in (PLACE, None)
