"""Words a second on a GPU, against one core of the same machine. The words are given.

Each parser first reads the whole file once, so that no time goes to loading or to compiling.
The last column is the share of the core's arcs that the row has too.
"""

import argparse
from collections.abc import Iterator, Sequence

import ips_allennlp
from benchmarks.measuring import print_table, timed
from ips_allennlp import Sentence, formats
from ips_allennlp.runtime import Parser

_SETTINGS = (("cpu", 2000), ("cuda", 2000), ("cuda", 16_000))


def _parsed(parser: Parser, sentences: Sequence[Sentence]) -> tuple[set[object], float]:
    list(parser.parse_sentences(sentences, facts=False))
    parses, seconds = timed(lambda: list(parser.parse_sentences(sentences, facts=False)))
    return {
        (number, task, *edge[:3])
        for number, parse in enumerate(parses)
        for task, graph in parse.graphs.items()
        for edge in graph.edges
    }, seconds


def _rows(model: str, sentences: Sequence[Sentence]) -> Iterator[list[object]]:
    words, first = sum(len(one.tokens) for one in sentences), None
    for device, batch_words in _SETTINGS:
        parser = ips_allennlp.load(
            model, device=device, batch_words=batch_words, threads=1, entities=False
        )
        arcs, seconds = _parsed(parser, sentences)
        first = first or (arcs, seconds)
        shared = 100 * len(arcs & first[0]) / len(first[0])
        yield [device, batch_words, round(words / seconds), first[1] / seconds, shared]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="any with words, such as ewt-graphs/srl.dev.sdp")
    parser.add_argument("--model", default="starter")
    options = parser.parse_args()
    sentences = [Sentence(one.tokens) for one in formats.read(options.file)]
    header = ["device", "words a batch", "words a second", "against the core", "same arcs"]
    print_table(header, _rows(options.model, sentences))


if __name__ == "__main__":
    main()
