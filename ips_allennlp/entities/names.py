"""Which names of a collection are one entity. All of it is pure, and needs only strings."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.names import ORGANISATION, OTHER, PERSON, PLACE
from ips_allennlp.entities._words import folded, listed, words_of
from ips_allennlp.lexicon import is_word

# A name with its type, which is None where that is not known.
Typed = tuple[str, str | None]

_WORD = re.compile(r"&|[^\s.,;:!?&()\[\]\"“”„«»/_\-‐-―]+")
_ACRONYM = re.compile(r"(?:[A-Z][.&]? ?){2,8}")
# The type of a bare word decides only where no fuller name has one.
BARE_WORDS_VOTE = 0.01


class Joined(NamedTuple):
    """An entity of a collection. Its `id` is its name's key, and tells it from any namesake."""

    id: str
    name: str
    type: str | None


class Parts(NamedTuple):
    """A name's folded words, between its form of address and its legal form."""

    address: str
    words: tuple[str, ...]
    legal_form: str


@lru_cache(1 << 14)
def parts_of(name: str) -> Parts:
    known, words = words_of(), _words(name)
    address = legal_form = ""
    while len(words) > 1 and (words[0] in known.articles or words[0] in known.addresses):
        first = words.pop(0)
        address = address or first * (first in known.addresses)
    while len(words) > 1 and (
        words[-1] in known.legal_forms or (legal_form and words[-1] in ("&", "and"))
    ):
        last = words.pop()
        legal_form = last if last in known.legal_forms else legal_form
    # "Hardy's profits" does not show whether the firm is Hardy or Hardy's.
    words[-1] = words[-1].removesuffix("'s") or words[-1]
    return Parts(address, tuple("and" if word == "&" else word for word in words), legal_form)


def _words(name: str) -> list[str]:
    """Initials in a row are one word, so that "U. N." is "UN"."""
    words: list[str] = []
    follows_an_initial = False
    for word in _WORD.findall(folded(name)) or name.split() or [name or " "]:
        is_an_initial = len(word) == 1 and word.isascii() and word.isalpha()
        if is_an_initial and follows_an_initial:
            words[-1] += word
        else:
            words.append(word)
        follows_an_initial = is_an_initial
    return words


@lru_cache(1 << 14)
def name_key(name: str) -> str:
    """The same for every spelling: without form of address, legal form, case, accents or stops.

    A country or a large city has the key of its English name.
    """
    key = " ".join(parts_of(name).words)
    return words_of().same_as.get(key) or listed("places").get(key, key)


def is_a_place(name: str) -> bool:
    """Whether it is a country, a region or a large city."""
    return name_key(name) in listed("places")


@lru_cache(1 << 14)
def is_coined(name: str) -> bool:
    """Whether it is one bare word that no list has. A model can only guess at its type."""
    address, (word, *more), legal_form = parts_of(name)
    is_known = is_word(word) or word in listed("given_names") or is_a_place(name)
    return not (address or more or legal_form or is_known or is_an_acronym(name))


class Aliases:
    """A user's own names. Each is an entity of its own, which its aliases stand for."""

    def __init__(self, names_by_alias: Mapping[str, str] | None = None) -> None:
        self._by_spelling: dict[Parts, str] = {}
        self._by_key: dict[str, set[str]] = defaultdict(set)
        for alias, name in (names_by_alias or {}).items():
            self.add(alias, name)

    def add(self, alias: str, name: str) -> None:
        """With an empty alias, it only keeps the name from being joined to another."""
        alias, name = " ".join(alias.split()), " ".join(name.split())
        if not name:
            raise InputError(f"the alias '{alias}' has no name")
        for one in filter(None, (name, alias)):
            if (earlier := self._by_spelling.setdefault(parts_of(one), name)) != name:
                raise InputError(f"'{one}' is called both '{earlier}' and '{name}'; keep one")
            self._by_key[name_key(one)].add(name)

    def name_for(self, name: str) -> str | None:
        """By its spelling, or else by its key if only one of the user's names has that."""
        if not self._by_spelling:
            return None
        if own := self._by_spelling.get(parts_of(name)):
            return own
        names = self._by_key.get(name_key(name), ())
        is_clear = len(names) == 1 and not _is_by_marriage(parts_of(name))
        return next(iter(names)) if is_clear else None


class _Group(NamedTuple):
    """The spellings of one key that stand for one thing. `mark` tells it from a namesake."""

    key: str
    type: str | None
    mark: str
    is_the_users: bool


def joined_names(
    counts: Mapping[Typed, int], aliases: Aliases | None = None
) -> dict[Typed, Joined]:
    """The entity of each name, given how often a collection has each. Their order has no effect.

    Spellings of one key are one entity, unless their types or legal forms differ. A short form or
    an acronym is the only entity that could have it, and stays alone if several could.
    """
    users = {pair: aliases.name_for(pair[0]) if aliases else None for pair in counts}
    groups = _groups(counts, users)
    spellings: dict[_Group, Counter[str]] = defaultdict(Counter)
    types: dict[_Group, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for pair, group in groups.items():
        spellings[group][users[pair] or pair[0]] += counts[pair]
    wholes, members = _wholes(spellings), defaultdict(list)
    for group, whole in wholes.items():
        members[whole].append(group)
    for pair, group in groups.items():
        if kind := group.type or pair[1]:
            types[wholes[group]][kind] += counts[pair] * (
                BARE_WORDS_VOTE if is_coined(pair[0]) else 1
            )
    entities, taken = {}, set[str]()
    names = {whole: _usual_name(whole, own, spellings) for whole, own in members.items()}
    keys = Counter(map(name_key, names.values()))
    for whole, name in sorted(names.items(), key=repr):
        kind = max(sorted(types[whole]), key=types[whole].__getitem__, default=None)
        key = name_key(name)
        if keys[key] > 1:
            key = " ".join(_words(name)) + f" ({kind})" * bool(kind)
        while key in taken:
            key += "'"
        taken.add(key)
        entities[whole] = Joined(key, name, kind)
    return {pair: entities[wholes[group]] for pair, group in groups.items()}


def _guessed(pairs: Collection[Typed]) -> Iterator[Typed]:
    """Each coined word, unless a longer name bears its type out, or it is always a place.

    Towns give their names to firms, so a place is not taken for a firm's short form.
    """
    borne_out = {(key, kind) for name, kind in pairs for key in short_keys(name)}
    no_places = {name_key(name) for name, kind in pairs if kind not in (PLACE, None)}
    for name, kind in pairs:
        key = name_key(name)
        if is_coined(name) and key in no_places and (key, kind) not in borne_out:
            yield name, kind


def _groups(pairs: Collection[Typed], users: Mapping[Typed, str | None]) -> dict[Typed, _Group]:
    """A spelling without a type, or without a mark, takes the only one that its key has."""
    groups = {pair: _group(*pair, users[pair]) for pair in pairs}
    groups |= {pair: _group(pair[0], None, users[pair]) for pair in _guessed(pairs)}
    for field, width in (("type", 1), ("mark", 2)):
        known: dict[object, set[Any]] = defaultdict(set)
        for group in groups.values():
            known[group[:width]].update(filter(None, [getattr(group, field)]))
        for pair, group in groups.items():
            own = known[group[:width]]
            if len(own) == 1 and not group.is_the_users and own.isdisjoint(words_of().by_marriage):
                groups[pair] = group._replace(**{field: min(own)})
    return groups


def _group(name: str, kind: str | None, users: str | None) -> _Group:
    if users:
        return _Group(name_key(users), None, users, True)
    known, parts = words_of(), parts_of(name)
    kind = None if kind == OTHER else kind
    kind = kind or (ORGANISATION if parts.legal_form else PERSON if parts.address else None)
    mark = known.legal_forms.get(parts.legal_form, "")
    if len(parts.words) == 1 and parts.address:
        mark = parts.address if _is_by_marriage(parts) else known.addresses[parts.address]
    return _Group(name_key(name), kind, mark, False)


def _is_by_marriage(parts: Parts) -> bool:
    return len(parts.words) == 1 and parts.address in words_of().by_marriage


def _wholes(spellings: Mapping[_Group, Counter[str]]) -> dict[_Group, _Group]:
    """For each group, the one whose short form it is, or else itself."""
    wholes: dict[_Group, _Group] = {}
    longer: dict[str, list[tuple[_Group, tuple[str, ...]]]] = defaultdict(list)
    for group in sorted(spellings, key=lambda one: -len(one.key)):
        wholes[group] = group
        rivals = [
            (long, any(is_short_for((short, group.type), (one, long.type)) for one in own))
            for short in [max(spellings[group], key=lambda one: (is_an_acronym(one), one))]
            for long, own in longer.get(group.key, ())
            if None in (long.type, group.type) or long.type == group.type
        ]
        is_free = not group.is_the_users and group.mark not in words_of().by_marriage
        if is_free and len({wholes[one] for one, _ in rivals}) == 1:
            wholes[group] = next((wholes[one] for one, fits in rivals if fits), group)
        for key in {key for name in spellings[group] for key in short_keys(name)}:
            longer[key].append((group, tuple(spellings[group])))
    return wholes


def short_keys(name: str) -> Iterator[str]:
    """The keys of all that may be a short form of this name, whatever its type."""
    words = parts_of(name).words
    for shorten in (_as_a_person, _as_a_firm):
        yield from shorten(words)
    yield from acronyms_of(name)


def is_short_for(short: Typed, long: Typed) -> bool:
    """Whether a name surely is another's short form, unless a third could have it too."""
    key, words, kinds = name_key(short[0]), parts_of(long[0]).words, {short[1], long[1]}
    if key in _as_a_person(words):
        # Alone, a surname may be a town's name or a firm's.
        return kinds == {PERSON} or (" " in key and kinds == {PERSON, None})
    if key in _as_a_firm(words) and kinds <= {ORGANISATION, None}:
        return short[1] == ORGANISATION or not any(map(is_word, key.split()))
    # People do not go by their initials, and a surname is seldom an ordinary word.
    is_a_body = PERSON not in kinds and (long[1] is not None or any(map(_is_plain, words[1:])))
    return is_a_body and is_an_acronym(short[0]) and key in acronyms_of(long[0])


def _is_plain(word: str) -> bool:
    return word in words_of().links or word in words_of().trades or is_word(word)


def is_an_acronym(name: str) -> bool:
    return bool(_ACRONYM.fullmatch(name))


def _as_a_person(words: tuple[str, ...]) -> list[str]:
    known = words_of()
    if len(words) < 2 or words[-1] in known.generations:
        return []
    start = len(words) - 1
    while start > 1 and words[start - 1] in known.links:
        start -= 1
    surname = " ".join(words[start:])
    forms = {words[-1], surname, f"{words[0]} {surname}", f"{words[0][0]} {surname}"}
    return list(forms - {" ".join(words)})


def _as_a_firm(words: tuple[str, ...]) -> Iterator[str]:
    while len(words) > 1 and words[-1] in words_of().trades:
        yield " ".join(words := words[:-1])


def acronyms_of(name: str) -> set[str]:
    """As keys: with and without its small words, and with and without its legal form."""
    _, words, legal_form = parts_of(name)
    large = [word for word in words if word not in words_of().links]
    initials = ["".join(word[0] for word in own) for own in (words, large)]
    initials += [one + legal_form[:1] for one in initials if len(one) > 1]
    if words.count("and") == 1:
        # "A&B" keeps its sign, which a key spells out.
        halves = " ".join(words).partition(" and ")[::2]
        initials.append(" and ".join("".join(one[0] for one in own.split()) for own in halves))
    return {one for one in initials if len(one) > 1}


def _usual_name(
    whole: _Group, members: list[_Group], spellings: Mapping[_Group, Counter[str]]
) -> str:
    """The commonest spelling that is no mere surname or acronym, and does not shout."""
    if whole.is_the_users:
        return whole.mark
    counts = sum((spellings[one] for one in members), Counter[str]())

    def merit(name: str) -> tuple[object, ...]:
        address, words, _ = parts_of(name)
        is_usual = not (name.isupper() or name.islower())
        is_full = sum(len(word) > 1 and word not in words_of().links for word in words) > 1
        return is_full, not address, is_usual, counts[name], -len(name), name

    return max(counts or spellings[whole], key=merit)
