"""From a document's links to its numbered, named entities."""

from collections import Counter, OrderedDict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ips_allennlp.entities import references
from ips_allennlp.entities._batches import Scores
from ips_allennlp.entities._linking import Link, Linker
from ips_allennlp.entities._pairs import NUMBER
from ips_allennlp.entities._windows import Candidate, Window
from ips_allennlp.entities.names import Aliases
from ips_allennlp.propositions import Mention, Tree

# A wrong name is worse than none. This is chosen on the dev part of `gum`.
LEAST_CHANCE = 0.65
_MOST_NAMES = 5_000


@dataclass(eq=False, slots=True)
class _Entity:
    mentions: int = 0
    name: str | None = None
    is_named: bool = False
    is_a_person: bool = False
    # As its latest pronoun or form of address gives it.
    sex: str | None = None
    # Its first mention that is no pronoun. It gives the name if no other does.
    description: tuple[Tree, Candidate, Link] | None = None
    # Given when its first mention is settled. Its name stays as it is from then on.
    number: int = 0


# A candidate, its link, and its own number, which is its link's entity if it begins one.
_Found = tuple[Candidate, Link, int]


class _Sentence(NamedTuple):
    """What the sieves work on. By word, `keys` has its entity's first candidate."""

    tree: Tree
    names: dict[int, str]
    keys: dict[int, int]
    replaced: dict[int, _Entity]


class Resolver:
    """Takes one document's windows in order. A sentence is settled later, in the same order.

    What is added in between can still give an entity a second mention, or a fuller name.
    """

    def __init__(self, least_chance: float = LEAST_CHANCE, aliases: Aliases | None = None) -> None:
        self._aliases = aliases or Aliases()
        self._least_chance = least_chance
        self._linker = Linker(least_chance)
        self._open: dict[int, _Entity] = {}
        # The linker forgets, but a name means the same however long ago it was last seen.
        self._by_name: OrderedDict[str, _Entity] = OrderedDict()
        # None for a surname that several people have.
        self._by_surname: OrderedDict[str, _Entity | None] = OrderedDict()
        self._unsettled: deque[tuple[Tree, list[tuple[Candidate, Link, _Entity]]]] = deque()
        self._count = 0
        # For the latest few sentences, the named subjects that may be firms.
        self._firms: deque[list[_Entity]] = deque(maxlen=3)

    def add(self, window: Window, scores: Scores) -> None:
        if window.begins_a_document:
            self._linker, self._open, self._by_name = Linker(self._least_chance), {}, OrderedDict()
            self._firms.clear()
            self._by_surname.clear()
        by_sentence: list[list[_Found]] = [[] for _ in window.trees]
        links, numbers = self._linker.links(window, scores), window.keys[:, NUMBER].tolist()
        for found in zip(window.candidates, links, numbers, strict=True):
            by_sentence[found[0].sentence].append(found)
        for tree, own in zip(window.trees, by_sentence, strict=True):
            self._unsettled.append((tree, self._entities(tree, own)))
        self._open = {
            key: self._open[key] for key in self._linker.open_entities if key in self._open
        }

    def settle(self) -> tuple[Mention, ...]:
        """The mentions of the earliest sentence that has not been settled."""
        tree, found = self._unsettled.popleft()
        mentions, spans = [], Counter(link[:2] for _, link, _ in found)
        for (_, word, head), link, entity in found:
            if entity.mentions > 1 or entity.is_named:
                if not entity.number:
                    self._number(entity)
                start, end = link.start, link.end
                # Where the model gives two words one phrase, the tree tells theirs apart.
                if spans[start, end] > 1 and word == head:
                    start, end = references.description_span(tree, head)
                place = head, start, end, tree.text(start, end), *tree.characters(start, end)
                name = self._aliases.name_for(entity.name or "") or entity.name
                mentions.append(Mention(*place, entity.number, name, entity.is_named, word != head))
        return tuple(mentions)

    def _number(self, entity: _Entity) -> None:
        entity.number = self._count = self._count + 1
        if entity.description is not None and not entity.is_named:
            tree, (_, word, head), link = entity.description
            entity.name = tree.text(
                *references.description_span(tree, head) if word == head else link[:2]
            )
        entity.description = None

    def _entities(self, tree: Tree, found: list[_Found]) -> list[tuple[Candidate, Link, _Entity]]:
        """The model's links, which each of the sieves then overrules in turn."""
        found = [one for one in found if references.is_a_mention(tree, one[0].head)]
        names = {
            word: tree.text(*references.name_span(tree, word))
            for (_, word, head), _, _ in found
            if word == head and (tree.upos[word] == "PROPN" or self._is_an_acronym(tree, word))
        }
        own = _Sentence(tree, names, {one.word: link.entity for one, link, _ in found}, {})
        for sieve in (self._by_its_name, self._as_the_firm, self._as_the_same):
            for (_, word, _), link, number in found:
                sieve(own, word, link.entity, number)
        entities = [(one, link, self._at(own.keys[one.word])) for one, link, _ in found]
        for one, link, entity in entities:
            self._add(entity, tree, one, link, names.get(one.word))
        # The linker holds both names for one entity. A pronoun most likely means the later.
        self._open.update(own.replaced)
        named = ((one.word, entity) for one, _, entity in entities if one.word in names)
        self._firms.append([one for word, one in named if references.may_be_a_firm(tree, word)])
        return entities

    def _by_its_name(self, own: _Sentence, word: int, linked: int, number: int) -> None:
        """A name leaves an entity whose name is at odds with it, and joins one that has had it."""
        if word not in own.names:
            return
        name = own.names[word]
        fellows = (own.names[one] for one in own.names if one < word and own.keys[one] == linked)
        if self._is_at_odds(name, linked, fellows):
            own.keys[word] = number
            self._open[number] = own.replaced[linked] = self._known(name) or _Entity()
        elif linked == number and (known := self._known(name)):
            self._open[number] = known

    def _as_the_firm(self, own: _Sentence, word: int, linked: int, number: int) -> None:
        """A bare "the company" is the only one that has lately been a subject."""
        if linked == number and number not in self._open and references.is_the_firm(own.tree, word):
            firms = {one for recent in self._firms for one in recent if not one.is_a_person}
            self._open.update({number: firms.pop()} if len(firms) == 1 else {})

    def _as_the_same(self, own: _Sentence, word: int, linked: int, number: int) -> None:
        """An apposition is its noun, and the "I" of a quotation is its speaker."""
        tree, keys = own.tree, own.keys
        if (other := _same_as(tree, word)) not in keys:
            return
        if linked == number and number not in self._open:
            self._open[number] = self._at(keys[other])
        elif tree.relations[word] == "appos" and keys[other] not in self._open:
            self._open[keys[other]] = self._at(linked)
        else:
            keys[word] = keys[other]

    def _add(
        self, entity: _Entity, tree: Tree, one: Candidate, link: Link, name: str | None
    ) -> None:
        entity.mentions += 1
        first = (name or tree.words[one.word]).split()[0].lower().rstrip(".")
        entity.sex = references.SEX_OF.get(first, entity.sex)
        if name is not None:
            self._name(entity, name, bool(tree.dependents(one.word, "flat")))
        elif entity.description is None and not entity.number and tree.upos[one.word] != "PRON":
            entity.description = tree, one, link

    def _is_at_odds(self, name: str, key: int, fellows: Iterable[str]) -> bool:
        """`fellows` are the entity's names in this sentence, which it has not been given yet."""
        entity = self._open.get(key)
        given = [entity.name or ""] if entity and entity.is_named else []
        return any(references.are_at_odds(name, other) for other in (*given, *fellows))

    def _known(self, name: str) -> _Entity | None:
        """The entity that has had this name, or else the only person with this surname."""
        if named := self._by_name.get(_key(name)):
            return named
        if not (parts := references.surname_of(name)):
            return None
        address, surname = parts
        person, sex = self._by_surname.get(surname), references.SEX_OF.get(address)
        return None if person and person.sex and sex and person.sex != sex else person

    def _is_an_acronym(self, tree: Tree, word: int) -> bool:
        """One that spells a word may be tagged as that word."""
        token = tree.sentence.tokens[word]
        return token.isupper() and token in self._by_name and not tree.text(0, tree.size).isupper()

    def _at(self, key: int) -> _Entity:
        if key not in self._open:
            self._open[key] = _Entity()
        return self._open[key]

    def _name(self, entity: _Entity, name: str, is_a_person: bool) -> None:
        is_fuller = not entity.is_named or references.fullness(name) > references.fullness(
            entity.name or name
        )
        # An entity that has been given out without a proper name still gains one.
        if not entity.is_named or (is_fuller and not entity.number):
            entity.name, entity.is_named = name, True
        entity.is_a_person |= is_a_person
        initials = "".join(word[0] for word in name.split() if word.istitle())
        # People do not go by their initials.
        for key in (_key(name), *[initials] * (len(initials) > 1 and not is_a_person)):
            self._by_name[key] = entity
            self._by_name.move_to_end(key)
        if is_a_person and not references.surname_of(name):
            surname = name.split()[-1].lower()
            is_shared = self._by_surname.pop(surname, entity) is not entity
            self._by_surname[surname] = None if is_shared else entity
        for known in (self._by_name, self._by_surname):
            while len(known) > _MOST_NAMES:
                known.popitem(last=False)


def _key(name: str) -> str:
    """An acronym keeps its capitals, and loses its full stops."""
    return (
        name.replace(".", "")
        if name.isupper() and " " not in name and len(name) < 9
        else name.lower()
    )


def _same_as(tree: Tree, word: int) -> int:
    """The word that this one surely stands for, or -1."""
    if tree.words[word] in references.FIRST_PERSON:
        speaker = references.speaker_of(tree, word)
        return -1 if speaker is None else speaker
    return tree.heads[word] if references.is_the_same(tree, word) else -1
