"""Runs the commands of docs/finetuning.md as they stand, but for fewer epochs."""

import json
import re
import shlex
from pathlib import Path

import pytest

import ips_allennlp
from ips_allennlp.cli._rank import mean_confidence
from ips_allennlp.formats import read
from tests.runs import allennlp, logging_restored
from tests.support import FIXTURES, ROOT

BLOCKS = re.findall(r"```(sh|python)\n(.*?)```", (ROOT / "docs/finetuning.md").read_text(), re.S)


def test_the_tutorial(tmp_path, monkeypatch, ips):
    monkeypatch.chdir(tmp_path)
    for language, code in BLOCKS:
        if language == "python":
            exec(code, {})
            continue
        for program, *arguments in map(shlex.split, code.replace("\\\n", "").splitlines()):
            if program == "cd":
                monkeypatch.chdir(*arguments)
            elif program == "allennlp":
                overrides = json.loads(arguments.pop()) | {"trainer.num_epochs": 2}
                with logging_restored():
                    allennlp(*arguments, json.dumps(overrides))
            else:
                status, _, errors = ips(*arguments)
                assert (program, status) == ("ips", 0), errors

    before, after = (
        json.loads(ips("score", "dm.test.sdp", name, "--json")[1])
        for name in ("before.sdp", "after.sdp")
    )
    assert len(list(read("dm.train.sdp"))) == 24 and after["LF"] >= before["LF"] - 0.02
    assert Path("after.sdp").read_text() != Path("before.sdp").read_text()
    (parse,) = ips_allennlp.load("adapted.tar.gz").parse("The dog chased the cat.")
    assert list(parse.graphs) == ips_allennlp.load().tasks
    assert {(2, 1, "ARG0"), (2, 4, "ARG1")} <= {edge[:3] for edge in parse.graphs["srl"].edges}
    assert all(edge.confidence for graph in parse.graphs.values() for edge in graph.edges)


def test_rank_puts_the_least_confident_first(tmp_path, ips):
    text = FIXTURES / "dm.dev.sdp"
    ips("parse", text, "--task", "dm", "-o", tmp_path / "parsed.jsonl")
    for name, options in (("all", ()), ("top", ("--top", 3))):
        assert ips("rank", text, "--task", "dm", *options, "-o", tmp_path / f"{name}.jsonl")[0] == 0
    parsed, ranked, top = (
        list(read(tmp_path / f"{name}.jsonl")) for name in ("parsed", "all", "top")
    )
    assert sorted(ranked, key=lambda one: one.id) == parsed != ranked
    assert top == ranked[:3]
    edges = ranked[0].graphs["dm"].edges
    means = list(map(mean_confidence, ranked))
    assert means == sorted(means)
    assert means[0] == pytest.approx(sum(edge.confidence for edge in edges) / len(edges))


def test_rank_needs_a_model_with_confidence(tmp_path, ips):
    old, output = ROOT / "tests/stored/ips-v1.tar.gz", tmp_path / "out.jsonl"
    status, _, errors = ips("rank", FIXTURES / "dm.dev.sdp", "--model", old, "-o", output)
    assert status == 1 and "this model gives no confidence" in errors and not output.exists()
