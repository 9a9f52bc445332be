"""What follows for a clause from the word that embeds it (Nairn, Condoravdi and Karttunen 2006).

A signature has the clause's status where that word is affirmed, and where it is denied. Words are
lemmas of any class, so `plan` serves the verb and the noun.
"""

from typing import NamedTuple

from msgspec.structs import replace

from ips_allennlp.facts.stance import UNSAID, Stance
from ips_allennlp.languages.universal import Words
from ips_allennlp.propositions.statuses import (
    ASKED,
    CLAIMED,
    CONDITIONAL,
    DENIED,
    FACT,
    FORBIDDEN,
    PLANNED,
    POSSIBLE,
    REQUIRED,
)


class Signature(NamedTuple):
    affirmed: str
    denied: str
    # Whether the word's subject is the one who says, denies or plans the clause.
    has_source: bool = False

    def under(self, own: Stance, word: int, source: str | None) -> Stance:
        """The clause's stance, where the embedding `word` has the stance `own`."""
        if self == FACTIVE and own.status not in (PLANNED, POSSIBLE, CONDITIONAL):
            return own.reported()
        if own.status in (FACT, CLAIMED, DENIED):
            status = self.denied if own.status == DENIED else self.affirmed
            is_theirs = self.has_source and (own.status != DENIED or status == FORBIDDEN)
        else:
            status, is_theirs = _open_status(own.status, self), False
        if status == FACT:
            return own.reported() if own.status == DENIED else own
        evidence = own.evidence | {UNSAID if self == UNKNOWN else word}
        return replace(
            own, status=status, source=(is_theirs and source) or own.source, evidence=evidence
        )


def _open_status(outer: str, signature: Signature) -> str:
    """Under a word that is itself only planned, required or supposed."""
    affirmed = signature.affirmed
    if outer in (CONDITIONAL, ASKED) or (affirmed == FACT and signature != FACTIVE):
        return outer
    if outer == FORBIDDEN:
        if affirmed == DENIED:
            return REQUIRED if signature.denied == FACT else POSSIBLE
        # What nobody may be ordered to do is not thereby forbidden.
        return FORBIDDEN if signature in (ATTEMPT, LEAVE, INTENT) else POSSIBLE
    if outer == REQUIRED and affirmed in (DENIED, FORBIDDEN):
        return FORBIDDEN
    if outer == REQUIRED and signature in (ATTEMPT, ORDER, INTENT):
        return REQUIRED
    if outer == PLANNED and affirmed in (DENIED, PLANNED, REQUIRED, FORBIDDEN):
        return affirmed
    return POSSIBLE


UNKNOWN = Signature(POSSIBLE, POSSIBLE)
FACTIVE = Signature(FACT, FACT)
SPEECH = Signature(CLAIMED, POSSIBLE, True)
BELIEF = Signature(CLAIMED, DENIED, True)
PROOF = Signature(FACT, POSSIBLE)
SUCCESS = Signature(FACT, DENIED)
FAILURE = Signature(DENIED, FACT)
HINDRANCE = Signature(DENIED, POSSIBLE)
DENIAL = Signature(DENIED, POSSIBLE, True)
INTENT = Signature(PLANNED, DENIED, True)
ORDER = Signature(REQUIRED, POSSIBLE, True)
BAN = Signature(FORBIDDEN, POSSIBLE, True)
LEAVE = Signature(POSSIBLE, FORBIDDEN, True)
ATTEMPT = Signature(POSSIBLE, DENIED)
QUESTION = Signature(ASKED, POSSIBLE, True)
GUESS = Signature(POSSIBLE, POSSIBLE, True)

FUTURE = Signature(PLANNED, DENIED)
DUTY = Signature(REQUIRED, FORBIDDEN)

# By the values that a lexicon may give its words.
SIGNATURES = {
    **{"unknown": UNKNOWN, "factive": FACTIVE, "speech": SPEECH, "belief": BELIEF, "proof": PROOF},
    **{"success": SUCCESS, "failure": FAILURE, "hindrance": HINDRANCE, "denial": DENIAL},
    **{"intent": INTENT, "order": ORDER, "ban": BAN, "leave": LEAVE, "attempt": ATTEMPT},
    **{"question": QUESTION, "guess": GUESS, "ability": ATTEMPT, "future": FUTURE, "duty": DUTY},
    "doubt": Signature(POSSIBLE, CLAIMED, True),
    "condition": Signature(CONDITIONAL, CONDITIONAL),
    "schedule": Signature(PLANNED, FORBIDDEN),
    "restraint": Signature(POSSIBLE, FACT),
    "permission": Signature(POSSIBLE, FORBIDDEN),
    "need": Signature(REQUIRED, POSSIBLE),
}


def signature_in(words: Words, word: str) -> Signature:
    return SIGNATURES[words.get(word, "unknown")]
