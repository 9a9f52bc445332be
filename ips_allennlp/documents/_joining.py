"""One name and one id for an entity in all the documents of a collection."""

import pickle
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from msgspec import structs

from ips_allennlp.entities.names import Aliases, Joined, Typed, joined_names
from ips_allennlp.propositions import Facts, Mention

# A `Document`, whose module imports this one.
Part = TypeVar("Part", bound=Any)
_BYTES_IN_MEMORY = 2**24


class NameCounts:
    """Is shown a collection's mentions, and then says which of its names are one entity."""

    def __init__(self) -> None:
        self._counts, self._users = Counter[Typed](), set[str]()

    def add(self, mentions: Iterable[Mention]) -> None:
        for one in mentions:
            if one.is_named and one.name:
                self._counts[one.name, one.type] += 1
                self._users.update([one.name] * one.is_aliased)

    def joined(self) -> dict[Typed, Joined]:
        aliases = Aliases()
        for name in sorted(self._users):
            aliases.add("", name)
        return joined_names(self._counts, aliases)


class Spool:
    """Keeps things on disk until all have come, so that memory does not grow with them."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        self._count = 0

    def add(self, thing: object) -> None:
        pickle.dump(thing, self._file, pickle.HIGHEST_PROTOCOL)
        self._count += 1

    def __iter__(self) -> Iterator[Any]:
        with self._file:
            self._file.seek(0)
            for _ in range(self._count):
                yield pickle.load(self._file)


def with_joined_names(documents: Iterable[Part]) -> Iterator[Part]:
    """Each mention has its entity's name, id and type in all of them. None comes before the end."""
    counts, spool = NameCounts(), Spool()
    for document in documents:
        counts.add(one for sentence in document for one in sentence.mentions or ())
        spool.add(document)
    joined = counts.joined()
    for document in spool:
        sentences = [
            replace(one, facts=one.facts and _renamed(one.facts, joined)) for one in document
        ]
        yield replace(document, sentences=sentences)


def _renamed(facts: Facts, joined: Mapping[Typed, Joined]) -> Facts:
    def renamed(one: Mention) -> Mention:
        entity = joined.get((one.name or "", one.type)) if one.is_named else None
        return structs.replace(one, **entity._asdict()) if entity else one

    triples = (
        structs.replace(
            one,
            subject_mention=one.subject_mention and renamed(one.subject_mention),
            object_mention=one.object_mention and renamed(one.object_mention),
        )
        for one in facts.triples
    )
    mentions = facts.mentions and tuple(map(renamed, facts.mentions))
    return facts._replace(triples=tuple(triples), mentions=mentions)
