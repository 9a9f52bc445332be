"""A language's words, and the hooks through which it words a triple."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from ips_allennlp.languages.universal._lexicon import Lexicon


class UniversalGrammar:
    """Its words come from a `lexicon.tsv`, or from an argument for each class, or from both.

    It keeps the sentence's own words. One that `rewords` overrides the methods. It then gets
    active triples, triples from nouns, and no status in brackets where the relation shows it.
    """

    rewords = False

    def __init__(self, path: Path | None = None, /, **classes: Iterable[str]) -> None:
        self._path, self._classes = path, classes

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self._path, self._classes)

    def active(self, words: list[str], lemma: str, is_singular: bool) -> list[str]:
        """A passive verb group, which ends in its participle, for a doer as its subject."""
        return words

    def denied(self, words: list[str], lemma: str, tag: str, is_auxiliary: bool) -> list[str]:
        """A verb group with a negation. The other arguments describe its first word."""
        return words

    def joined(self, words: list[str]) -> str:
        return " ".join(words).replace("' ", "'")

    def present(self, lemma: str, is_singular: bool) -> str:
        """A verb in the third person of the present tense."""
        return lemma

    def owned(self, owner: str, thing: str) -> str:
        return thing

    def copula(self, is_singular: bool, is_past: bool = False) -> str:
        return ""
