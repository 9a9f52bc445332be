"""From links to numbered, named entities."""

import tracemalloc

import pytest

from ips_allennlp import Sentence
from ips_allennlp.documents import Reading, Shard, numbered, read_documents
from ips_allennlp.entities import Resolver, WindowMaker
from ips_allennlp.entities._proper_names import names_in
from ips_allennlp.entities._spelling import are_at_odds
from ips_allennlp.propositions import Tree
from tests.entities.scripted import THE_MODELS, Scripted, parser_with
from tests.propositions.made import made


def names(sentences, *groups):
    """Each mention's head word and name."""
    trees, resolver = (
        [Tree(one if isinstance(one, Sentence) else made(one)) for one in sentences],
        Resolver(weights=THE_MODELS),
    )
    for window in WindowMaker().windows(trees):
        resolver.add(window, *Scripted(*groups).scores([window]))
    return [
        (tree.sentence.tokens[one.head], one.name) for tree in trees for one in resolver.settle()
    ]


def test_an_entity_has_its_fullest_name_without_title_or_apposition():
    found = names(
        [
            "Ruiz/NNP/nsubj/won won/VBD",
            "Mayor/NNP/nmod:desc/Ana Ana/NNP/nsubj/spoke Ruiz/NNP/flat/Ana ,/,/punct/lawyer "
            "a/DT/det/lawyer lawyer/NN/appos/Ana spoke/VBD",
            "She/PRP/nsubj/left left/VBD",
        ],
        "Ruiz Ana She",
    )
    assert found == [(word, "Ana Ruiz") for word in ("Ruiz", "Ana", "lawyer", "She")]


def test_without_a_proper_name_it_has_its_first_description_or_none():
    sentences = [
        "We/PRP/nsubj/sat sat/VBD on/IN/case/bench the/DT/det/bench bench/NN/obl/sat",
        "It/PRP/nsubj/hurt hurt/VBD us/PRP/obj/hurt",
    ]
    assert dict(names(sentences, "bench It", "We us")) == {
        **{"bench": "the bench", "It": "the bench", "We": None, "us": None}
    }


def test_an_empty_it_stands_for_nothing_whatever_the_model_says():
    found = names(["Orion/NNP/nsubj/won won/VBD", "It/PRP/expl/snowed snowed/VBD"], "Orion It")
    assert found == [("Orion", "Orion")]


@pytest.mark.parametrize(
    "tree",
    [
        "“/``/punct/left I/PRP/nsubj/left left/VBD/ccomp/said ”/''/punct/left said/VBD "
        "Eva/NNP/nsubj/said",
        'Eva/NNP/nsubj/said said/VBD "/``/punct/left I/PRP/nsubj/left left/VBD/ccomp/said',
    ],
)
def test_i_in_a_quotation_is_its_speaker(tree):
    assert dict(names([tree]))["I"] == "Eva"


def test_i_in_reported_speech_is_not():
    assert "I" not in dict(
        names(["Eva/NNP/nsubj/said said/VBD I/PRP/nsubj/left left/VBD/ccomp/said"])
    )


def test_i_outside_a_quotation_gets_no_name_whatever_the_model_says():
    sentences = [f"{who}/{tag}/nsubj/left left/VBD" for who, tag in (("Eva", "NNP"), ("I", "PRP"))]
    assert names([*sentences, sentences[1]], "Eva I") == [("Eva", "Eva"), ("I", None), ("I", None)]


def test_a_repeated_noun_needs_only_to_be_likelier_than_not():
    def is_linked(first, second):
        trees = [Tree(made(f"{word}/NN/nsubj/fell fell/VBD")) for word in (first, second)]
        resolver, (window,) = Resolver(0.9, weights=THE_MODELS), WindowMaker().windows(trees)
        resolver.add(window, *Scripted("oak tree", odds=1).scores([window]))
        return bool(resolver.settle())

    assert is_linked("oak", "oak")
    assert not is_linked("oak", "tree")


ANA = "Ana/NNP/nsubj/won Ruiz/NNP/flat/Ana won/VBD"


@pytest.mark.parametrize(
    ("between", "address", "name"),
    [
        ([], "", "Ana Ruiz"),
        ([], "Dr", "Ana Ruiz"),
        (["She/PRP/nsubj/sang sang/VBD"], "Ms", "Ana Ruiz"),
        (["She/PRP/nsubj/sang sang/VBD"], "Mr", "Mr Ruiz"),
        ([], "Mrs", "Mrs Ruiz"),
        ([ANA.replace("Ana", "Leo")], "", "Ruiz"),
    ],
)
def test_a_surname_is_the_only_person_who_has_it(between, address, name):
    last = f"{address}/NNP/nmod:desc/Ruiz " * bool(address) + "Ruiz/NNP/nsubj/left left/VBD"
    assert dict(names([ANA, *between, last], "Ana She"))["Ruiz"] == name


def test_an_acronym_is_the_name_with_its_initials():
    sentences = [
        "Red/NNP/compound/Cross Cross/NNP/nsubj/came came/VBD",
        "RC/NNP/nsubj/left left/VBD",
    ]
    assert dict(names(sentences))["RC"] == "Red Cross"


def test_an_acronym_is_known_though_it_is_tagged_as_the_word_that_it_spells():
    sentences = [
        "West/NNP/compound/Order Hill/NNP/compound/Order Order/NNP/nsubj/came came/VBD",
        "WHO/WP/nsubj/left left/VBD",
    ]
    assert dict(names(sentences))["WHO"] == "West Hill Order"


@pytest.mark.parametrize(
    ("tree", "head", "name"),
    [
        ("the/DT/det/Bank Bank/NNP of/IN/case/Spain Spain/NNP/nmod/Bank", 1, "Bank of Spain"),
        ("Eva/NNP Lund/NNP/flat/Eva of/IN/case/Orion Orion/NNP/nmod/Eva", 0, "Eva Lund"),
        ("Eva/NNP Lund/NNP/flat/Eva ,/,/punct/37 37/CD/amod/Eva", 0, "Eva Lund"),
        ("Orion/NNP ,/,/punct/Ltd Ltd/NNP/nmod:desc/Orion", 0, "Orion, Ltd"),
        (
            "Eva/NNP ,/,/punct/Oslo once/RB/advmod/Oslo of/IN/case/Oslo Oslo/NNP/nmod:desc/Eva",
            0,
            "Eva",
        ),
        ("Mrs/NNP/nmod:desc/Lund Lund/NNP", 1, "Lund"),
        ("rival/JJ/amod/Foods Delmar/NNP/compound/Foods Foods/NNP", 2, "Delmar Foods"),
    ],
)
def test_where_a_name_begins_and_ends(tree, head, name):
    own = Tree(made(tree))
    assert names_in(own, [head])[head].text == name


def test_a_doubtful_link_leaves_the_mention_as_it_is():
    text = "Eva sold hats. She sold caps."
    sure, doubtful = (parser_with("Eva She", odds=odds).parse(text) for odds in (5, -5))
    assert [one.subject_entity for one in sure.triples] == ["Eva", "Eva"]
    assert [one.subject_entity for one in doubtful.triples] == ["Eva", "She"]
    assert sure.triples[1].subject == "She"
    assert sure[1].propositions[0].argument("ARG0").entity == 1
    assert sure.to_records()[1]["ARG0_entity"] == "Eva"
    assert [(one.start_char, one.end_char) for one in sure.entities[0].mentions] == [
        (0, 3),
        (15, 18),
    ]


def test_it_never_crosses_documents(tmp_path):
    parser = parser_with("Eva She")
    documents = parser.pipe(["Eva sold hats.", "She sold caps."])
    assert [one.triples[0].subject_entity for one in documents] == ["Eva", "She"]

    def rows(text):
        cells = (f"{number}\t{word}" + "\t_" * 8 for number, word in enumerate(text.split(), 1))
        return "\n".join(cells) + "\n\n"

    corpus = tmp_path / "two.conllu"
    first, second = rows("Eva sold hats") + rows("She sold caps"), rows("She sold bags")
    corpus.write_text(f"# sent_id = 1\n{first}# newdoc\n{second}")
    (whole,) = parser.pipe(read_documents(corpus, Reading()))
    assert [one.subject_entity for one in whole.triples] == ["Eva", "Eva", "She"]


def test_a_name_is_one_entity_through_a_long_document_in_flat_memory(monkeypatch):
    monkeypatch.setattr("ips_allennlp.runtime.steps._entities._WORDS_AHEAD", 100)

    def parsed(sentences):
        text = "Eva sold hats. " + "".join(f"Firm{n % 70} sold n{n}. " for n in range(sentences))
        return parser_with().in_turns(500).pipe([text + "Eva sold caps."], in_parts=True)

    def peak(sentences):
        parts = parsed(sentences)
        tracemalloc.start()
        evas = [
            one.entity
            for part in parts
            for own in part
            for one in own.mentions
            if one.name == "Eva"
        ]
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert evas == [1, 1]
        return most

    # This loads the lists of names and fills the caches of words, which would count as growth.
    list(parsed(1_500))
    assert peak(1_500) < 1.3 * peak(600)


def test_shards_with_entities_keep_a_file_whole(tmp_path):
    (path := tmp_path / "long.txt").write_text("Eva sold hats. " * 400)
    parser = parser_with()

    def sizes(cuts_files):
        for number in (1, 2):
            parts = numbered(parser.split(read_documents(path, Reading())))
            yield sum(
                map(len, Shard(number, 2).of(parts, read_documents(path, Reading()), cuts_files))
            )

    assert list(sizes(cuts_files=False)) == [400, 0]
    assert all(sizes(cuts_files=True))


@pytest.mark.parametrize(
    ("before", "name"),
    [
        (["Orion/NNP/nsubj/grew grew/VBD"], "Orion"),
        (["Orion/NNP/nsubj/grew grew/VBD", "Lumio/NNP/nsubj/shrank shrank/VBD"], None),
        (["Eva/NNP/nsubj/sat Lund/NNP/flat/Eva sat/VBD"], None),
    ],
)
def test_the_firm_is_the_only_one_that_was_just_named(before, name):
    found = names([*before, "The/DT/det/firm firm/NN/nsubj/hired hired/VBD"])
    assert dict(found).get("firm") == name


def test_names_at_odds_stay_apart_whatever_the_model_says():
    sentences = [
        "Vega/NNP/nsubj/flew 2/CD/flat/Vega flew/VBD",
        "Vega/NNP/nsubj/fell 21/CD/flat/Vega fell/VBD",
        "It/PRP/nsubj/sank sank/VBD",
        "Vega/NNP/nsubj/landed 2/CD/flat/Vega landed/VBD",
    ]
    found = [name for _, name in names(sentences, "Vega It")]
    # The model cannot tell which "It" is, so that has no name.
    assert found == ["Vega 2", "Vega 21", "Vega 2"]


def test_names_at_odds_stay_apart_within_a_sentence_too():
    sentence = (
        "Ana/NNP/nsubj/sat Ruiz/NNP/flat/Ana sat/VBD by/IN/case/Omar Omar/NNP/obl/sat "
        "Ruis/NNP/flat/Omar"
    )
    assert dict(names([sentence], "Ana Omar")) == {"Ana": "Ana Ruiz", "Omar": "Omar Ruis"}


@pytest.mark.parametrize(("pronoun", "name"), [("it", None), ("itself", "Orion")])
def test_only_a_reflexive_object_is_its_subject_whatever_the_model_says(pronoun, name):
    sentences = [
        "Orion/NNP/nsubj/grew grew/VBD",
        f"It/PRP/nsubj/sold sold/VBD {pronoun}/PRP/obj/sold",
    ]
    found = dict(names(sentences, f"Orion It {pronoun}"))
    assert (found["It"], found.get(pronoun)) == ("Orion", name)


@pytest.mark.parametrize(
    ("first", "second", "is_one"),
    [
        ("left/JJ/amod/pump @", "right/JJ/amod/pump @", False),
        ("big/JJ/amod/pump left/JJ/amod/pump @", "big/JJ/amod/pump right/JJ/amod/pump @", False),
        ("oil/NN/compound/pump @", "fuel/NN/compound/pump @", False),
        ("@ 12/NN/flat/pump", "@ 123/NN/flat/pump", False),
        ("his/PRP$/nmod:poss/pump @", "her/PRP$/nmod:poss/pump @", False),
        ("my/PRP$/nmod:poss/pump @", "her/PRP$/nmod:poss/pump @", True),
        ("@ of/IN/case/ship ship/NN/nmod/pump", "@ of/IN/case/dock dock/NN/nmod/pump", False),
        ("@ of/IN/case/ship ship/NN/nmod/pump", "@ on/IN/case/deck deck/NN/nmod/pump", True),
        ("big/JJ/amod/pump left/JJ/amod/pump @", "left/JJ/amod/pump @", True),
        ("left/JJ/amod/pump @", "same/JJ/amod/pump @", True),
        ("left/JJ/amod/pump @", "oil/NN/compound/pump @", True),
    ],
)
def test_descriptions_that_rule_each_other_out_stay_apart(first, second, is_one):
    sentences = [f"{one} ran/VBD".replace("@", "pump/NN/nsubj/ran") for one in (first, second)]
    assert ("pump" in dict(names(sentences, "pump"))) == is_one


def test_a_letter_tells_two_things_apart_however_it_is_parsed():
    sentences = [f"Annex/NN {letter}/DT/nsubj/ran ran/VBD/parataxis/Annex" for letter in "AB"]
    assert "Annex" not in dict(names(sentences, "Annex"))


def test_an_entity_keeps_its_gender_whatever_the_model_says():
    sentences = [
        f"{one}/nsubj/left left/VBD" for one in ("Eva/NNP", "She/PRP", "He/PRP", "she/PRP")
    ]
    assert dict(names(sentences, "Eva She He she")) == {"Eva": "Eva", "She": "Eva", "she": "Eva"}


@pytest.mark.parametrize(
    ("name", "other", "is_at_odds"),
    [
        ("Ana Ruiz", "Omar Ruiz", True),
        ("Northern Growers Union", "Southern Growers Union", True),
        ("Ana Ruiz", "Ana M. Ruiz", False),
        ("Ana Ruiz", "A. Ruiz", False),
        ("Tim Ruiz", "Timothy Ruiz", False),
        ("Dr Ruiz", "Ana Ruiz", False),
        ("U.N.", "United Nations", False),
        ("Olaf II", "Olaf III", True),
        ("Olaf V", "Olaf VII", True),
        ("Paul Ruiz", "Paula Ruiz", True),
        ("Guinea", "New Guinea", True),
        ("North East Fife", "Fife", True),
        ("Herald", "New Guinea Herald", False),
        ("West", "Ana West", False),
        ("West Fife", "West Fife", False),
    ],
)
def test_a_shorter_form_of_a_name_is_not_at_odds_with_it(name, other, is_at_odds):
    assert are_at_odds(name, other) == is_at_odds


def test_a_date_is_no_name_and_two_in_one_month_are_not_one_entity():
    sentences = [
        "May/NNP/nmod:unmarked/3 3/CD",
        "May/NNP/nmod:unmarked/9 9/CD",
        "May/NNP 2020/CD/nmod:unmarked/May",
        "May/NNP 2021/CD/nmod:unmarked/May",
        "Next/NNP/compound/June June/NNP",
        "mid-April/NNP",
    ]
    assert names(sentences, "May") == []
