"""Which language a text is in. Where that is in doubt, it is that of the text around it."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import filterfalse
from typing import Any

from ips_allennlp.languages import ENGLISH, has_rules, writing_of
from ips_allennlp.writing import Writing
from ips_allennlp.writing.spelling import plain_spelling

_LEAST_LETTERS, _MOST_CHARACTERS = 8, 3_000
# Numbers, addresses and names of files are the same in every language, and so are not words here.
_WORD = re.compile(r"(?<![\w./@\\#=-])[^\W\d_]+(?:['’-][^\W\d_]+)*(?![\w@\\=]|[./:]\w|://)")
_DRAWN_OUT = re.compile(r"(?i)([a-z])\1\1\1")
_LAST_LATIN = "\u024f"
# A text with more of its words in the English lexicon than this is English. That settles nearly
# all English text, for which the library is then never loaded.
_KNOWN_SHARE = 0.7
# What it adds to a language's log-odds that the text around is in it, that the model knows it,
# and that a word is among its commonest.
_USUAL, _EXPECTED, _FUNCTION_WORD = 7.0, 3.0, 6.0
# A text that is not English goes over into English far more often than into a third language.
_A_THIRD = 7.0
# What a word that is in the English lexicon adds to English, and one that is not takes away.
_IN_LEXICON = 2.0
# A language that has no rules here must be likelier than all others by this much.
_UNEXPECTED = 10.0
# A foreign phrase within an English sentence, such as a dish or a title, has no more words.
_LONGEST_PHRASE = 10

_NAMES = dict(
    pair.split(":")
    for pair in """af:Afrikaans am:Amharic ar:Arabic az:Azerbaijani be:Belarusian bg:Bulgarian
    bn:Bengali bs:Bosnian ca:Catalan cs:Czech cy:Welsh da:Danish de:German el:Greek
    en:English eo:Esperanto es:Spanish et:Estonian eu:Basque fa:Persian fi:Finnish
    fr:French ga:Irish gl:Galician gu:Gujarati he:Hebrew hi:Hindi hr:Croatian
    hu:Hungarian hy:Armenian id:Indonesian is:Icelandic it:Italian ja:Japanese
    ka:Georgian kk:Kazakh km:Khmer kn:Kannada ko:Korean la:Latin lo:Lao lt:Lithuanian
    lv:Latvian mk:Macedonian ml:Malayalam mn:Mongolian mr:Marathi ms:Malay mt:Maltese
    ne:Nepali nl:Dutch no:Norwegian pa:Punjabi pl:Polish pt:Portuguese ro:Romanian
    ru:Russian si:Sinhala sk:Slovak sl:Slovene sq:Albanian sr:Serbian sv:Swedish
    sw:Swahili ta:Tamil te:Telugu th:Thai tl:Tagalog tr:Turkish uk:Ukrainian ur:Urdu
    vi:Vietnamese zh:Chinese""".split()
)


def language_name(code: str) -> str:
    return _NAMES.get(code, code)


class LanguageJudge:
    """Judges one document's blocks and sentences, in order, unless their language is `given`.

    `known` are the model's languages.
    """

    def __init__(self, given: str | None = None, known: Sequence[str] = ()) -> None:
        self._given, self._known = given, tuple(known)
        self._sizes: Counter[str] = Counter()
        self.usual = given or ENGLISH

    def open(self, text: str) -> None:
        """The beginning of the document stands for all of it, until more has been judged."""
        if text and not self._sizes:
            self.usual = self.of_sentence(text, self.usual)
            self._sizes[self.usual] = min(len(text), _MOST_CHARACTERS) // 2

    def of_block(self, text: str) -> str:
        language = self.of_sentence(text, self.usual)
        self._sizes[language] += len(text)
        if self._sizes[language] > self._sizes[self.usual]:
            self.usual = language
        return language

    def of_sentence(self, text: str, usual: str) -> str:
        return self._given or _language(text[:_MOST_CHARACTERS], self._known, usual)

    def rules(self, language: str | None) -> str:
        """The language whose rules split such text. One that is not parsed needs none."""
        is_parsed = language == self._given or language in self._known
        return language if language and is_parsed and has_rules(language) else ENGLISH

    def writing(self, language: str | None) -> Writing:
        return writing_of(self.rules(language))


def language_of(tokens: Sequence[str], expected: Sequence[str] = ()) -> str:
    """The ISO 639-1 code of the language of a text's first words, which leans to the `expected`."""
    usual = ENGLISH if ENGLISH in expected or not expected else expected[0]
    return LanguageJudge(None, expected).of_sentence(" ".join(tokens[:1000]), usual)


@lru_cache(8)
def _language(text: str, expected: tuple[str, ...], usual: str) -> str:
    if usual == ENGLISH and _has_english_grammar(text.split()):
        return ENGLISH
    words = _WORD.findall(text if text.isascii() else plain_spelling(text))
    # Names belong to no language. In capitals throughout, none can be told from other words.
    telling = [word.lower() for word in words if not word[0].isupper() or text.isupper()]
    telling = list(filterfalse(_DRAWN_OUT.search, telling))
    is_short = sum(map(len, words)) < _LEAST_LETTERS
    if _is_other_script(words):
        return _likeliest(words, telling, expected, usual)
    if not telling or is_short or (text.isupper() and len(telling) < 3):
        is_open = len(expected) > 1 and usual == ENGLISH and not "".join(words).isascii()
        return _likeliest(words, telling, expected, usual) if is_open else usual
    if usual == ENGLISH and not _may_be_foreign(words, telling):
        return ENGLISH
    return _likeliest(words, telling, expected, usual)


def _has_english_grammar(words: list[str]) -> bool:
    """Function words, spread over the text, settle most of it without the lexicon."""
    found = list(filter(writing_of(ENGLISH).function_words.__contains__, words))
    if 5 * len(found) < len(words):
        return False
    return "the" in found or len({word for word in found if len(word) > 2}) > 2


def _is_other_script(words: list[str]) -> bool:
    """A script without spaces has a whole phrase as one word, so letters are counted."""
    letters = "".join(words)
    if letters.isascii():
        return False
    return 2 * sum(letter > _LAST_LATIN for letter in letters) > len(letters) > 3


def _may_be_foreign(words: list[str], telling: list[str]) -> bool:
    english, known = writing_of(ENGLISH), list(filter(_is_english, telling))
    unknown = len(telling) - len(known)
    # Many short words of other languages are in the English lexicon too.
    if len(words) < 2 or (not unknown and max(map(len, telling)) > 5):
        return False
    grammar = {word.lower() for word in words} & english.function_words
    if not unknown and any(len(word) > 3 or word == "the" for word in grammar):
        return False
    grammar.update(filter(english.is_verb, known))
    foreign = _foreign_function_words().intersection([words[0].lower(), *telling])
    if not unknown:
        return len(foreign) > len(grammar) and len(words) > 2
    if len(foreign) >= len(grammar):
        return True
    return unknown > max(2, (1 - _KNOWN_SHARE) * len(telling)) or 2 * unknown > len(telling)


def _likeliest(words: list[str], telling: list[str], expected: tuple[str, ...], usual: str) -> str:
    lower = [word.lower() for word in words]
    scores = dict(_identifier().rank(f" {' '.join(lower)} "))
    # Short texts of many languages look like these two, in which hardly any is written.
    del scores["la"], scores["eo"]
    best = max(scores, key=scores.__getitem__)
    own = {code: scores[code] for code in (usual, *expected, *_with_rules()) if code in scores}
    lead = scores[best] - max(own.values())
    for code in own:
        common = writing_of(code).function_words.intersection(lower)
        own[code] += _FUNCTION_WORD * len(common) + _EXPECTED * (code in expected)
        own[code] += _USUAL * (code == usual)
        own[code] -= _A_THIRD * (usual != ENGLISH and code not in (usual, ENGLISH))
    own[ENGLISH] += _IN_LEXICON * sum(1 if _is_english(word) else -1 for word in set(telling))
    found = best if lead > _UNEXPECTED + len(words) ** 0.5 else max(own, key=own.__getitem__)
    return ENGLISH if found != usual and _is_framed_in_english(words, found) else found


def _is_framed_in_english(words: list[str], rival: str) -> bool:
    """Whether an English verb stands before or after all that is foreign, which is one phrase."""
    english, other = writing_of(ENGLISH), writing_of(rival).function_words
    foreign = [
        place
        for place, word in enumerate(words)
        if word.lower() in other or (word.islower() and not _is_english(word))
    ]
    if not foreign or foreign[-1] - foreign[0] >= _LONGEST_PHRASE:
        return False
    before, after = words[: foreign[0]], words[foreign[-1] + 1 :]
    # After a subject, any English word is its verb.
    has_subject = len(before) > 1 and (before[0].lower() in english.subjects or before[0].istitle())
    is_led = has_subject and before[1].islower() and len(before[1]) > 2
    is_verb = is_led and (before[0].lower() in english.subjects or before[1].endswith("s"))
    return is_verb or any(
        len(side) > 1 and any(len(word) > 2 and english.is_verb(word) for word in side)
        for side in (before, after)
    )


@lru_cache(2**15)
def _is_english(word: str) -> bool:
    is_known = writing_of(ENGLISH).is_known
    return is_known(word) or (not word.isalpha() and all(map(is_known, _parts(word))))


def _parts(word: str) -> list[str]:
    return re.sub(r"(?:n't|'s|'ll|'re|'ve|'d|'m)$", "", word.replace("’", "'")).split("-")


@cache
def _with_rules() -> list[str]:
    return list(filter(has_rules, _NAMES))


@cache
def _foreign_function_words() -> frozenset[str]:
    words = (word for code in _with_rules() for word in writing_of(code).function_words)
    return frozenset(words) - writing_of(ENGLISH).function_words


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_pickled_model(MODEL_FILE)
    identifier.set_languages(list(_NAMES))
    return identifier
