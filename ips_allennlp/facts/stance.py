"""A status with its source, and what becomes of one that stands within another."""

from typing import NamedTuple

from msgspec import Struct

from ips_allennlp.propositions import Mention, Reason
from ips_allennlp.propositions import statuses as s

# Stands among the evidence for what no word of a verb group says, such as an order's bare verb.
UNSAID = -1
_NO_WORD = frozenset([UNSAID])

# By the outer status and the inner one. Any other pair of two that are no facts is left open.
_PAIRS = {
    **dict.fromkeys([(s.DENIED, s.PLANNED), (s.PLANNED, s.DENIED)], s.DENIED),
    **dict.fromkeys([(s.REQUIRED, s.PLANNED), (s.PLANNED, s.REQUIRED)], s.REQUIRED),
    **dict.fromkeys([(s.REQUIRED, s.DENIED), (s.REQUIRED, s.FORBIDDEN)], s.FORBIDDEN),
    (s.PLANNED, s.FORBIDDEN): s.FORBIDDEN,
    **{(status, status): status for status in (s.PLANNED, s.REQUIRED, s.FORBIDDEN)},
}


class Stance(Struct, frozen=True, gc=False):
    """`evidence` has the positions of the words that keep it from being a fact.

    `conditions` are the words of each "if" or "except" that it stands under. It `depends` if it is
    so only when they hold.
    """

    status: str = s.FACT
    source: str | None = None
    evidence: frozenset[int] = frozenset()
    reasons: tuple[Reason, ...] = ()
    conditions: tuple[str, ...] = ()
    depends: bool = False

    @property
    def holds(self) -> bool:
        """Whether it is so, by the author's word or by another's."""
        return self.status in (s.FACT, s.CLAIMED)

    def then(self, inner: "Stance") -> "Stance":
        """That of a clause which alone would have `inner`, and stands within this."""
        if inner is STATED or self is STATED:
            return self if inner is STATED else inner
        if inner.status == s.FACT:
            status = self.status
        elif self.holds:
            status = inner.status
        elif self.status in (s.CONDITIONAL, s.ASKED) or inner.status == s.CLAIMED:
            status = self.status
        elif inner.status in (s.CONDITIONAL, s.ASKED):
            status = inner.status
        else:
            status = _PAIRS.get((self.status, inner.status), s.POSSIBLE)
        return Stance(
            status,
            inner.source or self.source,
            self.evidence | inner.evidence,
            self.reasons + inner.reasons,
            tuple(dict.fromkeys(self.conditions + inner.conditions))
            if inner.conditions
            else self.conditions,
            self.depends or inner.depends,
        )

    def to(self, status: str) -> "Stance":
        return self if status == s.FACT else self.then(by(status))

    def reported(self) -> "Stance":
        """What is taken for granted within this: a fact, unless all of it is someone's word."""
        if self.status == s.CLAIMED or self.source is not None:
            return Stance(s.CLAIMED, self.source, _NO_WORD, self.reasons)
        return STATED

    def because(self, rule: str, words: str) -> "Stance":
        status = s.CONDITIONAL if self.depends and self.status == s.FACT else self.status
        reasons = (*self.reasons, Reason(rule, status, words))
        return Stance(
            self.status, self.source, self.evidence, reasons, self.conditions, self.depends
        )


STATED = Stance()


def by(status: str, *evidence: int, source: str | None = None) -> Stance:
    if status == s.FACT:
        return STATED
    return Stance(status, source, frozenset(evidence) if evidence else _NO_WORD)


class LeadIn(NamedTuple):
    """For an item that is a bare verb, `subject` and `words` come before it, and it has `stance`.

    An item that is a whole clause stands within `frame`. It `has_terms` if it ends as
    "on these conditions:" does.
    """

    subject: str
    words: str
    stance: Stance
    frame: Stance
    mention: Mention | None = None
    has_terms: bool = False


class Setting(NamedTuple):
    """What the document does to a sentence. `quoted` has the places of its quoted words."""

    lead_in: LeadIn | None = None
    quoted: frozenset[int] = frozenset()
    # That of a quoted block, such as an earlier message.
    frame: Stance = STATED
    # The words of the phrases that name a later date than the document's.
    ahead: frozenset[int] = frozenset()
