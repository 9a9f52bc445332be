"""Which language a text is in. Where that is in doubt, it is English."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from ips_allennlp.text import _english as english
from ips_allennlp.text._spelling import plain_spelling

ENGLISH = "en"
_MOST_WORDS = 400
# A text with more of its words in the English lexicon than this is English. That settles nearly
# all English text, for which the library is then never loaded.
_KNOWN_SHARE = 0.7
_LEAST_CHANCE = 0.98
_NOT_IN_A_WORD = re.compile(r"[\d./@_]|(?i:([a-z])\1\1\1)")
_SHORT_WORDS = english.OPENERS | english.LEADING_ON | {"am", "go", "me", "ok", "up", "us"}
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


def language_of(tokens: Sequence[str]) -> str:
    """The ISO 639-1 code of the language of a text's first words."""
    words = [word for word in map(plain_spelling, tokens[:_MOST_WORDS]) if _is_word(word)]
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
    text = " ".join(word.lower() if word.isupper() else word for word in words)
    chances = dict(_identifier().rank(text))
    best = max(chances, key=chances.__getitem__)
    return best if chances[ENGLISH] < 1 - _LEAST_CHANCE else ENGLISH


def _is_word(token: str) -> bool:
    """Numbers, addresses, names of files and drawn-out cries are the same in every language."""
    return token[0].isalpha() and not _NOT_IN_A_WORD.search(token)


@lru_cache(2**15)
def _is_english(word: str) -> bool:
    """WordNet has most pairs of letters, as symbols and abbreviations."""
    if len(word) <= 2:
        return word.lower() in _SHORT_WORDS
    return word.isascii() and (english.is_known(word) or word == "n't")


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_pickled_model(MODEL_FILE, norm_probs=True)
    identifier.set_languages(list(_NAMES))
    return identifier
