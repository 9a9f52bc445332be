"""The signatures of English words."""

from ips_allennlp.propositions.signatures import (
    ATTEMPT,
    BAN,
    BELIEF,
    DENIAL,
    FACTIVE,
    FAILURE,
    GUESS,
    HINDRANCE,
    INTENT,
    LEAVE,
    ORDER,
    PROOF,
    QUESTION,
    SPEECH,
    SUCCESS,
    UNKNOWN,
    Signature,
    by_word,
)
from ips_allennlp.propositions.stance import CLAIMED, CONDITIONAL, POSSIBLE

_SAYING = """say tell report claim state announce add write note argue allege assert insist maintain
    contend declare explain testify admit acknowledge concede confess confirm reply respond answer
    warn complain boast brag mention remark comment observe stress emphasize emphasise recall inform
    notify assure swear estimate conclude indicate suggest imply hint hear read rumor rumour accuse
    charge tweet post shout whisper cry exclaim mutter murmur continue repeat counter reiterate
    disclose point rule hold allegation assertion statement accusation announcement story word news
    testimony complaint argument speculation suggestion contention admission confirmation plead
    conclusion consensus finding warrant represent certify attest"""
_BELIEVING = """think believe feel suspect reckon figure consider assume presume suppose guess bet
    agree deem convince sure certain confident belief view opinion impression suspicion theory"""
_FEELING = """regret glad happy pleased delighted sorry sad proud surprised shocked amazed upset
    angry disappointed lucky fortunate unfortunate grateful thankful relieved annoyed excited"""

# Of a clause with a tense: "said that she left".
FINITE = by_word(
    {
        SPEECH: _SAYING,
        BELIEF: _BELIEVING,
        FACTIVE: f"""{_FEELING} know realize realise notice discover forget remember learn aware
            recognize recognise resent appreciate mind care love hate like remind understand fact
            surprising strange odd funny interesting shame pity amazing remarkable ironic reason""",
        PROOF: "show prove reveal find see demonstrate establish mean clear obvious evident turn "
        "proof verify determine truth reality result upshot problem trouble point thing difference "
        "advantage benefit drawback downside catch",
        SUCCESS: "true case happen ensure correct",
        HINDRANCE: "false untrue wrong lie myth impossible pretend hoax unfounded baseless wish "
        "incorrect misconception",
        DENIAL: "deny dispute refute reject disprove denial dismiss debunk retract",
        INTENT: "promise pledge vow plan intend decide guarantee expect predict forecast "
        "anticipate",
        ORDER: "require demand order request ask urge recommend mandate stipulate requirement "
        "essential necessary imperative vital mandatory",
        GUESS: "hope fear worry imagine dream speculate propose afraid concern",
        Signature(POSSIBLE, CLAIMED, True): "doubt",
        QUESTION: "wonder inquire enquire question",
        Signature(CONDITIONAL, CONDITIONAL): "condition event provide",
    }
)
# Of an infinitive, a participle or a gerund: "failed to leave", "denied leaving".
OPEN = by_word(
    {
        SPEECH: "say report claim allege rumor rumour admit confess acknowledge accuse charge "
        "blame credit describe recall mention plead accusation allegation",
        BELIEF: "think believe consider suspect deem presume assume suspicion",
        FACTIVE: f"{_FEELING} resent enjoy",
        SUCCESS: "manage succeed remember bother dare happen get begin start continue keep resume "
        "finish end proceed go come make let have turn",
        PROOF: "force compel cause lead help persuade convince induce prompt see watch hear "
        "notice find catch spend prove show know love first last call name elect appoint leave "
        "become remain stay grow feel look sit stand involve include result",
        FAILURE: "fail neglect forget omit hesitate failure",
        HINDRANCE: "prevent stop cease quit avoid refrain unable impossible block pretend "
        "inability incapable deter dissuade abstain escape",
        DENIAL: "refuse decline deny refusal",
        INTENT: "plan intend agree promise pledge vow decide aim commit undertake prepare arrange "
        "schedule set due about expect mean resolve vote threaten slate poise intention agreement "
        "decision commitment deal choose opt goal objective covenant volunteer consent",
        ORDER: "need require oblige obligate order tell ask instruct urge direct request demand "
        "advise suppose bind duty obligation requirement responsible responsibility necessary "
        "essential mandatory sure remind warn recommend caution",
        BAN: "prohibit forbid ban bar illegal unlawful enjoin restrain disallow prohibition",
        LEAVE: "allow permit authorize authorise entitle license free right permission authority "
        "legal lawful",
        ATTEMPT: "try attempt able seek possible ability chance seem appear likely tend afford "
        "way endeavor endeavour careful care",
        GUESS: "want wish hope like offer propose desire",
    }
)
# Of a gerund, by its preposition: "was sued for lying", "was cleared of lying".
AFTER_PREPOSITIONS = {
    "for": by_word(
        {
            FACTIVE: f"""{_FEELING} thank thanks apologize apologise praise congratulate commend
                honor honour reward forgive know remember famous notorious convict sentence jail
                imprison fine punish""",
            SPEECH: """arrest detain sue prosecute indict try investigate fire sack dismiss suspend
                criticize criticise condemn attack""",
        }
    ),
    "of": by_word(
        {
            SUCCESS: "guilty convict",
            DENIAL: "acquit clear exonerate",
            HINDRANCE: "innocent short",
            FACTIVE: "tired sick ashamed",
        }
    ),
    "from": by_word(
        {PROOF: "return recover benefit profit result learn suffer tired", HINDRANCE: "far"}
    ),
    "to": by_word({HINDRANCE: "close near", FACTIVE: "accustomed"}),
    "into": by_word({PROOF: "trick fool talk coax pressure bully force lure"}),
    "in": by_word({PROOF: "participate engage assist cooperate collaborate persist"}),
    "with": by_word({SUCCESS: "go get proceed"}),
    "on": by_word({FACTIVE: "congratulate"}),
    "as": by_word({SPEECH: "quote cite report describe portray"}),
}
# Of any clause after a verb and its particle.
WITH_PARTICLES = by_word(
    {
        DENIAL: "rule_out",
        HINDRANCE: "give_up make_up leave_off leave_out pass_up swear_off",
        UNKNOWN: "put_off hold_off hold_back",
        FACTIVE: "find_out",
        PROOF: "figure_out",
        SPEECH: "make_out",
        INTENT: "set_out",
        SUCCESS: "wind_up end_up finish_up turn_out go_on carry_on keep_on start_out start_off",
    }
)
# Of a clause after a verb and its object: "took the trouble to call".
WITH_OBJECTS = {
    (verb, noun): signature
    for signature, verbs, nouns in (
        (SUCCESS, "take find", "time trouble courage"),
        (SUCCESS, "take seize use", "opportunity chance occasion liberty step precaution"),
        (SUCCESS, "make", "point mistake habit"),
        (SUCCESS, "have", "misfortune fortune luck pleasure privilege nerve courage decency sense"),
        (PROOF, "take", "second minute min hour day week month year decade while age"),
        (FAILURE, "miss waste", "opportunity chance"),
    )
    for verb in verbs.split()
    for noun in nouns.split()
}
# Of an event that a noun names: "completed the sale", "the sale collapsed".
OF_NOUNS = by_word(
    {
        SUCCESS: "complete finish conclude close finalize finalise happen occur",
        FACTIVE: "regret condemn celebrate witness survive",
        SPEECH: "report allege claim confirm announce",
        DENIAL: "deny refuse reject",
        HINDRANCE: "cancel abandon block prevent avoid avert scrap veto collapse fail fall drop "
        "shelve withdraw ditch",
        INTENT: "plan schedule intend approve postpone delay",
        BAN: "prohibit forbid ban",
        ORDER: "require demand order",
    }
)
