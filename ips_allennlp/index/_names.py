"""The words under which a name is filed."""

import re
import unicodedata
from functools import lru_cache

from ips_allennlp.entities.names import name_key

_WORD = re.compile(r"\w+")
_NOT_SPELT = re.compile(r"[\u0300-\u036f.]|['’]s\b")


@lru_cache(1 << 14)
def words_of(name: str) -> tuple[str, ...]:
    """In lower case, and without accents or the stops of "U.S."."""
    return tuple(_WORD.findall(_NOT_SPELT.sub("", unicodedata.normalize("NFKD", name.casefold()))))


def filing_words(name: str) -> set[str]:
    """With the initials of its first capitalised words, so that "GM" finds "General Motors Co"."""
    initials = "".join([word[0] for word in name.split() if word[0].isupper()]).casefold()
    return {
        *words_of(name),
        *words_of(name_key(name)),
        *(initials[:end] for end in range(2, len(initials) + 1)),
    }
