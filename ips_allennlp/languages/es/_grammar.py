"""The words that bear on a Spanish clause's status."""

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
    Signature,
    by_word,
)
from ips_allennlp.propositions.stance import CLAIMED, DENIED, PLANNED, POSSIBLE, REQUIRED
from ips_allennlp.text import listed

GRAMMAR = UniversalGrammar(
    negations=listed("no nunca jamás tampoco ni"),
    negative_pronouns=listed("nadie nada ningún ninguno ninguna"),
    focus_adverbs=listed("no_solo no_sólo no_solamente no_obstante sin_duda sin_embargo"),
    auxiliaries=listed("haber ser estar"),
    agent_markers=listed("por"),
    after_infinitive={
        "Tense=Fut": listed("é ás á emos éis án"),
        "Mood=Cnd": listed("ía ías íamos íais ían"),
    },
    infinitive_ending="ar",
    relative_pronouns=listed("que quien quienes cual cuales donde"),
    reflexives=listed("se"),
    conditions=listed("""si a_menos a_no_ser en_caso siempre_que siempre_y con_tal salvo"""),
    times=listed("cuando en_cuanto después tras desde a_el"),
    givens=listed("""porque ya_que puesto pues aunque mientras como debido dado por_lo_que"""),
    purposes=listed("para a_fin"),
    privatives=listed("sin"),
    doubts=listed("si"),
    choices=listed("o u"),
    attributions=listed("según de_acuerdo_con"),
    pretences=listed("como_si"),
    generics=listed("quien quienes"),
    to_come=listed("próximo próxima próximos próximas que_viene"),
    periods=listed("""semana semanas mes meses año años días verano invierno lunes martes miércoles
        jueves viernes sábado domingo"""),
    first_person=listed("yo"),
    irregular=by_word(
        {
            "ser": "soy eres es somos son era eran fue fueron será serán sería sea sean sido",
            "haber": "he has ha hemos han había habían hay hubo habrá habría haya hayan",
            "estar": "estoy está estamos están estaba estaban estuvo",
            "poder": """puedo puedes puede pueden pudo pudieron podía podrá podrán podría
                podrían pueda puedan""",
            "deber": "debo debes debe deben debió debía debería deberían deberá",
            "tener": "tengo tienes tiene tienen tuvo tuvieron tenía tendrá tendría",
            "ir": "voy vas va vamos van iba iban",
            "querer": "quiero quieres quiere quieren quiso quería",
            "decir": "digo dice dicen dijo dijeron dije dicho decía",
            "pensar": "pienso piensa piensan",
            "saber": "sé supo",
            "negar": "niega niegan",
            "pedir": "pide piden pidió pidieron",
            "conseguir": "consigue consiguió",
        }
    ),
    modals=by_word(
        {
            ABILITY: "poder",
            DUTY: "deber",
            Signature(REQUIRED, POSSIBLE): "tener haber",
            FUTURE: "ir",
            GUESS: "querer",
        }
    ),
    adverbs=by_word(
        {
            CLAIMED: "supuestamente presuntamente a_el_parecer por_lo_visto",
            DENIED: "casi",
            POSSIBLE: """quizá quizás probablemente posiblemente aparentemente apenas ojalá tal_vez
                a_lo_mejor acaso seguramente""",
            PLANNED: "mañana próximamente",
        }
    ),
    finite=by_word(
        {
            SPEECH: """decir declarar afirmar anunciar explicar indicar informar escribir
                señalar asegurar contar confirmar admitir reconocer advertir responder añadir
                agregar sostener comentar""",
            BELIEF: "creer pensar opinar considerar suponer",
            FACTIVE: "saber lamentar notar descubrir olvidar lástima",
            PROOF: "mostrar demostrar revelar ver",
            SUCCESS: "verdad cierto",
            HINDRANCE: "falso mentira",
            DENIAL: "negar desmentir",
            INTENT: "prometer prever decidir",
            ORDER: "exigir pedir ordenar",
            QUESTION: "preguntar",
        }
    ),
    infinite=by_word(
        {
            SUCCESS: """lograr conseguir empezar comenzar seguir continuar acabar terminar
                volver llegar""",
            FAILURE: "olvidar",
            HINDRANCE: "dejar cesar impedir evitar",
            DENIAL: "rehusar rechazar negar",
            INTENT: "planear prever prometer decidir pretender acordar pensar",
            ORDER: "pedir ordenar obligar recomendar necesitar",
            BAN: "prohibir prohibido",
            LEAVE: "permitir autorizar",
            ATTEMPT: "intentar tratar parecer",
        }
    ),
    modal_links={"tener": listed("que"), "haber": listed("que de"), "ir": listed("a")},
)
