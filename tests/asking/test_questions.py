"""How a question is understood, and why one is refused."""

import pytest

from ips_allennlp import InputError
from ips_allennlp.asking import read_table, shipped_tables


@pytest.mark.parametrize(
    "question, template",
    [
        ("Who left which company?", "{who} left {company:organisation}"),
        ("Who sued whom?", "{who} sued {whom}"),
        ("What did Norvik buy in 2019?", "Norvik did buy {what} in 2019"),
        ("Who did Norvik buy Keldra from?", "Norvik did buy Keldra from {who}"),
        ("From whom did Norvik buy Keldra?", "Norvik did buy Keldra from {whom}"),
        ("When did Keller join Norvik?", "Keller did join Norvik {when:time}"),
        ("In which year did Keller retire?", "Keller did retire in {year:date}"),
        ("How many jobs did Norvik cut?", "Norvik did cut {jobs:quantity} jobs"),
        ("Whose shares fell?", "{whose}'s shares fell"),
        ("Who's the chairman of Norvik?", "{who} is the chairman of Norvik"),
        ("When is the rent due?", "the rent is due {when:time}"),
        ("What is Norvik responsible for?", "Norvik is responsible for {what}"),
        ("What must the tenant not do?", "the tenant must not do {what}"),
        ("Did Norvik buy Keldra?", "Norvik did buy Keldra"),
    ],
)
def test_a_question_becomes_a_template(parser, question, template):
    assert parser.ask(question, []).understood[0].startswith(f"{template} (matching ")


@pytest.mark.parametrize(
    "question, cause",
    [
        ("?", "has no words"),
        ("deals", "has no verb"),
        ("List all acquisitions", "an order"),
        ("Who bought Keldra or Lumio?", "more than one thing"),
        ("Who bought and sold Keldra?", "more than one thing"),
        ("{buyer} bought {buyer}", "two slots are named 'buyer'"),
        ("{buyer} bought {target", "a slot is written"),
        ("{the buyer} bought Keldra", "a slot is written"),
        ("{buyer:firm} bought Keldra", "has no type 'firm'; there are person"),
        (["Who left?", "{buyer} bought {target}"], "slots of the same names"),
        ("Who " + "really " * 80 + "left?", "500 characters"),
        ([], "from 1 to 200 questions"),
    ],
)
def test_one_that_cannot_be_used_gets_its_cause(parser, question, cause):
    with pytest.raises(InputError, match=cause):
        parser.ask(question, [])


def test_every_shipped_table_is_understood(parser):
    slots = {name: parser.ask(table, []).slots for name, table in shipped_tables().items()}
    assert slots == {
        "deals": ["buyer", "target", "seller", "price"],
        "duties": ["party", "action", "deadline"],
        "jobs": ["person", "change", "organisation", "post"],
        "quotes": ["speaker", "statement"],
        "timeline": ["when", "who", "what"],
    }


@pytest.mark.parametrize(
    "content, cause",
    [
        ("questions = [", "this is no table"),
        ('question = ["Who left?"]', "unknown field `question`"),
        ('name = "empty"', "it has no questions"),
        ('[[groups]]\nquestions = ["Who left?"]\nstatuses = { fact = "done" }', "status 'done'"),
        ('questions = ["Who left?"]\nsort = "when"', "the column 'when'"),
    ],
)
def test_a_faulty_table_is_refused(parser, tmp_path, content, cause):
    (path := tmp_path / "mine.toml").write_text(content)
    with pytest.raises(InputError, match=cause):
        parser.ask(read_table(path), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_table_is_read_as_windows_saves_it(tmp_path, encoding):
    (path := tmp_path / "mine.toml").write_bytes(
        'questions = ["Who met Zoë?"]\r\n'.encode(encoding)
    )
    assert read_table(path).questions == ["Who met Zoë?"]
