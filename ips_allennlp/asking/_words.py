"""The words of `english.toml`, with what the lexicon knows of nouns."""

from functools import lru_cache
from pathlib import Path

import msgspec

from ips_allennlp.lexicon.relatives import kind_of_noun, synonyms_of_noun

_FILE = msgspec.toml.decode(Path(__file__).with_name("english.toml").read_bytes())


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


def _lists(names: str) -> list[frozenset[str]]:
    return [_words(_FILE[name]) for name in names.split()]


PARTS, ORGANS, BODIES, UNITS, OFFICES, FORMER = _lists("parts organs bodies units offices former")
UNDERTAKING, RECEIVING, VALUING = _lists("undertaking receiving valuing")
WILDCARDS, THINGS, IDLE, GUESSING = _lists("wildcards things idle guessing")
DOER_LINKS, THING_LINKS, PAIR_LINKS = _lists("doer_links thing_links pair_links")
TARGETS, RULING, HAVING_LEAVE = _lists("targets ruling having_leave")
COMPULSORY, VOLUNTARY, WHICHEVER, PRONOUNS = _lists("compulsory voluntary whichever pronouns")
LEAVING, GOAL_LINKS, KEEPING, NEEDING, LENGTHS = _lists(
    "leaving goal_links keeping needing lengths"
)
END_LINKS, ENTERING, RESIGNING, REACHING = _lists("end_links entering resigning reaching")
PART_LINKS, OWNING_LINKS, NEAR_LINKS = _lists("part_links owning_links near_links")
RATES, EACH, KIN, VAGUE = _lists("rates each kin vague")
SUMS, FRACTIONS, EXAMPLE_LINKS, TOPIC_LINKS = _lists("sums fractions example_links topic_links")
HAPPENING, OCCURRING, DOER_NOUNS = _lists("happening occurring doer_nouns")
CONCLUDING, SET_PHRASES, DIRECTING, RANKING = _lists("concluding set_phrases directing ranking")
NOT_QUITE, ACCOUNTS, SIZING, PEOPLE, GROUNDS = _lists("not_quite accounts sizing people grounds")
DEALING, DEAL_NOUNS, OVER, ALL, WHOLES = _lists("dealing deal_nouns over all wholes")
ALLOWING, BANNING, OBLIGING, OWED, READERS = _lists("allowing banning obliging owed readers")
TERMS, CONTRACTS, ANSWERABLE, DEADLINES = _lists("terms contracts answerable deadlines")
WORKING, PERMITTING, SHOWING = _lists("working permitting showing")
PRESENT, POST_NOUNS, SHARES, OWNING = _lists("present post_nouns shares owning")
FIGURES = ACCOUNTS | _words(_FILE["figures"])
DOER_ENDINGS = tuple(_words(_FILE["doer_endings"]))
LINKS = {kind: _words(words) for kind, words in _FILE["links"].items()}
_KINDS, VERBS, DIMENSIONS = (
    {word: meaning for meaning, words in _FILE[table].items() for word in _words(words)}
    for table in ("kinds", "verbs", "dimensions")
)
_SYNONYMS = list(map(_words, _FILE["synonyms"]["nouns"]))


def kind_of(noun: str) -> str | None:
    """The type of a slot that such a noun would fill."""
    return _KINDS.get(noun) or kind_of_noun(noun)


@lru_cache(1 << 10)
def synonyms(noun: str) -> frozenset[str]:
    """With itself. A noun may be a phrase of lemmas."""
    own = [group for group in _SYNONYMS if noun in group]
    return frozenset([noun]).union(*(own or [frozenset(synonyms_of_noun(noun))]))
