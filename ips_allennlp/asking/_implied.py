"""Parties that a sentence leaves unsaid, and its document makes clear.

"Glazer raised his offer" does not say for what, nor "The chairman resigned" from where.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ips_allennlp.asking._later_sums import with_later_sums
from ips_allennlp.asking._merging import Match
from ips_allennlp.asking._naming import employers, own_name, posts_of
from ips_allennlp.asking._readings import Bound, Unsaid, of_a_name
from ips_allennlp.asking._slots import ORGANISATION
from ips_allennlp.asking._verdicts import ASSERTING
from ips_allennlp.index import StoredSentence, words_of

# How far such a party is trusted: from another row, from a person's post, and as the topic.
_AS_TOLD, _BY_A_POST, _AS_THE_TOPIC = 0.8, 0.7, 0.55
# A document's topic is the first body that it names, if it names that often.
_LEAST_MENTIONS, _MOST_READ = 3, 20
_MENTIONS = """
    SELECT sentence_id, head FROM mentions WHERE document_id = ? AND entity = ?
    ORDER BY abs(sentence_id - ?), sentence_id LIMIT ?"""
_FIRST_NAMES = f"""
    SELECT number, mentions FROM entities WHERE document_id = ? AND is_named
    AND coalesce(type, '{ORGANISATION}') = '{ORGANISATION}' ORDER BY number LIMIT 2"""


def completed(database: sqlite3.Connection, matches: Iterable[Match]) -> Iterator[Match]:
    """The whole matches, and each other one whose party is found. Some gain a sum."""
    documents: dict[int, list[Match]] = defaultdict(list)
    for match in matches:
        documents[match.document].append(match)
    for own in documents.values():
        yield from with_later_sums(database, list(_with_parties(database, own)))


def _with_parties(database: sqlite3.Connection, matches: list[Match]) -> Iterator[Match]:
    yield from (whole := [one for one in matches if one.unsaid is None])
    for match in matches:
        if match.unsaid and (found := _party(database, match, match.unsaid, whole, matches)):
            party, trust = found
            # Its sum or date is this event's only if the party is right.
            bound = [one if one.cell.value is None else one.as_implied() for one in match.bound]
            bound.append(party._replace(slot=match.unsaid.slot).as_implied())
            yield match._replace(bound=bound, confidence=match.confidence * trust, unsaid=None)


def _party(
    database: sqlite3.Connection,
    match: Match,
    unsaid: Unsaid,
    whole: list[Match],
    matches: list[Match],
) -> tuple[Bound, float] | None:
    """`matches` are all of its document's, and `whole` those that leave nothing unsaid."""
    known = {(one.slot, str(one.cell)) for one in match.bound if one.is_named}
    if not known:
        return None
    if tellings := [one for one in whole if _has(one, known)]:
        told = _filling(unsaid.slot, _like(match, tellings))
        return (told[0], _AS_TOLD) if len(told) == 1 else None
    if not unsaid.may_be_new:
        return None
    taken = {one.entity or 0 for one in match.bound if one.is_named}
    has_post = unsaid.has_a_post
    for sentence, head in _mentions(database, match, min(taken)) if unsaid.is_an_employer else ():
        for one in employers(sentence, head)[:1]:
            return of_a_name(sentence, None, one).bound[0], _BY_A_POST
        has_post |= bool(posts_of(sentence.tree, head))
    if unsaid.is_an_employer and not has_post:
        return None
    topic = _topic(database, match, taken if unsaid.is_an_employer else set())
    # Whoever has another part in the document's rows, as a rival bidder does, cannot have this.
    others = (one for own in whole for one in own.bound if one.slot != unsaid.slot)
    taken.update(one.entity or 0 for one in others if not unsaid.is_an_employer)
    words = {word for _, name in known for word in words_of(name)}
    is_another = topic and topic.entity not in taken and words.isdisjoint(words_of(str(topic.cell)))
    if not (topic and is_another):
        return None
    is_open = unsaid.is_an_employer or not _has_a_rival(database, match, topic, matches)
    return (topic, _AS_THE_TOPIC) if is_open else None


def _has_a_rival(
    database: sqlite3.Connection, match: Match, topic: Bound, matches: list[Match]
) -> bool:
    """A body that its own sentence names, and that has no other part, is as likely as the topic."""
    placed = {topic.entity, *(one.entity for own in matches for one in own.bound)}
    named = (
        one for one in StoredSentence(database, match.evidence.sentence_id).mentions if one.is_named
    )
    return any(one.type in (None, ORGANISATION) and one.entity not in placed for one in named)


def _like(match: Match, tellings: list[Match]) -> list[Match]:
    """Those that may be of its event. An open bid is no purchase that was made long ago."""
    is_done = match.evidence.status in ASSERTING
    return [one for one in tellings if (one.evidence.status in ASSERTING) == is_done] or tellings


def _topic(database: sqlite3.Connection, match: Match, people: set[int]) -> Bound | None:
    """`people` are entities that are no body, although their type may not say so."""
    first = database.execute(_FIRST_NAMES, [match.document]).fetchall()
    entity, count = next((one for one in first if one[0] not in people), (0, 0))
    for sentence, head in _mentions(database, match, entity) if count >= _LEAST_MENTIONS else ():
        if sentence.tree.upos[head] == "PROPN" and (name := own_name(sentence, head)):
            return of_a_name(sentence, None, name).bound[0]
    return None


def _has(match: Match, parties: set[tuple[str | None, str]]) -> bool:
    return parties <= {(one.slot, str(one.cell)) for one in match.bound}


def _filling(slot: str, matches: Iterable[Match]) -> list[Bound]:
    """One for each name that fills the slot."""
    own = (one for match in matches for one in match.bound if one.slot == slot)
    return list({str(one.cell): one for one in own}.values())


def _mentions(
    database: sqlite3.Connection, match: Match, entity: int | None
) -> Iterator[tuple[StoredSentence, int]]:
    """The nearest first."""
    places = match.document, entity, match.evidence.sentence_id, _MOST_READ
    for sentence, head in database.execute(_MENTIONS, places).fetchall():
        yield StoredSentence(database, sentence), head
