"""Builds the lexicon's tables of near-synonyms, by which a question finds other wordings.

    python -m recipes.relatives propbank-frames.tar.gz /usr/share/wordnet

WordNet says which words are alike, and PropBank's links and descriptions say in which senses.
Neither does alone: FrameNet has "rise" with "fall", and WordNet has "buy" with "bribe".
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from recipes.lexicon import read_rolesets, write_table

# WordNet lists a word's meanings from the commonest, and the later ones are rare.
_VERB_MEANINGS, _NOUN_MEANINGS = 4, 1
# These mean too many things to stand for another verb.
_GENERAL = set("be come do get give go have hold keep make put run see set take turn".split())
_EMPTY = set(
    "a an and as at be by cause for from in into of off on one or out someone something the to up "
    "with".split()
)
# The first meanings of these words head the kinds of thing that have names.
_KINDS = {
    "person": ("person",),
    "organisation": ("organization", "legislature", "tribunal", "governing_body"),
    "place": ("location", "body_of_water", "geological_formation", "dry_land"),
}


class Synset(NamedTuple):
    words: list[str]
    pointers: list[tuple[str, str]]

    def linked(self, symbol: str) -> list[str]:
        return [offset for own, offset in self.pointers if own == symbol]


class WordNet:
    """One part of speech. `meanings` has each word's synsets, the commonest first."""

    def __init__(self, folder: Path, part: str) -> None:
        self.synsets: dict[str, Synset] = {}
        for fields in _records(folder / f"data.{part}"):
            end = 4 + 2 * int(fields[3], 16)
            pointers = fields[end + 1 : end + 1 + 4 * int(fields[end])]
            linked = list(zip(pointers[::4], pointers[1::4], strict=True))
            self.synsets[fields[0]] = Synset(fields[4:end:2], linked)
        index = _records(folder / f"index.{part}")
        self.meanings = {fields[0]: fields[-int(fields[2]) :] for fields in index}

    def synonyms(self, word: str, most: int, with_narrower: bool = False) -> set[str]:
        """Words that share one of their `most` commonest meanings with it."""
        own = self.meanings.get(word, [])[:most]
        narrower = [one for offset in own for one in self.synsets[offset].linked("~")]
        return {
            other
            for offset in own + narrower * with_narrower
            for other in self.synsets[offset].words
            if offset in self.meanings.get(other, [])[:most] and other != word
        }

    def antonyms(self, word: str) -> set[str]:
        own = (self.synsets[offset] for offset in self.meanings.get(word, []))
        return {word for one in own for at in one.linked("!") for word in self.synsets[at].words}

    def above(self, offset: str) -> set[str]:
        return {offset}.union(*map(self.above, self.synsets[offset].linked("@")))


def _records(path: Path) -> Iterator[list[str]]:
    return (line.split() for line in path.read_text("utf-8").splitlines() if line[0] != " ")


class Sense:
    def __init__(self, roleset: Element) -> None:
        self.name = roleset.attrib["id"]
        self.word = self.name.rpartition(".")[0]
        self.is_verb = any(one.get("pos") == "v" for one in roleset.iter("alias"))
        self.described = set(re.findall("[a-z]+", roleset.attrib["name"].lower())) - _EMPTY
        self.classes = {_class(one) for one in roleset.iter("lexlink")}
        numbered = [one for one in roleset.iter("role") if one.attrib["n"].isdigit()]
        self.functions = {one.attrib["n"]: one.attrib["f"].upper() for one in numbered}
        self.links = {
            one.attrib["n"]: {(_class(link), link.text) for link in one.iter("rolelink")}
            for one in numbered
        }

    def is_like(self, other: "Sense") -> bool:
        names_it = self.word in other.described or other.word in self.described
        return bool(names_it or self.classes & other.classes or self.described & other.described)

    def roles_in(self, other: "Sense") -> str:
        """For each of its roles by number, the other's that is the same, or a hyphen."""
        found: dict[str, str] = {}
        for are_same in (
            lambda own, theirs: self.links[own] & other.links[theirs],
            lambda own, theirs: self.functions[own] == other.functions[theirs],
        ):
            for own in self.links:
                for theirs in sorted(other.links, key=lambda one, own=own: one != own):  # type: ignore[misc]
                    if own not in found and theirs not in found.values() and are_same(own, theirs):
                        found[own] = theirs
        return "".join(found.get(own, "-") for own in "012345").rstrip("-")


def _class(link: Element) -> str:
    """A VerbNet class without its subclass, or a FrameNet frame."""
    return re.sub(r"(?<=\d)-.*", "", link.get("class", ""))


def related_senses(frames: Path, verbs: WordNet) -> dict[str, list[str]]:
    senses: dict[str, list[Sense]] = defaultdict(list)
    for sense in filter(lambda one: one.is_verb, map(Sense, read_rolesets(frames))):
        senses[sense.word].append(sense)
    table = defaultdict(list)
    for word, own in senses.items():
        alike = verbs.synonyms(word, _VERB_MEANINGS, with_narrower=word not in _GENERAL)
        others = alike - verbs.antonyms(word) - _GENERAL
        for other in (one for name in sorted(others) for one in senses.get(name, [])):
            for sense in own:
                if sense.is_like(other) and "1" in (roles := sense.roles_in(other))[1:2]:
                    table[sense.name].append(f"{other.name}={roles}")
    return table


def noun_table(nouns: WordNet) -> dict[str, list[str]]:
    """Each common noun's kind, or a hyphen, and then its synonyms."""
    tops = {nouns.meanings[word][0]: kind for kind, words in _KINDS.items() for word in words}
    table = {}
    for word, meanings in nouns.meanings.items():
        common = [one for one in meanings if word in nouns.synsets[one].words]
        if common and word.isalpha():
            kind = min((tops[one] for one in nouns.above(common[0]) if one in tops), default="-")
            alike = sorted(one for one in nouns.synonyms(word, _NOUN_MEANINGS) if one.isalpha())
            if alike or kind != "-":
                table[word] = [kind, *alike]
    return table


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ("frames", "wordnet"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    write_table("relatives", related_senses(arguments.frames, WordNet(arguments.wordnet, "verb")))
    write_table("nouns", noun_table(WordNet(arguments.wordnet, "noun")))


if __name__ == "__main__":
    main()
