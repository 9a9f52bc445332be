"""A model card's scores, from words alone."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import ips_allennlp
from benchmarks.measuring import print_table
from ips_allennlp import Sentence, formats
from ips_allennlp.runtime import Parser
from recipes.runs import Recipe
from recipes.scores import Parses, card_scores, graph_figures

_DATA = Path(__file__).parent / "data"
_OWN_SENTENCES = ("everyday", "fragments", "headlines", "questions", "light-verbs")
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


def unseen_rows(corpora: Path, parser: Parser) -> Iterator[tuple[object, ...]]:
    parses = Parses(parser)
    for task, name in _UNSEEN:
        figures = graph_figures(list(formats.read(corpora / name)), parses, task)
        yield name, *(100 * figure for _, figure in figures)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("--model")
    arguments.add_argument("--unseen", action="store_true", help="also the licensed test sets")
    arguments.add_argument("--mistakes", action="store_true", help="list our own sentences missed")
    arguments.add_argument("--senses", type=Path, nargs="*", default=[], help="further files")
    options = arguments.parse_args()
    parser = ips_allennlp.load(options.model, entities=False)
    print_table(["on dev", "percent"], card_scores(parser, Recipe(options.corpora)).items())
    if options.unseen:
        print_table(["data", "LF", "UF", "calibration error"], unseen_rows(options.corpora, parser))
    results = {f"{name}.tsv": everyday_mistakes(parser, name) for name in _OWN_SENTENCES}
    for path in (_DATA / "senses.tsv", *options.senses):
        results[f"{path.parent.name}/{path.name}"] = sense_mistakes(parser, path)
    for name, (count, mistakes) in results.items():
        print(f"right in {name}: {count - len(mistakes)} of {count}")
        print(*mistakes * options.mistakes, sep="\n")


if __name__ == "__main__":
    main()
