"""Builds the lists of given names and of places that entities are told by.

python -m recipes.name_lists
"""

import gzip
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from importlib.resources import files

from babel import Locale

from ips_allennlp.entities.names import parts_of
from ips_allennlp.lexicon import is_common_word

_LOCALES = "en en_US en_GB en_IE en_NZ de_DE de_AT es_ES es_MX fr_FR nl_NL pt_BR pt_PT".split()
_LANGUAGES = ("en", "de", "es", "fr", "nl", "pt")


def _key(name: str) -> str:
    return " ".join(parts_of(name).words)


def given_names() -> dict[str, str]:
    """Each with its sex. One that is listed for both has `either`, unless one has most lists."""
    votes: dict[str, list[str]] = defaultdict(list)
    for locale in _LOCALES:
        provider = import_module(f"faker.providers.person.{locale}").Provider
        for sex in ("male", "female"):
            for key in set(map(_key, getattr(provider, f"first_names_{sex}"))):
                votes[key].append(sex)
    return {
        key: next((sex for sex in own if own.count(sex) >= 0.8 * len(own)), "either")
        for key, own in votes.items()
        if key.isalpha() and len(key) > 2
    }


def _spellings() -> Iterator[list[str]]:
    """Of each country, region and city that names a time zone. The English one is first."""
    locales = [Locale(code) for code in _LANGUAGES]
    for code in locales[0].territories:
        if code not in ("001", "ZZ", "XA", "XB"):
            yield [one.territories[code] for one in locales if code in one.territories]
    for zone in {zone for one in locales for zone in one.time_zones if not zone.startswith("Etc")}:
        usual = zone.rpartition("/")[2].replace("_", " ")
        yield [one.time_zones.get(zone, {}).get("city", usual) for one in locales]


def places(of_people: dict[str, str]) -> dict[str, str]:
    """By each spelling's key, that of the English one. A key with another use is left out."""
    found = defaultdict(set)
    for spellings in _spellings():
        for key in map(_key, spellings):
            found[key].add(_key(spellings[0]))
    return {
        key: key if key in own else min(own)
        for key, own in found.items()
        if (len(own) == 1 or key in own) and not is_common_word(key) and key not in of_people
    }


def main() -> None:
    people = given_names()
    for name, table in (("given_names", people), ("places", places(people))):
        lines = "".join(f"{key}\t{table[key]}\n" for key in sorted(table))
        with (files("ips_allennlp.entities") / f"data/{name}.tsv.gz").open("wb") as file:
            file.write(gzip.compress(lines.encode(), mtime=0))


if __name__ == "__main__":
    main()
