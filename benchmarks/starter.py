"""A model card's scores, from words alone."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy

import ips_allennlp
from benchmarks.measuring import print_table
from ips_allennlp import Sentence, formats
from ips_allennlp.runtime import Parser
from ips_allennlp.scoring import SdpScorer

_DATA = Path(__file__).parent / "data"
_DEV = (
    ("dm", "redwoods-dm/dm.dev.sdp.gz"),
    ("enhanced", "ewt-graphs/enhanced.dev.sdp"),
    ("srl", "ewt-graphs/srl.dev.sdp"),
    ("syntax", "ud-ewt/en_ewt-ud-dev.conllu.gz"),
)
# These chose nothing, and did not calibrate the confidence.
_UNSEEN = (
    ("dm", "deepbank-dm/dm.dev.sdp.gz"),
    ("dm", "deepbank-dm/dm.ood.sdp.gz"),
    ("dm", "sdp2015-trial/dm.sdp"),
)


def everyday_mistakes(parser: Parser, name: str = "everyday") -> tuple[int, list[str]]:
    """A sentence is right if its predicate has just the expected ARG0 and ARG1, by head word."""
    lines = (_DATA / f"{name}.tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines[1:]]
    parses = parser.parse_sentences((Sentence(text=row[0]) for row in rows), "srl")
    mistakes = []
    for (text, predicate, *expected), parse in zip(rows, parses, strict=True):
        graph, word = parse.graph(), parse.tokens.index(predicate)
        found = [
            [parse.tokens[edge.target] for edge in graph.edges if edge[:3:2] == (word, role)]
            for role in ("ARG0", "ARG1")
        ]
        if word not in graph.frames or [" ".join(own) or "-" for own in found] != expected:
            mistakes.append(f"{text} {graph.frames.get(word)} {found}")
    return len(rows), mistakes


def sense_mistakes(parser: Parser, path: Path) -> tuple[int, list[str]]:
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]
    parses = parser.parse_sentences((Sentence(text=row[0]) for row in rows), "srl", facts=False)
    found = [list(parse.graph().frames.values()) for parse in parses]
    pairs = zip(rows, found, strict=True)
    return len(rows), [f"{row[0]} {own}" for row, own in pairs if row[1] not in own]


def calibration_error(golds: Sequence[Sentence], parses: Sequence[Sentence], task: str) -> float:
    """The expected calibration error of edges' confidence, over ten bins of equal width."""
    pairs = []
    for gold, parse in zip(golds, parses, strict=True):
        arcs = {edge[:3] for edge in gold.graph(gold.graph_name(task)).edges}
        pairs += [(edge.confidence, edge[:3] in arcs) for edge in parse.graph().edges]
    confidence, is_right = numpy.array(pairs, float).T
    bins = numpy.nan_to_num(10 * confidence).astype(int).clip(max=9)
    return float(abs(numpy.bincount(bins, confidence - is_right)).sum() / len(pairs))


def score_rows(
    options: argparse.Namespace, parser: Parser, words: list[tuple[Sentence, Sentence]]
) -> Iterator[tuple[object, ...]]:
    for task, name in (one for one in _DEV + _UNSEEN * options.unseen if one[0] in parser.tasks):
        golds = list(formats.read(options.corpora / name))
        bare = [Sentence(gold.tokens) for gold in golds]
        parses, scorer = list(parser.parse_sentences(bare, task, facts=False)), SdpScorer()
        for pair in zip(golds, parses, strict=True):
            scorer.add(*pair, task)
        scores = (100 * scorer.scores()[name] for name in ("LF", "UF"))
        yield f"`{task}`", name, *scores, f"{calibration_error(golds, parses, task):.3f}"
        if task == "syntax":
            words += zip(golds, parses, strict=True)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("--model")
    arguments.add_argument("--unseen", action="store_true", help="also the licensed test sets")
    arguments.add_argument("--mistakes", action="store_true", help="list our own sentences missed")
    arguments.add_argument("--senses", type=Path, nargs="*", default=[], help="further files")
    options = arguments.parse_args()
    parser = ips_allennlp.load(options.model)
    tagged: list[tuple[Sentence, Sentence]] = []
    header = ["task", "data", "LF", "UF", "calibration error"]
    print_table(header, score_rows(options, parser, tagged))
    for column in ("upos", "pos", "lemmas"):
        gold, found = (
            [cell for pair in tagged for cell in getattr(pair[side], column) or ()]
            for side in (0, 1)
        )
        if found:
            print(f"{column} right: {numpy.mean(numpy.array(gold, object) == found):.1%}")
    results = {f"{name}.tsv": everyday_mistakes(parser, name) for name in ("everyday", "fragments")}
    for path in (_DATA / "senses.tsv", *options.senses):
        results[f"{path.parent.name}/{path.name}"] = sense_mistakes(parser, path)
    for name, (count, mistakes) in results.items():
        print(f"right in {name}: {count - len(mistakes)} of {count}")
        print(*mistakes * options.mistakes, sep="\n")


if __name__ == "__main__":
    main()
