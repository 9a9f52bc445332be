"""A status with its source, and what becomes of one that stands within another."""

from typing import NamedTuple

from msgspec.structs import replace

from ips_allennlp.propositions._types import Triple

STATUSES = (
    *("fact", "denied", "claimed", "planned", "possible"),
    *("required", "forbidden", "conditional", "asked"),
)
FACT, DENIED, CLAIMED, PLANNED, POSSIBLE, REQUIRED, FORBIDDEN, CONDITIONAL, ASKED = STATUSES
# Stands among the evidence for what no word of a verb group says, such as an order's bare verb.
UNSAID = -1

# By the outer status and the inner one. Any other pair of two that are no facts is left open.
_PAIRS = {
    (DENIED, PLANNED): DENIED,
    (PLANNED, DENIED): DENIED,
    (PLANNED, PLANNED): PLANNED,
    (REQUIRED, DENIED): FORBIDDEN,
    (REQUIRED, PLANNED): REQUIRED,
    (REQUIRED, REQUIRED): REQUIRED,
    (REQUIRED, FORBIDDEN): FORBIDDEN,
    (PLANNED, REQUIRED): REQUIRED,
    (PLANNED, FORBIDDEN): FORBIDDEN,
    (FORBIDDEN, FORBIDDEN): FORBIDDEN,
}


class Stance(NamedTuple):
    """`evidence` has the positions of the words that keep it from being a fact."""

    status: str = FACT
    source: str | None = None
    evidence: frozenset[int] = frozenset()

    @property
    def holds(self) -> bool:
        """Whether it is so, by the author's word or by another's."""
        return self.status in (FACT, CLAIMED)

    def then(self, inner: "Stance") -> "Stance":
        """That of a clause which alone would have `inner`, and stands within this."""
        if inner.status == FACT:
            return self
        if self.holds:
            status = inner.status
        elif self.status in (CONDITIONAL, ASKED) or inner.status == CLAIMED:
            status = self.status
        elif inner.status in (CONDITIONAL, ASKED):
            status = inner.status
        else:
            status = _PAIRS.get((self.status, inner.status), POSSIBLE)
        return Stance(status, inner.source or self.source, self.evidence | inner.evidence)

    def reported(self) -> "Stance":
        """What is taken for granted within this: a fact, unless all of it is someone's word."""
        if self.status == CLAIMED or self.source is not None:
            return Stance(CLAIMED, self.source, frozenset([UNSAID]))
        return STATED


STATED = Stance()


def by(status: str, *evidence: int, source: str | None = None) -> Stance:
    return Stance(status, source, frozenset(evidence or [UNSAID])) if status != FACT else STATED


def marked(triple: Triple) -> Triple:
    """With its status before its relation, unless it is a fact."""
    if triple.status == FACT:
        return triple
    return replace(triple, relation=f"[{triple.status}] {triple.relation}")
