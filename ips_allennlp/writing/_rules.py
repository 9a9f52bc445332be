"""What the splitting rules ask of a language."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ips_allennlp.writing.passage import Passage
from ips_allennlp.writing.words import INNER_STOP, WordSplitter

Words = frozenset[str]
_NONE: Words = frozenset()
_DAY_AND_MONTH = re.compile(r"\d\d?\.\d\d?")
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.){1,5}[a-z]{1,2}")


def listed(text: str) -> Words:
    """Words that spaces part. An underscore joins the words of a phrase."""
    return frozenset(word.replace("_", " ") for word in text.split())


@dataclass(frozen=True)
class Writing:
    """A language's lists, in lower case. Where lists cannot say it, it overrides a method."""

    # Abbreviations that lead on to what follows, and all others. Both are without their last stop.
    titles: Words = _NONE
    abbreviations: Words = _NONE
    # After or before these, a number's full stop makes it an ordinal.
    near_ordinals: Words = _NONE
    # A sentence, heading or list item seldom ends in one of these.
    leading_on: Words = _NONE
    # Pronouns. They and the `openers` have a capital only at the start of a sentence.
    subjects: Words = _NONE
    openers: Words = _NONE
    # Other common words, which with all those tell the language in a short text.
    common: Words = _NONE
    # With these a speaker goes on to the next sentence.
    joining: Words = _NONE
    speech_verbs: Words = _NONE
    interjections: Words = _NONE
    greetings: Words = _NONE
    sign_offs: Words = _NONE
    # These are as written: words that always have a capital, and those that stand before a name.
    capitalised: Words = _NONE
    forms_of_address: Words = _NONE
    # Whether a space stands inside each quotation mark.
    spaces_quotes: bool = False
    # Regular expressions for what is one word, tried in order. The last has the group `word`.
    patterns: tuple[str, ...] = (
        r"\d{1,20}(?:[.,:]\d{1,20}){1,5}",
        rf"(?P<word>\w+(?:(?:['-]|{INNER_STOP})\w+)*)",
    )
    # Finds the parts of such a word that are words of their own, if it has ' or -.
    clitics: str | None = None
    # Words that are two run together, with the place at which they part.
    fused: Mapping[str, int] = field(default_factory=dict)
    # Parts that are no words on their own, and the whole word for each, alone or after another.
    halves: Mapping[str, str] = field(default_factory=dict)
    # Words that stand for several, which are spelt otherwise.
    contractions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @cached_property
    def words(self) -> WordSplitter:
        return WordSplitter(self.patterns, self.clitics, self.fused)

    @cached_property
    def capitalised_openers(self) -> Words:
        return frozenset(word.title() for word in self.openers | self.subjects | self.greetings)

    @cached_property
    def function_words(self) -> Words:
        own = self.leading_on | self.subjects | self.openers | self.common
        return own.union(self.contractions)

    def parts(self, words: Sequence[str], place: int) -> Sequence[str]:
        """The words that a contraction stands for here, or none if it is no contraction."""
        return self.contractions.get(words[place].lower(), ())

    def is_known(self, word: str) -> bool:
        return word.lower() in self.function_words

    def is_verb(self, word: str) -> bool:
        """Whether its spelling alone shows a verb with a tense."""
        return False

    def is_common_word(self, word: str) -> bool:
        """Whether a dictionary has it, and never as a name."""
        return False

    def is_abbreviation(self, passage: Passage, stop: int) -> bool:
        """Whether the full stop at this place belongs to the word before it."""
        word, after = passage.words[stop - 1], passage.words[stop + 1]
        if not passage.is_glued(stop):
            return False
        if word.isdecimal():
            is_near = not self.near_ordinals.isdisjoint((passage.lower(stop - 2), after.lower()))
            # It may be the month of a date in digits, between its day and its year.
            is_near |= passage.words[stop - 2] == "." and after.isdecimal()
            return len(word) <= 2 and bool(self.near_ordinals) and (is_near or after.islower())
        if self.near_ordinals and _DAY_AND_MONTH.fullmatch(word):
            return after.islower()
        if len(word) == 1 and word.isalpha() and not passage.is_glued(stop - 1):
            return word.isupper() or not after[:1].isupper() or passage.words[stop + 2] == "."
        return word.lower() in self.titles or self.keeps_its_stop(word) or after in (",", ";")

    def keeps_its_stop(self, word: str) -> bool:
        """Whether a word is an abbreviation even where a full stop after it ends the sentence."""
        return word.lower() in self.abbreviations or bool(_DOTTED.fullmatch(word.lower()))

    def ends_sentence(self, passage: Passage, start: int, stop: int, following: int) -> bool:
        """Whether an abbreviation's stop also ends the sentence that began at `start`."""
        place = passage.first_word(following)
        is_opener = passage.words[place] in self.capitalised_openers
        is_initial = passage.words[place + 1] == "."
        return is_opener and not is_initial and passage.lower(stop - 1) not in self.titles

    def is_part_of_name(self, passage: Passage, start: int, mark: int) -> bool:
        """Whether the word at `mark` is the exclamation mark of a firm's or a show's name."""
        return False

    def is_attribution(self, passage: Passage, place: int) -> bool:
        """Whether the words after a quotation say who spoke."""
        return passage.lower(place) in self.speech_verbs

    def is_due(self, passage: Passage, start: int, place: int) -> bool:
        """Whether the sentence that began at `start` cannot end with this word."""
        return passage.lower(place) in self.leading_on

    def is_greeting(self, passage: Passage, start: int, place: int) -> bool:
        """Whether the few words before `place` greet someone, given that an opener follows."""
        return passage.lower(start) in self.greetings
