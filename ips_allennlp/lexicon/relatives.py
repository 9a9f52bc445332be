"""Near-synonyms of senses and of nouns, and what kind of thing a noun stands for."""

from functools import lru_cache

from ips_allennlp.lexicon._tables import CACHE_SIZE, look_up


def related_senses(sense: str) -> list[str]:
    """Each as `slay.01=01`: the nth character is its role for this sense's ARGn, or a hyphen."""
    return look_up("relatives", sense)


def kind_of_noun(lemma: str) -> str | None:
    """`person`, `organisation`, `place` or None, by its commonest meaning."""
    return next((one for one in _noun(lemma)[:1] if one != "-"), None)


def synonyms_of_noun(lemma: str) -> list[str]:
    return _noun(lemma)[1:]


@lru_cache(CACHE_SIZE)
def _noun(lemma: str) -> list[str]:
    return look_up("nouns", lemma)
