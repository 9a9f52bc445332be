"""Scores a document's links against what a corpus marks, by that corpus's own habits."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ips_allennlp.entities._corpora import ACTORS, PAIRS, MarkedDocument
from ips_allennlp.entities._linking import Link
from ips_allennlp.entities._windows import Candidate
from ips_allennlp.formats import Mark
from ips_allennlp.scoring import CoreferenceScorer, precision_recall_f

# Each candidate, with its sentence's number in the document, and its link.
Links = Sequence[tuple[Candidate, Link]]


class LinkScorer:
    def __init__(self) -> None:
        self._scorers: dict[str, CoreferenceScorer] = defaultdict(CoreferenceScorer)
        self._pairs: Counter[str] = Counter()

    def add(self, gold: MarkedDocument, links: Links) -> None:
        if gold.scheme == PAIRS:
            self._add_pairs(gold, links)
        else:
            self._scorers[gold.scheme].add(gold.entities, marks_of(links, gold.scheme))

    def scores(self) -> dict[str, float]:
        """CoNLL F1 for each scheme, or GAP's F1 over pairs of a pronoun and a name."""
        found = {name: one.scores()["CoNLL_F1"] for name, one in self._scorers.items()}
        return found | ({PAIRS: precision_recall_f(self._pairs, PAIRS)[2]} if self._pairs else {})

    def _add_pairs(self, gold: MarkedDocument, links: Links) -> None:
        def entities_in(mark: Mark) -> set[int]:
            return {
                link.entity
                for one, link in links
                if one.sentence == mark.sentence and mark.start <= one.word < mark.end
            }

        pronoun = pronoun_of(gold)
        for entity in gold.entities:
            for name in entity - {pronoun}:
                is_found = bool(entities_in(name) & entities_in(pronoun))
                self._pairs[f"{PAIRS} gold"] += pronoun in entity
                self._pairs[f"{PAIRS} system"] += is_found
                self._pairs[f"{PAIRS} correct"] += is_found and pronoun in entity


def pronoun_of(passage: MarkedDocument) -> Mark:
    """Of the few mentions that a passage of the scheme `pairs` marks."""
    for mark in (mark for entity in passage.entities for mark in entity):
        words = passage.sentences[mark.sentence].tokens[mark.start : mark.end]
        if any(word.lower() in ("he", "him", "his", "she", "her", "hers") for word in words):
            return mark
    raise passage.sentences[0].error("none of this passage's mentions is a form of he or she")


def marks_of(links: Links, scheme: str) -> list[set[Mark]]:
    """The entities that a corpus of this scheme would mark."""
    members: dict[int, dict[Mark, Link]] = defaultdict(dict)
    # Two candidates with one phrase are one mention.
    phrases = {Mark(one.sentence, link.start, link.end): link for one, link in reversed(links)}
    for mark, link in phrases.items():
        members[link.entity][mark] = link
    if scheme == ACTORS:
        return [
            set(own)
            for own in members.values()
            if sum(link.is_actor for link in own.values()) > len(own) / 2
        ]
    return [set(own) for own in members.values() if len(own) > 1]
