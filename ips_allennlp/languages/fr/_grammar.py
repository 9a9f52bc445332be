"""The words that bear on a French clause's status."""

from ips_allennlp.languages.universal import (
    ABILITY,
    DUTY,
    FUTURE,
    GUESS,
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
    by_word,
)
from ips_allennlp.propositions.stance import CLAIMED, DENIED, PLANNED, POSSIBLE
from ips_allennlp.text import listed

GRAMMAR = UniversalGrammar(
    negations=listed("ne n' pas jamais guère nullement aucunement ni"),
    negative_pronouns=listed("aucun aucune rien nul nulle"),
    focus_adverbs=listed("sans_doute sans_cesse pas_seulement pas_uniquement pas_que"),
    half_negations=listed("ne n'"),
    restrictions=listed("que qu'"),
    auxiliaries=listed("avoir être faire"),
    agent_markers=listed("par"),
    after_infinitive={
        "Tense=Fut": listed("ai as a ons ez ont"),
        "Mood=Cnd": listed("ais ait ions iez aient"),
    },
    infinitive_ending="er",
    relative_pronouns=listed("qui que qu' dont où lequel laquelle lesquels lesquelles"),
    reflexives=listed("se s'"),
    conditions=listed("si s' à_condition à_moins pourvu en_cas à_le_cas"),
    times=listed("quand lorsque lorsqu' dès après depuis"),
    givens=listed("parce puisque puisqu' car comme alors tandis bien_que"),
    purposes=listed("pour afin"),
    privatives=listed("sans"),
    doubts=listed("si s'"),
    choices=listed("ou"),
    attributions=listed("selon d'_après"),
    pretences=listed("comme_si comme_s'"),
    generics=listed("qui quiconque"),
    to_come=listed("prochain prochaine prochains prochaines"),
    periods=listed("""semaine semaines week-end mois an année années jours été hiver lundi mardi
        mercredi jeudi vendredi samedi dimanche"""),
    order_endings=("ez",),
    first_person=listed("je j'"),
    irregular=by_word(
        {
            "être": """suis es est sommes êtes sont était étaient étais fut furent sera
                seront serait seraient soit soient été""",
            "avoir": """ai as a avons avez ont avait avaient avais eut aura auront aurait
                auraient ait aient ayant""",
            "pouvoir": """peux peut pouvons pouvez peuvent pouvait pouvaient pourra pourront
                pourrait pourraient puisse pu""",
            "devoir": """dois doit devons devez doivent devait devaient devra devront devrait
                devraient dû""",
            "falloir": "faut fallait faudra faudrait fallu",
            "aller": "vais vas va allons allez vont allait",
            "vouloir": "veux veut voulons voulez veulent voulait voudrais voudrait voulu",
            "dire": "dis dit disent disait dirent",
            "croire": "crois croit croient croyait cru",
            "savoir": "sais sait savent savait su",
            "promettre": "promet promis",
            "interdire": "interdit",
        }
    ),
    modals=by_word(
        {
            ABILITY: "pouvoir",
            DUTY: "devoir falloir",
            FUTURE: "aller compter",
            GUESS: "vouloir",
        }
    ),
    adverbs=by_word(
        {
            CLAIMED: "prétendument soi-disant",
            DENIED: "presque",
            POSSIBLE: """peut-être probablement apparemment éventuellement vraisemblablement
                rarement sans_doute""",
            PLANNED: "demain bientôt prochainement",
        }
    ),
    finite=by_word(
        {
            SPEECH: """dire déclarer affirmer annoncer expliquer indiquer prétendre écrire
                préciser souligner assurer raconter confirmer admettre reconnaître avouer
                prévenir répondre ajouter rapporter""",
            BELIEF: "croire penser estimer trouver supposer considérer",
            FACTIVE: """savoir regretter remarquer constater découvrir oublier dommage content
                heureux""",
            PROOF: "montrer prouver révéler voir",
            SUCCESS: "vrai",
            HINDRANCE: "faux",
            DENIAL: "nier démentir contester",
            INTENT: "promettre prévoir décider",
            ORDER: "exiger falloir",
            QUESTION: "demander",
        }
    ),
    infinite=by_word(
        {
            SUCCESS: "réussir parvenir arriver commencer continuer finir oser venir",
            FAILURE: "oublier omettre négliger",
            HINDRANCE: "faillir cesser arrêter empêcher éviter",
            DENIAL: "refuser",
            INTENT: "prévoir promettre décider envisager engager",
            ORDER: "demander ordonner obliger prier recommander",
            BAN: "interdire interdit",
            LEAVE: "permettre autoriser",
            ATTEMPT: "essayer tenter sembler",
        }
    ),
)
