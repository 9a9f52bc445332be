"""Statuses and the triples' shapes, from stored parses."""

import csv
import io
import itertools
import json
import re
from dataclasses import replace

import pytest
import spacy

import ips_allennlp
from benchmarks.facts import examples, missed
from ips_allennlp.core.blocks import Block
from ips_allennlp.core.names import Name
from ips_allennlp.facts.stance import Stance
from ips_allennlp.propositions import STATUSES
from tests.propositions.made import made, propositions_of
from tests.support import ROOT


@pytest.mark.parametrize(
    "text, triple, status, source",
    [
        ("Orion bought Quillo.", "Orion | bought | Quillo", "fact", None),
        ("It was agreed that rents would rise.", "rents | [planned] would rise", "planned", None),
        ("Orion is large after its purchase of Quillo.", "it | purchases | Quillo", "fact", None),
        ("Orion managed to buy Quillo.", "Orion | managed to buy | Quillo", "fact", None),
        ("Orion failed to buy Quillo.", "Orion | failed to buy | Quillo", "denied", None),
        ("It is false that Orion won.", "Orion | [denied] won", "denied", None),
        ("Nobody paid the fee.", "Nobody | [denied] paid | the fee", "denied", None),
        ("Ines said that Orion won.", "Orion | [claimed] won", "claimed", "Ines"),
        ("Ines said that Orion did not win.", "Orion | [denied] did not win", "denied", "Ines"),
        ("Orion plans to buy Quillo.", "Orion | plans to buy | Quillo", "planned", "Orion"),
        ("Orion may buy Quillo.", "Orion | may buy | Quillo", "possible", None),
        ("Orion is not entitled to sell.", "Orion | is not entitled to sell", "forbidden", None),
        ("Close the valve.", "| [required] close | the valve", "required", None),
        (
            "At no time shall Ines sell it.",
            "Ines | shall not sell | it | At no time",
            "forbidden",
            None,
        ),
        ("If Orion wins, we leave.", "Orion | [conditional] wins", "conditional", None),
        ("Did Orion buy Quillo?", "Orion | [asked] did buy | Quillo", "asked", None),
        (
            "Staff must not:\n(a) accept gifts;\n(b) sell the keys.",
            "Staff | must not sell | the keys",
            "forbidden",
            None,
        ),
        (
            "Orion may or may not buy it.",
            "Orion | [possible] may or may not buy | it",
            "possible",
            None,
        ),
        (
            "Nothing here shall limit the fee.",
            "Nothing here | [denied] shall limit | the fee",
            "denied",
            None,
        ),
        ("The writer died in Paris.", "The writer | died in | Paris", "fact", None),
        (
            "Omar Haddad, the chief engineer, left.",
            "Omar Haddad | is | the chief engineer",
            "fact",
            None,
        ),
        ("Orion's rejection of the plan surprised us.", "Orion | rejects | the plan", "fact", None),
        ("We sold tea for $2 and cake for $3.", "We | sold | cake | for $3", "fact", None),
    ],
)
def test_a_triple_shows_its_status(parser, text, triple, status, source):
    found = {str(one): (one.status, one.source) for one in parser.parse(text).triples}
    assert found.get(triple) == (status, source), found


@pytest.mark.parametrize(
    "text, verb, status",
    [
        ("The plan is to sell the mill.", "sell", "planned"),
        ("The plan is to sell the mill.", "is", "fact"),
        ("Ines is to be replaced by Omar.", "replaced", "planned"),
        ("Ines must not sell or otherwise transfer it.", "transfer", "forbidden"),
        ("It is time we sold the mill.", "sold", "possible"),
        ("The leak is easily mended.", "mended", "possible"),
        ("The leak was easily mended.", "mended", "fact"),
        ("Any delay increases the cost.", "increases", "possible"),
        ("Heating the wax makes it melt.", "melt", "conditional"),
        ("Remember that the battery contains lithium.", "contains", "fact"),
        ("The fear is that Orion sold the mill.", "sold", "possible"),
        ("The truth is that Orion sold the mill.", "sold", "fact"),
        ("Ines ran to the station, only to miss the train.", "miss", "fact"),
        ("For the purposes of this lease, rent shall not include tax.", "include", "denied"),
        ("The tenant shall not include a pet.", "include", "forbidden"),
        ("The judge told Ines off for parking badly.", "parking", "possible"),
        ("Ines came only to sign the lease.", "sign", "planned"),
        ("Ines was quoted as saying that Orion sold the mill.", "sold", "claimed"),
        ("Orion grew by providing cheap loans.", "grew", "fact"),
        ("Ines took the trouble to read the lease.", "read", "fact"),
        ("Ines did not take the trouble to read the lease.", "read", "denied"),
        ("Ines was too tired to read the lease.", "read", "denied"),
        ("Ines was acquitted of stealing the van.", "stealing", "denied"),
        ("Ines was sued for breaking the window.", "breaking", "claimed"),
        ("Ines was wrongly accused of stealing the van.", "stealing", "denied"),
        ("The board voted against selling the mill.", "selling", "denied"),
        ("Police stopped the van before it reached the border.", "reached", "possible"),
        ("Little evidence shows that Orion sold the mill.", "sold", "possible"),
        ("In Ines's view, Orion paid too much.", "paid", "claimed"),
        ("The Tenant shall not be required to repair the roof.", "repair", "possible"),
        ("Orion said that it would sell the mill.", "sell", "planned"),
        ('"We won.\n\n"We will stay."\n\nOrion sold the mill.', "sold", "fact"),
    ],
)
def test_each_kind_of_link_gives_its_status(parser, text, verb, status):
    assert [one.status for one in parser.parse(text).propositions if one.text == verb] == [status]


@pytest.mark.parametrize(
    "text, triple",
    [
        ("We bought a car built in Turin.", "a car | was built in | Turin"),
        ("Ines made a point of thanking the staff.", "Ines | thanking | the staff"),
        ("We thanked Ines for mending the roof.", "Ines | mending | the roof"),
    ],
)
def test_a_participle_has_the_subject_that_the_sentence_gives(parser, text, triple):
    assert triple in map(str, parser.parse(text).triples)


@pytest.mark.parametrize(
    "tree, predicates, triples",
    [
        (
            "Ines/NNP/nsubj/liable is/VBZ/cop/liable liable/JJ and/CC/cc/bears "
            "bears/VBZ/conj/liable costs/NNS/obj/bears",
            ["is be.01 ARG1=Ines ARG2=liable", "bears bear.01 ARG0=Ines ARG1=costs"],
            ["Ines | is | liable", "Ines | bears | costs"],
        ),
        (
            "Ines/NNP/nsubj/left left/VBD ,/,/punct/causing causing/VBG/advcl/left "
            "delays/NNS/obj/causing",
            ["causing cause.01 ARG1=delays"],
            [" | causing | delays"],
        ),
        (
            "Ines/NNP/nsubj/left left/VBD proof/NN/nsubj:pass/given is/VBZ/aux:pass/given "
            "given/VBN/parataxis/left",
            ["given give.01 ARG0=Ines ARG1=proof"],
            ["proof | is given | "],
        ),
        (
            "tea/NN and/CC/cc/gin gin/NN/conj/tea ,/,/punct/spirit a/DT/det/spirit "
            "spirit/NN/appos/tea",
            [],
            ["gin | is | a spirit"],
        ),
        ("cooks/NNS Ines/NNP/appos/cooks and/CC/cc/Omar Omar/NNP/conj/cooks", [], []),
        (
            "30/CD/nummod/vans vans/NNS (/-LRB-/punct/LCV LCV/NNP/appos/vans )/-RRB-/punct/LCV",
            [],
            [],
        ),
        (
            "Ines/NNP/nsubj/said said/VBD odd/JJ/ccomp/said but/CC/cc/true true/JJ/conj/odd",
            ["said say.01 ARG0=Ines ARG1=odd"],
            ["Ines | said | odd but true"],
        ),
        (
            "mills/NNS/nsubj/lost lost/VBD ground/NN/obj/lost",
            ["lost lose_ground.05 ARG0=mills ARG1=ground"],
            ["mills | lost ground | "],
        ),
        (
            "Ines/NNP/nsubj/owns owns/VBZ at/IN/case/most most/JJS/nmod/six six/CD/nummod/mills "
            "mills/NNS/obj/owns",
            ["owns own.01 ARG0=Ines ARG1=mills"],
            ["Ines | owns | at most six mills"],
        ),
        (
            "It/PRP/nsubj/means means/VBZ tea/NN/obj/means and/CC/cc/gin gin/NN/conj/tea "
            "with/IN/case/ice ice/NN/nmod/gin",
            ["means mean.01 ARG0=It ARG1=tea"],
            ["It | means | tea and gin with ice"],
        ),
        (
            "tea/NN but/CC/cc/excluding excluding/VBG/conj/tea gin/NN/obj/excluding",
            ["excluding exclude.01 ARG1=gin"],
            [],
        ),
        (
            "Mayor/NNP/nmod:desc/Rocha Rocha/NNP in/IN/case/Bern Bern/NNP/nmod/Rocha",
            [],
            ["Rocha | is | Mayor"],
        ),
        (
            "Ines/NNP/nsubj/runs runs/VBZ Orion/NNP/obj/runs Holding/VBG/acl/Orion",
            ["Holding hold.01 ARG0=Orion"],
            [],
        ),
        (
            "Dr/NNP/nmod:desc/Rocha Rocha/NNP/nsubj/left left/VBD",
            [],
            [],
        ),
    ],
)
def test_no_triple_joins_what_the_sentence_keeps_apart(tree, predicates, triples):
    found = made(tree, *predicates).triples
    assert [f"{one.subject} | {one.relation} | {one.object}" for one in found] == triples
    assert not any(one.further for one in found)


def test_a_preposition_alone_is_neither_subject_nor_object(parser):
    triples = parser.parse("The mill is run by, or on behalf of, the bank.").triples
    assert triples
    assert "by" not in [phrase for one in triples for phrase in (one.subject, one.object)]


def test_nine_in_ten_of_our_examples_are_right_with_the_model_that_ships():
    given = examples("statuses.tsv") + examples("triples.tsv")
    assert len(list(missed(ips_allennlp.load(), given))) <= len(given) / 10


def test_nothing_within_what_is_no_fact_becomes_one():
    for outer, inner in itertools.product(STATUSES, repeat=2):
        assert (Stance(outer).then(Stance(inner)).status == "fact") == (outer == inner == "fact")


def test_a_lead_in_reaches_neither_past_its_list_nor_into_the_next_document(parser):
    first, second = parser.pipe(
        ["Staff must not:\n(a) accept gifts.\n\nLock the door.", "Users may:"]
    )
    assert [one.status for one in first.triples] == ["forbidden", "required"]
    assert [
        one.status for one in list(parser.pipe([second.text, "Lock the door."]))[1].triples
    ] == ["required"]


def test_shards_keep_a_list_with_its_lead_in(ips, tmp_path):
    items = "".join(f"({letter}) open the gate of the big old barn;\n" for letter in "abcdefgh")
    path = tmp_path / "rules.txt"
    path.write_text("The dog barked at the man. " * 58 + f"\n\nStaff must not:\n{items}")
    shards = [ips("extract", path, "--to", "triples", "--shard", f"{n}/2")[1] for n in (1, 2)]
    assert "".join(shards).count("Staff\tmust not open") == 8


def test_the_licence_has_no_inverted_duty(parser):
    triples = parser.parse((ROOT / "LICENSE").read_text("utf-8")).triples
    liable = [one for one in triples if one.object.startswith("liable")]
    assert [one.relation for one in liable] == ["[conditional] shall not be"]
    assert not [
        one
        for one in triples
        if one.subject == "You" and "must" in one.relation and one.status == "fact"
    ]


def test_every_output_has_them_and_the_filter(ips, tmp_path):
    (path := tmp_path / "a.txt").write_text("Ines said that Orion won.")
    line = json.loads(ips("extract", path, "--status", "claimed")[1])
    assert [(one["text"], one["source"]) for one in line["propositions"]] == [("won", "Ines")]
    for kind, delimiter in (("csv", ","), ("triples", "\t")):
        table = ips("extract", path, "--to", kind, "--status", "claimed", "--status", "asked")[1]
        header, row = csv.reader(io.StringIO(table), delimiter=delimiter)
        assert [row[header.index(name)] for name in ("status", "source")] == ["claimed", "Ines"]
    nlp = spacy.blank("en")
    nlp.add_pipe("ips")
    won = nlp(path.read_text())._.ips_propositions[1]
    assert (won.status, won.source) == ("claimed", "Ines")
    assert all(f"{one} (status of a proposition)" in ips("explain", one)[1] for one in STATUSES)


def test_a_doubtful_sense_or_role_lowers_the_confidence(parser):
    (sentence,) = parser.parse("Orion sold the mill.")
    roles = sentence.graphs["srl"]

    def confidence(**changes):
        graphs = {**sentence.graphs, "srl": replace(roles, **changes)}
        return propositions_of(replace(sentence, graphs=graphs))[0].confidence

    doubtful = tuple(edge._replace(confidence=0.5) for edge in roles.edges)
    assert (
        confidence() > 0.8 and max(confidence(chances={1: 0.4}), confidence(edges=doubtful)) < 0.7
    )


@pytest.mark.parametrize(
    "text, verb, chance, before, after",
    [
        ("Orion sold the mill.", "sold", 0.1, "fact", "possible"),
        ("She will sell a mill standing in Bern.", "standing", 0.99, "possible", "fact"),
        ("She will sell a mill standing in Bern.", "standing", 0.3, "possible", "possible"),
        ("Orion shied away from selling the mill.", "selling", 0.99, "possible", "possible"),
        ("Orion probably sold the mill.", "sold", 0.99, "possible", "possible"),
        ("There is no sign that Orion sold the mill.", "sold", 0.99, "possible", "possible"),
    ],
)
def test_a_model_s_own_judgement_has_a_narrow_say(parser, text, verb, chance, before, after):
    (sentence,) = parser.parse(text)
    word = sentence.tokens.index(verb)
    roles = replace(sentence.graphs["srl"], happened={word: chance})
    statuses = [
        next(one.status for one in propositions_of(own) if one.predicate == word)
        for own in (sentence, replace(sentence, graphs={**sentence.graphs, "srl": roles}))
    ]
    assert statuses == [before, after]


@pytest.mark.parametrize(
    "text",
    [
        '"Buyer" or "Client" means the person who pays.',
        'Ines Rocha, the "Tenant", signed the lease.',
        'Lumio, a "discount" chain, sold the mill (a ruin) to Orion.',
    ],
)
def test_a_phrase_takes_both_of_a_pair_of_marks_or_neither(parser, text):
    triples = parser.parse(text).triples
    assert triples
    for phrase in (own for one in triples for own in (one.subject, one.object)):
        assert not {*'"()'} & {*re.sub(r'"\w+"|\([^()]*\)', "", phrase)}, phrase


@pytest.mark.parametrize(
    ("noun", "status"),
    [
        ("fee/NN", "denied"),
        ("-/HYPH/punct/fee fee/NN", "fact"),
        ("-/HYPH/punct/one one/NN", "denied"),
    ],
)
def test_a_compound_that_begins_with_no_denies_nothing(noun, status):
    head = noun.split()[-1][:3]
    tree = f"Ines/NNP/nsubj/chose chose/VBD no/DT/det/{head} {noun}/obj/chose"
    (proposition,) = made(tree, f"chose choose.01 ARG0=Ines ARG1={head}").propositions
    assert proposition.status == status


def test_what_is_never_used_is_so_and_is_not_used():
    sentence = made(
        "It/PRP/nsubj/used is/VBZ/cop/used never/RB/advmod/used -/HYPH/punct/used used/VBN",
        "is be.01 ARG1=It ARGM-NEG=never ARG2=used",
        "used use.01 ARG1=It ARGM-NEG=never",
    )
    found = [(one.status, one.negation) for one in sentence.propositions]
    assert found == [("fact", None), ("denied", "never")]


def test_a_hyphen_that_stands_for_a_dash_hides_no_negation():
    tree = (
        "Ola/NNP/nsubj/pay did/VBD/aux/pay not/RB/advmod/pay -/HYPH/punct/pay "
        "sadly/RB/advmod/pay pay/VB"
    )
    assert made(tree, "pay pay.01 ARG0=Ola ARGM-NEG=not").propositions[0].status == "denied"


@pytest.mark.parametrize("word", ["not-for-resale", "off-peak", "in-store", "under-the-counter"])
def test_a_hyphenated_word_stays_whole(parser, word):
    (triple,) = parser.parse(f"The ticket is {word}.").triples
    assert (triple.relation, triple.object, triple.status) == ("is", word, "fact")


@pytest.mark.parametrize(
    ("last", "status"), [("of/IN", "possible"), ("about/RB", "possible"), ("twice/RB", "fact")]
)
def test_a_gerund_that_two_verbs_share_is_no_fact(last, status):
    tree = (
        f"Ola/NNP/nsubj/spoke spoke/VBD {last}/obl/spoke and/CC/cc/left left/VBD/conj/spoke "
        ",/,/punct/singing singing/VBG/advcl/left"
    )
    assert made(tree, "singing sing.01 ARG0=Ola").propositions[0].status == status


def test_nor_does_it_turn_a_list_of_duties_into_bans(parser):
    document = parser.parse("Under the no-fault plan, drivers must:\n(a) report the crash.")
    assert [one.status for one in document.triples] == ["required"]


@pytest.mark.parametrize(
    "tree, status, source",
    [
        (
            "Amid/IN/case/rumour rumour/NN/obl/rose pipes/NNS/nsubj/leak leak/VBP/advcl/rose "
            "costs/NNS/nsubj/rose rose/VBD",
            "claimed",
            None,
        ),
        ("Staff/NNS/nsubj/say say/VBP pipes/NNS/nsubj/leak leak/VBP/conj/say", "claimed", "Staff"),
        (
            "Staff/NNS/nsubj/write write/VBP and/CC/cc/leak pipes/NNS/nsubj/leak "
            "leak/VBP/conj/write",
            "fact",
            None,
        ),
        ("pipes/NNS/nsubj/leak leak/VBP/advcl/say say/VBP staff/NNS/nsubj/say", "claimed", "staff"),
        (
            "pipes/NNS/nsubj/leak leak/VBP gas/NN/obj/leak ,/,/punct/Ines "
            "according/VBG/case/Ines to/IN/fixed/according Ines/NNP/nmod/gas",
            "claimed",
            "Ines",
        ),
        (
            "bells/NNS/nsubj/ring ring/VBP if/IN/mark/ring and/CC/cc/leak "
            "wherever/WRB/advmod/leak pipes/NNS/nsubj/leak leak/VBP/conj/ring",
            "conditional",
            None,
        ),
        (
            "We/PRP/nsubj/own own/VBP pipes/NNS/obj/own if/IN/mark/leak they/PRP/nsubj/leak "
            "leak/VBP/acl:relcl/pipes",
            "conditional",
            None,
        ),
        ("We/PRP/nsubj/stop stop/VBP pipes/NNS/obj/stop leak/VBG/acl/pipes", "possible", None),
        ("We/PRP/nsubj/own own/VBP pipes/NNS/obj/own leak/VBG/acl/pipes", "fact", None),
        (
            "It/PRP/nsubj/first will/MD/aux/first be/VB/cop/first the/DT/det/first first/JJ "
            "to/TO/mark/leak leak/VB/acl/first",
            "possible",
            None,
        ),
    ],
)
def test_a_clause_that_hangs_from_the_wrong_word_earns_no_fact(tree, status, source):
    (proposition,) = made(tree, "leak leak.01").propositions
    assert (proposition.status, proposition.source) == (status, source)


def test_a_source_is_more_than_its_title():
    tree = "Dr/NNP/nmod:desc/Rocha Rocha/NNP/nsubj/left left/VBD and/CC/cc/says says/VBZ/conj/left "
    tree += "pipes/NNS/nsubj/leak leak/VBP/ccomp/says"
    assert made(tree, "says say.01 ARG0=Dr", "leak leak.01").propositions[1].source == "Dr Rocha"


@pytest.mark.parametrize(
    ("verb", "particle", "clause", "status"),
    [
        ("put", "off", "drain/VBG/advcl", "possible"),
        ("hold", "off", "on/IN/mark/drain drain/VBG/advcl", "possible"),
        ("rule", "out", "drain/VBG/xcomp", "denied"),
        ("give", "up", "drain/VBG/advcl", "denied"),
        ("give", "up", ",/,/punct/drain drain/VBG/advcl", "fact"),
        ("end", "up", "drain/VBG/xcomp", "fact"),
        ("let", "off", "drain/VBG/xcomp", "possible"),
        ("go", "on", "pipes/NNS/nsubj/drain drain/VBP/ccomp", "possible"),
    ],
)
def test_a_verb_with_a_particle_has_a_signature_of_its_own(verb, particle, clause, status):
    tree = f"We/PRP/nsubj/{verb} {verb}/VBD {particle}/RP/compound:prt/{verb} {clause}/{verb}"
    assert made(tree, "drain drain.01").propositions[0].status == status


@pytest.mark.parametrize(
    ("verb", "clause", "status"),
    [
        ("bank", "on/IN/mark/drain", "possible"),
        ("dally", "with/IN/mark/drain", "possible"),
        ("trust", "in/IN/mark/drain", "possible"),
        ("engage", "in/IN/mark/drain", "fact"),
        ("cheer", ",/,/punct/drain on/IN/mark/drain", "fact"),
        ("cheer", "with/IN/mark/drain pipes/NNS/nsubj/drain", "fact"),
    ],
)
def test_a_gerund_that_may_be_only_its_verbs_aim_is_no_fact(verb, clause, status):
    tree = f"We/PRP/nsubj/{verb} {verb}/VBD {clause} drain/VBG/advcl/{verb}"
    assert made(tree, "drain drain.01").propositions[0].status == status


@pytest.mark.parametrize("marks", ['""', "“”"])
def test_an_inner_quotation_does_not_end_the_outer(parser, marks):
    text = "{0}They called it {0}a disgrace{1} and left. We lost.{1}\n\nOrion sold the mill."
    found = parser.parse(text.format(*marks)).triples
    assert [one.status for one in found] == ["claimed"] * 3 + ["fact"]


@pytest.mark.parametrize(
    "text, status",
    [
        ("The union called on Orion to reopen the plant.", "required"),
        ("Unions have called for Orion to reopen the plant.", "required"),
        ("The union prevailed on Orion to reopen the plant.", "fact"),
    ],
)
def test_an_addressee_after_a_preposition_is_the_doer(parser, text, status):
    (row,) = (one for one in parser.parse(text).triples if one.proposition.lemma == "reopen")
    assert (row.subject, row.status) == ("Orion", status)


def test_a_right_is_no_duty(parser):
    (triple,) = parser.parse("Kim shall be entitled to a refund.").triples
    assert triple.status in ("fact", "possible")


@pytest.mark.parametrize(("kind", "status"), [("other", "fact"), ("person", "claimed")])
def test_a_things_name_that_opens_an_item_is_no_speaker(kind, status):
    sentence = made(
        "Lumio/NNP :/:/punct/Lumio Kim/NNP/nsubj/built built/VBD/parataxis/Lumio it/PRP/obj/built",
        "built build.01 ARG0=Kim ARG1=it",
    )
    item = replace(sentence, names=(Name(0, 1, kind),), block=Block(kind="item"), facts=None)
    assert [one.status for one in item.propositions] == [status]


@pytest.mark.parametrize(
    ("text", "word", "status"),
    [
        ("It was Orion that bought the mill.", "bought", "fact"),
        ("It was not Orion that bought the mill.", "bought", "denied"),
        ("It may be Orion that bought the mill.", "bought", "possible"),
        ("Was it Kim who left?", "left", "asked"),
        ("It was not the price that made them leave.", "leave", "possible"),
        ("It was Orion's first attempt to buy the mill.", "buy", "possible"),
        ("She was the first woman to win the prize.", "win", "fact"),
        ("The state fined Orion rather than close the mill.", "close", "denied"),
        ("Orion did anything but sell the mill.", "sell", "possible"),
        ("Orion all but abandoned the plan.", "abandoned", "denied"),
        ("Little did Kim know that the pump leaked.", "know", "denied"),
        ("Economists see prices rising.", "rising", "claimed"),
        ("In Kim's version, Lee started the fight.", "started", "claimed"),
        ("Kim saw the pump leaking.", "leaking", "fact"),
    ],
)
def test_what_a_clause_hangs_from_bears_on_it(parser, text, word, status):
    assert [one.status for one in parser.parse(text).propositions if one.text == word] == [status]


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        ("represented/VBD/conj/said progress/NN/obj/represented", "claimed"),
        ("refused/VBD/conj/said to/TO/mark/go go/VB/xcomp/refused", "fact"),
    ],
)
def test_a_verb_after_a_report_is_part_of_it_unless_it_has_a_clause(rest, status):
    verb = rest.partition("/")[0]
    sentence = made(
        "Kim/NNP/nsubj/said said/VBD it/PRP/nsubj/grew grew/VBD/ccomp/said "
        f"and/CC/cc/{verb} {rest}",
        "said say.01 ARG0=Kim ARG1=grew",
        f"{verb} {'represent' if status == 'claimed' else 'refuse'}.01 ARG0=Kim",
    )
    assert [one.status for one in sentence.propositions if one.text == verb] == [status]
