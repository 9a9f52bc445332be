"""Do a dynamic oracle and a beam pay? Two short runs, each decoded with several beams.

Predicates are given. Speed is by CPU time on one thread, against the teacher's `syntax` and `srl`.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import ips_allennlp
from benchmarks.joint.runs import FIGURES, counts, exported
from benchmarks.measuring import print_table
from benchmarks.training import gain, labelled_f
from ips_allennlp import Sentence
from ips_allennlp.runtime import Parser
from ips_allennlp.runtime.exported import read_exported
from ips_allennlp.runtime.onnx.backend import OnnxJointBackend
from recipes import joint
from recipes.runs import Recipe, read

_BEAMS = (1, 2, 4)


def with_beam(model: Path, beam: int) -> Parser:
    manifest, files = read_exported(model)
    manifest = replace(manifest, joint=replace(manifest.joint, beam=beam))
    return Parser(OnnxJointBackend(manifest, files, threads=1))


def _parsed(parser: Parser, golds: Sequence[Sentence]) -> tuple[list[Sentence], float]:
    list(parser.parse_sentences(golds[:5], list(FIGURES), facts=False))
    start = time.process_time()
    parses = list(parser.parse_sentences(golds, list(FIGURES), facts=False))
    return parses, time.process_time() - start


def _rows(recipe: Recipe) -> Iterator[list[object]]:
    golds, first = list(read("dev")), None
    models = {run: exported(recipe, run) for run in ("static", "exploring")}
    _, theirs = _parsed(ips_allennlp.load(recipe.teacher, threads=1, entities=False), golds)
    for run, beam in ((run, beam) for run in models for beam in _BEAMS):
        parses, seconds = _parsed(with_beam(models[run], beam), golds)
        own = counts(golds, parses)
        first = first or own
        figures = ((labelled_f(own[task]), gain(first[task], own[task])) for task in FIGURES)
        yield [run, beam, *(one for pair in figures for one in pair), theirs / seconds]


def main() -> None:
    recipe = Recipe.begin(__doc__)
    joint.prepare(recipe)
    figures = (one for name in FIGURES.values() for one in (name, "gain"))
    print_table(["run", "beam", *figures, "speed against the teacher"], list(_rows(recipe)))


if __name__ == "__main__":
    main()
