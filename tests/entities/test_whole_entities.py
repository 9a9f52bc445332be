"""A link is judged against all of its entity, with the model's names or without them."""

from dataclasses import replace

import pytest

import ips_allennlp
from ips_allennlp.core.blocks import Block
from ips_allennlp.core.names import Name
from ips_allennlp.documents import Document
from ips_allennlp.entities import Resolver, WindowMaker
from ips_allennlp.entities.names import Aliases
from ips_allennlp.facts import FactFinder
from ips_allennlp.propositions import Facts, Mention, Tree, Triple
from tests.entities.scripted import THE_MODELS, Scripted
from tests.propositions.made import made


def typed(tree, **types):
    """Each keyword is a name, with underscores between its words."""
    sentence = made(tree)
    spans = [(name.split("_"), kind) for name, kind in types.items()]
    at = sentence.tokens.index
    return replace(
        sentence, names=tuple(Name(at(own[0]), at(own[-1]) + 1, kind) for own, kind in spans)
    )


def resolved(sentences, *groups, aliases=None, language="en"):
    sentences = [made(one) if isinstance(one, str) else one for one in sentences]
    resolver = Resolver(weights=THE_MODELS, aliases=Aliases(aliases))
    for window in WindowMaker().windows([Tree(one, language) for one in sentences]):
        resolver.add(window, Scripted(*groups).scores([window])[0] if language == "en" else {})
    found = [replace(one, facts=Facts((), (), resolver.settle())) for one in sentences]
    return [one.with_facts(FactFinder(), language) for one in found]


def named(sentences, *groups, **options):
    return [
        (sentence.tokens[one.head], one.name)
        for sentence in resolved(sentences, *groups, **options)
        for one in sentence.mentions
    ]


def subject(name, verb="left", tag="NNP"):
    first, *rest = name.split()
    flat = "".join(f" {word}/NNP/flat/{first}" for word in rest)
    return f"{first}/{tag}/nsubj/{verb}{flat} {verb}/VBD"


HE, SHE, IT = (subject(word, "fell", "PRP") for word in ("He", "She", "It"))


@pytest.mark.parametrize(("noun", "name"), [("Mining", "Orwin Mining"), ("mining", "Orwin")])
def test_a_firms_name_goes_on_over_its_trade(noun, name):
    tree = f"Orwin/NNP/compound/{noun} {noun}/NN/nsubj/grew grew/VBD"
    assert [one for _, one in named([typed(tree, Orwin="organisation")])] == [name]


@pytest.mark.parametrize(
    ("guess", "later", "kind"),
    [("person", IT, "organisation"), ("place", IT, "place"), ("person", SHE, "person")],
)
def test_what_a_coined_name_is_called_corrects_the_models_guess(guess, later, kind):
    first, _ = resolved([typed(subject("Velmar"), Velmar=guess), later], "Velmar It She")
    assert first.mentions[0].type == kind


def test_an_apposition_corrects_the_models_guess_at_a_coined_name():
    tree = "Velmar/NNP/nsubj/fell ,/,/punct/bank a/DT/det/bank bank/NN/appos/Velmar fell/VBD"
    assert resolved([typed(tree, Velmar="place")])[0].mentions[0].type == "organisation"


@pytest.mark.parametrize(
    ("tree", "kind"),
    [
        ("retailer/NN/nsubj/fell Ann/NNP/appos/retailer Hale/NNP/flat/Ann", "organisation"),
        ("producer/NN/nsubj/fell Ann/NNP/appos/producer Hale/NNP/flat/Ann", "person"),
        (
            "executive/NN/nsubj/fell at/IN/case/Ann Ann/NNP/nmod/executive Hale/NNP/flat/Ann",
            "organisation",
        ),
        (
            "executive/NN/nsubj/fell with/IN/case/Ann Ann/NNP/nmod/executive Hale/NNP/flat/Ann",
            "person",
        ),
    ],
)
def test_what_a_text_says_of_a_name_outweighs_the_models_types(tree, kind):
    plain = typed(subject("Ann Hale"), Ann_Hale="person")
    found = resolved([plain, plain, typed(f"{tree} fell/VBD", Ann_Hale="person")])
    assert found[0].mentions[0].type == kind


@pytest.mark.parametrize(("first", "kind"), [("Heron", "organisation"), ("Ann", "person")])
def test_a_name_that_ends_in_a_trade_is_a_firms_unless_it_may_be_a_persons(first, kind):
    sentence = typed(subject(f"{first} Steel"), **{f"{first}_Steel": "person"})
    assert resolved([sentence])[0].mentions[0].type == kind


def test_a_name_is_not_given_another_that_looks_nothing_like_it():
    sentences = [subject("Corvin Bank"), subject("Orwin")]
    assert named(sentences, "Corvin Orwin") == [("Corvin", "Corvin Bank"), ("Orwin", "Orwin")]


def test_a_firm_is_not_its_product():
    product = typed(subject("Velmar Paint"), Velmar_Paint="other")
    firm = typed(subject("Velmar"), Velmar="organisation")
    for sentences in ([product, firm], [firm, product]):
        assert {name for _, name in named(sentences, "Velmar")} == {"Velmar", "Velmar Paint"}


def test_an_acronym_shows_that_two_names_are_one():
    tree = (
        "Ash/NNP/nsubj/grew and/CC/cc/Birch Birch/NNP/conj/Ash (/-LRB-/punct/A&B "
        "A&B/NNP/appos/Ash )/-RRB-/punct/A&B grew/VBD"
    )
    sentences = [subject("A&B"), typed(tree, Ash="person", Birch="organisation")]
    assert {name for _, name in named(sentences)} == {"Ash and Birch"}


@pytest.mark.parametrize(("noun", "name"), [("company", None), ("group", "Trade Council")])
def test_a_public_body_is_no_company(noun, name):
    body = "Trade/NNP/compound/Council Council/NNP/nsubj/met met/VBD"
    later = f"The/DT/det/{noun} {noun}/NN/nsubj/fell fell/VBD"
    found = named([typed(body, Trade_Council="organisation"), later], f"Council {noun}")
    assert dict(found).get(noun) == name


def test_an_organisation_owns_the_object_of_its_own_clause_whatever_the_model_says():
    tree = "Orwin/NNP/nsubj/sold sold/VBD its/PRP$/nmod:poss/mill mill/NN/obj/sold"
    first = typed(subject("Velmar"), Velmar="organisation")
    assert named([first, typed(tree, Orwin="organisation")], "Velmar its")[-1] == ("its", "Orwin")


@pytest.mark.parametrize(
    "tree",
    [
        "We/PRP/nsubj/saw saw/VBD this/DT/obj/saw",
        "It/PRP/nsubj/emerge emerge/VBD rain/NN/nsubj/fell fell/VBD/ccomp/emerge",
        "it/PRP/nsubj/seem seem/VB that/IN/mark/won we/PRP/nsubj/won won/VBD/advcl/seem",
    ],
)
def test_what_stands_for_an_event_gets_no_name(tree):
    assert named([subject("Orwin"), tree], "Orwin this it It") == [("Orwin", "Orwin")]


def test_the_object_of_a_relative_clause_is_not_that_clauses_noun():
    tree = "Orwin/NNP which/WDT/nsubj/saved saved/VBD/acl:relcl/Orwin it/PRP/obj/saved"
    assert named([tree], "Orwin it") == [("Orwin", "Orwin")]


def test_a_headlines_wording_does_not_name_an_entity():
    headline = "Orwin/NNP/compound/bank bank/NN/nsubj/falls falls/VBZ"
    sentences = [typed(headline, Orwin_bank="organisation"), subject("Orwin")]
    assert {name for _, name in named(sentences, "bank Orwin")} == {"Orwin"}
    sentences = [
        "Weak/JJ/amod/pound pound/NN/nsubj/falls falls/VBZ",
        "The/DT/det/pound pound/NN/nsubj/fell fell/VBD",
    ]
    assert {name for _, name in named(sentences, "pound")} == {"The pound"}


def test_a_common_word_is_no_part_of_the_models_name():
    tree = "coastal/JJ/amod/Chile Chile/NNP/nsubj/grew grew/VBD"
    assert named([typed(tree, coastal_Chile="place")]) == [("Chile", "Chile")]


@pytest.mark.parametrize(
    ("tree", "word"),
    [
        ("Dr/NNP/nmod:desc/Lund Lund/NNP/nsubj/left", "Dr"),
        ("Eva/NNP/nsubj/left Lund/NNP/flat/Eva", "Lund"),
        ("Eva/NNP/compound/Lund Lund/NNP/nsubj/left", "Eva"),
    ],
)
def test_a_role_that_ends_on_a_title_or_within_a_name_is_that_names(tree, word):
    short = made(f"{tree} left/VBD", f"left leave.01 ARG0={word}")
    (row,) = resolved([subject("Eva Maria Lund", "came"), short])[1].triples
    assert row.subject_entity == "Eva Maria Lund"


def test_the_models_name_has_its_own_edges_and_type_whatever_the_tree_says():
    sentence = typed(
        "Drug/NNP/compound/Giant Giant/NNP/nsubj/grew Norvane/NNP/flat/Giant grew/VBD",
        Norvane="organisation",
    )
    (mention,) = resolved([sentence])[0].mentions
    assert (mention.name, mention.type, mention.id) == ("Norvane", "organisation", "norvane")


def test_the_beginning_of_the_models_name_is_none_of_its_own():
    tree = "North/NNP/compound/Irish Irish/JJ/amod/farms farms/NNS/nsubj/grew grew/VBD"
    assert named([typed(tree, North_Irish="other")]) == []


def test_a_name_with_a_conjunction_is_one_subject():
    tree = "Hale/NNP/nsubj/sold and/CC/cc/Lund Lund/NNP/conj/Hale sold/VBD tea/NN/obj/sold"
    sentence = replace(
        made(tree, "sold sell.01 ARG0=Hale ARG1=tea"), names=(Name(0, 3, "organisation"),)
    )
    (triple,) = resolved([sentence])[0].triples
    assert (triple.subject_entity, triple.subject_mention.type) == ("Hale and Lund", "organisation")


@pytest.mark.parametrize(
    ("kind", "name"), [("person", "Ivo Tessel"), ("place", "Tessel"), ("organisation", "Tessel")]
)
def test_a_surname_is_its_person_only_if_it_is_typed_so(kind, name):
    sentences = [
        typed(subject("Ivo Tessel"), Ivo_Tessel="person"),
        typed(subject("Tessel"), Tessel=kind),
    ]
    assert dict(named(sentences, "Ivo Tessel"))["Tessel"] == name


@pytest.mark.parametrize(
    ("kind", "pronoun", "is_named"),
    [("person", HE, True), ("person", IT, False), ("place", HE, False), ("organisation", IT, True)],
)
def test_a_pronoun_suits_its_entitys_type_whatever_the_model_says(kind, pronoun, is_named):
    found = named([typed(subject("Orvo Tessel"), Orvo_Tessel=kind), pronoun], "Orvo He It")
    assert len(found) == 1 + is_named


@pytest.mark.parametrize(("word", "is_named"), [("Orvo", True), ("Maria", False)])
def test_a_bare_word_that_is_taken_for_a_person_may_be_it_unless_it_is_a_given_name(word, is_named):
    found = named([typed(subject(word), **{word: "person"}), IT], f"{word} It")
    assert len(found) == 1 + is_named


def names_and_types(*pairs):
    sentences = [typed(subject(name), **{name.replace(" ", "_"): kind}) for name, kind in pairs]
    return [(one.name, one.type) for own in resolved(sentences) for one in own.mentions]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("full", "kind", "is_one"),
    [
        ("Orvo Tessel", "person", True),
        ("Amber Tessel", "organisation", True),
        ("Orvo Tessel", "place", False),
        ("Maria Tessel", "person", False),
    ],
)
def test_an_organisations_first_word_is_its_name_unless_it_is_a_place_or_a_given_name(
    full, kind, is_one, step
):
    short = full.split()[0], kind
    found = names_and_types(*[(full, "organisation"), short, short][::step])[::step]
    assert found[1:] == [(full, "organisation") if is_one else short] * 2


def test_a_person_of_the_text_has_the_first_claim_to_such_a_word():
    found = names_and_types(
        ("Tessel Motors", "organisation"), ("Ivo Tessel", "person"), ("Tessel", "person")
    )
    assert found[2] == ("Ivo Tessel", "person")


@pytest.mark.parametrize(("word", "count"), [("Orvo", 1), ("Jordan", 2)])
def test_a_bare_word_is_a_person_and_a_place_only_if_it_is_a_given_name(word, count):
    assert len(set(names_and_types((word, "place"), (word, "person")))) == count


@pytest.mark.parametrize(
    "labels", [("nsubj", "nsubj:pass"), ("nsubj", "compound"), ("flat", "nsubj")], ids="+".join
)
@pytest.mark.parametrize("word", ["Orvo", "Tessel"])
def test_a_name_that_the_tree_tore_is_one_subject(labels, word):
    tree = "Orvo/NNP/{}/left Tessel/NNP/{}/left left/VBD".format(*labels)
    sentence = replace(made(tree, f"left leave.01 ARG0={word}"), names=(Name(0, 2, "place"),))
    (row,) = resolved([sentence])[0].triples
    assert row.subject_entity == "Orvo Tessel"


def test_one_mistaken_type_does_not_part_a_name_from_itself():
    kinds = ("organisation", "person", "organisation")
    found = resolved([typed(subject("Orvo"), Orvo=kind) for kind in kinds])
    assert {(one.entity, one.type) for own in found for one in own.mentions} == {
        (1, "organisation")
    }


@pytest.mark.parametrize(
    ("sentences", "kind"),
    [
        ([subject("Ivo Tessel")], None),
        ([subject("Pakistan")], "place"),
        (["giant/NN/compound/Orvo Orvo/NNP/nsubj/left left/VBD"], "organisation"),
        ([subject("Ivo Tessel"), HE], "person"),
        (["Judge/NNP/nmod:desc/Tessel Tessel/NNP/nsubj/left left/VBD"], "person"),
        (["Tessel/NNP/compound/Ltd Ltd/NNP/nsubj/left left/VBD"], "organisation"),
    ],
)
def test_without_the_models_names_a_type_needs_sure_evidence(sentences, kind):
    assert resolved(sentences, "Ivo He")[0].mentions[0].type == kind


def test_without_them_a_name_after_in_is_no_person():
    lives = "He/PRP/nsubj/lived lived/VBD in/IN/case/Kent Kent/NNP/obl/lived"
    found = named([subject("Martin Kent"), lives, subject("Kent", "flooded")], "Martin He Kent")
    assert [name for _, name in found] == ["Martin Kent", "Martin Kent", "Kent", "Kent"]


def test_a_shared_surname_is_the_one_whom_the_text_is_about():
    sentences = [subject("ANA MARIA RUIZ"), SHE, subject("Omar Ruiz"), subject("Ruiz"), SHE]
    found = dict(named(sentences, "ANA She", "Omar Ruiz"))
    assert found["Ruiz"] == found["She"] == "Ana Maria Ruiz"


@pytest.mark.parametrize(("word", "is_hers"), [("Tessel", True), ("Maria", False)])
def test_the_first_of_two_surnames_is_a_short_form_and_a_middle_name_is_not(word, is_hers):
    full = f"Eva {word} Lund"
    assert (names_and_types((full, "person"), (word, "person"))[1][0] == full) == is_hers


def test_a_later_and_fuller_name_names_the_earlier():
    judge = "Judge/NNP/nmod:desc/Marlow Marlow/NNP/nsubj/sat sat/VBD"
    assert dict(named([judge, subject("Edith Marlow")]))["Marlow"] == "Edith Marlow"


def test_only_their_forms_of_address_tell_two_people_apart():
    sentences = [f"{one}/NNP/nmod:desc/Hale {subject('Hale')}" for one in ("Mr", "Ms")]
    found = [one for own in resolved(sentences, "Hale") for one in own.mentions]
    assert [(one.name, one.id) for one in found] == [("Mr Hale", "mr hale"), ("Ms Hale", "ms hale")]


@pytest.mark.parametrize(
    "tree",
    [
        "Kim/NNP/nsubj/became became/VBD the/DT/det/mayor mayor/NN/xcomp/became",
        "Kim/NNP/nsubj/mayor was/VBD/cop/mayor the/DT/det/mayor mayor/NN",
        "Kim/NNP/nsubj/served served/VBD as/IN/case/mayor the/DT/det/mayor mayor/NN/obl/served",
        "Kim/NNP/nsubj/argued argued/VBD with/IN/case/mayor the/DT/det/mayor mayor/NN/obl/argued",
    ],
)
def test_a_complement_or_a_partner_keeps_its_own_words(tree):
    assert named([tree], "Kim mayor") == [("Kim", "Kim")]


def test_an_object_is_not_the_subject_that_its_verb_shares():
    tree = "Kim/NNP/nsubj/came came/VBD and/CC/cc/hit hit/VBD/conj/came him/PRP/obj/hit"
    assert named([tree], "Kim him") == [("Kim", "Kim")]


def test_nobody_is_he_in_their_own_quotation():
    tree = 'Ivo/NNP/nsubj/said said/VBD "/``/punct/left He/PRP/nsubj/left left/VBD/ccomp/said'
    assert named([tree], "Ivo He") == [("Ivo", "Ivo")]


def test_they_may_be_two_named_people_but_not_beside_another_plural():
    met = "Jonas/NNP/nsubj/met Feld/NNP/flat/Jonas met/VBD Rita/NNP/obj/met Salo/NNP/flat/Rita"
    they = subject("They", tag="PRP")
    (mention,) = resolved([met, they])[1].mentions
    assert (mention.name, mention.members) == (
        "Jonas Feld and Rita Salo",
        ("Jonas Feld", "Rita Salo"),
    )
    assert not resolved([f"{met} with/IN/case/pupils pupils/NNS/obl/met", they])[1].mentions


@pytest.mark.parametrize(
    ("block", "name"),
    [
        (Block(speaker="Keller, Dana"), "Dana Keller"),
        (Block(speaker="Dana Keller", quoted=True, quoted_from="Lee Park"), "Lee Park"),
        (Block(speaker="Dana Keller", quoted=True), None),
    ],
)
def test_i_is_the_sender(block, name):
    assert dict(named([replace(made(subject("I", tag="PRP")), block=block)])).get("I") == name


def test_a_speakers_label_is_no_name_to_join_on():
    sentence = replace(made(subject("I", tag="PRP")), block=Block(speaker="Speaker 2"))
    (mention,) = resolved([sentence])[0].mentions
    assert (mention.name, mention.is_named) == ("Speaker 2", False)


CORVIN = "Corvin/NNP/compound/Energy Energy/NNP/nsubj/grew grew/VBD"


@pytest.mark.parametrize(
    ("words", "whose"),
    [
        ("Its/PRP$/nmod:poss/shares shares/NNS/nsubj/fell", "Corvin Energy's shares"),
        (
            "The/DT/det/firm firm/NN/nmod:poss/shares 's/POS/case/firm shares/NNS/nsubj/fell",
            "Corvin Energy's shares",
        ),
        ("Shares/NNS/nsubj/fell", "Corvin Energy's shares"),
        ("Leaves/NNS/nsubj/fell", "Leaves"),
    ],
)
def test_a_row_says_whose(words, whose):
    head = words.split()[-1].partition("/")[0]
    second = made(f"{words} fell/VBD far/NN/obj/fell", f"fell fall.01 ARG1={head}")
    second = replace(second, lemmas=tuple(one.removesuffix("s") or one for one in second.lemmas))
    sentence = resolved([CORVIN, second], "Energy Its")[1]
    assert sentence.triples[0].subject_entity == sentence.to_records()[0]["ARG1_entity"] == whose
    assert "Corvin" not in sentence.triples[0].subject


def test_a_source_is_a_name():
    said = made(
        "She/PRP/nsubj/said said/VBD Lumio/NNP/nsubj/grew grew/VBD/ccomp/said",
        "said say.01 ARG0=She ARG1=grew",
        "grew grow.01 ARG1=Lumio",
    )
    assert resolved([subject("Ana Ruiz"), said], "Ana She")[1].propositions[1].source == "Ana Ruiz"


def test_the_resolved_text_has_its_pronouns_named():
    second = made(
        "She/PRP/nsubj/hurt hurt/VBD herself/PRP/obj/hurt on/IN/case/bike "
        "her/PRP$/nmod:poss/bike bike/NN/obl/hurt"
    )
    sentence = resolved([subject("Ana Ruiz"), second], "Ana She herself her")[1]
    text = Document(sentence.text, [sentence]).resolved_text
    assert text == "Ana Ruiz hurt herself on Ana Ruiz's bike"


@pytest.mark.parametrize(
    "said, named",
    [
        ("she's leaving", "Ana Ruiz is leaving"),
        ("she's bought a car", "Ana Ruiz has bought a car"),
        ("she'll stay", "Ana Ruiz will stay"),
    ],
)
def test_a_verb_after_a_name_is_written_in_full(said, named):
    document = ips_allennlp.load().parse(f"Ana Ruiz came. Tom Hale said {said}.")
    _, saying, inner = document.triples
    assert saying.object_entity == named and document.resolved_text.endswith(f"said {named}.")
    assert "'" not in inner.relation


def test_what_has_shareholders_is_no_deal():
    text = "Norvik Holdings said the deal was done. The deal angered its shareholders."
    assert (
        ips_allennlp.load().parse(text).triples[-1].object_entity == "Norvik Holdings' shareholders"
    )


def test_a_time_keeps_its_own_words():
    text = "Kim came in 1990. The following year she left. She came back the following March."
    assert ips_allennlp.load().parse(text).triples[0].object_entity == "1990"


@pytest.mark.parametrize(
    "text, worded",
    [
        ("the offer", "a cash offer"),
        ("this deal", "this deal"),
        ("it", "a cash offer"),
        ("the new offer", "the new offer"),
    ],
)
def test_a_description_replaces_no_phrase_that_says_more(text, worded):
    mention = Mention(1, 0, len(text.split()), text, None, None, 1, "a cash offer", False)
    assert Triple(text, "failed", "", (), None, mention).subject_entity == worded


def test_two_names_before_one_noun_make_two_entities():
    text = "The US firm sold pumps. The German firm bought them."
    first, second = ips_allennlp.load().parse(text).triples
    assert not second.subject_mention or second.subject_mention.name != first.subject


@pytest.mark.parametrize("kind, is_joined", [("organisation", False), ("place", True)])
def test_no_firm_is_the_country(kind, is_joined):
    first = typed(subject("Sunpip Air"), Sunpip_Air=kind)
    found = named([first, "The/DT/det/country country/NN/nsubj/grew grew/VBD"], "Sunpip country")
    assert (("country", "Sunpip Air") in found) == is_joined


@pytest.mark.parametrize("noun, is_joined", [("figures/NNS", False), ("figure/NN", True)])
def test_several_things_are_not_one_of_another_kind(noun, is_joined):
    word = noun.partition("/")[0]
    first = "The/DT/det/drop drop/NN/nsubj/came came/VBD"
    found = named([first, f"The/DT/det/{word} {noun}/nsubj/hurt hurt/VBD"], f"drop {word}")
    assert ((word, "The drop") in found) == is_joined


@pytest.mark.parametrize(
    "text, kind",
    [
        ("Mary Hale, which sells hats, made a loss.", "organisation"),
        ("Mary Hale has replaced its chairman.", "organisation"),
        ("Mary Hale, who sells hats, made a loss.", "person"),
        ("Mary Hale has repaired its roof.", "person"),
    ],
)
def test_a_subject_that_is_told_of_as_a_thing_is_no_person(text, kind):
    assert ips_allennlp.load().parse(text)[0].mentions[0].type == kind


def test_no_name_begins_with_a_dash():
    tree = "-/HYPH/punct/Bank Orwin/NNP/compound/Bank Bank/NNP/nsubj/grew grew/VBD"
    sentence = replace(made(tree), names=(Name(0, 3, "organisation"),))
    assert [one for _, one in named([sentence])] == ["Orwin Bank"]


def test_a_speakers_own_words_keep_their_i():
    saying, paying = ips_allennlp.load().parse('Ana Ruiz said: "I pay with my card."').triples
    assert saying.object_entity == "I pay with my card"
    assert (paying.subject_entity, paying.object_entity) == ("Ana Ruiz", "Ana Ruiz's card")


def test_aliases_join_and_part_within_a_document():
    sentences = [CORVIN, subject("Corvin"), subject("CE"), subject("Sparky")]
    aliases = {"Sparky": "Corvin Energy", "CE": "Church of England"}
    found = [one for own in resolved(sentences, aliases=aliases) for one in own.mentions]
    assert [(one.entity, one.name) for one in found] == [
        *[(1, "Corvin Energy")] * 2,
        (2, "Church of England"),
        (1, "Corvin Energy"),
    ]


def foreign(tree, *predicates):
    """Its verbs are tagged as those of the other languages are."""
    sentence = made(tree, *predicates)
    tags = ("VERB|VerbForm=Fin" if tag == "VBD" else tag for tag in sentence.pos)
    return replace(sentence, pos=tuple(tags))


SAW = "Ana/NNP/nsubj/vio Ruiz/NNP/flat/Ana vio/VBD"


@pytest.mark.parametrize(
    ("before", "verb", "name"),
    [
        (SAW, "compró", "Ana Ruiz"),
        (f"{SAW} Luis/NNP/obj/vio Mora/NNP/flat/Luis", "compró", ""),
        (SAW, "compraron", ""),
        (SAW, "compré", ""),
        ("perro/NN/nsubj/vio vio/VBD Ana/NNP/obj/vio Ruiz/NNP/flat/Ana", "compró", ""),
    ],
)
def test_a_dropped_subject_is_the_only_person_who_can_be_meant(before, verb, name):
    second = foreign(f"{verb}/VBD pan/NN/obj/{verb}", f"{verb} buy.01 ARG1=pan")
    sentence = resolved([foreign(before), second], language="es")[1]
    assert [(one.subject, one.subject_entity) for one in sentence.triples] == [("", name)]


@pytest.mark.parametrize(
    ("second", "name"),
    [
        ("Er/PRP/nsubj/zahlte zahlte/VBD Geld/NN/obj/zahlte", "Jonas Weber"),
        ("Er/PRP/nsubj/teuer war/VBD/cop/teuer teuer/JJ", None),
        ("Sie/PRP/nsubj/zahlte zahlte/VBD Geld/NN/obj/zahlte", None),
    ],
)
def test_so_is_a_pronoun_that_cannot_be_a_thing(second, name):
    first = foreign(subject("Jonas Weber", "kaufte") + " Wagen/NN/obj/kaufte")
    found = resolved([first, foreign(second)], language="de")[1].mentions
    assert [one.name for one in found] == [name] * bool(name)


def test_a_name_does_not_stand_for_what_its_bearer_is_made():
    tree = "Taxes/NNS/nsubj/made made/VBD Orwin/NNP/obj/made poorer/JJR/xcomp/made"
    (sentence,) = resolved([made(tree, "made make.02 ARG0=Taxes ARG1=Orwin ARG1=poorer")])
    assert [one.object_entity for one in sentence.triples] == ["Orwin poorer"]
