"""A sum that the text gives after its event: "Norvik bought Keldra. The deal is worth $9m"."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ips_allennlp.asking._events import Event
from ips_allennlp.asking._fillers import is_a_rate, is_numbered
from ips_allennlp.asking._merging import Match, OpenSum
from ips_allennlp.asking._readings import Bound, of_a_value
from ips_allennlp.asking._words import DEAL_NOUNS, DEALING, SIZING
from ips_allennlp.core.values import MONEY, Value
from ips_allennlp.index import StoredProposition, StoredSentence
from ips_allennlp.propositions import NOUN, Tree

_WITH_SUMS = f"""
    SELECT DISTINCT sentence_id FROM typed_values JOIN sentences ON id = sentence_id
    WHERE sentence_id IN (?1, ?1 + 1) AND document_id = ?2 AND typed_values.kind = '{MONEY}'
    ORDER BY sentence_id"""

Parties = frozenset[tuple[str | None, str]]


def with_later_sums(database: sqlite3.Connection, matches: list[Match]) -> Iterator[Match]:
    """Each of one document's matches. One gains a sum only if no telling of its event has one.

    The sum is in the telling's sentence or the next, and neither tells another such event.
    Further on, "the deal" may be one that the question does not match.
    """
    if not any(match.open_sum for match in matches):
        yield from matches
        return
    tellings = [(match, _parties(match)) for match in matches]
    told: dict[int, set[Parties]] = defaultdict(set)
    filled = set[tuple[Parties, str | None]]()
    for match, parties in tellings:
        told[match.evidence.sentence_id].add(parties)
        filled.update((parties, one.slot) for one in match.bound)
    for match, parties in tellings:
        wanted, own = match.open_sum, match.evidence.sentence_id
        if wanted and (parties, wanted.slot.name) not in filled:
            rows = database.execute(_WITH_SUMS, [own, match.document]).fetchall()
            near = [one for (one,) in rows if told[own] | told[one] == {parties}]
            if found := _first_sum((StoredSentence(database, one) for one in near), match, wanted):
                match = match._replace(bound=[*match.bound, found.as_implied()])
        yield match


def _parties(match: Match) -> Parties:
    own = (one for one in match.bound if one.slot in match.required or one.slot is None)
    return frozenset((one.slot, str(one.cell)) for one in own)


def _first_sum(sentences: Iterable[StoredSentence], match: Match, wanted: OpenSum) -> Bound | None:
    is_a_deal = any(one.rpartition(".")[0] in DEALING for one in wanted.senses)
    for sentence in sentences:
        tree, is_its_own = sentence.tree, sentence.id == match.evidence.sentence_id
        nouns = {one.head for one in sentence.propositions if one.sense in wanted.senses}
        nouns.update(at for at, one in enumerate(tree.lemmas) if is_a_deal and one in DEAL_NOUNS)
        for noun in sorted(nouns):
            if (noun > wanted.proposition.head or not is_its_own) and _refers_back(tree, noun):
                for value in _sums_of(sentence, noun, wanted.proposition)[:1]:
                    return of_a_value(sentence, wanted.slot, value).bound[0]
    return None


def _refers_back(tree: Tree, noun: int) -> bool:
    """A bare "the deal" does. "The Lumio deal" and "the earlier deal" say which one they are."""
    if tree.upos[noun] != "NOUN" or tree.words[noun] != tree.lemmas[noun]:
        return False
    near = tree.dependents(noun, "compound", "nmod", "amod", "acl")
    is_narrowed = any(
        not (tree.upos[one] in ("SYM", "NUM") or tree.is_set_off(one) or _is_of_deals(tree, one))
        for one in near
    )
    return not is_narrowed and tree.lexicon.definite.any_of(tree.words_under(noun, "det"))


def _is_of_deals(tree: Tree, word: int) -> bool:
    """The "purchase" of "the purchase price", or the "deal" of "the price of the deal"."""
    return tree.lemmas[word] in DEAL_NOUNS or tree.lemmas[word] in DEALING


def _sums_of(sentence: StoredSentence, noun: int, told: StoredProposition) -> list[Value]:
    """The whole sums first, and then those for each share."""
    tree = sentence.tree
    event = Event(sentence, told._replace(head=noun, kind=NOUN, arguments=[], subject=None))
    about = [one for one in sentence.propositions if any(own.head == noun for own in one.arguments)]
    values = [] if any(one.negated for one in about) else [one for one, _ in event.values()]
    # "The price was $9m", and "they put the price at $9m".
    sizing = (one for one in about if one.lemma in SIZING and not one.negated)
    heads = [own.head for one in sizing for own in one.arguments if is_numbered(own.role)]
    values += (one for one in sentence.values if any(one.start <= at < one.end for at in heads))
    sums = [one for one in values if one.kind == MONEY]
    return sorted(sums, key=lambda one: is_a_rate(tree, one))
