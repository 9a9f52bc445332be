"""Worker processes give what one process gives."""

import json
import os
import platform
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing

import pytest

import ips_allennlp
from ips_allennlp import server
from ips_allennlp.documents import Document, shares
from ips_allennlp.runtime.workers import Kept, _cluster, _local
from ips_allennlp.server import _jobs
from tests.server.conftest import FILE_LIMIT, LIMIT, serving
from tests.server.test_files import answer

STORY = "Dana Keller sold {} ships to Norvik Holdings. She did not want them. Norvik paid $5m."
GERMAN = "Der Akku ist leider schon nach zwei kurzen Tagen kaputt gegangen und niemand half uns."


@pytest.fixture
def started(monkeypatch):
    """Makes every input large, and lists the pools that are started."""
    monkeypatch.setattr(shares, "SHARE", 300)
    monkeypatch.setattr(shares, "LONGEST", 2000)
    monkeypatch.setattr(_local, "WORTH_STARTING", 600)
    # A worker of pytest's is not a user's.
    monkeypatch.setattr("multiprocessing.parent_process", lambda: None)
    pools, start = [], _local.LocalWorkers._in_a_pool
    monkeypatch.setattr(
        _local.LocalWorkers, "_in_a_pool", lambda *own: pools.append(1) or start(*own)
    )
    return pools


@pytest.fixture
def folder(tmp_path):
    """Short files, an empty one, a foreign one, one that is refused, and records of any length."""
    for number in range(12):
        (tmp_path / f"{number:02}.txt").write_text(STORY.format(number + 2))
    (tmp_path / "05a.txt").write_text("")
    (tmp_path / "08a.txt").write_text(GERMAN)
    (tmp_path / "10a.txt").write_text(f"Kim left. Kim saw a d{'o' * 60}g. Lee left.")
    texts = ["Kim left.", "Kim left the house. " * 110, "Lee left."]
    lines = (json.dumps({"id": f"r{at}", "text": text}) for at, text in enumerate(texts))
    (tmp_path / "09a.jsonl").write_text("\n".join(lines))
    return tmp_path


@pytest.mark.parametrize("form", ["json", "csv"])
def test_the_output_and_the_warnings_are_those_of_one_process(ips, folder, started, form):
    command = "extract", folder, "--to", form, "--on-error", "skip", "--max-word-length", "50"
    command += ("--text-field", "text") * (form == "csv")
    alone = ips(*command, "--threads", "1")
    assert alone[0] == 0 and "not parsed" in alone[2] and "10a.txt:1: sentence " in alone[2]
    assert not started
    assert ips(*command, "--threads", "2") == alone and len(started) == 1


def test_pipe_keeps_the_order_and_a_small_input_starts_no_worker(started):
    texts = [STORY.format(number) for number in range(12)]
    texts[7] = "Kim left the house. " * 110
    parser = ips_allennlp.load(threads=2)
    small = list(parser.pipe(texts[:2]))
    assert not started
    documents = list(parser.pipe(texts))
    assert len(started) == 1 and documents[:2] == small
    alone = list(ips_allennlp.load(threads=1).pipe(texts))
    assert documents == alone
    assert [one.triples for one in documents] == [one.triples for one in alone]


def test_unrounded_chances_are_those_of_one_process(started):
    """A float's last bits depend on its batch, so the batches must be the same."""
    words = STORY.format(2).replace(".", " and").split()
    texts = [" ".join((words * 3)[at % 7 : at % 7 + 3 + at]) + "." for at in range(40)]
    alone, shared = (list(ips_allennlp.load(threads=count).pipe(texts)) for count in (1, 2))
    assert len(started) == 1
    for one, other in zip(alone, shared, strict=True):
        assert [own.graph("srl").chances for own in one] == [
            own.graph("srl").chances for own in other
        ]


class Fatal(Document):
    def __reduce__(self):
        return signal.raise_signal, (signal.SIGKILL,)


def test_an_index_has_the_rows_of_one_process_and_no_file_is_left(
    ips, folder, started, tmp_path_factory, monkeypatch
):
    indexes, dumps = tmp_path_factory.mktemp("indexes"), []
    monkeypatch.setattr(tempfile, "tempdir", str(temporary := tmp_path_factory.mktemp("weights")))
    for threads in (1, 2):
        index = indexes / f"{threads}.db"
        assert ips("index", folder, "-o", index, "--threads", threads, "--on-error", "skip")[0] == 0
        with closing(sqlite3.connect(index)) as database:
            dumps.append(list(database.iterdump()))
    assert dumps[0] == dumps[1] and sum("Dana Keller" in line for line in dumps[0]) > 12
    assert len(started) == 1 and not list(temporary.iterdir())


def test_without_room_for_the_weights_one_process_does_the_work(started, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    texts = [STORY.format(number) for number in range(12)]
    assert len(list(ips_allennlp.load(threads=2).pipe(texts, "dm"))) == 12 and not started


def test_a_server_gives_a_large_file_to_workers(started, monkeypatch):
    content = "".join(json.dumps({"text": STORY.format(at)}) + "\n" for at in range(12)).encode()
    path = "/api/extract?file=a.jsonl&text_field=text"
    with serving(server.create_app(ips_allennlp.load(threads=2), LIMIT, FILE_LIMIT)) as url:
        in_turns = answer(url, path, content)
        assert not started
        monkeypatch.setattr(_jobs, "WORTH_STARTING", 600)
        assert answer(url, path, content) == in_turns and len(started) == 1
    assert len(in_turns["sentences"]) == 36


def test_a_worker_that_dies_gives_its_cause_and_no_half_file(ips, folder, started, monkeypatch):
    from ips_allennlp.cli import _documents

    loads = _documents.Documents.loads

    def with_a_fatal_one(*arguments):
        yield from loads(*arguments)
        yield from shares.loads_of([Fatal("Kim left.")])

    monkeypatch.setattr(_documents.Documents, "loads", with_a_fatal_one)
    before = set(os.listdir(folder))
    status, _, errors = ips(
        "extract", *folder.glob("??.txt"), "--threads", "2", "-o", folder / "o.csv"
    )
    assert status == 1 and "a worker process ended" in errors and "Traceback" not in errors
    assert set(os.listdir(folder)) == before


def test_a_script_needs_no_guard_against_being_run_again(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import sys, ips_allennlp\n"
        "print('run')\n"
        "texts = ['Kim left.' + ' ' * 50_000] * 4\n"
        "print(len(list(ips_allennlp.load(threads=2).pipe(texts, 'dm'))), 'loky' in sys.modules)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=200)
    assert (done.stdout, done.stderr) == ("run\n4 True\n", "")


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 100}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as running:
        yield running


def test_a_cluster_loses_a_worker_and_a_rerun_does_only_what_is_missing(
    ips, folder, started, cluster, monkeypatch, tmp_path_factory
):
    import distributed

    output = tmp_path_factory.mktemp("results") / "facts.jsonl"
    command = "extract", folder, "--on-error", "skip", "--max-word-length", "50"
    _, expected, warnings = ips(*command, "--threads", "1")
    command += "--scheduler", cluster.scheduler_address, "-o", output
    submitted, submit, write, written = [], _cluster._submitted, Kept.write, []

    def then_stop(*arguments):
        written.append(write(*arguments))
        if len(written) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(_cluster, "_submitted", lambda *own: submitted.append(1) or submit(*own))
    monkeypatch.setattr(Kept, "write", then_stop)
    assert ips(*command)[0] == 130 and not output.exists()
    every, submitted[:] = len(submitted), []

    with distributed.Client(cluster, set_as_default=False) as client:
        victim, _ = client.run(os.getpid).values()

    def then_kill(*arguments):
        written.append(write(*arguments))
        if len(written) == 3:
            os.kill(victim, signal.SIGKILL)

    monkeypatch.setattr(Kept, "write", then_kill)
    status, _, errors = ips(*command)
    assert status == 0 and output.read_text("utf-8") == expected and errors.endswith(warnings)
    assert len(submitted) == every - 2 > 1 and os.listdir(output.parent) == [output.name]

    index = output.with_name("facts.db")
    command = "index", *folder.glob("??.txt"), "-o", index, "--scheduler", cluster.scheduler_address
    assert ips(*command)[2].endswith("12 added\n")
    assert len(ips_allennlp.load().ask("Who sold what?", ips_allennlp.open_index(index))) == 12


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="the settings are glibc's")
def test_a_dask_worker_reuses_its_memory_only_while_it_has_a_share():
    script = """
import resource
from ips_allennlp.runtime.workers._memory import reusing_memory

def faults():
    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    for _ in range(100):
        b"x" * 2**20 + b"y"
    return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before

print(faults(), reusing_memory(faults), faults())
"""
    dasks = {**os.environ, "MALLOC_TRIM_THRESHOLD_": "65536"}
    output = subprocess.check_output([sys.executable, "-c", script], env=dasks)
    before, during, after = map(int, output.split())
    assert 10 * during < min(before, after)
