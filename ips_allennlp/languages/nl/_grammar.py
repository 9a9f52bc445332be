"""The words that bear on a Dutch clause's status."""

from ips_allennlp.languages.universal import (
    ABILITY,
    DUTY,
    FUTURE,
    GUESS,
    PERMISSION,
    UniversalGrammar,
)
from ips_allennlp.propositions.signatures import (
    ATTEMPT,
    BAN,
    BELIEF,
    DENIAL,
    FACTIVE,
    FAILURE,
    HINDRANCE,
    INTENT,
    LEAVE,
    ORDER,
    PROOF,
    QUESTION,
    SPEECH,
    SUCCESS,
    Signature,
    by_word,
)
from ips_allennlp.propositions.stance import CLAIMED, DENIED, PLANNED, POSSIBLE, REQUIRED
from ips_allennlp.text import listed

GRAMMAR = UniversalGrammar(
    negations=listed("niet nooit nimmer nergens geenszins noch"),
    negative_pronouns=listed("geen niemand niets niks"),
    focus_adverbs=listed("niet_alleen niet_enkel niet_slechts"),
    auxiliaries=listed("hebben zijn worden"),
    agent_markers=listed("door"),
    relative_pronouns=listed("die dat wie welke"),
    reflexives=listed("zich"),
    conditions=listed("als indien mits tenzij in_geval zolang"),
    times=listed("wanneer zodra toen nadat totdat voordat sinds"),
    givens=listed("omdat doordat aangezien hoewel terwijl want waardoor zodat"),
    purposes=listed("om opdat"),
    privatives=listed("zonder"),
    doubts=listed("of"),
    choices=listed("of"),
    attributions=listed("volgens aldus"),
    first_person=listed("ik"),
    modals=by_word(
        {
            ABILITY: "kunnen",
            PERMISSION: "mogen",
            DUTY: "moeten dienen",
            Signature(REQUIRED, POSSIBLE): "hoeven",
            FUTURE: "zullen gaan",
            GUESS: "willen zou zouden",
        }
    ),
    adverbs=by_word(
        {
            CLAIMED: "zogenaamd",
            DENIED: "bijna",
            POSSIBLE: """misschien waarschijnlijk vermoedelijk mogelijk wellicht blijkbaar
                kennelijk hopelijk nauwelijks zelden""",
            PLANNED: "morgen overmorgen binnenkort straks",
        }
    ),
    finite=by_word(
        {
            SPEECH: """zeggen verklaren melden beweren meedelen schrijven benadrukken stellen
                aankondigen verzekeren vertellen bevestigen toegeven erkennen waarschuwen
                antwoorden toevoegen aangeven""",
            BELIEF: "geloven denken menen vinden vermoeden aannemen",
            FACTIVE: """weten betreuren merken beseffen ontdekken vergeten jammer blij""",
            PROOF: "blijken bewijzen aantonen zien",
            SUCCESS: "kloppen waar",
            HINDRANCE: "onwaar onjuist",
            DENIAL: "ontkennen betwisten",
            INTENT: "beloven besluiten verwachten",
            ORDER: "eisen",
            QUESTION: "vragen afvragen",
        }
    ),
    infinite=by_word(
        {
            SUCCESS: "slagen lukken beginnen durven blijven weten",
            FAILURE: "vergeten verzuimen",
            HINDRANCE: "stoppen ophouden voorkomen vermijden",
            DENIAL: "weigeren",
            INTENT: "plannen beloven besluiten",
            ORDER: "vragen verzoeken verplichten verplicht",
            BAN: "verbieden verboden",
            LEAVE: "toestaan",
            ATTEMPT: "proberen trachten lijken",
        }
    ),
    joins_particles=True,
    inverts_conditions=True,
)
