"""What follows for a clause from the word that embeds it (Nairn, Condoravdi and Karttunen 2006).

A signature has the clause's status where that word is affirmed, and where it is denied. Words are
lemmas of any class, so `plan` serves the verb and the noun.
"""

from typing import NamedTuple

from ips_allennlp.propositions.statuses._stance import (
    ASKED,
    CLAIMED,
    CONDITIONAL,
    DENIED,
    FACT,
    FORBIDDEN,
    PLANNED,
    POSSIBLE,
    REQUIRED,
    UNSAID,
    Stance,
)


class Signature(NamedTuple):
    affirmed: str
    denied: str
    # Whether the word's subject is the one who says, denies or plans the clause.
    has_source: bool = False

    def under(self, own: Stance, word: int, source: str | None) -> Stance:
        """The clause's stance, where the embedding `word` has the stance `own`."""
        if self == FACTIVE and own.status in (FACT, DENIED, CLAIMED, ASKED):
            return own.reported()
        if own.status in (FACT, CLAIMED, DENIED):
            status = self.denied if own.status == DENIED else self.affirmed
            is_theirs = self.has_source and (own.status != DENIED or status == FORBIDDEN)
        else:
            status, is_theirs = _open_status(own.status, self), False
        if status == FACT:
            return own.reported() if own.status == DENIED else own
        evidence = own.evidence | {UNSAID if self == UNKNOWN else word}
        return Stance(status, (is_theirs and source) or own.source, evidence)


def _open_status(outer: str, signature: Signature) -> str:
    """Under a word that is itself only planned, required or supposed."""
    affirmed = signature.affirmed
    if outer in (CONDITIONAL, ASKED) or (affirmed == FACT and signature != FACTIVE):
        return outer
    if outer == FORBIDDEN:
        if affirmed == DENIED:
            return REQUIRED if signature.denied == FACT else POSSIBLE
        return FORBIDDEN if signature in (_ATTEMPT, _LEAVE, _ORDER, _INTENT) else POSSIBLE
    if outer == REQUIRED and affirmed in (DENIED, FORBIDDEN):
        return FORBIDDEN
    if outer == REQUIRED and signature in (_ATTEMPT, _ORDER, _INTENT):
        return REQUIRED
    if outer == PLANNED and affirmed in (DENIED, PLANNED, REQUIRED, FORBIDDEN):
        return affirmed
    return POSSIBLE


UNKNOWN = Signature(POSSIBLE, POSSIBLE)
FACTIVE = Signature(FACT, FACT)
SPEECH = Signature(CLAIMED, POSSIBLE, True)
_BELIEF = Signature(CLAIMED, DENIED, True)
_PROOF = Signature(FACT, POSSIBLE)
SUCCESS = Signature(FACT, DENIED)
_FAILURE = Signature(DENIED, FACT)
HINDRANCE = Signature(DENIED, POSSIBLE)
_DENIAL = Signature(DENIED, POSSIBLE, True)
_INTENT = Signature(PLANNED, DENIED, True)
_ORDER = Signature(REQUIRED, POSSIBLE, True)
_BAN = Signature(FORBIDDEN, POSSIBLE, True)
_LEAVE = Signature(POSSIBLE, FORBIDDEN, True)
_ATTEMPT = Signature(POSSIBLE, DENIED)
QUESTION = Signature(ASKED, POSSIBLE, True)
_GUESS = Signature(POSSIBLE, POSSIBLE, True)


def _table(rows: dict[Signature, str]) -> dict[str, Signature]:
    return {word: signature for signature, words in rows.items() for word in words.split()}


_SAYING = """say tell report claim state announce add write note argue allege assert insist maintain
    contend declare explain testify admit acknowledge concede confess confirm reply respond answer
    warn complain boast brag mention remark comment observe stress emphasize emphasise recall inform
    notify assure swear estimate conclude indicate suggest imply hint hear read rumor rumour accuse
    charge tweet post shout whisper cry exclaim mutter murmur continue repeat counter reiterate
    disclose point rule hold allegation assertion statement accusation announcement story word news
    testimony complaint argument speculation suggestion contention admission confirmation"""
_BELIEVING = """think believe feel suspect reckon figure consider assume presume suppose guess bet
    agree deem convince sure certain confident belief view opinion impression suspicion theory"""
_FEELING = """regret glad happy pleased delighted sorry sad proud surprised shocked amazed upset
    angry disappointed lucky fortunate unfortunate grateful thankful relieved annoyed excited"""

# Of a clause with a tense: "said that she left".
FINITE = _table(
    {
        SPEECH: _SAYING,
        _BELIEF: _BELIEVING,
        FACTIVE: f"""{_FEELING} know realize realise notice discover forget remember learn aware
            recognize recognise resent appreciate mind care love hate like remind understand fact
            surprising strange odd funny interesting shame pity amazing remarkable ironic reason""",
        _PROOF: "show prove reveal find see demonstrate establish mean clear obvious evident turn "
        "proof verify determine be",
        SUCCESS: "true case happen ensure correct",
        HINDRANCE: "false untrue wrong lie myth impossible pretend hoax unfounded baseless wish "
        "incorrect misconception",
        _DENIAL: "deny dispute refute reject disprove denial",
        _INTENT: "promise pledge vow plan intend decide guarantee expect predict forecast "
        "anticipate",
        _ORDER: "require demand order request ask urge recommend mandate stipulate requirement "
        "essential necessary imperative vital mandatory",
        _GUESS: "hope fear worry doubt imagine dream speculate propose afraid",
        QUESTION: "wonder inquire enquire question",
        Signature(CONDITIONAL, CONDITIONAL): "condition event provide",
    }
)
# Of an infinitive, a participle or a gerund: "failed to leave", "denied leaving".
OPEN = _table(
    {
        SPEECH: "say report claim allege rumor rumour admit confess acknowledge accuse charge "
        "blame credit describe recall mention",
        _BELIEF: "think believe consider suspect deem presume assume",
        FACTIVE: f"{_FEELING} thank thanks apologize apologise resent enjoy praise "
        "criticize criticise congratulate arrest convict fine punish",
        SUCCESS: "manage succeed remember bother dare happen get begin start continue keep resume "
        "finish end proceed go come make let have turn",
        _PROOF: "force compel cause lead help persuade convince induce prompt see watch hear "
        "notice find catch spend prove show know love first last call name elect appoint leave "
        "become remain stay grow feel look sit stand involve include result",
        _FAILURE: "fail neglect forget omit hesitate failure",
        HINDRANCE: "prevent stop cease quit avoid refrain unable impossible block pretend "
        "inability incapable deter dissuade abstain escape",
        _DENIAL: "refuse decline deny refusal",
        _INTENT: "plan intend agree promise pledge vow decide aim commit undertake prepare arrange "
        "schedule set due about expect mean resolve vote threaten slate poise intention agreement "
        "decision commitment deal choose opt",
        _ORDER: "need require oblige obligate order tell ask instruct urge direct request demand "
        "advise suppose bind duty obligation requirement responsible responsibility necessary "
        "essential mandatory sure remind warn recommend",
        _BAN: "prohibit forbid ban bar illegal unlawful enjoin restrain disallow prohibition",
        _LEAVE: "allow permit authorize authorise entitle license free right permission authority "
        "legal lawful",
        _ATTEMPT: "try attempt able seek possible ability chance seem appear likely tend afford "
        "way endeavor endeavour",
        _GUESS: "want wish hope like offer propose desire",
    }
)
# Of an event that a noun names: "completed the sale", "the sale collapsed".
OF_NOUNS = _table(
    {
        SUCCESS: "complete finish conclude close finalize finalise happen occur",
        FACTIVE: "regret condemn celebrate witness survive",
        SPEECH: "report allege claim confirm announce",
        _DENIAL: "deny refuse reject",
        HINDRANCE: "cancel abandon block prevent avoid avert scrap veto collapse fail fall",
        _INTENT: "plan schedule intend approve postpone delay",
        _BAN: "prohibit forbid ban",
        _ORDER: "require demand order",
    }
)
