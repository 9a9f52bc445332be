"""What a document has had so far, as the sieves look it up. Its size is bounded."""

from collections import OrderedDict, deque
from collections.abc import Container, Iterator

from ips_allennlp.core.names import PERSON
from ips_allennlp.entities._entity import THIRD_PERSON, Entity, Reference
from ips_allennlp.entities._proper_names import ProperName
from ips_allennlp.entities._syntax import speaker_of
from ips_allennlp.entities.names import Aliases, acronyms_of

_MOST_KEYS, _MOST_NAMESAKES, _MOST_RECENT = 10_000, 12, 40


class Context:
    def __init__(self, aliases: Aliases) -> None:
        self._aliases = aliases
        # The present sentence's references, by their word.
        self.here: dict[int, Reference] = {}
        # The latest that were placed, in the order of the text.
        self.recent: deque[Reference] = deque(maxlen=_MOST_RECENT)
        # By a pronoun's form, the entity that had it last, and the one that has had it most.
        self.latest: dict[str, Entity] = {}
        self.topics: dict[str, Entity] = {}
        self.main_firm: Entity | None = None
        self.has_one_firm = True
        # The latest quotation whose speaker is known, and the reference to that speaker.
        self.speaker: tuple[int, Reference] | None = None
        self.by_users_name: dict[str, Entity] = {}
        # By a defined term, the name that it was last defined for.
        self.terms: dict[str, Reference] = {}
        # A biography begins with its subject.
        self.first_person: Entity | None = None
        # The model forgets, but a name means the same however long ago it was last seen.
        self._named: OrderedDict[str, list[Entity]] = OrderedDict()

    @property
    def keys(self) -> Container[str]:
        return self._named

    def with_alias(self, name: ProperName) -> ProperName:
        titled = name.title and self._aliases.name_for(f"{name.title} {name.text}")
        name.users = titled or (None if name.is_by_marriage else self._aliases.name_for(name.text))
        return name

    def remember(self, name: ProperName, entity: Entity) -> None:
        if name.users:
            self.by_users_name[name.users] = entity
        if self.first_person is None and entity.likely_type == PERSON:
            self.first_person = entity
        for key in dict.fromkeys([*_keys(name), *sorted(acronyms_of(name.text))]):
            others = [one for one in self._named.pop(key, ()) if one is not entity]
            self._named[key] = [entity, *others[:_MOST_NAMESAKES]]
        while len(self._named) > _MOST_KEYS:
            self._named.popitem(last=False)

    def namesakes(self, name: ProperName) -> list[Entity]:
        """The entities with a name that has this one's key, initials, first word or last."""
        return list(dict.fromkeys(one for key in _keys(name) for one in self._named.get(key, ())))

    def with_key(self, key: str) -> list[Entity]:
        return [one for one in self._named.get(key, ()) if one.has_key(key)]

    def notice(self, reference: Reference) -> None:
        entity, form = reference.entity, reference.form
        entity.notice(reference)
        self.recent.append(reference)
        if entity.names and entity.may_be_a_firm:
            main = self.main_firm
            self.has_one_firm &= main in (None, entity)
            self.main_firm = main if main and main.mentions >= entity.mentions else entity
        if form in THIRD_PERSON:
            self.latest[form], topic = entity, self.topics.get(form)
            if topic is None or entity.forms.get(form, 0) > topic.forms.get(form, 0):
                self.topics[form] = entity

    def since(self, sentence: int) -> Iterator[Reference]:
        """The references from this sentence on, the latest first."""
        for one in reversed(self.recent):
            if one.sentence < sentence:
                return
            yield one

    def speaker_of(self, one: Reference) -> Reference | None:
        """Of the quotation that it stands in, which may have begun in an earlier sentence."""
        if (word := speaker_of(one.tree, one.word)) >= 0:
            found = self.here.get(word)
            return found if found and found.joined else None
        return self.speaker[1] if self.speaker and self.speaker[0] == one.quotation else None

    def entity_at(self, word: int) -> Entity | None:
        reference = self.here.get(word)
        return reference.entity if reference and reference.joined else None


def _keys(name: ProperName) -> tuple[str, ...]:
    return name.key, name.words[0], *name.words[-2:]
