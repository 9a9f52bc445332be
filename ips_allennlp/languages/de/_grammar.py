"""The words that bear on a German clause's status."""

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
    negations=listed("""nicht nie niemals keinesfalls keineswegs nirgends nirgendwo weder"""),
    negative_pronouns=listed("""kein keine keinen keinem keiner keines keins keinerlei niemand
        niemanden niemandem nichts nix"""),
    focus_adverbs=listed("nicht_nur nicht_bloß nicht_zuletzt ohne_zweifel"),
    auxiliaries=listed("haben sein werden"),
    agent_markers=listed("von vom durch"),
    relative_pronouns=listed("der die das den dem denen welcher welche welches"),
    reflexives=listed("sich"),
    conditions=listed("""wenn falls sofern vorausgesetzt es_sei_denn solange in_dem_falle"""),
    times=listed("sobald als nachdem bis seit seitdem"),
    givens=listed(
        """weil da obwohl obgleich während zumal denn wobei indem weshalb so_dass sodass"""
    ),
    purposes=listed("um damit"),
    privatives=listed("ohne statt anstatt"),
    doubts=listed("ob"),
    choices=listed("oder"),
    attributions=listed("""laut zufolge nach_angaben nach_ansicht nach_meinung nach_aussage
        nach_auffassung nach_darstellung nach_informationen nach_einschätzung"""),
    tags=listed("so"),
    pretences=listed("als_ob als_wenn"),
    generics=listed("wer"),
    to_come=listed("nächste nächsten nächstes nächster kommende kommenden kommendes"),
    periods=listed("""woche wochen wochenende monat monaten jahr jahren tagen sommer winter
        montag dienstag mittwoch donnerstag freitag samstag sonntag"""),
    pleas=listed("bitte"),
    addressees=listed("Sie"),
    first_person=listed("ich"),
    irregular=by_word(
        {
            "sein": "bin bist ist sind seid war warst waren sei seien wäre wären gewesen",
            "haben": "habe hast hat habt hatte hatten hätte hätten",
            "werden": "werde wirst wird werdet wurde wurden würde würden worden",
            "können": "kann kannst könnt konnte konnten könne könnte könnten",
            "müssen": "muss muß musst müsst musste mußte mussten mußten müsse müsste",
            "dürfen": "darf darfst dürft durfte durften dürfe dürfte dürften",
            "sollen": "soll sollst sollt sollte sollten solle",
            "wollen": "will willst wollt wollte wollten wolle",
            "mögen": "mag möchte möchten",
            "lassen": "lässt läßt ließ ließen",
            "wissen": "weiß wusste wussten gewusst",
            "denken": "dachte dachten gedacht",
            "finden": "fand fanden",
            "schreiben": "schrieb schrieben",
            "bestreiten": "bestritt bestritten",
            "versprechen": "verspricht versprach versprochen",
            "verbieten": "verbot verboten",
        }
    ),
    modals=by_word(
        {
            ABILITY: "können lassen",
            PERMISSION: "dürfen",
            DUTY: "sollen",
            Signature(REQUIRED, POSSIBLE): "müssen brauchen",
            FUTURE: "werden",
            GUESS: """wollen sein mögen möchten würde würden könnte könnten dürfte dürften""",
        }
    ),
    adverbs=by_word(
        {
            CLAIMED: "angeblich mutmaßlich vorgeblich",
            DENIED: "fast beinahe",
            POSSIBLE: """vielleicht wahrscheinlich vermutlich möglicherweise eventuell wohl
                offenbar anscheinend hoffentlich kaum selten voraussichtlich womöglich scheinbar
                unter_umständen""",
            PLANNED: "morgen übermorgen demnächst bald künftig",
        }
    ),
    finite=by_word(
        {
            SPEECH: """sagen erklären berichten behaupten mitteilen melden schreiben betonen
                angeben ankündigen versichern erzählen bestätigen zugeben einräumen warnen
                antworten hinzufügen heißen vorwerfen""",
            BELIEF: "glauben denken meinen finden vermuten annehmen",
            FACTIVE: """wissen bedauern bereuen merken bemerken feststellen erfahren vergessen
                freuen ärgern schade froh""",
            PROOF: "zeigen beweisen ergeben sehen",
            SUCCESS: "stimmen wahr",
            HINDRANCE: "falsch unwahr",
            DENIAL: "bestreiten leugnen dementieren abstreiten",
            INTENT: "versprechen planen beschließen erwarten",
            ORDER: "fordern verlangen",
            QUESTION: "fragen",
        }
    ),
    infinite=by_word(
        {
            SUCCESS: "schaffen gelingen beginnen anfangen wagen",
            FAILURE: "vergessen versäumen",
            HINDRANCE: "aufhören verhindern vermeiden",
            DENIAL: "weigern ablehnen",
            INTENT: """planen vorhaben beabsichtigen versprechen beschließen entscheiden
                ankündigen zusagen""",
            ORDER: "bitten auffordern verpflichten empfehlen",
            BAN: "verbieten untersagen verboten",
            LEAVE: "erlauben gestatten",
            ATTEMPT: "versuchen scheinen",
        }
    ),
    modal_links={"sein": listed("zu"), "lassen": listed("sich")},
    joins_particles=True,
    has_reporting_mood=True,
    inverts_conditions=True,
)
