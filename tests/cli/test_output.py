"""Where output goes, and what reaches a terminal."""

import json
import os
import subprocess
import sys

import pytest

from ips_allennlp import Edge, Graph, Sentence
from ips_allennlp.core.files import replacing
from ips_allennlp.formats import FORMATS, read, write
from tests.support import FIXTURES, graph_of

DM = FIXTURES / "dm.dev.sdp"
COMMAND = [sys.executable, "-m", "ips_allennlp"]
STEERING = "\x1b[2J\x9b\u202e"


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_a_log_that_is_appended_to_keeps_its_lines(tmp_path, name):
    (tmp_path / "link").symlink_to("/dev/stdout")
    (tmp_path / "log").write_text("before\n")
    with open(tmp_path / "log", "a") as log:
        command = [*COMMAND, "convert", DM, "--to", "sdp", "-o", tmp_path / name]
        subprocess.run(command, stdout=log, check=True)
    assert (tmp_path / "log").read_text() == "before\n" + DM.read_text()


@pytest.mark.parametrize(
    ("arguments", "name", "cause"),
    [
        (["parse"], "out.xlsx", "writes no .xlsx files; use .jsonl"),
        (["parse"], "out.CSV.gz", "writes no .csv files"),
        (["parse"], "new/", "names a folder"),
        (["parse"], "", "names a folder"),
        (["convert", "--to", "json"], "out.parquet", "writes no .parquet files"),
        (["draw"], "out.png", "use .txt, .svg, .html"),
        (["score", DM], "out.xlsx", "writes no .xlsx files"),
    ],
)
def test_a_misleading_name_is_refused(tmp_path, ips, arguments, name, cause):
    status, _, errors = ips(*arguments, DM, "-o", f"{tmp_path}/{name}")
    assert status == 1 and cause in errors and not list(tmp_path.iterdir())


def test_a_killed_run_is_cleared_up_after_and_a_live_one_is_not(tmp_path, ips):
    target = tmp_path / "out"
    command = [*COMMAND, "convert", "-", "--to", "json", "-o", target]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        # More than a pipe holds, so the command is at work when this returns.
        process.stdin.write(DM.read_bytes() * 30)
        process.stdin.flush()
        ips("convert", DM, "--to", "json", "-o", target)
        assert len(list(tmp_path.iterdir())) == 2
        process.kill()
    with replacing(target) as temporary:
        temporary.write_text("new")
    assert list(tmp_path.iterdir()) == [target]


def test_control_characters_reach_no_table_and_no_message(tmp_path, ips):
    path = tmp_path / "in"
    write(
        [Sentence(("a", "b"), graphs={"g": graph_of((0, 1, STEERING))}, id=STEERING)], path, "json"
    )
    table = ips("score", path, path, "--by-label")[1]
    error = ips("convert", path, "--to", "sdp", "--task", "other")[2]
    assert all("\ufffd[2J\ufffd\ufffd" in text for text in (table, error))


def test_only_a_terminal_is_spared_control_characters(tmp_path):
    sentences = [Sentence(text=f"a{STEERING}b")]
    reader, terminal = os.openpty()
    write(sentences, os.ttyname(terminal), "text")
    assert os.read(reader, 99).decode() == "a\ufffd[2J\ufffd\ufffdb\r\n"
    os.close(reader), os.close(terminal)
    write(sentences, tmp_path / "out", "text")
    assert next(read(tmp_path / "out")).text == sentences[0].text


@pytest.mark.parametrize("name", FORMATS)
def test_a_lone_surrogate_is_written_as_a_replacement(tmp_path, name):
    write([Sentence(("a\ud800",))], tmp_path / "out", name)
    assert "a\ufffd" in (tmp_path / "out").read_text("utf-8")


def test_json_keeps_confidences(tmp_path, ips):
    graph = Graph((Edge(0, 1, "x", 0.5, 1, confidence=0.75),))
    write([Sentence(("a", "b"), graphs={"g": graph})], tmp_path / "out", "json")
    assert next(read(tmp_path / "out")).graph().edges[0].confidence == 0.75
    assert (
        json.loads((tmp_path / "out").read_text())["graphs"]["g"]["edges"][0]["confidence"] == 0.75
    )


def test_tables_align_wide_characters(tmp_path, ips):
    graph = graph_of((0, 1, "施事"), (1, 0, "abcd"))
    write([Sentence(("a", "b"), graphs={"g": graph})], tmp_path / "in", "json")
    *_, narrow, wide = ips("score", tmp_path / "in", tmp_path / "in", "--by-label")[1].splitlines()
    assert narrow.removeprefix("abcd") == wide.removeprefix("施事")


def test_convert_takes_its_format_from_the_outputs_name(tmp_path, ips):
    source = FIXTURES / "dm.dev.sdp"
    assert ips("convert", source, "-o", tmp_path / "out.mrp")[0] == 0
    assert (tmp_path / "out.mrp").read_text() == ips("convert", source, "--to", "mrp")[1]
    status, _, errors = ips("convert", source)
    assert status == 1 and "name the format to write" in errors
