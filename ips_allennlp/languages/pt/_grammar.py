"""The words that bear on a Portuguese clause's status."""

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
    negations=listed("não nunca jamais tampouco nem"),
    negative_pronouns=listed("ninguém nada nenhum nenhuma"),
    focus_adverbs=listed("sem_dúvida não_só não_apenas não_somente não_obstante"),
    auxiliaries=listed("ter haver ser estar"),
    agent_markers=listed("por pelo pela pelos pelas"),
    after_infinitive={
        "Tense=Fut": listed("ei ás á emos eis ão"),
        "Mood=Cnd": listed("ia ias íamos íeis iam"),
    },
    infinitive_ending="ar",
    relative_pronouns=listed("que quem qual quais onde"),
    reflexives=listed("se"),
    conditions=listed("se caso a_menos a_não_ser em_caso desde_que contanto salvo"),
    times=listed("quando assim_que logo_que depois após"),
    givens=listed("""porque pois já_que uma_vez embora enquanto como visto dado apesar"""),
    purposes=listed("para a_fim"),
    privatives=listed("sem"),
    doubts=listed("se"),
    choices=listed("ou"),
    attributions=listed("segundo conforme de_acordo_com"),
    pretences=listed("como_se"),
    generics=listed("quem"),
    to_come=listed("próximo próxima próximos próximas que_vem"),
    periods=listed("""semana semanas mês meses ano anos dias verão inverno segunda-feira
        terça-feira quarta-feira quinta-feira sexta-feira sábado domingo"""),
    first_person=listed("eu"),
    irregular=by_word(
        {
            "ser": "sou é somos são era eram foi foram será serão seria seja sejam sido",
            "ter": "tenho tem temos têm tinha tinham teve tiveram terá terão teria tenha",
            "haver": "há havia houve haverá",
            "estar": "estou está estamos estão estava estavam esteve",
            "poder": "posso pode podem pôde podia poderá poderão poderia poderiam possa",
            "dever": "devo deve devem devia deverá deveria deveriam",
            "ir": "vou vai vamos vão ia iam irá irão",
            "querer": "quero quer querem quis queria",
            "dizer": "digo diz dizem disse disseram dito dizia",
            "saber": "sei soube",
            "pedir": "peço pede pedem",
        }
    ),
    modals=by_word(
        {
            ABILITY: "poder",
            DUTY: "dever",
            Signature(REQUIRED, POSSIBLE): "ter haver precisar",
            FUTURE: "ir",
            GUESS: "querer",
        }
    ),
    adverbs=by_word(
        {
            CLAIMED: "supostamente alegadamente",
            DENIED: "quase",
            POSSIBLE: "talvez provavelmente possivelmente aparentemente raramente se_calhar",
            PLANNED: "amanhã em_breve",
        }
    ),
    finite=by_word(
        {
            SPEECH: """dizer declarar afirmar anunciar explicar indicar informar escrever
                referir garantir assegurar contar confirmar admitir reconhecer avisar
                responder acrescentar alegar sustentar comentar""",
            BELIEF: "crer acreditar pensar achar considerar supor",
            FACTIVE: "saber lamentar notar perceber descobrir esquecer pena",
            PROOF: "mostrar demonstrar provar revelar ver",
            SUCCESS: "verdade certo",
            HINDRANCE: "falso mentira",
            DENIAL: "negar desmentir",
            INTENT: "prometer prever decidir",
            ORDER: "exigir pedir ordenar",
            QUESTION: "perguntar",
        }
    ),
    infinite=by_word(
        {
            SUCCESS: "conseguir começar continuar acabar voltar chegar passar",
            FAILURE: "esquecer",
            HINDRANCE: "deixar parar cessar impedir evitar",
            DENIAL: "recusar",
            INTENT: "planear planejar prever prometer decidir pretender tencionar",
            ORDER: "pedir mandar obrigar recomendar",
            BAN: "proibir proibido",
            LEAVE: "permitir autorizar",
            ATTEMPT: "tentar procurar parecer",
        }
    ),
    modal_links={"ter": listed("que de"), "haver": listed("que de")},
)
