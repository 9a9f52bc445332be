"""How English is written. Words are split as UD English EWT does."""

import re

from overrides import overrides

from ips_allennlp import lexicon
from ips_allennlp.languages.en import _abbreviations, _names
from ips_allennlp.languages.en import _lists as english
from ips_allennlp.languages.en._lists import PREFIXES, UNITS
from ips_allennlp.writing import INNER_STOP, Passage, Writing, listed

_PATTERNS = (
    # A time or a number, which its unit may follow.
    r"(?:\d\d?(?::\d\d){1,2}|\d{1,3}(?:,\d{3})+(?:\.\d+)?)(?!\d)",
    rf"\d{{1,20}}(?:\.\d{{1,20}})?(?=(?i:{'|'.join(map(re.escape, sorted(UNITS)))})\b)",
    r"(?<![\w.])\.\d+|^\+\d+|^\.(?:NET|[a-z]{2,4})\b",
    r"\d{2,4}'s\b|(?<!\w)'(?:\d\ds?|em|til|[Tt]is|[Tt]was|cause|n'?)(?![\w'])|['`]s\b",
    r"[A-Z]{1,3}&[A-Z]{1,3}\b|(?i:\b(?:[wb]/[oc]|n/a|c/o|i/o)\b|\bw/)|\b[CF](?:\+\+|#)",
    r"\b(?:US|[ACR]|AU|NZ|HK)\$|(?i:\b(?:ph\.d|[bm]\.sc|d\.phil)\b)",
    rf"(?P<word>(?i:(?:{'|'.join(sorted(PREFIXES))})-)?\w+(?:(?:'|{INNER_STOP})\w+)*)",
)
_OBJECTS = ("you", "it", "there", "this")


class _English(Writing):
    @overrides
    def is_known(self, word: str) -> bool:
        """WordNet has most pairs of letters, as symbols and abbreviations."""
        if len(word) <= 2:
            return word.lower() in self.function_words
        return word.isascii() and (english.is_known(word) or word == "n't")

    @overrides
    def is_verb(self, word: str) -> bool:
        return english.is_verb(word)

    @overrides
    def is_common_word(self, word: str) -> bool:
        return lexicon.is_common_word(word)

    @overrides
    def is_abbreviation(self, passage: Passage, stop: int) -> bool:
        return _abbreviations.is_abbreviation(passage, stop)

    @overrides
    def keeps_its_stop(self, word: str) -> bool:
        return _abbreviations.keeps_its_stop(word)

    @overrides
    def ends_sentence(self, passage: Passage, start: int, stop: int, following: int) -> bool:
        return _abbreviations.ends_sentence(passage, start, stop, following)

    @overrides
    def is_part_of_name(self, passage: Passage, start: int, mark: int) -> bool:
        return _names.is_part_of_name(passage, start, mark)

    @overrides
    def is_attribution(self, passage: Passage, place: int) -> bool:
        """As "Aunt May asked" does."""
        words = passage.words
        if words[place] in self.capitalised_openers and words[place] != "I":
            return False
        for verb in range(place + 1, place + 6):
            if words[verb] in english.SPEECH_VERBS:
                return words[verb + 1] not in ("nothing", "that", "no", "the", "a", "for", "it")
            if not (
                words[verb][:1].isupper()
                or words[verb] in (".", "had")
                or words[verb].endswith("ly")
            ):
                break
        return False

    @overrides
    def is_due(self, passage: Passage, start: int, place: int) -> bool:
        word = passage.lower(place)
        is_subject = word in self.subjects and (word not in _OBJECTS or place == start)
        return is_subject or word in self.leading_on

    @overrides
    def is_greeting(self, passage: Passage, start: int, place: int) -> bool:
        first = passage.words[start]
        return first == "Dear" or (first in ("Hi", "Hello") and passage.words[place] != "I")


WRITING = _English(
    titles=english.TITLES,
    leading_on=english.LEADING_ON,
    subjects=english.SUBJECTS,
    openers=english.OPENERS,
    common=listed("am go me ok up us"),
    joining=listed("so and but then now today okay anyway"),
    speech_verbs=english.SPEECH_VERBS,
    interjections=english.INTERJECTIONS,
    greetings=english.GREETINGS,
    sign_offs=english.SIGN_OFFS | {"thank you"},
    capitalised=listed("I"),
    forms_of_address=listed("Mr Mrs Ms Dr"),
    patterns=_PATTERNS,
    clitics=r"(?i)(?<=\w)(?:n't|'(?:s|m|d|re|ve|ll))(?=(?:'ve)?$)",
    halves={
        **{"wo": "will", "ca": "can", "sha": "shall", "ai": "is", "n't": "not", "nt": "not"},
        **{"i ai": "am", "you ai": "are", "we ai": "are", "they ai": "are"},
        **{"gon": "going", "wan": "want", "na": "to"},
        **{"'ll": "will", "'ve": "have", "'re": "are", "'m": "am"},
        # Anywhere else it may be "is", "has" or a possessive, and stays as it is.
        **{"let 's": "us", "'s": "'s"},
    },
    fused={word.replace("|", ""): word.index("|") for word in english.FUSED},
)
