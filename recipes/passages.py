"""Made-up notes on firms, people and things, for a teacher to label.

The open text has little business news, and few names that have no word vector. A small model that
learns from it alone takes the nearest name for any "it" or "he".
"""

import random
import re
from collections.abc import Iterator

from ips_allennlp.core.graph import Place, Sentence
from ips_allennlp.text import TextSplitter

# Each list's choices are parted by bars, and a choice may name other lists.
_CHOICES = {
    "start": "Nor|Vel|Tar|Os|Kel|Mar|Dun|Ax|Bel|Cor|Fen|Gal|Ist|Pra|Ren|Sol|Tek|Ul|Wes|Zen",
    "end": "vik|ora|tex|mont|ion|aris|dale|co|ura|ex|ford|ity|ano|berg|wick|is",
    "coined": "{start}{end}",
    "trade": "Foods|Bank|Motors|Group|Energy|Labs|Holdings|Media|Steel|Airlines|Inc.|Systems",
    "firm": "{coined}|{coined}|{coined}|{coined} {trade}|{coined} {trade}|{known}",
    "known": "Siemens|Nokia|Toyota|Nestle|Boeing|Intel|Shell|Sony|Unilever|Oracle|Pfizer|Tesco",
    "man": "John|Luis|Ahmed|Peter|Wei|Ivan|Raj|Tom|Marco|Sam|Alex|Kofi|Hans|Yuki|{coined}",
    "woman": "Mary|Ana|Fatima|Ingrid|Mei|Olga|Priya|Sue|Chiara|Sam|Alex|Ama|Eva|Yuki|{coined}",
    "surname": "Brown|Silva|Khan|Novak|Chen|Ito|Weber|Rossi|Mensah|Patel|{coined}|{coined}",
    "job": "chair|finance chief|founder|lawyer|president|auditor|treasurer|managing director|"
    "head of sales|spokesperson|top engineer|former boss|largest investor",
    "body": "The court|The union|The regulator|The committee|Shareholders|Staff|A judge|"
    "The council",
    "thing": "contract|report|loan|plant|engine|patent|invoice|proposal|pump|licence|order|app",
    "city": "Leeds|Lyon|Osaka|Denver|Lagos|Milan|Perth|Gdansk|Recife|Pune",
    "when": "|||| in March| last year| on Friday| in 2004| this week| in {city}| for $9 million",
    "then": "||||also |then |soon |already |eventually ",
    "deals": "acquired|sued|took over|hired|overtook|bid for|invested in|merged with|paid|"
    "supplied|purchased|outbid|financed|dropped|partnered with|spun off|licensed a patent to",
    "acts": "{deals} {firm}{when}|{deals} {firm}{when}|closed a plant{when}|raised its prices|"
    "cut 300 jobs{when}|reported a profit{when}|moved to {city}|issued new shares|denied the "
    "charge|opened an office{when}|filed for bankruptcy|appointed a new {job}",
    "does": "stepped down{when}|retired{when}|spoke{when}|joined {firm}{when}|declined to comment|"
    "was arrested{when}|apologised|moved to {city}|founded {firm}{when}|testified{when}",
    "treats": "praised|questioned|dismissed|fined|backed|cleared|blamed|replaced|thanked|paid",
    "handles": "approved|received|rejected|reviewed|cancelled|ordered|tested|renewed|delivered",
    "state": "was late|expires in May|cost too much|failed twice|has two faults|works well|"
    "needs a repair|was withdrawn{when}|runs to 40 pages|breaks down often",
    "empty": "It hailed overnight.|It was raining hard.|It snowed for days.|It drizzled{when}.|"
    "It rained{when}.|It snowed{when}.|It was too late to object.|It is unclear who paid.|"
    "It was cold that morning.|It seems that prices fell.|It took a year to agree.|It got dark.",
    "more": "||| The shares rose.| Analysts were surprised.| {empty}| Its {job} {does}.",
    "of a firm": "It {then}{acts}.|It {then}{acts}.|It {then}{acts}.|The company {then}{acts}.|"
    "It said that it {acts}.|The group {acts}.|{body} {treats} it.",
    "person": "{who}, {firm}'s {job},|{who}, the {job} of {firm},|{firm}'s {job}, {who},|{who}|"
    "{who} of {firm}|{firm} {job} {who}",
    "of a person": "{he} {then}{does}.|{body} {treats} {him}.|{firm} {treats} {him}{when}.|"
    "{his} deputy {does}.|{he} said that {firm} {acts}.",
    "kind": "retailer|insurer|carmaker|bank|airline|publisher|drugmaker|firm|company",
    "link": ", but|, and|, although| after| because| before| when",
    "owns": "shares|debts|profits|sales|board|offer|workers|customers|bonds",
    "moved": "rose|fell 4%|slipped|jumped|have doubled|were suspended",
    "news": "{firm} {deals} {firm}{link} it {acts}.|Shares in {firm} {moved} after it {acts}.|"
    "{firm} said it {acts}. Its {owns} {moved}.|The {kind} {firm} {acts}{link} its {owns} {moved}.|"
    "{firm} {acts}, {firm} said. The {kind} {acts}.|{firm}'s {owns} {moved}{link} it {acts}.|"
    "{firm}, a {kind} from {city}, {deals} {firm}. Its {owns} {moved}.",
    "passage": "{news}|{news} {of a firm}|{news} {person} {does}. {of a person}|"
    "{firm} {acts}. {of a firm}{more}|{firm} {deals} {firm}{when}. {of a firm}{more}|"
    "{firm} {deals} {firm}{when}. {of a firm} {of a firm}|{person} {does}. {of a person}|"
    "{person} {does}. {of a person} {of a person}|{firm} {treats} {who}{when}. {of a person}|"
    "{firm} {treats} {who}. {of a firm}|{body} {handles} the {thing}{when}. It {state}.{more}|"
    "The {thing} {state}. {who} {handles} it.|{who} {handles} the {thing}. {empty}|"
    "{firm} {acts}. {empty}",
}
_SEXES = (
    {"who": "{man} {surname}", "he": "He", "him": "him", "his": "His"},
    {"who": "{woman} {surname}", "he": "She", "him": "her", "his": "Her"},
)


def passages(count: int = 6_000) -> Iterator[Sentence]:
    chance, splitter = random.Random(0), TextSplitter()
    for number in range(count):
        text = _filled("passage", _CHOICES | chance.choice(_SEXES), chance)
        for place, sentence in enumerate(splitter.sentences(text), 1):
            yield Sentence(sentence.tokens, place=Place(f"passages-{number}", place))


def _filled(name: str, choices: dict[str, str], chance: random.Random) -> str:
    chosen = chance.choice(choices[name].split("|"))
    return re.sub(r"\{(.+?)\}", lambda found: _filled(found[1], choices, chance), chosen)
