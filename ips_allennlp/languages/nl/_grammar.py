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
    focus_adverbs=listed("niet_alleen niet_enkel niet_slechts zonder_twijfel"),
    auxiliaries=listed("hebben zijn worden"),
    agent_markers=listed("door"),
    relative_pronouns=listed("die dat wie welke"),
    reflexives=listed("zich"),
    conditions=listed("als indien mits tenzij in_geval zolang"),
    times=listed("wanneer zodra toen nadat totdat sinds"),
    givens=listed("omdat doordat aangezien hoewel terwijl want waardoor zodat"),
    purposes=listed("om opdat"),
    privatives=listed("zonder"),
    doubts=listed("of"),
    choices=listed("of"),
    attributions=listed("volgens aldus"),
    tags=listed("aldus"),
    pretences=listed("alsof"),
    generics=listed("wie"),
    to_come=listed("volgende volgend komende komend aanstaande"),
    periods=listed("""week weken weekend maand maanden jaar jaren dagen zomer winter maandag
        dinsdag woensdag donderdag vrijdag zaterdag zondag"""),
    addressees=listed("u"),
    first_person=listed("ik"),
    irregular=by_word(
        {
            "zijn": "ben bent is was waren geweest",
            "hebben": "heb hebt heeft had hadden",
            "worden": "word wordt werd werden",
            "kunnen": "kan kun kunt kon konden",
            "moeten": "moet moest moesten",
            "mogen": "mag mocht mochten",
            "zullen": "zal zul zult zou zouden",
            "willen": "wil wilt wilde wilden",
            "hoeven": "hoef hoeft hoefde",
            "gaan": "ga gaat ging gingen",
            "zeggen": "zeg zegt zei zeiden gezegd",
            "denken": "dacht dachten",
            "vinden": "vond vonden",
            "weten": "weet wist wisten",
            "schrijven": "schrijft schreef",
            "besluiten": "besloot besloten",
            "vragen": "vraagt vroeg gevraagd",
        }
    ),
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
            CLAIMED: "zogenaamd naar_verluidt naar_eigen_zeggen",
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
