"""Which language a text is in. Where that is in doubt, it is English."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from math import log
from typing import Any

from ips_allennlp.core.languages import ENGLISH
from ips_allennlp.text._spelling import plain_spelling
from ips_allennlp.text._writing import writing_of

_MOST_WORDS = 400
# A text with more of its words in the English lexicon than this is English. That settles nearly
# all English text, for which the library is then never loaded.
_KNOWN_SHARE = 0.7
_MOST_ODDS = log(50)
# What it adds to a language's log-odds that it is expected, and that a word is among its commonest.
_EXPECTED, _FUNCTION_WORD = 10.0, 6.0
_NOT_IN_A_WORD = re.compile(r"[\d./@_]|(?i:([a-z])\1\1\1)")
_LAST_LATIN = "\u024f"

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


def language_of(tokens: Sequence[str], expected: Sequence[str] = ()) -> str:
    """The ISO 639-1 code of the language of a text's first words.

    A doubtful text is given the likeliest of the `expected` languages, if there are several.
    """
    if len(expected) <= 1 and _opens_in_english(tokens):
        return ENGLISH
    words = [word for word in map(plain_spelling, tokens[:_MOST_WORDS]) if _is_word(word)]
    if len(expected) > 1 and words:
        return _among(words, expected)
    # Names belong to no language. In capitals throughout, none can be told from other words.
    telling = [word for word in words if not word[0].isupper()]
    if not telling and all(map(str.isupper, words)):
        telling = words
    unknown = {word for word in telling if not _is_english(word) and word[1:]}
    known = sum(map(_is_english, telling))
    # A script without spaces has a whole phrase as one word.
    letters = "".join(words)
    is_other_script = 2 * sum(letter > _LAST_LATIN for letter in letters) > len(letters) > 3
    is_enough = len(unknown) >= (2 if 2 * known <= len(telling) else 4) and len(letters) >= 12
    if not is_other_script and (known > _KNOWN_SHARE * len(telling) or not is_enough):
        return ENGLISH
    scores = _scores(words)
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] - scores[ENGLISH] > _MOST_ODDS else ENGLISH


def _opens_in_english(tokens: Sequence[str]) -> bool:
    """Function words, spread over the text, settle most of it without the lexicon."""
    words = tokens[:_MOST_WORDS]
    found = list(filter(writing_of(ENGLISH).function_words.__contains__, words))
    return len(found) >= len(words) / 4 and len({word for word in found if len(word) > 2}) > 4


def _among(words: Sequence[str], expected: Sequence[str]) -> str:
    scores = _scores(["", *map(str.lower, words), ""])
    # Short texts of many languages look like these two, in which hardly any is written.
    del scores["la"], scores["eo"]
    best, worst = max(scores, key=scores.__getitem__), min(scores.values())
    own = {code: scores.get(code, worst) for code in expected}
    if scores[best] - max(own.values()) > _EXPECTED + len(words) ** 0.5:
        return best
    for code in expected:
        writing = writing_of(code)
        common = writing.function_words.intersection(map(str.lower, words))
        opens = words[0] in writing.capitalised_openers
        own[code] += _FUNCTION_WORD * (len(common) + opens)
    # Names and titles, which show no language, are most often English.
    if ENGLISH in own and all(word[0].isupper() or _is_english(word) for word in words):
        own[ENGLISH] += _FUNCTION_WORD
    return max(own, key=own.__getitem__)


def _scores(words: Sequence[str]) -> dict[str, float]:
    """Each language's log-likelihood."""
    text = " ".join(word.lower() if word.isupper() else word for word in words)
    return dict(_identifier().rank(text))


def _is_word(token: str) -> bool:
    """Numbers, addresses, names of files and drawn-out cries are the same in every language."""
    return token[0].isalpha() and not _NOT_IN_A_WORD.search(token)


@lru_cache(2**15)
def _is_english(word: str) -> bool:
    return writing_of(ENGLISH).is_known(word)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_pickled_model(MODEL_FILE)
    identifier.set_languages(list(_NAMES))
    return identifier
