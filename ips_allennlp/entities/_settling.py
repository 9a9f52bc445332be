"""From placed references to mentions, whose entities have a number and a name."""

from ips_allennlp.core.names import PLACE
from ips_allennlp.entities._context import Context
from ips_allennlp.entities._entity import DROPPED, Entity, Reference
from ips_allennlp.entities._spans import description_span
from ips_allennlp.entities._spelling import in_usual_case
from ips_allennlp.entities._words import folded, words_of
from ips_allennlp.entities.names import Aliases, is_a_place, name_key
from ips_allennlp.propositions import Mention, Tree
from ips_allennlp.propositions.naming import with_names, with_owner


class Settler:
    """Takes one document's sentences in order."""

    def __init__(self, least_confidence: float, aliases: Aliases) -> None:
        self._least, self._aliases, self._count = least_confidence, aliases, 0

    def mentions(self, references: list[Reference], context: Context) -> tuple[Mention, ...]:
        shown = [one for one in references if self._is_shown(one)]
        for one in shown:
            if not one.entity.number:
                one.entity.number = self._count = self._count + 1
        spans, found = [one.opinion[:2] for one in references], dict[Reference, Mention]()
        # A description's name may hold that of its owner, as "her father" does.
        for one in sorted(shown, key=lambda one: (one.entity.description is one, -one.word)):
            if one.entity.name is None:
                self._name(
                    one.entity, context, one.tree, sorted(found.values(), key=lambda own: own.head)
                )
            found[one] = self._mention(one, *_span(one, spans), context)
        for one in references:
            # The two point at each other, and would wait for the garbage collector.
            if one.entity.description is one:
                one.entity.description = None
        return tuple(found[one] for one in shown)

    def _is_shown(self, one: Reference) -> bool:
        entity = one.entity
        is_wanted = (
            entity.mentions > 1 or entity.names or entity.owner or (entity.members and one.sieve)
        )
        is_sure = not entity.names or one.name or _confidence(one) >= self._least
        return bool(one.is_shown and is_wanted and is_sure)

    def _mention(self, one: Reference, start: int, end: int, context: Context) -> Mention:
        entity, tree = one.entity, one.tree
        return Mention(
            *(one.head, start, end, tree.text(start, end), *tree.characters(start, end)),
            *(entity.number, entity.name, entity.id is not None, one.word != one.head),
            type=_type(entity),
            confidence=round(_confidence(one), 3),
            id=entity.id,
            members=self._members(entity, context) if entity.members else (),
            is_aliased=entity.name is not None and entity.name == entity.users_name,
            is_dropped=one.form == DROPPED,
            employer=self._called(one.employer, context) if one.employer else None,
        )

    def _members(self, entity: Entity, context: Context) -> tuple[str, ...]:
        if not all(one.names for one in entity.members):
            return ()
        return tuple(self._called(one, context) for one in entity.members)

    def _called(self, entity: Entity, context: Context) -> str:
        return entity.name or self._proper_name(entity, context)[0]

    def _name(self, entity: Entity, context: Context, tree: Tree, others: list[Mention]) -> None:
        if entity.names:
            entity.name, entity.id = self._proper_name(entity, context)
        elif members := self._members(entity, context):
            link = "or" if _is_a_choice(entity) else next(iter(tree.lexicon.sums), "&")
            entity.name = f"{', '.join(members[:-1])} {link} {members[-1]}"
        elif one := entity.description:
            span = description_span(one.tree, one.head) if one.word == one.head else one.opinion[:2]
            names = [own for own in one.tree.dependents(one.head, "appos") if own < span[1]]
            if names and one.is_plural:
                span = one.tree.first[names[0]], span[1]
            own = others if one.tree is tree else []
            entity.name = with_names(one.tree, *span, own) or one.tree.text(*span)
            if owner := entity.owner:
                entity.name = with_owner(one.tree, self._called(owner, context), entity.name)
            if users := self._aliases.name_for(entity.name):
                entity.name, entity.id, entity.users_name = users, name_key(users), users
        entity.description = None

    def _proper_name(self, entity: Entity, context: Context) -> tuple[str, str | None]:
        """With its id. Only their forms of address tell Mr Hale from Mrs Hale, so those stay."""
        if entity.users_name:
            return entity.users_name, name_key(entity.users_name)
        fullest = entity.names[0]
        name = in_usual_case(fullest.text, (one.text for one in entity.names))
        address = folded(fullest.title).rstrip(".")
        if len(fullest.words) == 1 and address in words_of().addresses:
            rivals = (one for one in context.namesakes(fullest) if one is not entity)
            if fullest.is_by_marriage or any(one.likely_type == entity.type for one in rivals):
                return f"{fullest.title} {name}", f"{address} {fullest.key}"
        return name, None if fullest.is_a_label else fullest.key


def _type(entity: Entity) -> str | None:
    if not entity.names:
        return None
    is_on_the_map = entity.type_guess == PLACE and is_a_place(entity.names[0].text)
    return entity.type or (PLACE if is_on_the_map else None)


def _is_a_choice(entity: Entity) -> bool:
    one = entity.description
    return one is not None and one.tree.words[one.word] in one.tree.lexicon.choices


def _confidence(one: Reference) -> float:
    confidence, entity = one.confidence, one.joined
    while entity:
        confidence, entity = confidence * entity.chance, entity.part_of
    return confidence


def _span(one: Reference, spans: list[tuple[int, int]]) -> tuple[int, int]:
    start, end = one.opinion[:2]
    # Where the model gives two words one phrase, the tree tells theirs apart.
    if spans.count((start, end)) > 1 and one.word == one.head:
        start, end = description_span(one.tree, one.head)
    return (min(start, one.name.start), max(end, one.name.end)) if one.name else (start, end)
