"""From a document's links to its numbered, named entities."""

from collections import Counter, OrderedDict, deque
from collections.abc import Iterable
from dataclasses import dataclass

from ips_allennlp.entities._batches import Scores
from ips_allennlp.entities._linking import Link, Linker
from ips_allennlp.entities._pairs import NUMBER
from ips_allennlp.entities._windows import Candidate, Window
from ips_allennlp.languages.en import references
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


class Resolver:
    """Takes one document's windows in order. A sentence is settled later, in the same order.

    What is added in between can still give an entity a second mention, or a fuller name.
    """

    def __init__(self, least_chance: float = LEAST_CHANCE) -> None:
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
        by_sentence: list[list[tuple[Candidate, Link, int]]] = [[] for _ in window.trees]
        links, numbers = self._linker.links(window, scores), window.keys[:, NUMBER].tolist()
        for found in zip(window.candidates, links, numbers, strict=True):
            by_sentence[found[0].sentence].append(found)
        for tree, own in zip(window.trees, by_sentence, strict=True):
            self._unsettled.append((tree, self._entities(tree, own)))
        self._open = {
            key: self._open[key] for key in self._linker.open_entities if key in self._open
        }

    def settle(self) -> None:
        """Gives the earliest tree that has none its `mentions`."""
        tree, found = self._unsettled.popleft()
        tree.mentions = {}
        spans = Counter(link[:2] for _, link, _ in found)
        for (_, word, head), link, entity in found:
            if entity.mentions > 1 or entity.is_named:
                if not entity.number:
                    self._number(entity)
                start, end = link.start, link.end
                # Where the model gives two words one phrase, the tree tells theirs apart.
                if spans[start, end] > 1 and word == head:
                    start, end = references.description_span(tree, head)
                tree.mentions[head, word != head] = Mention(
                    head,
                    start,
                    end,
                    tree.text(start, end),
                    *tree.characters(start, end),
                    entity.number,
                    entity.name,
                    entity.is_named,
                )

    def _number(self, entity: _Entity) -> None:
        entity.number = self._count = self._count + 1
        if entity.description is not None and not entity.is_named:
            tree, (_, word, head), link = entity.description
            entity.name = tree.text(
                *references.description_span(tree, head) if word == head else link[:2]
            )
        entity.description = None

    def _entities(
        self, tree: Tree, found: list[tuple[Candidate, Link, int]]
    ) -> list[tuple[Candidate, Link, _Entity]]:
        """The tree and the names overrule the model."""
        found = [one for one in found if references.is_a_mention(tree, one[0].head)]
        names = {
            word: tree.text(*references.name_span(tree, word))
            for (_, word, head), _, _ in found
            if word == head and (tree.upos[word] == "PROPN" or self._is_an_acronym(tree, word))
        }
        # By word, the entity's first candidate, which is what the linker knows it by.
        keys = {one.word: link.entity for one, link, _ in found}
        replaced = {}
        for (_, word, _), link, number in found:
            fellows = (names[one] for one in names if one < word and keys[one] == link.entity)
            if word in names and self._is_at_odds(names[word], link.entity, fellows):
                keys[word] = number
                replaced[link.entity] = self._known(names[word]) or _Entity()
                self._open[number] = replaced[link.entity]
            elif link.entity == number and word in names and (known := self._known(names[word])):
                self._open[number] = known
            elif link.entity == number and references.is_the_firm(tree, word):
                firms = {one for own in self._firms for one in own if not one.is_a_person}
                self._open.update({number: firms.pop()} if len(firms) == 1 else {})
        for (_, word, _), link, number in found:
            if (other := _same_as(tree, word)) in keys:
                is_new = link.entity == number and number not in self._open
                if not is_new and tree.relations[word] == "appos" and keys[other] not in self._open:
                    self._open[keys[other]] = self._at(link.entity)
                elif is_new:
                    self._open[number] = self._at(keys[other])
                else:
                    keys[word] = keys[other]
        entities = [(one, link, self._at(keys[one.word])) for one, link, _ in found]
        for one, link, entity in entities:
            entity.mentions += 1
            first = names.get(one.word, tree.words[one.word]).split()[0].lower().rstrip(".")
            entity.sex = references.SEX_OF.get(first, entity.sex)
            if one.word in names:
                self._name(entity, names[one.word], bool(tree.dependents(one.word, "flat")))
            elif entity.description is None and not entity.number and tree.upos[one.word] != "PRON":
                entity.description = tree, one, link
        # The linker holds both names for one entity. A pronoun most likely means the later.
        self._open.update(replaced)
        named = ((one.word, entity) for one, _, entity in entities if one.word in names)
        self._firms.append([own for word, own in named if references.may_be_a_firm(tree, word)])
        return entities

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
