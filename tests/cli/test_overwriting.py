"""No command writes over one of its own inputs."""

import shutil
import subprocess
import sys

import pytest

from tests.support import FIXTURES, ROOT

TABLE = "id,review\n1,Kim left.\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/r.csv").write_text(TABLE)
    (tmp_path / "soft.csv").symlink_to("in/r.csv")
    (tmp_path / "hard.csv").hardlink_to("in/r.csv")
    for name in ("gold.sdp", "system.sdp"):
        shutil.copy(FIXTURES / "dm.dev.sdp", name)
    shutil.copy(ROOT / "tests/stored/ips-v1.tar.gz", "model")
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "extract in/r.csv --text-field review -o in/r.csv",
        "extract soft.csv --text-field review -o in/r.csv",
        "extract in/r.csv --text-field review -o soft.csv",
        "extract hard.csv --text-field review -o in/r.csv",
        "extract in --text-field review -o in/r.csv",
        "extract in/*.csv --text-field review -o ./in/../in/r.csv",
        "parse gold.sdp -o gold.sdp",
        "parse dm=gold.sdp -o gold.sdp",
        "parse gold.sdp --model model -o model",
        "rank gold.sdp -o gold.sdp",
        "convert gold.sdp -o gold.sdp",
        "draw system.sdp --gold gold.sdp --to text -o gold.sdp",
        "score gold.sdp system.sdp -o system.sdp",
        "compare gold.sdp gold.sdp system.sdp -o system.sdp",
        "errors gold.sdp system.sdp -o gold.sdp",
        "order gold.sdp --trees system.sdp --plot system.sdp",
        "export model -o model",
    ],
)
def test_an_output_that_is_an_input_is_refused(ips, folder, command):
    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    before = contents()
    status, _, errors = ips(*command.split())
    assert status == 1 and "the output is also an input" in errors
    assert contents() == before


def test_a_pattern_does_not_read_the_last_run_s_output(ips, folder):
    command = ("extract", "in/*.csv", "--text-field", "review", "-o", "in/out.csv")
    assert ips(*command)[0] == 0
    assert "remove this file first if it holds earlier results" in ips(*command)[2]


@pytest.mark.parametrize(
    "line",
    [
        "{} < in/r.csv -o in/r.csv",
        "cat in/r.csv | {} -o in/r.csv",
        "{} in/r.csv >> in/r.csv",
    ],
)
def test_nor_by_way_of_the_shell(folder, line):
    command = line.format(f"{sys.executable} -m ips_allennlp extract --text-field review")
    result = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert result.returncode == 1 and "the output is also an input" in result.stderr
    assert (folder / "in/r.csv").read_text() == TABLE


def test_a_pipe_may_replace_another_file(folder):
    command = (
        f"cat in/r.csv | {sys.executable} -m ips_allennlp extract --text-field review -o out.tsv"
    )
    (folder / "out.tsv").write_text("earlier results\n")
    subprocess.run(command, shell=True, check=True)
    assert "\tKim\tleft\t" in (folder / "out.tsv").read_text()
