"""Names in IOB files and in JSON lines."""

import json
from dataclasses import replace

import pytest

from ips_allennlp import InputError, Sentence, formats
from ips_allennlp.core.names import Name
from tests.support import dumps, graph_of

WORDS = ("Ana", "Ruiz", "Kim", "left", "#Oslo")
NAMES = [(0, 2, "PER"), (2, 3, "PER"), (4, 5, "LOC")]
IOB2 = "B-PER I-PER B-PER O B-LOC"


def read(tmp_path, text, name="data.txt"):
    (path := tmp_path / name).write_bytes(text.encode())
    return list(formats.read(path))


def rows(layout, tags=IOB2):
    own = enumerate(zip(WORDS, tags.split(), strict=True), 1)
    return "".join(layout.format(n=n, word=word, tag=tag) + "\n" for n, (word, tag) in own)


@pytest.mark.parametrize(
    "sentence",
    [
        rows("{word}\t{tag}"),
        rows("{word} {tag}\r"),
        rows("{word}   {tag} "),
        rows("{word}\t{tag}\t\t"),
        rows("{word} {tag}", "I-PER I-PER B-PER O I-LOC"),
        rows("{word} {tag}", "B-PER E-PER S-PER O S-LOC"),
        rows("{word} {tag}", "B-PER L-PER U-PER O U-LOC"),
        rows("{word} {tag}", "I-PER E-PER I-PER O I-LOC"),
        "-DOCSTART- -X- -X- O\n\n" + rows("{word} NNP I-NP {tag}"),
        "# sent_id = a\n# text = Plan B-52\n" + rows("{n}\t{word}\t{tag}\t-\t-"),
        "# text = Plan B-52\n" + rows("{word} {tag}"),
    ],
)
def test_every_layout_and_scheme_gives_the_same_names(tmp_path, sentence):
    found = read(tmp_path, f"{sentence}\n\n{sentence}")
    assert [(one.tokens, [name[:3] for name in one.names]) for one in found] == [(WORDS, NAMES)] * 2


@pytest.mark.parametrize(
    ("row", "cause"), [("Bo PER", "'PER' is no tag such as"), ("Bo", "expected a word and its tag")]
)
def test_a_bad_row_is_named(tmp_path, row, cause):
    with pytest.raises(InputError, match=f"data.txt:6: {cause}"):
        read(tmp_path, rows("{word} {tag}") + row)


def test_short_lines_of_prose_are_no_tags(tmp_path):
    assert read(tmp_path, "Kim flew a B-52\nLee flew a B-17\n")[0].names is None
    assert read(tmp_path, "Kim O\nleft O\n", "a.iob2")[0].names == ()


def test_names_pass_between_json_and_iob(tmp_path):
    text = f"# sent_id = a\n{rows('{word}' + chr(9) + '{tag}')}\n"
    line = dumps(read(tmp_path, text), "json")
    assert json.loads(line)["names"][0] == {"start": 0, "end": 2, "type": "PER"}
    assert dumps(read(tmp_path, line), "iob") == dumps(read(tmp_path, text), "iob") == text
    assert formats.write(read(tmp_path, text), tmp_path / "out", "sdp")["names"] == 3


def test_json_s_names_are_sorted_and_checked_and_others_are_the_user_s():
    def sentence(names):
        return formats.from_record({"tokens": WORDS, "names": names})

    def spans(*pairs):
        return [{"start": start, "end": end, "type": "x"} for start, end in pairs]

    assert [name[:2] for name in sentence(spans((3, 4), (0, 2))).names] == [(0, 2), (3, 4)]
    assert sentence([]).names == ()
    assert sentence(["Ana"]).names is None and sentence(["Ana"]).origin.extra_keys == ("names",)
    for bad, cause in ((spans((4, 6)), "outside"), (spans((0, 2), (1, 3)), "overlaps")):
        with pytest.raises(InputError, match=cause):
            sentence(bad)


def test_a_name_is_right_only_with_its_ends_and_its_type(tmp_path, ips):
    (gold := tmp_path / "gold.iob").write_text(rows("{word} {tag}"))
    (found := tmp_path / "found.iob").write_text(rows("{word} {tag}", "B-PER O B-PER B-LOC B-ORG"))
    scores = json.loads(ips("score", gold, found, "--task", "names", "--json")[1])
    assert (scores["P"], scores["R"]) == (1 / 4, 1 / 3)
    assert scores["by_type"]["PER"] == {"gold": 2, "system": 2, "P": 0.5, "R": 0.5, "F1": 0.5}
    table = ips("score", gold, found, "--task", "names")[1]
    assert table.splitlines()[-1].split() == ["all", "3", "4", "25.00", "33.33", "28.57"]
    found.write_text(json.dumps({"tokens": WORDS}))
    assert "no names to score" in ips("score", gold, found, "--task", "names")[2]


def test_a_parse_s_names_are_written_without_a_word_on_its_graphs():
    formats.check_graphs_fit(["dm", "srl", "enhanced"], "iob", "--task")
    writer = formats.Writer("iob", are_parses=True)
    parse = Sentence(("Kim", "left"), graphs={"dm": graph_of((1, 0, "ARG1"))}, pos=("NNP", "VBD"))
    assert writer.dumps(replace(parse, names=(Name(0, 1, "PER"),))) == "Kim\tB-PER\nleft\tO\n\n"
    assert not writer.losses
    with pytest.raises(InputError, match="this model finds no names"):
        writer.dumps(parse)
