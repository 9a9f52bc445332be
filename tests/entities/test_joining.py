"""Which names of a collection are one entity, and the user's last word on that."""

import random

import pytest

import ips_allennlp
from ips_allennlp import InputError
from ips_allennlp.documents import read_aliases
from ips_allennlp.entities.names import Aliases, joined_names, name_key

_TYPES = {"p": "person", "o": "organisation", "l": "place", "": None}


def typed(name):
    name, _, letter = name.strip().partition("/")
    return name, _TYPES[letter]


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("General Motors Corp.", "general motors"),
        ("The Velmar Company, Inc.", "velmar"),
        ("Ms. Dana  KELLER", "dana keller"),
        ("Frau Prof. Dr. Jürgens", "jurgens"),
        ("G. M.", "gm"),
        ("U.S.", "united states"),
        ("Países Bajos", "netherlands"),
        ("Hale & Lund S.A.", "hale and lund"),
        ("Hale & Co", "hale"),
        ("Eckert–Mauchly", "eckert mauchly"),
        ("C++", "c++"),
        ("Dr", "dr"),
        ("?", "?"),
    ],
)
def test_a_key_is_the_same_for_every_spelling(name, key):
    assert name_key(name) == key


# A bar parts the entities, and each one's first name is what it is called.
@pytest.mark.parametrize(
    "entities",
    [
        "General Motors; General Motors Corp.; GM; G.M.; GENERAL MOTORS",
        "General Motors/o | General Mills/o | GM/o",
        "Dana Keller/p; Ms Dana Keller; Dana M. Keller/p; Keller/p; D. Keller/p",
        "Dana Keller/p | Tom Keller/p | Keller/p",
        "Dana Keller/p | Tom Keller | Keller/p",
        "Dana Keller/p; Dana Keller | Mrs Keller/p",
        "Mr Hale/p | Ms Hale/p | Mrs Hale/p",
        "Ana M. Ruiz/p | Ana T. Ruiz/p | Ana Ruiz/p",
        "Ana Ruiz/p | AR",
        "Martin Kent/p | Kent/l",
        "Martin Kent/p | Kent",
        "Jordan/p | Jordan/l | Jordan",
        "Ludwig van Ommen/p; van Ommen/p",
        "Leo Lund/p | Leo Lund Jr./p",
        "Corvin Energy; Corvin; Corvin Energy plc",
        "Corvin Energy/o | Corvin Foods/o | Corvin/o",
        "Boston Energy | Boston",
        "Velmar/o; Velmar/p; Velmar/l",
        "Velmar Holdings/o; Velmar/p; Velmar/l",
        "Velmar Holdings/o | Velmar/l",
        "Ana Velmar/p; Velmar/p | Velmar Holdings/o; Velmar/o",
        "Norvane South America/o | Norvane/o",
        "Orwin Ltd; Orwin Limited | Orwin GmbH | Orwin",
        "Bank of Tessel/o; BT/o; BOT",
    ],
)
def test_one_entity_is_one_and_namesakes_stay_apart(entities):
    expected = [list(map(typed, one.split(";"))) for one in entities.split("|")]
    pairs = [pair for own in expected for pair in own]
    found = joined_names(dict.fromkeys(pairs, 1))
    assert [{found[pair].name for pair in own} for own in expected] == [
        {own[0][0]} for own in expected
    ]
    assert len({one.id for one in found.values()}) == len(expected)
    random.Random(0).shuffle(pairs)
    assert joined_names(dict.fromkeys(pairs, 1)) == found


def test_the_users_names_have_the_last_word():
    aliases = Aliases({"Big Blue": "IBM", "GM": "Greater Manchester", "": "Keller"})
    names = "big blue; IBM Corp.; GM; General Motors; Keller/p; Dana Keller/p".split(";")
    found = joined_names(dict.fromkeys(map(typed, names), 1), aliases)
    assert [one.name for one in found.values()] == [
        *("IBM", "IBM", "Greater Manchester", "General Motors", "Keller", "Dana Keller")
    ]


@pytest.mark.parametrize(
    "content",
    ["alias,name\nBig Blue,IBM\n", "\ufeffName;Alias;Note\r\n\r\nIBM; Big Blue ;old\r\n"],
)
def test_aliases_are_read_as_spreadsheets_save_them(tmp_path, content):
    (path := tmp_path / "names.csv").write_bytes(content.encode())
    assert read_aliases(path).name_for("BIG BLUE") == "IBM"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("alias,name\nGM,General Motors\nG.M.,General Mills\n", r":3: 'G.M.' is called both"),
        ("alias,name\nGM,General Motors\nGeneral Motors,Motors\n", r":3: 'General Motors' is"),
        ("alias,name\nGM,\n", ":2: the alias 'GM' has no name"),
        ("alias,name\nGM,General Motors, Inc.\n", ":2: wrong cell count"),
        ("GM,General Motors\n", ":1: there is no field 'alias'.*'General Motors'$"),
        ("", ":1: the file is empty"),
    ],
)
def test_a_bad_table_of_aliases_gets_file_line_and_cause(tmp_path, content, message):
    (path := tmp_path / "names.csv").write_text(content)
    with pytest.raises(InputError, match=f"names.csv{message}"):
        ips_allennlp.load(aliases=path)
