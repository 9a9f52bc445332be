import json
import signal
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest

from ips_allennlp import Graph, load
from ips_allennlp.formats import read, with_given_trees, write
from tests.formats.test_round_trips import UD
from tests.support import FIXTURES, ROOT

DM = FIXTURES / "dm.dev.sdp"
TINY = ("--model", ROOT / "tests/stored/ips-v1.tar.gz")
COMMAND = [sys.executable, "-m", "ips_allennlp"]


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_text_is_split_unless_it_has_one_sentence_a_line(tmp_path, ips):
    (tmp_path / "in").write_text("Dogs bark. Cats\nsleep.\n\nHi\n")
    split, by_line = (
        records(ips("parse", tmp_path / "in", *flag)[1]) for flag in ([], ["--lines"])
    )
    assert [(one["id"], " ".join(one["tokens"])) for one in split] == [
        ("1", "Dogs bark ."),
        ("2", "Cats sleep ."),
        ("3", "Hi"),
    ]
    assert [len(one["tokens"]) for one in by_line] == [4, 2, 0, 1]
    assert split[1]["offsets"] == [[11, 15], [16, 21], [21, 22]]


def test_an_endless_paragraph_is_split_in_pieces_without_cutting_a_sentence(
    tmp_path, ips, monkeypatch
):
    monkeypatch.setattr("ips_allennlp.text._stream._WINDOW", 25)
    (tmp_path / "in").write_text("Dogs\n" + "bark loudly. Dogs\n" * 20 + "bark loudly.\n")
    assert [one["tokens"] for one in records(ips("parse", tmp_path / "in")[1])] == [
        ["Dogs", "bark", "loudly", "."]
    ] * 21


def test_a_corpus_keeps_its_ids_and_columns_and_its_arcs_are_ignored(tmp_path, ips):
    write((replace(one, graphs={"g": Graph()}) for one in read(DM)), tmp_path / "dm.sdp", "sdp")
    outputs = [
        ips("parse", path, *TINY, "--to", "sdp", "--batch-words", 9)[1]
        for path in (DM, tmp_path / "dm.sdp")
    ]
    assert outputs[0] == outputs[1] and "BV" in outputs[0]
    assert [line.split("\t")[:4] for line in outputs[0].split("\n")] == [
        line.split("\t")[:4] for line in DM.read_text().split("\n")
    ]


def test_the_api_keeps_given_trees_too(tmp_path):
    (tmp_path / "in").write_text(UD)
    (given,) = read(tmp_path / "in")
    (parse,) = with_given_trees(partial(load().parse_sentences, tasks="dm"), [given])
    assert list(parse.graphs) == ["syntax", "dm"] and parse.graph("syntax") == given.graph("syntax")


def test_conllu_changes_in_deps_alone(tmp_path, ips):
    (tmp_path / "in").write_text(UD)
    output = ips("parse", tmp_path / "in", "--task", "dm", "--to", "conllu")[1]
    rows = [[line.split("\t") for line in text.split("\n")] for text in (UD, output)]
    assert [row[:8] + row[9:] for row in rows[0]] == [row[:8] + row[9:] for row in rows[1]]
    assert "nmod:near" not in output and "5.1:nsubj" not in output


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--task", "amr"], "unknown task 'amr'"),
        (["--to", "conll2009"], "cannot hold all of"),
        (["--device", "abacus"], "cannot use the device"),
        (["--max-words", 7], "dm.dev.sdp:2: sentence 22001053: longer than the limit"),
        (["--model", "absent.tar.gz"], "absent.tar.gz: no such archive"),
        (["-o", "nowhere/out"], "its folder does not exist"),
    ],
)
def test_mistakes(ips, options, cause):
    status, output, errors = ips("parse", DM, *TINY, *options)
    assert (status, output, errors.count("\n")) == (1, "", 1) and cause in errors


@pytest.mark.parametrize(
    "text", [DM.read_text() * 8, "Dogs bark. Cats\nsleep. Hi.\n\n" * 150], ids=["corpus", "prose"]
)
def test_shards_join_up_to_the_whole(tmp_path, ips, text):
    (tmp_path / "in").write_text(text)
    shards = [
        records(ips("parse", tmp_path / "in", "--shard", f"{part}/3")[1]) for part in (1, 2, 3)
    ]
    assert all(shards)
    whole = records(ips("parse", tmp_path / "in")[1])
    assert [(one["id"], one["tokens"]) for shard in shards for one in shard] == [
        (one["id"], one["tokens"]) for one in whole
    ]


def test_a_bad_record_stops_the_run_or_is_skipped(tmp_path, ips):
    source, target = tmp_path / "in", tmp_path / "out"
    lines = [
        {"sentence": "Dogs bark."},
        {"id": "b", "tokens": 1},
        {"id": "c", "sentence": "a " * 9},
        {"tokens": ["Hi"]},
    ]
    source.write_text("\n".join(map(json.dumps, lines)))
    target.write_text("precious")
    status, _, errors = ips("parse", source, "-o", target, "--force")
    assert status == 1 and f"{source}:2: sentence b:" in errors
    assert target.read_text() == "precious" and len(list(tmp_path.iterdir())) == 2

    status, _, errors = ips(
        "parse", source, "-o", target, "--force", "--on-error", "skip", "--max-words", 8
    )
    assert status == 0 and f"skipped {source}:2" in errors and f"skipped {source}:3" in errors
    assert [(one.id, len(one.tokens)) for one in read(target)] == [
        ("1", 3),
        ("b", 0),
        ("c", 0),
        ("4", 1),
    ]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_is_quiet_and_leaves_no_file(tmp_path, stop):
    command = [*COMMAND, "convert", "-", "--to", "json", "-o", tmp_path / "out"]
    # A shell's background jobs ignore SIGINT, and pass that on.
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # More than a pipe holds, so the command is at work when this returns.
        process.stdin.write(DM.read_bytes() * 100)
        assert not (tmp_path / "out").exists()
        process.send_signal(stop)
        assert (process.wait(60), process.stderr.read()) == (128 + stop, b"")
    assert not list(tmp_path.iterdir())


def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "in").write_bytes(DM.read_bytes() * 100)
    command = [*COMMAND, "convert", tmp_path / "in", "--to", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


def test_a_command_imports_no_other_command_and_nothing_heavy():
    script = "import sys; from ips_allennlp.cli import main\n"
    script += f"main(['score', '{DM}', '{DM}']); print(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "ips_allennlp.cli._score" in output.split()
    assert {"ips_allennlp.cli._parse", "numpy", "tqdm", "wcwidth"}.isdisjoint(output.split())


def test_without_allennlp_the_error_says_how_to_install_it():
    script = "import sys; sys.modules['allennlp'] = None\n"
    script += (
        f"from ips_allennlp.cli import main\nsys.exit(main({['parse', *map(str, (DM, *TINY))]}))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == 1 and "pip install --no-deps allennlp==2.10.1" in result.stderr


def test_init_writes_what_training_needs_and_overwrites_nothing(tmp_path, ips):
    assert ips("init", tmp_path)[0] == ips("init", tmp_path)[0] == 0
    assert (tmp_path / "configs/paper/ips.jsonnet").is_file()
    assert (tmp_path / "fixtures/dm.dev.sdp").read_text() == DM.read_text()
    (tmp_path / "configs/ips_mtl.jsonnet").write_text("mine")
    assert ips("init", tmp_path)[0] == 1
    assert (tmp_path / "configs/ips_mtl.jsonnet").read_text() == "mine"
