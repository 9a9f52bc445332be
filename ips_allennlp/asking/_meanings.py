"""Which senses answer a question about another, and which of their roles are its roles."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ips_allennlp.lexicon import lemma_of, senses_of
from ips_allennlp.lexicon.relatives import related_senses

_SAME = "012345"
# How far a match is trusted, by how its sense is related.
_IN_A_FAMILY, _ALIKE, _BY_ANOTHER_SENSE = 0.95, 0.75, 0.8


class Family(NamedTuple):
    """`members` has each sense with its roles, and with its mark if it is a narrower one."""

    members: list[tuple[str, str, str]]
    is_symmetric: bool
    role_of_a_post: int | None


class Link(NamedTuple):
    """From a question's sense to a text's. `roles` has the text's role for each of its own."""

    weight: float
    roles: Mapping[str, str]
    is_symmetric: bool = False
    # The question's role that the owner of a post may fill.
    post: str | None = None
    # Whether the question must say what its thing is.
    is_loose: bool = False

    @property
    def keeps_places(self) -> bool:
        """Whether the two have their parties in the same places, as "buy" and "sell" do not."""
        ends = (pair for pair in self.roles.items() if "ARG0" in pair or pair[0] == "ARG1")
        return all(own == theirs for own, theirs in ends)


def _roles(own: str, theirs: str) -> dict[str, str]:
    pairs = zip(own, theirs, strict=False)
    return {f"ARG{one}": f"ARG{other}" for one, other in pairs if "-" not in (one, other)}


SAME_ROLES = _roles(_SAME, _SAME)


@cache
def _families() -> dict[str, list[Family]]:
    found = defaultdict(list)
    for line in Path(__file__).with_name("families.tsv").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            name, *entries = line.split()
            parted = (entry.lstrip(">?").partition("=") for entry in entries)
            members = [
                (sense, roles or _SAME, entry[0] * (entry[0] in ">?"))
                for entry, (sense, _, roles) in zip(entries, parted, strict=True)
            ]
            post = int(name[-1]) if "@" in name else None
            family = Family(members, name.endswith("~"), post)
            for sense in {sense for sense, *_ in members}:
                found[sense].append(family)
    return found


@lru_cache(1 << 10)
def links_from(sense: str | None, lemma: str, is_exact: bool) -> dict[str, Link]:
    """A parser may mistake the question's sense, so its word's commonest counts too, for less.

    So does its commonest that has a family, if the question's has none.
    """
    word, *particles = lemma.split()
    # A parser may take the "injured" of "was injured" for an adjective.
    word = lemma_of(word, "VERB", "VBN", word) if word.endswith("ed") else word
    usual = [one for one in senses_of(word, "VERB", particles) if ("_" in one) == bool(particles)]
    known = [one for one in usual if one in _families() and sense not in _families()]
    found: dict[str, Link] = {}
    for own, trust in ((sense, 1), *((one, _BY_ANOTHER_SENSE) for one in usual[:1] + known[:1])):
        # WordNet's words for "fire a gun" are no guess at what "fire a manager" means.
        for other, link in _links(own, has_synonyms=own == sense or not sense) if own else ():
            link = link._replace(weight=link.weight * trust)
            if (other == own or not is_exact) and link.weight > found.get(other, (0,))[0]:
                found[other] = link
    return found


def _links(sense: str, has_synonyms: bool) -> Iterator[tuple[str, Link]]:
    families, itself = _families().get(sense, []), Link(1, SAME_ROLES)
    for family in families:
        for own, is_narrower in (one[1:] for one in family.members if one[0] == sense):
            has_synonyms &= bool(is_narrower)
            number = family.role_of_a_post
            post = None if number is None else f"ARG{own.ljust(6, '-')[number]}"
            # "Be" tells of a post only where the question is about one.
            post = None if is_narrower and post == "ARG-" else post
            is_symmetric = family.is_symmetric or itself.is_symmetric
            itself = Link(1, SAME_ROLES, is_symmetric, post or itself.post)
            for other, theirs, mark in () if is_narrower else family.members:
                roles = _roles(own, theirs)
                yield other, Link(_IN_A_FAMILY, roles, family.is_symmetric, post, mark == "?")
    yield sense, itself
    for other, _, theirs in (entry.partition("=") for entry in related_senses(sense)):
        # A sense with a family of its own is known to mean something else.
        if has_synonyms and not (families and other in _families()):
            yield other, Link(_ALIKE, _roles(_SAME, theirs))
