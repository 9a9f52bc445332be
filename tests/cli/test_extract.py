import csv
import gzip
import io
import json
import re

import pandas
import pytest

import ips_allennlp
from ips_allennlp.runtime import Parser
from tests.propositions.made import StandInBackend


@pytest.fixture
def stand_in(monkeypatch):
    backend = StandInBackend()

    def load(*arguments, min_confidence, **options):
        return Parser(backend, min_confidence=min_confidence)

    monkeypatch.setattr(ips_allennlp, "load", load)
    return backend


@pytest.fixture
def written(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def rows(text, **dialect):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff")), **dialect))


def test_a_table_of_reviews_with_the_starter(ips, written):
    reviews = written(
        "reviews.csv",
        'id,stars,text\n17,4,"The room was small, but it was clean."\n'
        "18,1,Nobody answered the phone. The insurer never paid the claim.\n",
    )
    status, output, _ = ips("extract", reviews, "--text-field", "text", "--to", "triples")
    names = ("document", "sentence", "subject", "relation", "object", "negated")
    assert status == 0
    assert [[row[name] for name in names] for row in rows(output, delimiter="\t")] == [
        ["17", "1", "The room", "was", "small", "false"],
        ["17", "1", "it", "was", "clean", "false"],
        ["18", "1", "Nobody", "[denied] answered", "the phone", "true"],
        ["18", "2", "The insurer", "never paid", "the claim", "true"],
    ]


def test_json_has_a_line_for_each_sentence_with_offsets_into_the_file(ips, written, stand_in):
    text = "Zoë sold 🙂 hats\n\nHello\n\n  Lee sold old\nbooks\n"
    _, output, _ = ips("extract", written("shop.txt", text))
    lines = [json.loads(line) for line in output.splitlines()]
    assert [len(line["propositions"]) for line in lines] == [1, 0, 1]
    (sold,) = lines[2]["propositions"]
    assert {"predicate": 1, "sense": "sell.01", "negated": False}.items() <= sold.items()
    expected = {"role": "ARG1", "gloss": "thing sold", "head": 2, "start": 2, "end": 4}
    assert expected.items() <= sold["arguments"][1].items()
    for line in lines:
        assert [text[start:end] for start, end in line["offsets"]] == line["tokens"]
        for part in (part for one in line["propositions"] for part in (one, *one["arguments"])):
            assert text[part["start_char"] : part["end_char"]] == part["text"]


def test_csv_opens_in_a_spreadsheet_and_in_pandas(ips, written, stand_in, tmp_path):
    table = tmp_path / "out.csv"
    ips("extract", written("shop.txt", 'Zoë sold "old"\nhats, cheap'), "-o", table)
    data = table.read_bytes()
    assert data.startswith(b"\xef\xbb\xbfdocument,sentence,predicate,sense,negated,")
    assert data.count(b"\r\n") == data.count(b"\n") == 2
    (row,) = pandas.read_csv(table).to_dict("records")
    assert (row["ARG0"], row["ARG1"], row["negated"]) == ("Zoë", '"old" hats, cheap', False)


@pytest.mark.parametrize("output_format", ["csv", "triples"])
def test_no_cell_can_run_as_a_formula(ips, written, stand_in, output_format):
    starts = ["=SUM(A1)", "+1", "-2", "@cmd", "＝1", "x;=1", 'x;"=1', "x,=1", "\t=1", "\r=1"]
    records = ({"id": start, "text": f"{start} {start} {start} b"} for start in starts)
    given = written("given.jsonl", "".join(json.dumps(record) + "\n" for record in records))
    _, output, _ = ips("extract", given, "--text-field", "text", "--to", output_format)
    assert "'=SUM(A1)" in output
    assert not re.search(r'(?m)(^|[,;\t])"*[-=+@＝]', output)


def test_the_extension_chooses_the_format(ips, written, stand_in, tmp_path):
    given = written("shop.txt", "Kim sold hats")
    ips("extract", given, "-o", tmp_path / "out.tsv.gz")
    assert "\tKim\tsold\thats\t" in gzip.decompress((tmp_path / "out.tsv.gz").read_bytes()).decode()
    ips("extract", given, "--to", "triples", "-o", tmp_path / "out.csv")
    assert ",Kim,sold,hats," in (tmp_path / "out.csv").read_text("utf-8")
    status, _, errors = ips("extract", given, "-o", tmp_path / "out.xlsx")
    assert status == 1 and "writes no .xlsx files" in errors


def test_rows_from_several_files_name_their_file(ips, written, stand_in):
    files = [written(name, "id,text\n1,Kim sold hats\n2,\n") for name in ("a.csv", "b.csv")]
    _, output, _ = ips("extract", *files, "--text-field", "text", "--to", "csv")
    assert [(row["document"], row["file"]) for row in rows(output)] == [
        (name, str(file)) for file in files for name in "12"
    ]


def test_filters_keep_whole_propositions(ips, written, stand_in):
    given = written("shop.txt", "Kim sold hats\nLee sold six very old hats\n")
    sure, doubtful = rows(ips("extract", given, "--lines", "--to", "csv")[1])
    assert float(sure["confidence"]) > float(doubtful["confidence"])
    options = "--lines", "--to", "csv", "--min-confidence", sure["confidence"]
    assert rows(ips("extract", given, *options)[1]) == [sure]
    _, output, _ = ips("extract", given, "--lines", "--to", "csv", "--kind", "noun")
    assert [row["predicate"] for row in rows(output)] == [""]


def test_a_record_s_own_tasks_do_not_cost_it_its_phrases(ips, written):
    given = written("given.jsonl", '{"sentence": "They sued the bank.", "tasks": ["dm"]}\n')
    assert "They\tsued\tthe bank" in ips("extract", given, "--to", "triples")[1]


def test_a_model_without_roles_is_refused(ips, written, stand_in):
    stand_in.tasks = ("dm",)
    status, output, errors = ips("extract", written("shop.txt", "Kim sold hats"), "--to", "csv")
    assert (status, output) == (1, "")
    assert "propositions need the task 'srl', and this model has only dm" in errors


def test_every_record_has_a_row_with_the_fields_that_are_kept(ips, written):
    given = written(
        "reviews.csv",
        "id,review,text,change\n1,The lid cracked.,a,-5\n2,Great!,b,=1\n3,,c,\n"
        "4,Der Akku ist nach zwei Tagen kaputt gegangen.,d,0\n",
    )
    options = [given, "--text-field", "review", "--keep-field", "text", "--keep-field", "change"]
    _, output, errors = ips("extract", *options, "--to", "csv")
    names = ("document", "predicate", "language", "input_text", "change")
    assert [[row[name] for name in names] for row in rows(output)] == [
        ["1", "cracked", "en", "a", "-5"],
        ["2", "", "en", "b", "'=1"],
        ["3", "", "", "c", ""],
        ["4", "", "de", "d", "0"],
    ]
    assert rows(output)[1]["text"] == "Great!"
    assert "1 sentence was not parsed" in errors and "1 in German, from the document 4" in errors
    for command in ("extract", "parse"):
        first = json.loads(ips(command, *options)[1].splitlines()[0])
        assert first["fields"] == {"text": "a", "change": "-5"}
    assert "there is no field 'stars'" in ips("extract", *options, "--keep-field", "stars")[2]


@pytest.mark.parametrize(
    "command",
    [
        ["extract", "--to", "csv"],
        ["extract", "--to", "triples"],
        ["extract"],
        ["parse", "--task", "srl", "--to", "sdp"],
        ["parse", "--to", "conllu"],
    ],
    ids=" ".join,
)
def test_shards_join_up_in_every_format(ips, written, stand_in, command):
    long = "Kim sold old hats today.\n\n" * 400
    files = [written("a.txt", long), written("b.csv", f'id,text\n1,Hi\n2,"{long}"\n3,Al sold it\n')]
    options = [*command, *files, "--text-field", "text"]
    shards = [ips(*options, "--shard", f"{number}/4")[1] for number in (1, 2, 3, 4)]
    assert all(shards[:2]) and "".join(shards) == ips(*options)[1]


def test_a_parse_is_written_as_conllu_without_a_warning(ips, written):
    status, output, errors = ips("parse", written("a.txt", "The lid cracked."), "--to", "conllu")
    assert (status, errors) == (0, "") and "\tnsubj\t" in output
